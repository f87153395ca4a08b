// Package gitrepo learns the little that permtui needs about a git repository from its files. It never runs git, which
// would obey the repository's own configuration, and that can name programs to run.
package gitrepo

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"permtui/store/internal/files"
)

const textLimit = 1 << 20

// Repo is one checkout of a repository.
type Repo struct {
	// Top is the checkout's top folder.
	Top string
	// Root is the main checkout's top folder. It differs from Top in a linked worktree.
	Root string
	// gitDir holds the checkout's index, and commonDir what all worktrees share.
	gitDir, commonDir string
}

// Find returns the checkout that holds dir, an absolute path without symlinks.
func Find(dir string) (Repo, bool) {
	for !files.Exists(filepath.Join(dir, ".git")) {
		if dir == filepath.Dir(dir) {
			return Repo{}, false
		}
		dir = filepath.Dir(dir)
	}
	dotGit := filepath.Join(dir, ".git")
	r := Repo{Top: dir, Root: dir, gitDir: dotGit, commonDir: dotGit}
	if target := pointer(dotGit); target != "" {
		r.gitDir, r.commonDir = target, target
	}
	// The main repository must point back to the worktree, or any folder could pose as a worktree of a trusted one.
	common := pointer(filepath.Join(r.gitDir, "commondir"))
	if filepath.Join(common, "worktrees") == filepath.Dir(r.gitDir) &&
		pointer(filepath.Join(r.gitDir, "gitdir")) == dotGit {
		r.commonDir = common
		if filepath.Base(common) == ".git" {
			r.Root = filepath.Dir(common)
		}
	}
	return r, true
}

// TrustKey returns the folder under which Claude Code records the trust of a checkout: Root, or the bare repository
// that it is a worktree of. It is empty outside git.
func (r Repo) TrustKey() string {
	if r.commonDir != r.gitDir && r.Root == r.Top {
		return r.commonDir
	}
	return r.Root
}

// pointer returns the path that one of git's one-line files names, or "".
func pointer(file string) string {
	path := strings.TrimSpace(strings.TrimPrefix(text(file), "gitdir:"))
	if path == "" {
		return ""
	}
	return files.Resolve(files.From(filepath.Dir(file), filepath.FromSlash(path)))
}

func text(file string) string {
	data, _ := files.Read(file, textLimit) // Each of these files is optional.
	return string(data)
}

// Checkouts returns Root, then the top folder of every linked worktree.
func (r Repo) Checkouts() []string {
	tops := []string{r.Root}
	dir := filepath.Join(r.commonDir, "worktrees")
	entries, _ := os.ReadDir(dir) // Most repositories have none.
	for _, e := range entries {
		dotGit := pointer(filepath.Join(dir, e.Name(), "gitdir"))
		if top := filepath.Dir(dotGit); dotGit != "" && !slices.Contains(tops, top) {
			tops = append(tops, top)
		}
	}
	return tops
}

// ExcludeFile returns the file that Exclude would add the pattern to. It is "" if the pattern is already listed
// there or in the top .gitignore, if the repository is not a real one, or if a symlink leads the file out of it.
func (r Repo) ExcludeFile(pattern string) string {
	file := filepath.Join(files.Resolve(r.commonDir), "info", "exclude")
	if !files.Exists(filepath.Join(r.commonDir, "HEAD")) || files.Resolve(file) != file ||
		lists(text(file), pattern) || lists(text(filepath.Join(r.Top, ".gitignore")), pattern) {
		return ""
	}
	return file
}

func lists(ignores, pattern string) bool {
	return slices.Contains(strings.Split(strings.ReplaceAll(ignores, "\r", ""), "\n"), pattern)
}

// Exclude appends a pattern to the file that ExcludeFile returned.
func Exclude(file, pattern string) error {
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	old, err := files.Read(file, textLimit)
	if err != nil && files.Exists(file) {
		return fmt.Errorf("%s: %w", file, err)
	}
	if len(old) > 0 && old[len(old)-1] != '\n' {
		old = append(old, '\n')
	}
	staged, err := files.Stage(file, append(old, pattern+"\n"...), 0o666)
	if err != nil {
		return err
	}
	defer staged.Discard()
	return staged.Commit()
}
