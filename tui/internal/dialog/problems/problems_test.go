package problems_test

import (
	"testing"

	"permtui/model"
	"permtui/tui/internal/uitest"
)

const rotten = `{"permissions":{"allow":["Bash(make *)","Bash(make test)"],"deny":["Write(secrets/**)"]}}`

func TestProblemsAreMarkedCountedAndFixed(t *testing.T) {
	u := uitest.New(t).With(model.User, rotten).Open("allow").Sees("1 error", "covered by Bash(make *)")
	u.Press("p").Sees("1 error, 1 note", "▸ Write(secrets/**) user ✗ Write ignores paths")
	u.Press("F").Sees("Apply every safe fix?", "▸ No")
	u.Press("y").ListIs(model.User, model.Allow, "Bash(make *)").ListIs(model.User, model.Deny, "Write(secrets/**)")
	u.Press("enter").Sees("▸ Write(secrets/**)").Lacks("╭")
	u.Press("p f").Sees("may change what is allowed").Press("y").Sees("No problems")
	u.ListIs(model.User, model.Deny, "Edit(secrets/**)")
}

func TestSilencingLasts(t *testing.T) {
	u := uitest.New(t).With(model.User, rotten).Open("allow").Press("p down x enter").Sees("Silenced")
	u.Open("allow").Lacks("covered by").Press("p end x esc").Sees("covered by").FileIs(model.User, rotten)
}
