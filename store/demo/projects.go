package demo

import (
	"errors"
	"path/filepath"
)

// writeProjects makes the repositories: the shop, three more with some rules in common, and a worktree of one.
func (s *Sandbox) writeProjects() error {
	var errs []error
	for name, rules := range map[string][]string{
		"shop":      nil,
		"api":       {"Bash(go test *)", "Bash(gh pr view *)", "Bash(make lint)", "Bash(curl:*)"},
		"docs-site": {"Bash(npm run build)", "Bash(gh pr view *)", "Write(content/**)"},
		"payments": {
			"Bash(gh pr view *)", "Bash(cargo test -p ledger)", "Bash(cargo test -p refunds)", "Bash(cargo test -p api)",
		},
	} {
		errs = append(errs, write(filepath.Join(s.folder(name), ".git", "HEAD"), []byte("ref: refs/heads/main\n")))
		if rules != nil {
			errs = append(errs, writeJSON(filepath.Join(s.folder(name), ".claude", "settings.local.json"),
				map[string]map[string][]string{"permissions": {"allow": rules}}))
		}
	}
	record := filepath.Join(s.folder("api"), ".git", "worktrees", "tax-fix")
	return errors.Join(append(errs,
		write(filepath.Join(s.folder("tax-fix"), ".git"), []byte("gitdir: "+record+"\n")),
		write(filepath.Join(record, "HEAD"), []byte("ref: refs/heads/tax-fix\n")),
		write(filepath.Join(record, "commondir"), []byte("../..\n")),
		write(filepath.Join(record, "gitdir"), []byte(filepath.Join(s.folder("tax-fix"), ".git")+"\n")),
	)...)
}
