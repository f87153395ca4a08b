package uitest

import (
	"strings"

	"permtui/model"
	"permtui/store/inbox"
)

// passes reports whether the PreToolUse hook lets a call through, which uses up its grant.
func passes(u *User, call model.Call) bool {
	u.T.Helper()
	input := u.Session.HookInput("PreToolUse", u.Session.NextID(), call)
	decision, err := inbox.PreHook{ConfigDir: u.ConfigDir}.Answer(strings.NewReader(input))
	u.Check(err)
	return strings.Contains(decision, `"allow"`)
}

// Granted checks whether the PreToolUse hook lets a call through, which uses up its grant.
func (u *User) Granted(call model.Call, want bool) *User {
	u.T.Helper()
	if got := passes(u, call); got != want {
		u.T.Fatalf("the hook lets %s through: %t, want %t\n%s", call, got, want, u.Screen())
	}
	return u
}

// WithHooks opens Recently denied and installs the hooks.
func (u *User) WithHooks() *User { return u.Open("denied").Press("h y").Pause() }
