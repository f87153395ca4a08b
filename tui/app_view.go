package tui

import (
	"slices"
	"strings"

	"permtui/model/display"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/pane"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
)

const (
	margin     = 1
	tabsRow    = 1
	headHeight = 3

	smallestWidth, smallestHeight = 30, 10
	// A dialog covers the tabs on a screen lower than roomForTabs, and floats over the list on one wider than widestDialog.
	roomForTabs  = 20
	widestDialog = 110
)

// moreMark stands beside a status message while the detail above it goes on.
const moreMark = " ↓"

func (a *app) View() string {
	if a.drawn == "" {
		a.drawn = a.draw()
	}
	return a.drawn
}

func (a *app) draw() string {
	if a.width <= 0 || a.height <= 0 {
		return ""
	}
	if a.tooSmall() {
		lines := text.Wrap("The window is too small for permtui.", a.width)
		return a.frame(lines[:min(len(lines), a.height)], "")
	}
	width := a.width - 2*margin
	lines := a.head(width)
	status := a.statusLines(width)
	if d := a.top(); d != nil {
		if a.height < roomForTabs {
			lines = nil
		} else {
			lines = lines[:headHeight-1]
		}
		lines = append(lines, a.dialogView(d, width, a.height-len(lines)-len(status)-1)...)
	} else {
		body := a.tab().body()
		lines = append(lines, body.View(width, a.height-headHeight-max(len(status), 1)-1)...)
		if len(status) == 0 {
			status = []string{text.Rule(a.theme, width, body.Note())}
		} else if body.Cut() {
			status[len(status)-1] = text.Spread(status[len(status)-1], a.theme.Paint(theme.Faint, moreMark), width)
		}
	}
	return a.frame(append(append(lines, status...), a.footer(width)), text.Repeat(" ", margin))
}

func (a *app) tooSmall() bool {
	return a.width > 0 && (a.width < smallestWidth || a.height < smallestHeight)
}

// frame joins lines, and makes sure that none is wider than the window.
func (a *app) frame(lines []string, indent string) string {
	for i, line := range lines {
		lines[i] = text.Clip(indent+line, a.width)
	}
	return strings.Join(lines, "\n")
}

func (a *app) dialogView(d dialog, width, height int) []string {
	boxWidth := width
	switch d.(type) {
	case *problems, *critique, *suggestions:
		// A list and its detail use all the room.
	default:
		if width > widestDialog+2*text.BoxWidth {
			boxWidth = widestDialog
		}
	}
	title, lines, note := d.view(boxWidth-text.BoxWidth, height-text.BoxHeight)
	box := text.Box(a.theme, boxWidth, title, lines[:min(len(lines), height-text.BoxHeight)], note)
	if boxWidth == width {
		return text.Fill(box, height)
	}
	background := append([]string{text.Rule(a.theme, width, "")}, a.tab().body().View(width, height-1)...)
	return text.Overlay(a.theme, background, box, min(2, height-len(box)), (width-boxWidth)/2)
}

func (a *app) head(width int) []string {
	spans := a.tabSpans()
	var tabs strings.Builder
	for _, s := range spans {
		tabs.WriteString(text.Repeat(" ", s.from-margin-text.Width(tabs.String())) + s.label)
	}
	from, to := max(spans[a.current].from-margin-1, 0), min(spans[a.current].to-margin+1, width)
	underline := text.Rule(a.theme, from, "") + a.theme.Paint(theme.Accent, text.Repeat("━", to-from)) +
		text.Rule(a.theme, width-to, "")
	return []string{a.header(width), tabs.String(), underline}
}

