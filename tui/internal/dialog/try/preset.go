package try

import (
	"permtui/model"
	"permtui/tui/internal/ui"
)

// NewWith makes the dialog with a call already typed. It explains the call in a mode, unless that is empty.
func NewWith(v *ui.View, typed string, mode model.Mode) ui.Dialog {
	t := New(v).(*try)
	t.input.Set(typed)
	if mode != "" {
		t.mode = mode
	}
	return t
}
