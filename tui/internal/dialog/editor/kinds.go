package editor

import (
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/kind"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
)

// kindsStartingWith returns the kinds that a half-typed name may become, or after a slash the harms.
func kindsStartingWith(l model.List, typed string) []string {
	if !model.IsKindText(l, typed) {
		return nil
	}
	return slices.DeleteFunc(model.KindNames(l), func(name string) bool {
		return !strings.HasPrefix(name, typed) || strings.Contains(name, "/") != strings.Contains(typed, "/")
	})
}

// writeKinds lists kinds or harms, with what each stands for.
func writeKinds(d *text.Doc, names []string) {
	width := len(slices.MaxFunc(names, func(a, b string) int { return len(a) - len(b) }))
	for _, name := range names {
		about := model.KindDoes(name)
		if k, isKind := kind.Parse(name); isKind {
			about = k.Title()
		}
		d.Row(text.In(theme.Strong, text.Pad(name, width+2)), text.In(theme.Faint, about))
	}
}