func (a *app) header(width int) string {
	left := a.theme.Paint(theme.Strong, "permtui") + "  "
	if a.options.Demo {
		left += a.theme.Paint(theme.Cursor, " DEMO ") + " "
	}
	start := a.start()
	mode := " · " + string(start.Mode) + " mode"
	if start.Source == nil {
		mode += " (assumed)"
	}
	right := ""
	if n, tone := a.problemCount(); n > 0 {
		right = "  " + a.theme.Paint(tone, display.Count(n, "problem"))
	}
	const shortestPath = 8
	room := max(width-text.Width(left)-text.Width(mode)-text.Width(right), shortestPath)
	project := text.CutLeft(a.settings.Places.Tilde(a.settings.Places.Cwd), room)
	return text.Spread(left+project+a.theme.Paint(theme.Faint, mode), right, width)
}

// tabSpan is a tab's styled label and the columns that it takes.
type tabSpan struct {
	label    string
	from, to int
}

// tabStyle is a way to write the tabs. They are tried in order until one fits.
type tabStyle struct {
	gap                     int
	counts, short, initials bool
}

func (a *app) tabSpans() []tabSpan {
	var spans []tabSpan
	for _, style := range []tabStyle{
		{gap: 3, counts: true}, {gap: 2, counts: true}, {gap: 2}, {gap: 2, short: true}, {gap: 1, short: true, initials: true},
	} {
		if spans = a.layOutTabs(style); spans[len(spans)-1].to <= a.width-margin {
			break
		}
	}
	return spans
}

func (a *app) layOutTabs(style tabStyle) []tabSpan {
	spans, column := make([]tabSpan, len(a.tabs)), margin
	for i, t := range a.tabs {
		name, short, count := t.title()
		tone, countTone := theme.Plain, theme.Faint
		switch {
		case i == a.current:
			tone = theme.Accent
		case style.initials:
			short = short[:2]
		}
		if style.short {
			name = short
		}
		if i == deniedIndex {
			countTone = theme.Warn
		}
		label := a.theme.Paint(tone, name)
		if count != "" && (style.counts || i == deniedIndex) {
			label += " " + a.theme.Paint(countTone, count)
		}
		spans[i] = tabSpan{label: label, from: column, to: column + text.Width(label)}
		column = spans[i].to + style.gap
	}
	return spans
}

func (a *app) statusLines(width int) []string {
	status := a.status
	if a.waiting != nil {
		status = notice{theme.Faint, a.waiting.label}
	}
	d := text.Doc{Theme: a.theme, Width: width - text.Width(moreMark)}
	d.Flag(status.tone, a.tildes(status.text))
	return d.Lines[:min(len(d.Lines), a.height/4)]
}

// footer shows as many of the keys that work now as fit, and always the last: the way out, or to the rest.
func (a *app) footer(width int) string {
	hints := a.hints()
	for {
		parts := make([]string, len(hints))
		for i, h := range hints {
			parts[i] = a.theme.Paint(theme.Strong, display.Line(h.Key)) + " " + a.theme.Paint(theme.Faint, h.Label)
		}
		line := strings.Join(parts, "  ")
		if text.Width(line) <= width || len(hints) <= 1 {
			return line
		}
		hints = slices.Delete(hints, len(hints)-2, len(hints)-1)
	}
}

func (a *app) hints() []keys.Hint {
	body := a.tab().body()
	switch {
	case a.top() != nil:
		return a.top().hints()
	case body.Typing():
		return pane.TypingHints()
	}
	k := a.keys
	var hints []keys.Hint
	if len(body.Marked()) > 0 || body.Filtered() {
		hints = append(hints, k.Hint(keys.Back, "clear"))
	} else {
		hints = append(hints, k.Pair(keys.PreviousTab, keys.NextTab, "tabs"))
	}
	hints = append(hints, a.tab().hints()...)
	for _, h := range []keys.Hint{k.Hint(keys.Filter, "filter"), k.Hint(keys.Try, "try"), k.Hint(keys.Undo, "undo"),
		k.Hint(keys.Problems, "problems"), k.Hint(keys.Quit, "quit")} {
		if !slices.Contains(hints, h) {
			hints = append(hints, h)
		}
	}
	return append(hints, k.Hint(keys.Help, "help"))
}
