package rules_test

import (
	"strings"
	"testing"

	"permtui/model"
	"permtui/tui/internal/uitest"
)

func wantStored(t *testing.T, u *uitest.User, want string) {
	t.Helper()
	file := model.ParseFile(model.User, "settings.json", []byte(u.Read(model.User)))
	if got := strings.Join(file.KindArgs(), " "); got != want {
		t.Fatalf("the kinds are %q, want %q\n%s", got, want, u.Screen())
	}
}

func TestAKindIsAddedUnfoldedMovedAndUndone(t *testing.T) {
	u := uitest.New(t).Ran("git push --force origin dev", 3).Ran("git clean -fd", 1).Ran("git status", 9)
	u.Config.DefaultScope = model.Local
	u.Open("ask").Press("a").Type("@git").Sees("in every mode and project", "[user]").Press("enter")
	wantStored(t, u, "--ask=@git")
	u.Sees("By what a call does", "[+] @git", "would stop 4", "Ask 1", "git push --force origin dev").Lacks("git status")

	u.Press("enter").Sees("@git/force-push", "would stop 3").Fits()
	u.Find("untracked").Press("d").Sees("Switch off @git/clean?").Press("y esc")
	wantStored(t, u, "--ask=@git --ask-except=@git/clean")
	u.Sees("1 off").Find("untracked").Press("enter").Sees("Switch on @git/clean?").Press("y esc")
	wantStored(t, u, "--ask=@git")

	u.Find("Force pushes").Press("m down enter")
	wantStored(t, u, "--deny=@git")
	u.Press("u y")
	wantStored(t, u, "--ask=@git")
}

func TestAllowSaysThatBuildRunsTheProjectsCode(t *testing.T) {
	u := uitest.New(t).Open("allow").Press("a").Type("@read @build").Sees("the project's own code")
	u.Press("enter")
	wantStored(t, u, "--allow=@read --allow=@build")
	u.Press("a").Type("@").Sees("@fetch Reading from your services").Type("git").Sees("Allow takes only")
}

func TestDeletingSecretsOffersItsRules(t *testing.T) {
	u := uitest.New(t).With(model.User, `{"permissions": {"deny": ["Read(./private)"]}}`)
	u.Open("deny").Press("s enter enter esc").Sees("[+] @secrets", "Read(./private)").Lacks("Read(**/.env)")
	u.Find("Credentials").Press("d").Sees("Only the kind", "With its 12 Read rules").Press("down enter")
	wantStored(t, u, "")
	u.ListIs(model.User, model.Deny, "Read(./private)")
}

func TestAKindWhoseHookIsGoneIsAnError(t *testing.T) {
	uitest.New(t).With(model.User, `{"hooks": {"PreToolUse": [{"hooks": [
		{"type": "command", "command": "/gone/permtui", "args": ["hook", "pre", "--ask=@git"]}]}]}}`).
		Open("ask").Press("down").Sees("1 error", "no longer exists")
}
