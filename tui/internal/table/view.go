package table

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"permtui/model/display"
	"permtui/tui/internal/field"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

const (
	// sideBySideWidth is the width from which the detail stands beside the list.
	sideBySideWidth  = 130
	widestDetail     = 90
	narrowestDetail  = 10
	lowestDetail     = 4
	usualDetailShare = 32
	// roomyHeight is the height from which a detail has empty lines between its paragraphs.
	roomyHeight = 10
)

// layout is computed from the table's size and selection, and cached until either changes.
type layout struct {
	banner, detail            []string
	filterLines, headingLines int
	listWidth, listHeight     int
	detailWidth, detailHeight int
	sideBySide, tightDetail   bool
}

func (t *Table[T]) arrange() *layout {
	if t.layout != nil {
		return t.layout
	}
	l := &layout{listWidth: t.width, detailWidth: t.width, sideBySide: t.prefersSides()}
	l.banner = t.banner()
	if t.typing || t.Filtered() {
		l.filterLines = 1
	}
	if len(t.rows) > 0 && t.height >= roomyHeight &&
		slices.ContainsFunc(t.content.Columns, func(c Column) bool { return c.Title != "" }) &&
		slices.Max(t.widest) > 0 {
		l.headingLines = 1
	}
	room := t.height - len(l.banner) - l.filterLines - l.headingLines
	share := max(room*cmp.Or(t.content.DetailShare, usualDetailShare)/100, lowestDetail)
	switch {
	case len(t.rows) == 0:
		l.detailHeight = room
	case t.content.Detail == nil && len(t.shown) > 0:
		share = 0
	case l.sideBySide:
		l.detailWidth = t.sideWidth()
		l.listWidth, l.listHeight, l.detailHeight = t.width-l.detailWidth-3, room, room
	default:
		// The detail also takes the lines that a short list leaves empty.
		l.detailHeight = min(max(share, room-2-len(t.shown)), room-2)
	}
	l.detail = t.describe(l)
	if len(t.rows) > 0 && !l.sideBySide {
		if t.content.FitDetail {
			share = max(room-2-len(t.shown), lowestDetail)
		}
		l.detailHeight = min(l.detailHeight, max(len(l.detail), share))
		l.listHeight = room - l.detailHeight - 1
	}
	t.layout = l
	t.detail.Window(l.detail, l.detailHeight)
	return l
}

// prefersSides reports whether the detail goes beside the list. Long rows keep the whole width if there is room for
// the detail below them: the list is short, or it shares a tall screen with a detail that takes only what it needs.
func (t *Table[T]) prefersSides() bool {
	roomBelow := len(t.rows) <= t.height/2 || t.content.FitDetail && t.height >= 2*roomyHeight
	cut := t.wholeWidth() > t.width-t.sideWidth()
	return t.content.Detail != nil && t.width >= sideBySideWidth && len(t.rows) > 0 && (!roomBelow || !cut)
}

func (t *Table[T]) sideWidth() int { return min(t.width*2/5, widestDetail) }

// wholeWidth returns the width at which no cell is cut.
func (t *Table[T]) wholeWidth() int {
	width := t.leadWidth()
	for _, w := range t.widest {
		width += w + gutter
	}
	return width
}

func (t *Table[T]) banner() []string {
	d := text.Doc{Theme: t.view.Theme, Width: t.width, Tight: true}
	if t.content.Banner != nil {
		t.content.Banner(&d)
	}
	if most := max(t.height/3, min(t.height-1, 3), 1); len(d.Lines) > most {
		d.Lines = d.Lines[:most]
		d.Lines[most-1] = text.Clip(d.Lines[most-1]+" …", t.width)
	}
	if len(d.Lines) > 0 && t.height > roomyHeight+len(d.Lines) {
		d.Add("")
	}
	return d.Lines
}

// describe writes the detail, with empty lines between paragraphs if they fit or it has to scroll anyway.
func (t *Table[T]) describe(l *layout) []string {
	write := func(tight bool) []string {
		d := &text.Doc{Theme: t.view.Theme, Width: l.detailWidth, Tight: tight}
		switch item, ok := t.Selected(); {
		case ok && t.content.Detail != nil:
			t.content.Detail(item, d)
		case !ok && t.Filtered() && len(t.rows) > 0:
			d.Say(theme.Plain, "Nothing matches the filter. Press esc to clear it.")
		case !ok && t.content.Empty != nil:
			t.content.Empty(d)
		}
		return d.Lines
	}
	lines := write(false)
	l.tightDetail = len(lines) > l.detailHeight && (l.detailHeight < roomyHeight || len(lines) < 2*l.detailHeight)
	if l.tightDetail {
		return write(true)
	}
	return lines
}

