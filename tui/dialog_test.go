package tui

import (
	"testing"

	"permtui/model"
)

func TestTryShowsSixModesAndJumps(t *testing.T) {
	u := newUser(t).with(model.User, someRules).open("allow").press("t").write("make test && make clean")
	for _, verdict := range []string{"default ask", "acceptEdits ask", "plan classifier", "auto classifier", "dontAsk deny", "bypassPermissions allow"} {
		u.sees(verdict)
	}
	u.sees("Bash(make test)", "~/.claude/settings.json:5", "allow Bash(make clean)")
	u.press("enter").sees("Add an allow rule", "› Bash(make clean)").press("enter").sees("default allow")
	u.press("ctrl+u").write("cat .env").sees("bypassPermissions deny").press("enter").sees("▸ Read(.env) user")
}

func TestTryWritesAPathFromTheHomeFolder(t *testing.T) {
	u := newUser(t).open("allow").press("t").write("~/.ssh/config").sees("Judged as Read(~/.ssh/config)")
	u.press("ctrl+u").write("Edit src/main.go").sees("Judged as Edit(~/proj/src/main.go)")
	u.press("ctrl+u").write("/srv/notes.txt").sees("Judged as Read(/srv/notes.txt)")
}

const rotten = `{"permissions":{"allow":["Bash(make *)","Bash(make test)"],"deny":["Write(secrets/**)"]}}`

func TestProblemsAreMarkedCountedAndFixed(t *testing.T) {
	u := newUser(t).with(model.User, rotten).open("allow").sees("2 problems", "covered by Bash(make *)")
	u.press("p").sees("1 error, 1 note", "▸ Write(secrets/**) user ✗ inert").press("F").sees("Apply every safe fix?", "▸ No")
	u.press("y").listIs(model.User, model.Allow, "Bash(make *)").listIs(model.User, model.Deny, "Write(secrets/**)")
	u.press("enter").sees("▸ Write(secrets/**)").lacks("╭")
	u.press("p f").sees("may change what is allowed").press("y").sees("No problems").listIs(model.User, model.Deny, "Edit(secrets/**)")
}

func TestSilencingLasts(t *testing.T) {
	u := newUser(t).with(model.User, rotten).open("allow").press("p down x enter").sees("Silenced")
	u.open("allow").sees("1 problem").lacks("covered by").press("p end x esc").sees("2 problems").fileIs(model.User, rotten)
}

func TestHelpFollowsTheUsersKeys(t *testing.T) {
	u := newUser(t)
	u.options.Keys = map[string][]string{"add": {"n"}}
	u.open("allow").sees("n add").press("a").lacks("╭").press("?").sees("n Add").press("? n").sees("Add an allow rule")
}

func TestBadKeysAreNamed(t *testing.T) {
	for want, bindings := range map[string]map[string][]string{
		`keys.fly: no such action; the help screen and docs/reference/keys.md name them`:           {"fly": {"z"}},
		`keys.delete: "a" is also the key of keys.add`:                                             {"delete": {"a"}},
		`keys.add: "ctrl-a" is no key; write one character, or a name such as enter, ctrl+t or f2`: {"add": {"ctrl-a"}},
		`keys.add: "3" cannot be rebound`:                                                          {"add": {"3"}},
	} {
		if err := CheckKeys(bindings); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
