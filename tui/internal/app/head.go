package app

import (
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/model/display"
	"permtui/model/lint"
	"permtui/tui/internal/look"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
)

func (a *App) head(width int) []string {
	spans := a.tabSpans()
	var tabs strings.Builder
	for _, s := range spans {
		tabs.WriteString(text.Repeat(" ", s.from-margin-text.Width(tabs.String())) + s.label)
	}
	from, to := max(spans[a.current].from-margin-1, 0), min(spans[a.current].to-margin+1, width)
	underline := text.Rule(a.view.Theme, from, "") + a.view.Theme.Paint(theme.Accent, text.Repeat("━", to-from)) +
		text.Rule(a.view.Theme, width-to, "")
	return []string{a.header(width), tabs.String(), underline}
}

func (a *App) header(width int) string {
	left := a.view.Theme.Paint(theme.Strong, "permtui") + "  "
	if a.config.Demo {
		left += a.view.Theme.Paint(theme.Cursor, " DEMO ") + " "
	}
	start := a.view.Start()
	mode := " · " + string(start.Mode) + " mode"
	if start.Source == nil {
		mode += " (assumed)"
	}
	const shortestPath = 8
	right := a.counts(false)
	if text.Width(left+mode+right)+2*shortestPath > width {
		mode = " · " + string(start.Mode)
		if start.Source == nil {
			mode += "?"
		}
		right = a.counts(text.Width(left+right)+3*shortestPath > width)
	}
	room := max(width-text.Width(left)-text.Width(mode)-text.Width(right), shortestPath)
	project := text.CutLeft(a.view.Settings.Places.Tilde(a.view.Settings.Places.Cwd), room)
	return text.Spread(left+project+a.view.Theme.Paint(theme.Faint, mode), right, width)
}

// counts writes what waits and what is wrong. Notes are not counted. Brief has signs in place of words.
func (a *App) counts(brief bool) string {
	var parts []string
	for _, t := range a.tabs {
		if alert := t.Title().Alert; alert != "" {
			parts = append(parts, a.theme.Paint(theme.Accent, alert))
		}
	}
	errs, warnings := a.view.Problems()
	for i, severity := range []lint.Severity{lint.Error, lint.Warning} {
		if n := []int{errs, warnings}[i]; n > 0 {
			tone := look.SeverityTone(severity)
			count := display.Count(n, string(severity))
			if brief {
				count = text.Sign(tone) + display.Number(n)
			}
			parts = append(parts, a.theme.Paint(tone, count))
		}
	}
	if parts == nil {
		return ""
	}
	separator := " · "
	if brief {
		separator = " "
	}
	return "  " + strings.Join(parts, a.theme.Paint(theme.Faint, separator))
}

// retitle puts the tabs' alerts in the terminal's title, where they show while another window is in front.
func (a *App) retitle() tea.Cmd {
	title := "permtui"
	for _, t := range a.tabs {
		if alert := t.Title().Alert; alert != "" {
			title = alert + " · " + title
		}
	}
	if title == a.title {
		return nil
	}
	a.title = title
	return tea.SetWindowTitle(title)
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

func (a *App) tabSpans() []tabSpan {
	var spans []tabSpan
	for _, style := range []tabStyle{
		{gap: 3, counts: true}, {gap: 2, counts: true}, {gap: 2}, {gap: 2, short: true},
		{gap: 1, short: true, initials: true},
	} {
		spans = a.layOutTabs(style)
		if spans[len(spans)-1].to <= a.width-margin {
			break
		}
	}
	return spans
}

func (a *App) layOutTabs(style tabStyle) []tabSpan {
	spans, column := make([]tabSpan, len(a.tabs)), margin
	for i, t := range a.tabs {
		title := t.Title()
		name, short, count := title.Name, title.Short, title.Count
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
		if title.Pressing {
			countTone = theme.Warn
		}
		label := a.view.Theme.Paint(tone, name)
		if count != "" && (style.counts || title.Pressing) {
			label += " " + a.view.Theme.Paint(countTone, count)
		}
		spans[i] = tabSpan{label: label, from: column, to: column + text.Width(label)}
		column = spans[i].to + style.gap
	}
	return spans
}
