package ui

import (
	"strings"

	"permtui/model/display"
	"permtui/store/ops"
	"permtui/tui/internal/keys"
)

// SavedText reports a save in the status line.
func (v *View) SavedText(plan ops.Plan) string {
	if len(plan.Files) == 0 {
		return "Nothing to change: it is already set that way."
	}
	var paths []string
	for _, f := range plan.Files {
		paths = append(paths, v.PathOf(f.Path, f.RealPath))
	}
	if len(paths) > 2 {
		paths = []string{display.Count(len(paths), "file")}
	}
	if plan.Final {
		return "Saved " + strings.Join(paths, " and ") + ". " + ops.RevokeNote
	}
	return "Saved " + strings.Join(paths, " and ") + " · " + v.Keys.Key(keys.Undo) + " to undo"
}
