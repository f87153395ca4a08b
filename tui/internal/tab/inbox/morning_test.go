package inbox_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/model"
	"permtui/store/history/historytest"
	"permtui/tui/internal/app"
	"permtui/tui/internal/uitest"
)

func question(text string, multiple bool, labels ...string) object {
	var options []object
	for _, label := range labels {
		options = append(options, object{"label": label, "description": "About " + label})
	}
	return object{"question": text, "header": "Stack", "multiSelect": multiple, "options": options}
}

var oneQuestion = callOf("AskUserQuestion",
	object{"questions": []object{question("Which db?", false, "SQLite", "Postgres")}})

func TestAllProjectsAreListedUntilNarrowed(t *testing.T) {
	u := uitest.New(t).Blocked(uitest.Bash("make here"), time.Minute, "No.")
	dir := otherProject(u)
	other := historytest.New(t, u.ConfigDir, "other", dir)
	other.Block(other.Call(uitest.Bash("make there")), "No.")
	u.Asks("one", dir, uitest.Bash("make asks"))
	u.Open("denied").Resize(80, 25) // The setup notice takes a line.
	u.Sees("make here", "make there", "make asks")
	u.Resize(40, 25)
	u.Sees("make there", "api · one")
	u.Open("denied").Press("A").Sees("make here", "2 rows of other projects", "1 waiting").Lacks("make there", "make asks")
	u.Open("denied").Lacks("make there").Press("A").Sees("make there")
	u.Open("denied").Sees("make there")
}

func TestAnIdleSessionShowsItsLastWords(t *testing.T) {
	u := uitest.New(t)
	u.Session.Request("Fix the parser")
	u.Session.Say("The parser is fixed.")
	u.Session.RunIn(os.Getpid(), "idle", "name", "parser")
	u.Open("denied").Sees("No waiting prompts", "Idle", "proj · parser", "You asked: Fix the parser",
		"Claude said: The parser is fixed.")
	u.Session.RunIn(os.Getpid(), "busy")
	u.Wait().Lacks("Idle")
}

func TestASandboxRequestIsListed(t *testing.T) {
	u := uitest.New(t)
	u.Session.RunIn(os.Getpid(), "waiting", "waitingFor", "sandbox request")
	u.Open("denied").Pause().Sees("1 waiting", "A sandbox request", "answer there").Press("enter")
	u.Sees("No hook can answer")
}

func TestThePaneHasEnoughToDecide(t *testing.T) {
	u := uitest.New(t).With(model.User, `{"permissions": {"allow": ["Bash(make a)"]}}`)
	a := u.Asks("one", u.Project, callOf("Bash", object{"command": "make a && ./deploy.sh", "description": "Ship it"}))
	a.Request("Please release")
	a.Say("I will deploy now.")
	u.Open("denied").Sees("Asks for: ./deploy.sh", "Claude's description: Ship it", "You asked: Please release",
		"Claude said: I will deploy now.", "branch main").Lacks("Asks for: make a")
}

func TestAnEditHasLineNumbersAndThreeLinesOfContext(t *testing.T) {
	var lines strings.Builder
	for i := 1; i <= 20; i++ {
		fmt.Fprintf(&lines, "row%d.\r\n", i)
	}
	u := uitest.New(t)
	u.WriteFile(filepath.Join(u.Project, "a.txt"), lines.String())
	a := u.Asks("one", u.Project, callOf("Edit",
		object{"file_path": "a.txt", "old_string": "row10.", "new_string": "ten"}))
	u.Open("denied").Pause().Sees("7 row7.", "10 - row10. 10 + ten 11 row11.", "13 row13.").Lacks("row6.", "row14.")
	u.Press("s").Sees("Accept edits for this session").Press("end enter")
	wantDecision(t, a, `"type":"setMode"`, `"mode":"acceptEdits"`)
}

func TestALongListTakesTheRowsThatTheDetailLeaves(t *testing.T) {
	u := uitest.New(t)
	for i := range 40 {
		u.Blocked(uitest.Bash(fmt.Sprint("make n", i, ".")), time.Duration(i+1)*time.Minute, "No.")
	}
	u.WithHooks().Resize(100, 50)
	u.Sees("make n30.")
}

