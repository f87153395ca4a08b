package text

import "permtui/tui/internal/theme"

// Span is a run of raw text in one tone.
type Span struct {
	Tone theme.Tone
	Text string
}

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
