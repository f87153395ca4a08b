// Package help is the dialog that lists the keys.
package help

import (
	"permtui/tui/internal/dialog"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

// New makes the help for the bindings of the tab or dialog below it.
func New(v *ui.View, bindings []ui.Binding) ui.Dialog {
	return reference{dialog.NewPager(v, "Help", func(d *text.Doc) {
		keyWidth := min(d.Width/3, 24)
		for _, group := range v.Keys.Reference() {
			title := group.Title
			for _, line := range group.Lines {
				if b, listed := ui.Decide(bindings, func(a keys.Action) bool { return a == line.Action }); listed {
					if title != "" {
						d.Gap()
						d.Say(theme.Accent, title)
					}
					title = ""
					d.Item(theme.Strong, text.Pad(text.Cut(line.Keys, keyWidth), keyWidth), ui.Either(b.Off, theme.Faint, theme.Plain), line.Help)
				}
			}
		}
		d.Gap()
		d.Say(theme.Faint, "permtui "+v.Options.Version+" · independent of Anthropic")
	})}
}

type reference struct{ *dialog.Pager }

func (r reference) Bindings() []ui.Binding {
	return append(r.Pager.Bindings(), ui.Give(keys.Help, "", ui.Close{}))
}