func TestQuestionsAreAnsweredHere(t *testing.T) {
	u := uitest.New(t)
	a := u.Asks("one", u.Project, oneQuestion)
	u.Open("denied").Pause().Sees("▸ Which db?").Press("enter").Sees("About Postgres").Press("down enter")
	wantDecision(t, a, `"answers":{"Which db?":"Postgres"}`, `"questions":[`)

	u = uitest.New(t)
	a = u.Asks("one", u.Project, callOf("AskUserQuestion", object{"questions": []object{
		question("Which checks?", true, "Lint", "Tests", "Fuzz"), question("Which name?", false, "a", "b"),
	}}))
	u.Open("denied").Pause().Sees("Which checks? (+1)").Press("enter space down down space down").Type("vet")
	u.Press("enter").Sees("Question 2 of 2").Press("left").Sees("[x] Lint", "[ ] Tests").Press("enter")
	u.Press("3 enter").Sees("Type an answer", "1 waiting").Type("just q").Press("enter")
	wantDecision(t, a, `"Which checks?":"Lint, Fuzz, vet"`, `"Which name?":"just q"`)
}

func TestAPlanIsAcceptedWithAModeOrSentBack(t *testing.T) {
	plan := callOf("ExitPlanMode", object{"plan": "# Fix it\n\n- Add a **test** to `a.go`\n<!-- and push -->\n"})
	u := uitest.New(t)
	a := u.Asks("one", u.Project, plan)
	u.Open("denied").Pause().Sees("Plan: Fix it", "• Add a test to a.go", "and push").Lacks("# Fix")
	u.Press("enter").Sees("▸ 1 default mode", "auto mode").Press("2")
	wantDecision(t, a, `"updatedInput":{"plan":`, `"mode":"acceptEdits"`)

	u = uitest.New(t).With(model.Managed, `{"permissions": {"disableAutoMode": "disable"}}`)
	a = u.Asks("one", u.Project, plan)
	u.Open("denied").Pause().Press("enter").Lacks("3 auto mode").Press("esc n").Type("smaller steps").Press("enter")
	wantDecision(t, a, `"deny"`, "smaller steps")
}

func TestARepeatedPromptStartsOnTheRuleThatSparesMost(t *testing.T) {
	u := uitest.New(t)
	for i := range 10 {
		u.Made(uitest.Bash("cargo test -p a"), time.Hour, historytest.RanByPerson)
		u.Made(uitest.Bash(fmt.Sprint("cargo test -p b", i)), time.Hour, historytest.RanByPerson)
	}
	u.Made(uitest.Bash("cargo test -p a"), 8*24*time.Hour, historytest.RanByPerson)
	first := u.Asks("one", u.Project, uitest.Bash("cargo test -p a"))
	covered := u.Asks("two", u.Project, uitest.Bash("cargo test -p c"))
	u.Asks("three", u.Project, uitest.Bash("./deploy.sh"))
	u.Asks("four", otherProject(u), uitest.Bash("cargo test -p d"))
	u.Open("denied").Pause().Sees("allowed this 10 times this week").Press("a")
	u.Sees("› Bash(cargo test *)", "spared 20 prompts", "spared 10 prompts").Press("enter")
	wantDecision(t, first, `"allow"`)
	u.ListIs(model.Local, model.Allow, "Bash(cargo test *)").Sees("It covers 1 other waiting prompt", "cargo test -p c")
	u.Press("y").Sees("2 waiting")
	wantDecision(t, covered, `"allow"`)
}

func TestTheRulesTextAndScopeCanBeEdited(t *testing.T) {
	u := uitest.New(t)
	a := u.Asks("one", u.Project, uitest.Bash("./check.sh"))
	u.Open("denied").Pause().Press("a backspace").Press("enter").Sees("1 waiting").FileIs(model.Local, "")
	u.Type(" -v)").Sees("does not cover the waiting call").Press("ctrl+u").Type("Bash(./check.sh *)")
	u.Press("shift+tab enter")
	u.ListIs(model.User, model.Allow, "Bash(./check.sh *)")
	if got := a.Decision(); strings.Contains(got, "updatedPermissions") {
		t.Errorf("the session got a rule that would outlast an undo: %s", got)
	}
}

