package app

import (
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/help"
	"github.com/charmbracelet/bubbles/key"

	"permtui/model/display"
	"permtui/tui/internal/keys"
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
	a.busy = false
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
	if len(a.dialogs) > 0 {
		lines = lines[:headHeight-1]
		if a.height < roomForTabs {
			lines = nil
		}
		room := a.height - len(lines) - len(status) - 1
		lines = append(lines, a.drawWindow(a.dialogs[len(a.dialogs)-1], len(lines), width, room)...)
	} else {
		notice := a.setupNotice(width)
		body := a.tab().Draw(width, a.height-headHeight-max(len(status), 1)-len(notice)-1)
		lines = append(lines, body.Lines...)
		if len(status) == 0 {
			status = []string{a.bottomLine(body, width)}
		} else if body.Cut {
			status[len(status)-1] = text.Spread(status[len(status)-1], a.view.Theme.Paint(theme.Faint, moreMark), width)
		}
		status = append(status, notice...)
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
	if a.blocking != nil {
		return []string{a.working(ui.Frame{Busy: a.blocking.Label}, width)}
	}
	d := text.Doc{Theme: a.view.Theme, Width: width - text.Width(moreMark)}
	d.Flag(a.status.Tone, a.view.Tildes(a.status.Text))
	return d.Lines[:min(len(d.Lines), a.height/4)]
}

// hint is one entry of the footer. It stands for neighbouring bindings with the same label.
type hint struct {
	action      keys.Action
	keys, label string
}

// hints returns an entry for each action that works now and has a label.
func (a *App) hints() []hint {
	var hints []hint
	taken := map[keys.Action]bool{}
	for _, b := range a.Bindings() {
		if b.Off || taken[b.Action] {
			continue
		}
		taken[b.Action] = true
		name, last := display.Line(a.view.Keys.Key(b.Action)), len(hints)-1
		switch {
		case b.Label == "":
		case last >= 0 && hints[last].label == b.Label:
			hints[last].keys += "/" + name
		default:
			hints = append(hints, hint{b.Action, name, b.Label})
		}
	}
	return hints
}

// footer shows as many of the keys that work now as fit. It always keeps the last, which closes or opens the help.
func (a *App) footer(width int) string {
	const alwaysKept = 4
	footer := help.Model{ShortSeparator: "  ", Styles: help.Styles{
		ShortKey:       a.theme.Style(theme.Key),
		ShortDesc:      a.theme.Style(theme.Faint),
		ShortSeparator: a.theme.Style(theme.Plain),
	}}
	errs, warnings := a.view.Problems()
	hints := a.hints()
	for {
		var shown []key.Binding
		for _, h := range hints {
			shown = append(shown, key.NewBinding(key.WithKeys(h.keys), key.WithHelp(h.keys, h.label)))
		}
		if line := footer.ShortHelpView(shown); text.Width(line) <= width || len(hints) <= 1 {
			return line
		}
		dropped := len(hints) - 2
		if errs+warnings > 0 && hints[dropped].action == keys.Problems && dropped >= alwaysKept {
			dropped--
		}
		hints = slices.Delete(hints, dropped, dropped+1)
	}
}
