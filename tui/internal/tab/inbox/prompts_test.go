package inbox_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"permtui/model"
	"permtui/store/history/historytest"
	"permtui/tui/internal/app"
	"permtui/tui/internal/uitest"
)

func wantDecision(t *testing.T, a *uitest.Asking, parts ...string) {
	t.Helper()
	got := a.Decision()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("the hook printed %s, which lacks %s", got, part)
		}
	}
}

func otherProject(u *uitest.User) string {
	dir := filepath.Join(u.Home, "api")
	u.InitRepo(dir)
	return dir
}

func TestAWaitingPromptOpensTheTabAndIsAllowedOnce(t *testing.T) {
	u := uitest.New(t).With(model.User, `{"permissions": {"ask": ["Bash(npm install *)"]}}`)
	u.Config.Bell = true
	a := u.Asks("release", otherProject(u), uitest.Bash("npm install --tag next"))
	u.Open("").Sees("1 waiting", "Waiting for you", "api · release", "ask rule Bash(npm install *)")
	if !strings.Contains(u.Terminal.String(), "\a") {
		t.Error("the bell did not ring")
	}
	u.Press("enter").Sees("The selection has just changed").Pause().Press("enter").Sees("sent")
	wantDecision(t, a, `"behavior":"allow"`)
	a.Ends(historytest.RanByPromptHook).Sees("Allowed, and the call ran").Lacks("1 waiting")
}

func TestARuleGoesToTheSessionOrToItsOwnProject(t *testing.T) {
	u := uitest.New(t)
	dir := otherProject(u)
	a := u.Asks("one", dir, uitest.Bash("cargo test -p a"))
	u.Open("denied").Pause().Press("s").Sees("Bash(cargo test -p a)", "Bash(cargo test *)").Press("2")
	wantDecision(t, a, `"destination":"session"`, `"ruleContent":"cargo test *"`)
	a.Ends(historytest.RanByPromptHook)

	b := u.Asks("two", dir, uitest.Bash("make lint"))
	u.Send(app.Tick{}).Pause().Press("a").Sees("allow the call in api").Press("enter").Sees("Allowed. Saved ~/api/.claude")
	wantDecision(t, b, `"behavior":"allow"`)
	file := filepath.Join(dir, ".claude", "settings.local.json")
	if !strings.Contains(u.ReadFile(file), "Bash(make lint)") || u.Read(model.Local) != "" {
		t.Errorf("the rule is not in its own project alone: %s", u.ReadFile(file))
	}
	u.Press("u y")
	if _, err := os.Stat(file); err == nil {
		t.Error("undo left the rule")
	}
}

func TestARefusalCarriesItsMessage(t *testing.T) {
	u := uitest.New(t)
	a := u.Asks("one", u.Project, uitest.Bash("make deploy"))
	u.Open("denied").Pause().Press("n").Type("use staging").Press("enter")
	wantDecision(t, a, `"behavior":"deny"`, "use staging")
}

func TestWhatTheSessionWouldWarnOfAsksFirst(t *testing.T) {
	for warning, call := range map[string]model.Call{
		"critical removal": uitest.Bash("rm -rf ~"), "protected path": uitest.Bash("touch .git/hooks/x"),
		"settings file": model.NewCall("Write", ".claude/settings.json"), "managed ask rule": uitest.Bash("helm upgrade a"),
		"leaves the sandbox": {Tool: "Bash",
			Input: json.RawMessage(`{"command": "make", "dangerouslyDisableSandbox": true}`)},
	} {
		u := uitest.New(t).With(model.Managed, `{"permissions": {"ask": ["Bash(helm *)"]}}`)
		a := u.Asks("one", u.Project, call)
		u.Open("denied").Pause().Press("enter").Sees("Allow this call anyway?", warning, "▸ No").Press("enter")
		u.Sees("1 waiting")
		u.Press("enter y")
		wantDecision(t, a, `"behavior":"allow"`)
	}
}

