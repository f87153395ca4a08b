package help_test

import (
	"testing"

	"permtui/model"
	"permtui/tui/internal/uitest"
)

func TestHelpFollowsTheUsersKeys(t *testing.T) {
	u := uitest.New(t)
	u.Config.Keys = map[string][]string{"add": {"n"}}
	u.Open("allow").Sees("n add").Press("a").Lacks("╭").Press("?").Sees("n Add").Press("? n").Sees("Add an allow rule")
}

func TestHelpFitsOneScreenAndCanBeSearched(t *testing.T) {
	for _, tab := range []string{"denied", "allow", "deny", "auto", "workspace"} {
		uitest.New(t).With(model.User, uitest.SomeRules).Open(tab).
			Press("down ?").Sees("Scroll the detail", "Quit").Lacks("more line", "below", "…")
	}
	uitest.New(t).Open("allow").
		Press("? /").Type("refuse").Sees("Recently denied", "Refuse, with a message").Lacks("Page up")
}
