package text

import (
	"strings"

	"permtui/model/display"
	"permtui/tui/internal/theme"
)

// Span is a run of raw text in one tone.
type Span struct {
	Tone theme.Tone
	Text string
}

// In makes a span.
func In(tone theme.Tone, raw string) Span { return Span{tone, raw} }

// Badge makes a word stand on a background of its tone.
func Badge(tone theme.Tone, word string) Span { return Span{tone.Badge(), " " + word + " "} }

// Paint makes spans one safe, styled line of at most width cells, ending in an ellipsis if it is shortened.
func Paint(t *theme.Theme, spans []Span, width int) string {
	line, used := "", 0
	for _, s := range spans {
		if used > width {
			break
		}
		piece := Cut(s.Text, width-used+2)
		line, used = line+t.Paint(s.Tone, piece), used+Width(piece)
	}
	return Clip(line, width)
}

// WrapSpans is Wrap for spans. Its lines are styled.
func WrapSpans(t *theme.Theme, spans []Span, width int) []string {
	var whole strings.Builder
	ends := make([]int, len(spans))
	for i, s := range spans {
		whole.WriteString(display.Block(s.Text))
		ends[i] = whole.Len()
	}
	safe, at, current := whole.String(), 0, 0
	lines := wrapSafe(safe, width)
	for i, line := range lines {
		var painted strings.Builder
		at += max(strings.Index(safe[at:], line), 0)
		for end := at + len(line); at < end && current < len(spans); {
			if ends[current] <= at {
				current++
				continue
			}
			painted.WriteString(t.Paint(spans[current].Tone, safe[at:min(end, ends[current])]))
			at = min(end, ends[current])
		}
		lines[i] = painted.String()
	}
	return lines
}