func TestNoRuleIsOfferedUnderAManagedOnlyPolicy(t *testing.T) {
	u := uitest.New(t).With(model.Managed, `{"allowManagedPermissionRulesOnly": true}`)
	u.Asks("one", u.Project, uitest.Bash("make"))
	u.Open("denied").Pause().Press("s").Sees("allows only its own rules").Press("a")
	u.Sees("allows only its own rules", "1 waiting")
}

func TestTheSelectionNeverSlidesOntoAnotherPrompt(t *testing.T) {
	u := uitest.New(t)
	first := u.Asks("one", u.Project, uitest.Bash("make a"))
	u.Open("denied").Pause()
	u.Asks("two", u.Project, uitest.Bash("make b"))
	first.Ends(historytest.RanByPerson).Sees("no longer waiting").Pause().
		Press("enter").Wait().Wait().Wait().Press("enter")
	u.Sees("1 waiting").Lacks("sent").Press("down enter").Sees("sent")
}

func TestAnEditShowsAsADiffAndSecretsAreMasked(t *testing.T) {
	u := uitest.New(t)
	u.Asks("one", u.Project, model.Call{Tool: "Edit", Input: json.RawMessage(
		`{"file_path": "a.sh", "old_string": "run", "new_string": "PGPASSWORD=hunter22 run"}`)})
	u.Open("denied").Sees("- run", "+ PGPASSWORD=[masked] run").Lacks("hunter22").Press("R").Sees("hunter22")
}

func TestAWriteOverAFileThatCannotBeShownSaysSo(t *testing.T) {
	u := uitest.New(t)
	u.WriteFile(filepath.Join(u.Project, "big.txt"), strings.Repeat("line\n", 1<<18))
	u.Asks(
		"one",
		u.Project,
		model.Call{Tool: "Write", Input: json.RawMessage(`{"file_path": "big.txt", "content": "hi"}`)},
	)
	u.Open("denied").Sees("- (all that the file holds now", "+ hi")
}

func TestAQuestionShowsItsOptions(t *testing.T) {
	u := uitest.New(t)
	u.Asks("one", u.Project, model.Call{Tool: "AskUserQuestion", Input: json.RawMessage(
		`{"questions": [{"question": "Which db?", "options": [{"label": "Postgres", "description": "As in production"}]}]}`)})
	u.Open("denied").Sees("Which db?", "· Postgres As in production").Lacks(`"options"`)
}

func TestNoMaskHidesWhatACallDoes(t *testing.T) {
	u := uitest.New(t)
	u.Asks("one", u.Project, uitest.Bash("echo -----BEGIN PRIVATE KEY-----\n/sbin/reboot"))
	u.Open("denied").Pause().Lacks("reboot").Press("enter").Sees("Press R to read it first", "1 waiting").Lacks("reboot")
	u.Press("v enter").Sees("Press R to read it first").Press("R").Sees("reboot")
}

func TestAPromptWithoutAHookStillShows(t *testing.T) {
	u := uitest.New(t)
	u.Session.Call(uitest.Bash("make release"))
	u.Session.Ask(os.Getpid(), "tmux", "work:@1.%3")
	u.Open("denied").Pause().Sees("1 waiting", "make release", "answer there").Press("enter")
	u.Sees("answered in its session")
	u.Press("o").Sees("tmux pane work:@1.%3")
}

func TestADenialOfAnotherProjectGoesByItsOwnRules(t *testing.T) {
	u := uitest.New(t).With(model.Local, `{"permissions": {"allow": ["Bash(make lint)"]}}`)
	dir := otherProject(u)
	other := historytest.New(t, u.ConfigDir, "other", dir)
	other.Block(other.Call(uitest.Bash("make lint")), "[Builds] no")
	u.Open("denied").Sees("make lint").Lacks("✓ now allowed").Press("a enter").Sees("Save this in api?").Press("y")
	if !strings.Contains(u.ReadFile(filepath.Join(dir, ".claude", "settings.local.json")), "Bash(make lint)") {
		t.Error("the rule is not in the denial's project")
	}
	u.Wait().Sees("✓ now allowed")
}
