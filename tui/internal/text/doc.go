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

// Gap separates what follows from what came before, if there turns out to be both.
func (d *Doc) Gap() { d.gap = true }

// Say appends a paragraph. Empty text appends nothing.
func (d *Doc) Say(tone theme.Tone, raw string) { d.Item(tone, "", tone, raw) }

// Item appends a paragraph that hangs from a label, which ends in its own spacing. Empty text appends nothing.
func (d *Doc) Item(labelTone theme.Tone, label string, tone theme.Tone, raw string) {
	if raw == "" {
		return
	}
	indent := Width(label)
	label = d.Theme.Paint(labelTone, label)
	for _, line := range Wrap(raw, d.Width-indent) {
		d.Add(label + d.Theme.Paint(tone, line))
		label = Repeat(" ", indent)
	}
}

// Flag appends a paragraph under the sign of its tone, so that colour is not the only signal.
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

// Diff appends a unified diff without its headers. Changed lines are shown whole. Of the lines around them only the
// nearest are shown, and cut to fit.
func (d *Doc) Diff(unified string) {
	_, hunks, found := strings.Cut("\n"+strings.TrimSuffix(unified, "\n"), "\n@@")
	if !found {
		return
	}
	lines := strings.Split(hunks, "\n")[1:]
	changed := func(i int) bool {
		return i >= 0 && i < len(lines) && (strings.HasPrefix(lines[i], "+") || strings.HasPrefix(lines[i], "-"))
	}
	shown := -1
	for i, line := range lines {
		near := strings.HasPrefix(line, " ") && (changed(i-1) || changed(i+1))
		if !changed(i) && !near {
			continue
		}
		if shown >= 0 && shown < i-1 && !strings.HasPrefix(lines[i-1], `\`) {
			d.Say(theme.Faint, "  ⋮")
		}
		shown = i
		d.diffLine(line[0], strings.TrimSuffix(line[1:], "\r"))
	}
}

func (d *Doc) diffLine(sign byte, body string) {
	tabs := len(body) - len(strings.TrimLeft(body, "\t"))
	body = Repeat("  ", tabs) + body[tabs:]
	if body == "" {
		body = " "
	}
	switch sign {
	case '+':
		d.Item(theme.Good, "+ ", theme.Good, body)
	case '-':
		d.Item(theme.Bad, "- ", theme.Bad, body)
	default:
		d.Add(d.Theme.Paint(theme.Faint, Cut("  "+body, d.Width)))
	}
}
