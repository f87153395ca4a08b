package text

import (
	"strings"

	"permtui/tui/internal/theme"
)

// Doc builds the styled lines of a pane or a dialog from raw text.
type Doc struct {
	Theme *theme.Theme
	Width int
	Lines []string
	// Tight leaves out the empty lines between paragraphs, for a pane with little height.
	Tight bool
	gap   bool
}

// Add appends lines that are already safe, styled and narrow enough.
func (d *Doc) Add(lines ...string) {
	if d.gap && len(d.Lines) > 0 && !d.Tight {
		d.Lines = append(d.Lines, "")
	}
	d.gap = false
	d.Lines = append(d.Lines, lines...)
}

// Gap separates what follows from what came before, with an empty line, unless either is missing.
func (d *Doc) Gap() { d.gap = true }

// Say appends a paragraph. Empty text appends nothing.
func (d *Doc) Say(tone theme.Tone, raw string) { d.Item(tone, "", tone, raw) }

// Item appends a paragraph after a label, with a hanging indent. The label includes its own trailing space. Empty text
// appends nothing.
func (d *Doc) Item(labelTone theme.Tone, label string, tone theme.Tone, raw string) {
	if raw != "" {
		d.Hang([]Span{{labelTone, label}}, Span{tone, raw})
	}
}

// Spans appends a paragraph in several tones.
func (d *Doc) Spans(spans ...Span) { d.Hang(nil, spans...) }

// Hang is like Item, for a label and a paragraph in several tones.
func (d *Doc) Hang(label []Span, spans ...Span) {
	lead := Paint(d.Theme, label, d.Width)
	indent := Width(lead)
	for _, line := range WrapSpans(d.Theme, spans, d.Width-indent) {
		d.Add(lead + line)
		lead = Repeat(" ", indent)
	}
}

// Row appends spans as one line, which is cut to fit.
func (d *Doc) Row(spans ...Span) { d.Add(Paint(d.Theme, spans, d.Width)) }

// Heading starts a section.
func (d *Doc) Heading(raw string) {
	d.Gap()
	d.Row(Span{theme.Heading, raw})
}

// Flag appends a paragraph marked with the sign for its tone, so that colour is not the only signal.
func (d *Doc) Flag(tone theme.Tone, raw string) { d.Item(tone, Sign(tone)+" ", theme.Plain, raw) }

// Sign returns the character that stands for a tone.
func Sign(tone theme.Tone) string {
	switch tone {
	case theme.Bad:
		return "✗"
	case theme.Warn:
		return "!"
	case theme.Good:
		return "✓"
	}
	return "·"
}

// Brief is like Say, but shortens a very long paragraph to leave room for what follows.
func (d *Doc) Brief(tone theme.Tone, raw string) {
	const mostLines = 3
	lines := Wrap(Cut(raw, mostLines*d.Width), d.Width)
	if len(lines) > mostLines {
		lines = append(lines[:mostLines-1], Clip(strings.Join(lines[mostLines-1:], " "), d.Width))
	}
	for _, line := range lines {
		d.Add(d.Theme.Paint(tone, line))
	}
}
