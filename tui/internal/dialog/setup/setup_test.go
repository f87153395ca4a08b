package setup_test

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"permtui/model"
	"permtui/store/history/historytest"
	"permtui/store/state"
	"permtui/tui/internal/uitest"
)

const (
	notice        = "Press S to set up fewer prompts, a guard and one inbox."
	inDefaultMode = "{\r\n\t\"permissions\": {\"defaultMode\": \"default\"}\r\n}"
)

// userFileHas checks that each text is in the user's file, or that none is.
func userFileHas(u *uitest.User, want bool, texts ...string) {
	u.T.Helper()
	for _, text := range texts {
		if file := u.Read(model.User); strings.Contains(file, text) != want {
			u.T.Fatalf("the user's file has %q: %t, want %t\n%s", text, !want, want, file)
		}
	}
}

func TestAllThreeAreOneChangeAndOneUndo(t *testing.T) {
	u := uitest.New(t).With(model.User, inDefaultMode).Open("").Sees(notice).Fits()
	u.Press("S").Sees("○ Fewer prompts", "● A guard", "● One inbox", "no calls yet",
		"only in default and acceptEdits mode", "runs the project's own code, which in acceptEdits the agent can change")
	u.Press("space enter").Sees("Set up fewer prompts, a guard and one inbox?", "settings.json").Lacks("cd src")
	u.FileIs(model.User, inDefaultMode).Press("y").Sees("Saved", "Allow 4", "Ask 6").Lacks(notice, "One inbox")
	userFileHas(u, true, "--allow=@build", "--deny=@secrets", "--ask=@git", "Read(", "PermissionRequest")
	u.Press("S").Sees("✓ Fewer prompts already", "✓ A guard already", "✓ One inbox already")
	u.Press("enter").Sees("nothing left to set up")
	u.Press("esc u y").FileIs(model.User, inDefaultMode)
}

func TestNothingIsAllowedUnlessItIsSwitchedOn(t *testing.T) {
	u := uitest.New(t).Open("").Press("S enter").Sees("Set up a guard and one inbox?").Press("y")
	userFileHas(u, false, "--allow")
	u.Press("u y").FileIs(model.User, "")
	u.Press("S down space down space enter").Sees("Include one first")
	u.Press("space enter y")
	userFileHas(u, true, "PermissionRequest")
	userFileHas(u, false, "@")
}

func TestEachFeatureShowsItsEffectOnTheHistory(t *testing.T) {
	u := uitest.New(t).With(model.User, inDefaultMode).Ran("go test ./...", 5).Ran("git push --force", 2).Ran("ls", 3)
	u.Made(uitest.Bash("./strange"), time.Hour, historytest.Blocked("Not asked for."))
	u.Open("").Press("S").Fits().Sees("From 11 calls", "spared 5 prompts in default mode", "stopped 2 calls",
		"listed 8 prompts and 1 denial", "As selected: No change")
	u.Press("space").Sees("As selected: 5 past calls would no longer prompt")
	u.With(model.User, `{"permissions": {"defaultMode": "auto"}}`).Wait().Fits()
	u.Sees("spared 5 prompts in default mode", "start in auto mode, where it does nothing", "listed 1 denial")
}

func TestTheNoticeTakesNoKeyAndGoesOnceAnythingIsSetUp(t *testing.T) {
	u := uitest.New(t).Open("ask").Press("esc down 6 3").Sees(notice)
	u.Press("a").Type("@git").Press("enter").Sees("Saved").Lacks(notice)
	u.Press("u y").Sees(notice)

	uitest.New(t).WithHooks().Lacks(notice)
	uitest.New(t).Open("ask").Press("s down enter tab enter esc").Sees("Bash(git").Lacks(notice)
}

func TestTheNoticeStaysAwayOnceDeclined(t *testing.T) {
	u := uitest.New(t).Open("").Press("q")
	u.Open("").Sees(notice).Press("S esc").Lacks(notice).FileIs(model.User, "")
	u.Open("").Lacks(notice).Press("? /").Type("set up").Sees("S Set up permtui")
	u.Press("esc esc S").Sees("○ Fewer prompts")
}

func TestTheDialogOpensWithoutAStateFolder(t *testing.T) {
	u := uitest.New(t)
	u.WriteFile(filepath.Join(state.Dir(u.ConfigDir), "version"), "99\n")
	u.Open("").Press("S").Sees("A guard", "will be back at the next start").Press("esc").Lacks(notice)
}

func TestTheNoticeFollowsTheKeyAndTheWidth(t *testing.T) {
	u := uitest.New(t)
	u.Config.Keys = map[string][]string{"set-up": {"ctrl+g"}}
	u.Open("").Sees("Press ctrl+g to set up").Resize(50, 15)
	u.Fits().Sees("Press ctrl+g to set permtui up.").Press("ctrl+g").Fits().Sees("the agent can change first")
	u.Press("down down").Fits().Sees("▸ ● One inbox")

	u = uitest.New(t)
	u.Config.Keys = map[string][]string{"try": {"S"}}
	u.Open("").Lacks("to set up")
}

func TestTheUsersOwnChoicesStay(t *testing.T) {
	u := uitest.New(t).Open("ask").Press("a").Type("@git @fetch").Press("enter")
	u.Press("S").Sees("○ A guard partly set up").Press("space enter y")
	userFileHas(u, true, "--allow=@build", "--ask=@fetch")
	userFileHas(u, false, "--allow=@fetch", "@secrets")
}

func TestWhatCannotWorkSaysWhy(t *testing.T) {
	const otherHook = `{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "rewrite"}]}]}}`
	for name, c := range map[string]struct {
		scope model.Scope
		file  string
		want  []string
	}{
		"hooks off": {model.User, `{"disableAllHooks": true}`,
			[]string{"✗ Fewer prompts", "✗ One inbox", "disableAllHooks", "● A guard", "plain rules"}},
		"hooks off in this project": {model.Project, `{"disableAllHooks": true}`,
			[]string{"○ A guard", "○ One inbox", "disableAllHooks", "for the same reason as Fewer prompts"}},
		"managed rules only": {model.Managed, `{"allowManagedPermissionRulesOnly": true}`,
			[]string{"✗ Fewer prompts", "allows only its own rules", "● A guard", "● One inbox"}},
		"managed rules and hooks only": {
			model.Managed, `{"allowManagedPermissionRulesOnly": true, "allowManagedHooksOnly": true}`,
			[]string{"✗ Fewer prompts", "✗ A guard", "✗ One inbox", "allowManagedHooksOnly"}},
		"another hook": {model.User, otherHook, []string{"○ Fewer prompts", "could rewrite the call"}},
		"invalid file": {model.User, `{"permissions": `, []string{"✗ Fewer prompts", "✗ A guard", "✗ One inbox"}},
	} {
		t.Run(name, func(t *testing.T) {
			uitest.New(t).With(c.scope, c.file).Open("").Press("S").Fits().Sees(c.want...)
		})
	}
}

func TestWithoutHooksOnlyPlainRulesAreSaved(t *testing.T) {
	u := uitest.New(t).With(model.User, `{"disableAllHooks": true}`)
	// The Read rules change the second call's verdict too, though it is harmless.
	u.Ran("git push --force", 2).Ran("cd src && grep -rn x . | head", 3).Open("").Lacks(notice)
	u.Press("S").Sees("would have stopped 2 calls")
	u.Press("up space down enter").Sees("Set up a guard?").Press("y")
	userFileHas(u, true, "Bash(git push")
	userFileHas(u, false, "PreToolUse")
}
