// Package help is the dialog that lists the keys.
package help

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/tui/internal/field"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

// columnWidth is the minimum width of a column of keys, and keyWidth is the part of it for the key's name.
const columnWidth, keyWidth = 36, 9

// help lists the keys of the tab or dialog below it. A search looks through all keys.
type help struct {
	*ui.View
	below     []ui.Binding
	search    field.Field
	searching bool
	scroll    text.Scroll
}

// New makes the help for the bindings of the tab or dialog below it.
func New(v *ui.View, bindings []ui.Binding) ui.Dialog { return &help{View: v, below: bindings} }

func (h *help) Refresh() ui.Action { return nil }

func (h *help) Bindings() []ui.Binding {
	if h.searching {
		return []ui.Binding{ui.Arrows(&h.scroll), {Action: keys.Text, Do: func(k tea.KeyMsg) ui.Action {
			h.search.Press(k)
			h.scroll = text.Scroll{}
			return nil
		}}, ui.Set(keys.Cancel, "clear", func() { h.searching, h.search = false, field.Field{} })}
	}
	return append(ui.Scrolling(&h.scroll), ui.Set(keys.Filter, "search all keys", func() { h.searching = true }),
		ui.Give(keys.Help, "", ui.Close{}), ui.Give(keys.Choose, "", ui.Close{}))
}

// Size implements ui.Sized.
func (h *help) Size(mostWidth, mostHeight int) (width, height int) {
	width = min(mostWidth, 3*columnWidth+6)
	return width, min(len(h.lines(width))+1, mostHeight)
}

func (h *help) Draw(width, height int) ui.Frame {
	foot := h.Theme.Paint(theme.Faint, text.Cut("permtui "+h.Options.Version+" · independent of Anthropic", width))
	if h.searching {
		foot = h.search.View(h.Theme, width, 1, field.NoMistake)[0]
	}
	return ui.Frame{
		Title: "Help", Lines: h.scroll.Window(h.lines(width), height-1), Foot: []string{foot}, Note: h.scroll.Hidden(),
	}
}

// lines lays the keys out in as many columns as fit.
func (h *help) lines(width int) []string {
	columns := max(width/columnWidth, 1)
	if h.searching {
		columns = 1
	}
	cells := h.cells(width / columns)
	if len(cells) == 0 {
		return []string{"No key does that."}
	}
	lines := make([]string, (len(cells)+columns-1)/columns)
	for i, cell := range cells {
		lines[i%len(lines)] += text.Pad(cell, width/columns)
	}
	return lines
}

func (h *help) cells(width int) (cells []string) {
	wanted := strings.ToLower(strings.TrimSpace(h.search.Text()))
	for _, group := range h.Keys.Reference() {
		var rows []string
		for _, line := range h.chosen(group, wanted) {
			b, _ := ui.Decide(h.below, func(a keys.Action) bool { return a == line.Action })
			column := keyWidth
			if h.searching {
				column = 3 * keyWidth
			}
			name := text.Pad(text.Cut(line.Keys, 3*keyWidth), column) + " "
			tone := theme.Plain
			if b.Off {
				tone = theme.Faint
			}
			rows = append(rows, text.Paint(h.Theme, []text.Span{text.In(theme.Key, name), text.In(tone, line.Help)}, width-1))
		}
		if rows != nil {
			cells = append(append(cells, h.Theme.Paint(theme.Heading, group.Title)), rows...)
		}
	}
	return cells
}

// pairs holds the actions that share a help line with the next action, and the text for both.
var pairs = map[keys.Action]string{
	keys.PreviousTab: "Previous or next tab",
	keys.Up:          "Up or down",
	keys.Top:         "First or last row",
	keys.PageUp:      "Page up or down",
	keys.DetailUp:    "Scroll the detail",
}

// chosen returns the lines of a group to show. During a search, those are the matching lines, with all their keys.
// Otherwise they are the actions bound in the tab or dialog below, with one key each.
func (h *help) chosen(group keys.Group, wanted string) (lines []keys.Line) {
	for i := 0; i < len(group.Lines); i++ {
		line := group.Lines[i]
		switch {
		case h.searching:
			if strings.Contains(strings.ToLower(group.Title+" "+string(line.Action)+" "+line.Help), wanted) ||
				line.Keys == wanted {
				lines = append(lines, line)
			}
		case slices.ContainsFunc(h.below, func(b ui.Binding) bool { return b.Action == line.Action }):
			line.Keys = h.Keys.Key(line.Action)
			if both, paired := pairs[line.Action]; paired {
				i++
				line.Keys, line.Help = line.Keys+"/"+strings.Replace(h.Keys.Key(group.Lines[i].Action), "pgdown", "pgdn", 1), both
			}
			lines = append(lines, line)
		}
	}
	return lines
}
