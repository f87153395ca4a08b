package try_test

import (
	"path/filepath"
	"testing"

	"permtui/model"
	"permtui/tui/internal/uitest"
)

func TestTryShowsSixModesAndJumps(t *testing.T) {
	u := uitest.New(t).With(model.User, uitest.SomeRules).Open("allow").Press("t").Type("make test && make clean")
	for _, verdict := range []string{
		"default ask", "acceptEdits ask", "plan classifier", "auto classifier", "dontAsk deny", "bypassPermissions allow",
	} {
		u.Sees(verdict)
	}
	u.Sees("Bash(make test)", "~/.claude/settings.json:5", "allow Bash(make clean)")
	u.Press("enter").Sees("Add an allow rule", "› Bash(make clean)").Press("enter").Sees("default allow")
	u.Press("ctrl+u").Type("cat .env").Sees("bypassPermissions deny").Press("enter").Sees("▸ Read(.env) user")
}

func TestTryWritesAPathBriefly(t *testing.T) {
	u := uitest.New(t).Open("allow").Press("t").Type("~/.ssh/config").Sees("Judged as Read(~/.ssh/config)")
	u.Press("ctrl+u").Type("Edit src/main.go").Sees("Judged as Edit(src/main.go)")
	u.Press("ctrl+u").Type("/srv/notes.txt").Sees(filepath.FromSlash("/srv/notes.txt)"))
}

func TestTrySaysWhatEachPartDoes(t *testing.T) {
	u := uitest.New(t).Open("allow").Press("t").Type("go test && git push -f")
	u.Sees("@build It runs the project's own tests", "@git/force-push", "It overwrites a remote branch.")
}
