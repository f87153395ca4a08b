package text

import (
	"github.com/charmbracelet/x/ansi"

	"permtui/tui/internal/theme"
)

// The cells that a Box adds around its lines.
const (
	BoxWidth  = 4
	BoxHeight = 2
)

// Rule draws a horizontal line, with a safe note near its right end.
func Rule(t *theme.Theme, width int, note string) string {
	const margins = 4
	note = Clip(note, width-margins)
	if note == "" {
		return t.Paint(theme.Line, Repeat("─", width))
	}
	return Rule(t, width-Width(note)-3, "") + t.Paint(theme.Faint, " "+note+" ") + Rule(t, 1, "")
}

// Box draws a border of the given outer width around lines, with a raw title on top. bottom is the line between its
// lower corners.
func Box(t *theme.Theme, width int, title string, lines []string, bottom string) []string {
	edge := func(s string) string { return t.Paint(theme.Line, s) }
	title = t.Paint(theme.Accent, " "+Cut(title, width-BoxWidth-2)+" ")
	box := []string{edge("╭─") + title + edge(Repeat("─", width-Width(title)-3)+"╮")}
	for _, line := range lines {
		box = append(box, edge("│ ")+Pad(line, width-BoxWidth)+edge(" │"))
	}
	return append(box, edge("╰")+bottom+edge("╯"))
}

// Overlay draws box on top of a faded background, from the given row and column.
func Overlay(t *theme.Theme, background, box []string, row, column int) []string {
	lines := make([]string, len(background))
	for i, line := range background {
		line = ansi.Strip(line)
		if i < row || i >= row+len(box) {
			lines[i] = t.Paint(theme.Line, line)
			continue
		}
		clearing := min(column, 1)
		front := Repeat(" ", clearing) + box[i-row] + Repeat(" ", clearing)
		left := Pad(ansi.Truncate(line, column-clearing, ""), column-clearing)
		end := column - clearing + Width(front)
		right := ansi.TruncateLeft(line, end, "")
		if Width(right) > max(Width(line)-end, 0) {
			// The box's edge falls inside a wide character.
			right = " " + ansi.TruncateLeft(line, end+1, "")
		}
		lines[i] = t.Paint(theme.Line, left) + front + t.Paint(theme.Line, right)
	}
	return lines
}
