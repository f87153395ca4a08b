package app

import (
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/help"
	"github.com/charmbracelet/bubbles/key"

	"permtui/model/display"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

const (
	margin     = 1
	tabsRow    = 1
	headHeight = 3

	smallestWidth, smallestHeight = 30, 10
	// A dialog covers the tabs on a screen lower than roomForTabs.
	roomForTabs = 20
)

// moreMark stands beside a status message while the detail above it goes on.
const moreMark = " ↓"

// View implements tea.Model.
func (a *App) View() string {
	if a.drawn == "" {
		a.drawn = a.draw()
	}
	return a.drawn
}

func (a *App) draw() string {
	if a.busy = false; a.width <= 0 || a.height <= 0 {
		return ""
	}
	if a.tooSmall() {
		lines := text.Wrap("The window is too small for permtui.", a.width)
		return a.frame(lines[:min(len(lines), a.height)], "")
	}
	width := a.width - 2*margin
	lines := a.head(width)
	status := a.statusLines(width)
	if len(a.dialogs) > 0 {
		lines = lines[:headHeight-1]
		if a.height < roomForTabs {
			lines = nil
		}
		lines = append(
			lines,
			a.drawWindow(a.dialogs[len(a.dialogs)-1], len(lines), width, a.height-len(lines)-len(status)-1)...)
	} else {
		body := a.tab().Draw(width, a.height-headHeight-max(len(status), 1)-1)
		lines = append(lines, body.Lines...)
		if len(status) == 0 {
			status = []string{a.bottomLine(body, width)}
		} else if body.Cut {
			status[len(status)-1] = text.Spread(status[len(status)-1], a.view.Theme.Paint(theme.Faint, moreMark), width)
		}
	}
	return a.frame(append(append(lines, status...), a.footer(width)), text.Repeat(" ", margin))
}

func (a *App) tooSmall() bool {
	return a.width > 0 && (a.width < smallestWidth || a.height < smallestHeight)
}

// frame joins lines, and makes sure that none is wider than the window.
func (a *App) frame(lines []string, indent string) string {
	for i, line := range lines {
		lines[i] = text.Clip(indent+line, a.width)
	}
	return strings.Join(lines, "\n")
}

func (a *App) statusLines(width int) []string {
	if a.waiting != nil {
		return []string{a.working(ui.Frame{Busy: a.waiting.Label}, width)}
	}
	d := text.Doc{Theme: a.view.Theme, Width: width - text.Width(moreMark)}
	d.Flag(a.status.Tone, a.view.Tildes(a.status.Text))
	return d.Lines[:min(len(d.Lines), a.height/4)]
}

// footer shows as many of the keys that work now as fit, and always the last: the way out, or to the rest.
func (a *App) footer(width int) string {
	hints, bindings := []key.Binding{}, a.Bindings()
	for i, b := range bindings {
		if b.Off || b.Label == "" ||
			slices.ContainsFunc(bindings[:i], func(o ui.Binding) bool { return o.Action == b.Action && !o.Off }) {
			continue
		}
		name := display.Line(a.view.Keys.Key(b.Action))
		if last := len(hints) - 1; last >= 0 && hints[last].Help().Desc == b.Label {
			name, hints = hints[last].Help().Key+"/"+name, hints[:last]
		}
		hints = append(hints, key.NewBinding(key.WithKeys(name), key.WithHelp(name, b.Label)))
	}
	footer := help.Model{ShortSeparator: "  ", Styles: help.Styles{
		ShortKey: a.view.Theme.Style(
			theme.Key,
		),
		ShortDesc:      a.view.Theme.Style(theme.Faint),
		ShortSeparator: a.view.Theme.Style(theme.Plain),
	}}
	for {
		if line := footer.ShortHelpView(hints); text.Width(line) <= width || len(hints) <= 1 {
			return line
		}
		dropped := len(hints) - 2
		if errs, warnings := a.view.Problems(); errs+warnings > 0 && hints[dropped].Help().Desc == "problems" && dropped > 3 {
			dropped--
		}
		hints = slices.Delete(hints, dropped, dropped+1)
	}
}
