package table

import (
	"slices"
	"strings"
	"unicode/utf8"

	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
)

const (
	gutter = 2
	// leadWidth is the room before a row for the selection's sign, and again for a mark's.
	leadWidth = 2
)

func (r *Row[T]) inColumns() bool { return len(r.Cells) > 1 && !r.Inline }

func (r *Row[T]) spans(cell Cell) []text.Span {
	switch {
	case cell.Style != nil:
		return cell.Style(cell.Text)
	case r.Heading:
		return []text.Span{text.In(theme.Heading, cell.Text)}
	}
	return []text.Span{text.In(cell.Tone, cell.Text)}
}

// measure finds each column's widest cell. A column without text stays at zero, and is left out.
func (t *Table[T]) measure() {
	const longestMeasured = 400
	clear(t.widest)
	for i := range t.rows {
		r := &t.rows[i]
		for c := 0; r.inColumns() && c < len(r.Cells); c++ {
			indent := 0
			if c == 0 {
				indent = t.indent(r)
			}
			raw := r.Cells[c].Text
			raw = raw[:min(len(raw), longestMeasured)]
			if indent+len(raw) > t.widest[c] || !utf8.ValidString(raw) {
				t.widest[c] = max(t.widest[c], indent+text.Width(text.Cut(raw, longestMeasured)))
			}
		}
	}
	for c, column := range t.content.Columns {
		if t.widest[c] > 0 {
			t.widest[c] = max(t.widest[c], text.Width(column.Title))
		}
	}
}

// columns divides a row's width among the columns. The widest column shrinks first, and the first column may stay wider
// than the others.
func (t *Table[T]) columns(width int) []int {
	const narrowestFirst, narrowest = 24, 12
	widths := slices.Clone(t.widest)
	total := func(first, others int) (sum int) {
		for c, w := range widths {
			if w > 0 {
				sum += min(w, t.limit(c, first, others)) + gutter
			}
		}
		return sum - gutter
	}
	for c := len(widths) - 1; c > 0 && total(narrowestFirst, narrowest) > width; c-- {
		if t.content.Columns[c].Optional {
			widths[c] = 0
		}
	}
	most := width
	for most > 1 && total(most, most*2/3) > width {
		most--
	}
	for c := range widths {
		widths[c] = min(widths[c], t.limit(c, most, most*2/3))
	}
	if len(widths) > 0 {
		spare := max(width-total(width, width), 0)
		widths[0] = min(widths[0]+spare, max(t.widest[0], narrowestFirst))
	}
	return widths
}

// limit returns a column's maximum width. An optional column shrinks sooner.
func (t *Table[T]) limit(column, first, others int) int {
	const shortStatus = 13
	if column == 0 {
		return first
	}
	c := t.content.Columns[column]
	if c.Optional {
		others = max(others*3/4, min(others, shortStatus))
	}
	return max(others, c.Least)
}

func (t *Table[T]) list(l *layout) []string {
	// One row of context keeps a heading in sight, and shows that the list goes on.
	margin := min(1, (l.listHeight-1)/2)
	t.top = max(min(t.top, t.cursor-margin), t.cursor+margin+1-l.listHeight)
	t.top = max(min(t.top, len(t.shown)-l.listHeight), 0)
	widths := t.columns(l.listWidth - t.leadWidth())
	var lines []string
	if l.headingLines > 0 {
		var titles []string
		for _, c := range t.content.Columns {
			titles = append(titles, c.Title)
		}
		headings := Section[T](titles...)
		lines = append(lines, t.line(&headings, false, widths, l.listWidth))
	}
	for i := t.top; i < min(t.top+l.listHeight, len(t.shown)); i++ {
		lines = append(lines, t.line(&t.rows[t.shown[i]], i == t.cursor && !t.deselected, widths, l.listWidth))
	}
	return text.Fill(lines, l.headingLines+l.listHeight)
}

func (t *Table[T]) leadWidth() int {
	if len(t.marks) > 0 {
		return 2 * leadWidth
	}
	return leadWidth
}

func (t *Table[T]) line(r *Row[T], selected bool, widths []int, width int) string {
	th, sign := t.view.Theme, "  "
	if selected && !r.Heading {
		th, sign = th.Selected(), "▸ "
	}
	if t.marks[r.Key] || r.folds && t.hasMarkedMember(r.Key) {
		sign += "●"
	}
	var line strings.Builder
	line.WriteString(th.Paint(theme.Accent, text.Pad(sign, t.leadWidth()+r.Indent)))
	if r.folds {
		line.WriteString(th.Paint(theme.Faint, t.foldSign(r)))
	}
	used := t.leadWidth() + t.indent(r)
	space := func(cells int) {
		line.WriteString(th.Paint(theme.Plain, text.Repeat(" ", min(cells, width-used))))
		used += max(cells, 0)
	}
	for c, cell := range r.Cells {
		room := width - used
		if r.inColumns() {
			if widths[c] == 0 {
				continue
			}
			if c == 0 {
				room = min(widths[c]-t.indent(r), room)
			} else {
				space(gutter)
				room = min(widths[c], width-used)
			}
		}
		painted, rest := text.Paint(th, r.spans(cell), room), 0
		if r.inColumns() {
			rest = room - text.Width(painted)
		}
		if r.inColumns() && t.content.Columns[c].Right {
			space(rest)
			rest = 0
		}
		line.WriteString(painted)
		used += text.Width(painted)
		space(rest)
	}
	space(width - used)
	return line.String()
}
