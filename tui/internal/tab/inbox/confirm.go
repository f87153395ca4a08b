package inbox

import (
	"permtui/model"
	"permtui/model/display"
	"permtui/tui/internal/dialog"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

// confirmation is a yes-or-no question about an answer that may skip auto mode rules. A rule can be fifty lines long,
// so the question only names them, and a key shows their text.
type confirmation struct {
	*dialog.Question
	skipped []string
}

// askFirst asks a question that starts on No, and goes on after a yes. Keys typed ahead do not answer it.
func (t *tab) askFirst(title string, skipped []string, write func(d *text.Doc), then func() ui.Action) ui.Action {
	question := dialog.Ask(t.View, title, func(d *text.Doc) {
		write(d)
		if len(skipped) > 0 {
			d.Heading("This skips these rules (" + t.Keys.Key(keys.View) + " shows their text)")
		}
		for _, rule := range skipped {
			if label := model.Label(rule); label != "" {
				rule = label
			}
			d.Row(text.In(theme.Faint, "• "), text.In(theme.Plain, display.Prose(rule)))
		}
	}, ui.CloseThen(then))
	return ui.Steps{ui.DropKeys{}, ui.Open{Dialog: deliberate{confirmation{question, skipped}}}}
}

func (c confirmation) Bindings() []ui.Binding {
	page := ui.Page{Title: "Rules that this skips", Write: func(d *text.Doc) {
		for _, rule := range c.skipped {
			d.Gap()
			d.Say(theme.Plain, display.Prose(rule))
		}
	}}
	bindings := c.Question.Bindings()
	wayOut := len(bindings) - 1
	return append(bindings[:wayOut:wayOut], ui.Give(keys.View, "rules", page).If(len(c.skipped) > 0), bindings[wayOut])
}