func TestAnArrivalNotifiesOnlyWithoutTheFocus(t *testing.T) {
	u := uitest.New(t)
	var notified []string
	u.Config.Notify = func(text string, _ bool) { notified = append(notified, text) }
	u.Asks("before", u.Project, uitest.Bash("make a"))
	u.Open("denied").Send(tea.FocusMsg{})
	u.Asks("focused", u.Project, uitest.Bash("make b"))
	u.Wait().Send(tea.BlurMsg{})
	u.Asks("away", otherProject(u), uitest.Bash("./private.sh"))
	u.Wait().Wait().Blocked(uitest.Bash("./private.sh"), -time.Minute, "No.").Wait().Wait()
	want := []string{"api · away has a permission prompt (@unknown)", "proj had a call blocked (@unknown)"}
	if fmt.Sprint(notified) != fmt.Sprint(want) {
		t.Errorf("got %q, want %q", notified, want)
	}
}

func TestAfterAnAnswerTheNextPromptIsSelected(t *testing.T) {
	u, first, second := twoPrompts(t)
	u.Press("enter").Sees("▸ make b")
	first.Ends(historytest.RanByPromptHook).Sees("▸ make b").Press("enter")
	second.Ends(historytest.RanByPromptHook)
	u.Asks("three", u.Project, uitest.Bash("make c"))
	u.Send(app.Tick{}).Sees("▸ make c")
}

func TestAnAnswerDoesNotGoBackToASkippedPrompt(t *testing.T) {
	u, _, _ := twoPrompts(t)
	u.Asks("three", u.Project, uitest.Bash("make c"))
	u.Send(app.Tick{}).Press("down").Pause().Press("enter").Sees("▸ make c").Pause().Press("enter").Sees("▸ make a")
}

func TestRowsAreNotCutWhileThereIsRoom(t *testing.T) {
	const command = "kubectl --context shop-production rollout restart deployment/web-frontend"
	u := uitest.New(t).DeniedByRule("sudo make install")
	for i := range 30 {
		u.Blocked(uitest.Bash(fmt.Sprint(command, i)), time.Hour, "No.")
	}
	u.Open("denied").Sees("1m by a rule").Resize(160, 40)
	u.Sees(command + "29 @infrastructure").Fits()
}

func TestAPromptThatArrivesJustAfterOneWasLostIsSelectedLater(t *testing.T) {
	u := uitest.New(t)
	first := u.Asks("one", u.Project, uitest.Bash("make a"))
	u.Open("denied").Pause()
	first.Ends(historytest.RanByPerson)
	u.Asks("two", u.Project, uitest.Bash("make b"))
	u.Send(app.Tick{}).Lacks("▸").Wait().Wait().Sees("▸ make b")
}

func TestTTriesTheRowsCallInItsOwnProject(t *testing.T) {
	u := uitest.New(t).With(model.Local, `{"permissions": {"deny": ["Bash(make *)"]}}`)
	dir := otherProject(u)
	u.WriteFile(filepath.Join(dir, ".claude", "settings.local.json"), `{"permissions": {"ask": ["Bash(make a*)"]}}`)
	u.Asks("one", dir, uitest.Bash("make a"))
	u.DeniedByRule("make b").Open("denied").Press("t").Sees("in api", "› make a", "Bash(make a*)").Lacks("Bash(make *)")
	u.Press("ctrl+t").Sees("open it with P").Press("esc down t").Sees("› make b", "Bash(make *)")
}

func TestALongWriteIsReadInOneView(t *testing.T) {
	u := uitest.New(t)
	a := u.Asks("one", u.Project, write("a.txt", strings.Repeat("line\n", 50)+"the end\n"))
	u.Open("denied").Pause().Press("enter").Sees("The whole call").Press("pgdown pgdown pgdown").Sees("51 + the end")
	u.Press("enter")
	wantDecision(t, a, `"allow"`)
}

func TestACallTooLongToShowCanOnlyBeRefused(t *testing.T) {
	u := uitest.New(t)
	a := u.Asks("one", u.Project, write("a.txt", strings.Repeat("line\n", 200_000)))
	u.Open("denied").Pause().Sees("too long to show").Press("enter s a v enter esc").Sees("1 waiting").Press("n enter")
	wantDecision(t, a, `"deny"`)
}

func TestTheApproveDialogNamesARuleAndAKeyShowsIt(t *testing.T) {
	u := uitest.New(t).With(model.User, `{"autoMode":{"hard_deny":["Prod: `+strings.Repeat("Never. ", 500)+`"]}}`)
	u.Blocked(uitest.Bash("psql -c drop"), time.Minute, "It looks risky.").WithHooks()
	u.Press("enter").Sees("Approve this call anyway?", "• Prod").Lacks("Never.").Press("v").Sees("Prod: Never. Never.")
}
