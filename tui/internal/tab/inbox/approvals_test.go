package inbox_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"permtui/model"
	"permtui/store/history/historytest"
	"permtui/tui/internal/app"
	"permtui/tui/internal/uitest"
)

type object = map[string]any

func callOf(tool string, input object) model.Call {
	data, _ := json.Marshal(input) // The values are plain.
	return model.Call{Tool: tool, Input: data}
}

func write(path, content string) model.Call {
	return callOf("Write", object{"file_path": path, "content": content})
}

// twoPrompts opens the screen on two waiting prompts, with the first selected and its guard run out.
func twoPrompts(t *testing.T) (u *uitest.User, first, second *uitest.Asking) {
	u = uitest.New(t)
	first, second = u.Asks("one", u.Project, uitest.Bash("make a")), u.Asks("two", u.Project, uitest.Bash("make b"))
	return u.Open("denied").Pause(), first, second
}

func TestAHeldKeyGivesOneAnswer(t *testing.T) {
	for _, delay := range []time.Duration{250 * time.Millisecond, 500 * time.Millisecond, 660 * time.Millisecond,
		time.Second} {
		u, first, second := twoPrompts(t)
		u.Hold("enter", delay, 2*time.Second).Sees("1 waiting", "▸ make b")
		wantDecision(t, first, `"allow"`)
		u.Press("enter")
		wantDecision(t, second, `"allow"`)
	}
}

func TestTheKeyThatRefusesDoesNotAllowTheNextPrompt(t *testing.T) {
	u, first, _ := twoPrompts(t)
	u.Press("n").Hold("enter", 500*time.Millisecond, 2*time.Second).Sees("1 waiting")
	wantDecision(t, first, `"deny"`)
}

func TestASecondPressSoonAfterAnAnswerCounts(t *testing.T) {
	u, _, second := twoPrompts(t)
	u.Press("enter").After(800 * time.Millisecond).Send(uitest.Key("enter"))
	wantDecision(t, second, `"allow"`)
}

func TestAHeldKeyNeitherReadsNorConfirms(t *testing.T) {
	for name, call := range map[string]model.Call{
		"a long call": uitest.Bash(strings.Repeat("make more\n", 40)), "a warning": uitest.Bash("touch .git/hooks/x"),
		"a question": oneQuestion, "a plan": callOf("ExitPlanMode", object{"plan": "# Do it"}),
	} {
		t.Run(name, func(t *testing.T) {
			u := uitest.New(t)
			u.Asks("one", u.Project, call)
			u.Open("denied").Pause().Hold("enter", 500*time.Millisecond, 2*time.Second).Sees("1 waiting")
		})
	}
}

func TestAHeldKeyDoesNotWithdrawItsOwnApproval(t *testing.T) {
	call := uitest.Bash("make wipe")
	u := uitest.New(t).WithBuiltIn().Blocked(call, time.Minute, "[Wipe] No.").WithHooks()
	u.Hold("enter", 500*time.Millisecond, 530*time.Millisecond).Sees("approved once").Granted(call, true)
}

func TestAWriteThroughALinkShowsItsTargetAndAsksFirst(t *testing.T) {
	for name, call := range map[string]model.Call{
		"Write": write("docs/k", "key"), "Bash": uitest.Bash("echo key > docs/k"),
		"a long Write": write("docs/k", strings.Repeat("line\n", 19)),
	} {
		for _, settings := range []string{`{}`, `{"permissions": {"ask": ["Edit(docs/**)"]}}`} {
			t.Run(name, func(t *testing.T) {
				u := uitest.New(t).With(model.User, settings)
				u.WriteFile(filepath.Join(u.Home, "vault", "other"), "")
				u.Symlink(filepath.Join(u.Home, "vault"), filepath.Join(u.Project, "docs"))
				u.Asks("one", u.Project, call)
				u.Open("denied").Pause().Sees("docs/k is really ~/vault/k", "! warning")
				for presses := 0; presses < 3 && !strings.Contains(u.Screen(), "anyway?"); presses++ {
					u.Press("enter")
				}
				u.Sees("Allow this call anyway?", "outside the working directories", "1 waiting")
			})
		}
	}
}

func TestABlockedWriteThroughALinkAsksFirstToo(t *testing.T) {
	u, call := uitest.New(t).WithBuiltIn(), uitest.Bash("echo key > docs/k")
	u.WriteFile(filepath.Join(u.Home, "vault", "other"), "")
	u.Symlink(filepath.Join(u.Home, "vault"), filepath.Join(u.Project, "docs"))
	u.Blocked(call, time.Minute, "[Wipe] No.").WithHooks().Sees("docs/k is really ~/vault/k")
	u.Press("enter").Sees("Approve this call anyway?", "~/vault/k").Granted(call, false).Press("y").Granted(call, true)
}

func TestALinkInsideTheProjectIsShownAndDoesNotAsk(t *testing.T) {
	u := uitest.New(t)
	u.WriteFile(filepath.Join(u.Project, "site", "other"), "")
	u.Symlink(filepath.Join(u.Project, "site"), filepath.Join(u.Project, "docs"))
	a := u.Asks("one", u.Project, write("docs/k", "text"))
	u.Open("denied").Pause().Sees("docs/k is really ~/proj/site/k").Press("enter")
	wantDecision(t, a, `"allow"`)
}

const guardHook = `"hooks": {"PreToolUse": [{"matcher": "Bash",
	"hooks": [{"type": "command", "command": "./guard.sh"}]}]}`

