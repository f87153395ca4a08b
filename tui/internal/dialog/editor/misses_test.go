package editor_test

import (
	"testing"

	"permtui/model"
	"permtui/tui/internal/uitest"
)

func TestOtherSpellingsAreSavedOnlyOnRequest(t *testing.T) {
	const rule = "Bash(git push --force *)"
	u := uitest.New(t).Open("deny").Press("a").Type(rule).Sees("Press ctrl+o to add")
	u.Press("ctrl+o").Sees("for other spellings").Press("ctrl+o enter").ListIs(model.User, model.Deny, rule)
	u.Press("u y a").Type(rule).Press("ctrl+o enter")
	u.Press("t").Type("git push -f origin main").Sees("bypassPermissions deny")
}
