package dialog

import (
	"strconv"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/tui/internal/keys"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

// Choice is one option of a menu or a picker.
type Choice struct {
	Label, Meaning string
	// Value is what a picker builds its change from. Saved is added to the status line after the save.
	Value, Saved string
	// Pick is what choosing it does, in a menu.
	Pick func() ui.Action
}

// Menu is a dialog that asks for one of a few options.
type Menu struct {
	*ui.View
	Title string
	// Write writes the text above the options. It may be nil.
	Write    func(d *text.Doc)
	Choices  []Choice
	Selected int
	scroll   text.Scroll
}

// Refresh implements ui.Part.
func (m *Menu) Refresh() ui.Action { return nil }

// Bindings implements ui.Part.
func (m *Menu) Bindings() []ui.Binding {
	pick := func(i int) ui.Action {
		if i >= len(m.Choices) {
			return nil
		}
		return ui.CloseThen(m.Choices[i].Pick)
	}
	return append(selecting(m.Selected, len(m.Choices), func(i int) ui.Action {
		m.Selected = i
		return nil
	}), ui.Give(keys.Choose, "choose", pick(m.Selected)),
		ui.Binding{Action: keys.Number, Do: func(k tea.KeyMsg) ui.Action { return pick(int(k.Runes[0] - '1')) }},
		ui.Give(keys.Back, "cancel", ui.Close{}))
}

// Draw implements ui.Dialog.
func (m *Menu) Draw(width, height int) ui.Frame {
	d := m.Doc(width)
	if m.Write != nil {
		m.Write(d)
		d.Gap()
	}
	from, to := writeChoices(d, m.Choices, m.Selected, true)
	return ui.Frame{Title: m.Title, Lines: m.scroll.Around(d.Lines, height, from, to), Note: m.scroll.Hidden()}
}

// selecting returns the keys that move a selection among count options.
func selecting(selected, count int, moveTo func(int) ui.Action) []ui.Binding {
	to := func(a keys.Action, label string, i int) ui.Binding {
		return ui.Bind(a, label, func() ui.Action { return moveTo(max(min(i, count-1), 0)) }).If(count > 1)
	}
	return []ui.Binding{
		to(keys.Up, "select", selected-1), to(keys.Down, "select", selected+1),
		to(keys.Top, "", 0), to(keys.Bottom, "", count),
	}
}

// writeChoices lists options, with each meaning beside its label, or below it if they are numbered. It returns the
// lines that the selected one takes.
func writeChoices(d *text.Doc, choices []Choice, selected int, numbered bool) (from, to int) {
	longest := 0
	for _, c := range choices {
		longest = max(longest, text.Width(c.Label))
	}
	for i, c := range choices {
		lead, tone, start := "  ", theme.Plain, len(d.Lines)
		if i == selected {
			lead, tone = "▸ ", theme.Accent
		}
		label := lead + text.Pad(c.Label, longest+2)
		switch {
		case numbered:
			d.Item(tone, lead+strconv.Itoa(i+1)+"  ", tone, c.Label)
			d.Item(tone, "     ", theme.Faint, c.Meaning)
		case i == selected:
			d.Item(tone, label, theme.Plain, c.Meaning)
		default:
			d.Add(label + d.Theme.Paint(theme.Faint, text.Cut(c.Meaning, d.Width-text.Width(label))))
		}
		if i == selected {
			from, to = start, len(d.Lines)
		}
	}
	return from, to
}