func TestAPromptThatAHookOpenedNamesItAndAsksFirst(t *testing.T) {
	for name, rules := range map[string]string{
		"no rule": `{}`, "an allow rule": `{"allow": ["Bash(make *)"]}`, "an ask rule": `{"ask": ["Bash(make *)"]}`,
	} {
		t.Run(name, func(t *testing.T) {
			u := uitest.New(t).With(model.User, `{"permissions": `+rules+`, `+guardHook+`}`)
			a := u.IsMadeToAsk("one", u.Project, uitest.Bash("make a"))
			u.Open("denied").Pause().Sees("./guard.sh").Lacks("No allow rule", "Auto mode has paused")
			u.Press("enter").Sees("Allow this call anyway?", "./guard.sh", "1 waiting").Press("y")
			wantDecision(t, a, `"allow"`)
		})
	}
}

func TestAHookThatDidNotAskSlowsNoPrompt(t *testing.T) {
	u := uitest.New(t).With(model.User, `{"permissions": {"ask": ["Edit(*.md)"]}, `+guardHook+`}`)
	plain := u.Asks("one", u.Project, uitest.Bash("make a"))
	otherTool := u.IsMadeToAsk("two", u.Project, write("a.md", "text"))
	u.Open("denied").Pause().Lacks("guard.sh").Press("enter").Lacks("guard.sh").Press("enter")
	wantDecision(t, plain, `"allow"`)
	wantDecision(t, otherTool, `"allow"`)
}

func TestAKeyMeantForAPromptApprovesNoOldBlock(t *testing.T) {
	for _, key := range []string{"enter", "r"} {
		blocked := uitest.Bash("make wipe")
		u := uitest.New(t).WithBuiltIn().Blocked(blocked, time.Hour, "[Wipe] No.").WithHooks()
		u.Asks("one", u.Project, uitest.Bash("make a"))
		u.Wait().Pause().Sees("▸ make wipe").Press(key).Sees("▸ make a", "1 waiting").Granted(blocked, false)
		u.Pause().Press("down").Press(key).Granted(blocked, true)
	}
}

func TestTheGuardCountsOnlyTimeOnScreen(t *testing.T) {
	for away, back := range map[string]string{"2": "1", "?": "esc", "L": "esc"} {
		u := uitest.New(t).Open("denied").Press(away)
		a := u.Asks("one", u.Project, uitest.Bash("make a"))
		u.Wait().Wait().Press(back).Press("enter").Sees("The selection has just changed", "1 waiting")
		u.Pause().Press("enter")
		wantDecision(t, a, `"allow"`)
	}
}

func TestEachPromptIsJudgedOnTheDiskAsItIs(t *testing.T) {
	u := uitest.New(t)
	out, hooksDir := filepath.Join(u.Project, "out"), filepath.Join(u.Project, ".git", "hooks")
	u.Check(os.MkdirAll(hooksDir, 0o700))
	a := u.Asks("one", u.Project, write("out/notes.txt", "text"))
	u.Open("denied").Pause().Press("enter")
	wantDecision(t, a, `"allow"`)
	a.Ends(historytest.RanByPromptHook)
	u.Symlink(hooksDir, out)
	u.Asks("two", u.Project, write("out/pre-commit", "text"))
	u.Send(app.Tick{}).Pause().Press("enter").Sees("Allow this call anyway?", "protected path")
}

func TestAnAllowIsJudgedAgainWhenItIsGiven(t *testing.T) {
	u := uitest.New(t)
	u.Check(os.MkdirAll(filepath.Join(u.Project, ".git", "hooks"), 0o700))
	u.Asks("one", u.Project, uitest.Bash("touch out/pre-commit"))
	u.Open("denied").Pause().Lacks("protected path")
	u.Symlink(filepath.Join(u.Project, ".git", "hooks"), filepath.Join(u.Project, "out"))
	u.Press("enter").Sees("nothing was sent", "protected path", "1 waiting")

	u = uitest.New(t)
	u.Asks("one", u.Project, write("notes.txt", "new\n"))
	u.Open("denied").Pause()
	u.WriteFile(filepath.Join(u.Project, "notes.txt"), "precious\n")
	u.Press("enter").Sees("has changed since it was shown", "- precious", "1 waiting")
}

func TestARuleForAnotherProjectRunsThatProjectsTests(t *testing.T) {
	setUp := func() (u *uitest.User, dir string) {
		u = uitest.New(t)
		dir = otherProject(u)
		u.WriteFile(filepath.Join(dir, ".claude", "permission-tests.yaml"),
			"- call: make lint\n  mode: default\n  expect: stopped\n")
		return u, dir
	}
	for _, scopeKeys := range []string{"", "shift+tab"} {
		u, dir := setUp()
		a := u.Asks("one", dir, uitest.Bash("make lint"))
		u.Open("denied").Pause().Press("a " + scopeKeys).Sees("This breaks the test")
		u.Press("enter").Sees("Save anyway?", "This breaks the test", "1 waiting").Press("y").Sees("Allowed. Saved")
		wantDecision(t, a, `"allow"`)
	}
	u, dir := setUp()
	other := historytest.New(t, u.ConfigDir, "other", dir)
	other.Block(other.Call(uitest.Bash("make lint")), "[Builds] no")
	u.Open("denied").Press("a enter").Sees("Save this in api?", "This breaks the test")
}
