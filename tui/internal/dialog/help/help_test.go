package help_test

import (
	"testing"

	"permtui/tui/internal/uitest"
)

func TestHelpFollowsTheUsersKeys(t *testing.T) {
	u := uitest.New(t)
	u.Config.Keys = map[string][]string{"add": {"n"}}
	u.Open("allow").Sees("n add").Press("a").Lacks("╭").Press("?").Sees("n Add").Press("? n").Sees("Add an allow rule")
}