// Size implements ui.Sized: the room that the rows and the selected one's detail need.
func (t *Table[T]) Size(mostWidth, mostHeight int) (width, height int) {
	const narrowest = 76
	width = min(max(t.wholeWidth(), narrowest), mostWidth)
	if width >= sideBySideWidth || len(t.shown) > mostHeight/2 && mostWidth >= sideBySideWidth {
		width = min(width+widestDetail, mostWidth)
	}
	// A copy is laid out, which leaves the table's own scrolling alone.
	whole := *t
	whole.width, whole.height, whole.layout = width, mostHeight, nil
	l := whole.arrange()
	height = len(t.shown) + 2 + len(l.detail) // An empty line and a rule stand between the two.
	if l.sideBySide {
		height = max(len(t.shown), len(l.detail))
	} else if len(t.rows) == 0 {
		return width, min(len(l.banner)+len(l.detail), mostHeight)
	}
	return width, min(max(height+len(l.banner)+l.filterLines+l.headingLines, 3*len(l.banner), roomyHeight+2), mostHeight)
}

// Draw draws the table in exactly height lines.
func (t *Table[T]) Draw(width, height int) ui.Frame {
	if width != t.width || height != t.height {
		t.width, t.height, t.layout = width, height, nil
	}
	l := t.arrange()
	lines := append([]string(nil), l.banner...)
	if l.filterLines > 0 {
		lines = append(lines, t.filterLine(l.listWidth))
	}
	list, detail := t.list(l), t.detail.Window(l.detail, l.detailHeight)
	switch {
	case l.sideBySide:
		for i, line := range text.Fill(detail, len(list)) {
			lines = append(lines, text.Pad(list[i], l.listWidth)+t.view.Theme.Paint(theme.Line, " │ ")+line)
		}
	case len(t.rows) == 0:
		lines = append(lines, detail...)
	default:
		lines = append(append(append(lines, list...), text.Rule(t.view.Theme, width, t.place())), detail...)
	}
	return ui.Frame{Lines: text.Fill(lines, height), Note: t.note(), Cut: t.detail.Below() > 0}
}

// note says, for the line below the table, what is out of sight and how to reach it.
func (t *Table[T]) note() string {
	var notes []string
	if place := t.place(); place != "" && t.arrange().sideBySide {
		notes = append(notes, place)
	}
	if hidden := t.detail.Hidden(); hidden != "" {
		key := t.view.Keys.Key
		notes = append(
			notes,
			fmt.Sprintf("%s · %s/%s scroll · %s view", hidden, key(keys.DetailDown), key(keys.DetailUp), key(keys.View)),
		)
	}
	return strings.Join(notes, " · ")
}

// place says how many rows are marked, and where the selection is in a list that scrolls.
func (t *Table[T]) place() string {
	var parts []string
	if len(t.marks) > 0 {
		parts = append(parts, display.Number(len(t.marks))+" marked")
	}
	if len(t.shown) <= t.arrange().listHeight {
		return strings.Join(parts, "")
	}
	at, total := 0, 0
	for i, row := range t.shown {
		if r := &t.rows[row]; !r.Heading && (!r.Command || r.folds) {
			total++
			if i <= t.cursor {
				at++
			}
		}
	}
	if at == 0 {
		return strings.Join(append(parts, display.Count(total, "row")), " · ")
	}
	return strings.Join(append(parts, display.Number(at)+" of "+display.Number(total)), " · ")
}

func (t *Table[T]) filterLine(width int) string {
	count := ""
	if t.Filtered() {
		count = t.view.Theme.Paint(theme.Faint, " "+display.Count(len(t.shown), "match"))
	}
	label := t.view.Theme.Paint(theme.Faint, "Filter ")
	if !t.typing {
		return text.Spread(label+text.Cut(t.filter.Text(), width), count, width)
	}
	room := width - text.Width(label) - text.Width(count)
	return text.Spread(label+t.filter.View(t.view.Theme, room, 1, field.NoMistake)[0], count, width)
}
