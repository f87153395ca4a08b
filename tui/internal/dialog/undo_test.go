package dialog_test

import (
	"testing"

	"permtui/model"
	"permtui/tui/internal/uitest"
)

func TestUndoShowsWhatItRevertsAndStartsOnNo(t *testing.T) {
	const before = `{"permissions": {"deny": ["Bash(make deploy)"]}}`
	u := uitest.New(t).With(model.User, before).Open("deny").Press("u").Sees("There is nothing to undo.")
	u.Press("down d y u").Sees("Undo this change?", "Bash(make deploy)", "▸ No")
	u.Press("enter").ListIs(model.User, model.Deny)
	u.Press("u y").Sees("Undone:").FileIs(model.User, before)
}
