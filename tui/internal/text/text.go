// Package text fits text to the cells of a terminal. "Raw" text may hold anything, and this package escapes it. "Safe"
// text has already been escaped.
package text

import (
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"permtui/model/display"
)

// Width counts the cells that a line takes, styled or not.
func Width(line string) int { return ansi.StringWidth(line) }

// Cut makes raw text one safe line of at most width cells, ending in an ellipsis if it is shortened.
func Cut(raw string, width int) string {
	// A row is drawn on every key press, so a very long text is shortened before it is measured.
	const bytesPerCell = 16
	if end := max(width, 1) * bytesPerCell; len(raw) > end {
		for end > 0 && !utf8.RuneStart(raw[end]) {
			end--
		}
		raw = raw[:end] + "…"
	}
	return Clip(display.Line(raw), width)
}

// CutLeft is Cut for a path, whose end matters most.
func CutLeft(raw string, width int) string {
	line := display.Line(raw)
	over := Width(line) - width
	if over <= 0 {
		return line
	}
	return Clip(ansi.TruncateLeft(line, over+1, "…"), width)
}

// Clip shortens a safe, possibly styled line to width cells.
func Clip(line string, width int) string {
	if width <= 0 {
		return ""
	}
	return ansi.Truncate(line, width, "…")
}

// Pad makes a safe line exactly width cells wide.
func Pad(line string, width int) string {
	line = Clip(line, width)
	return line + Repeat(" ", width-Width(line))
}

// Repeat is strings.Repeat for a count that a small window may make negative.
func Repeat(s string, count int) string { return strings.Repeat(s, max(count, 0)) }

// Spread puts two safe texts at the two ends of a line. If they do not fit, the left one is cut.
func Spread(left, right string, width int) string {
	return Pad(left, width-Width(right)) + Clip(right, width)
}

// Fill makes lines exactly height long, cutting them or adding empty ones.
func Fill(lines []string, height int) []string {
	filled := make([]string, max(height, 0))
	copy(filled, lines)
	return filled
}

// Wrap makes raw text safe and breaks it into lines of at most width cells, at spaces where it can. Only the space at
// a break is dropped.
func Wrap(raw string, width int) []string { return wrapSafe(display.Block(raw), width) }

func wrapSafe(safe string, width int) []string {
	const widestCharacter = 2
	width = max(width, widestCharacter)
	var lines []string
	for paragraph := range strings.SplitSeq(safe, "\n") {
		line, used, gap := "", 0, ""
		for word := range strings.SplitSeq(paragraph, " ") {
			switch size := Width(word); {
			case used+len(gap)+size <= width:
				line, used = line+gap+word, used+len(gap)+size
			case size <= width:
				lines, line, used = append(lines, line), word, size
			default:
				pieces := strings.Split(ansi.Hardwrap(line+gap+word, width, true), "\n")
				lines, line = append(lines, pieces[:len(pieces)-1]...), pieces[len(pieces)-1]
				used = Width(line)
			}
			gap = " "
		}
		lines = append(lines, line)
	}
	return lines
}
