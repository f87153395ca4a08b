// Package theme holds the screen's colours, named by role.
package theme

import (
	"io"
	"os"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"
)

// Tone is the role that a piece of text plays.
type Tone int

// The tones.
const (
	Plain Tone = iota
	Strong
	Faint
	Line
	Accent
	Good
	Warn
	Bad
	Cursor
	Heading
	toneCount
)

// The names of the themes.
const (
	Auto  = "auto"
	Light = "light"
	Dark  = "dark"
	None  = "none"
)

// shade is a role's colour on a light background, on a dark one, and on one that is not known, each with the nearest
// of the 16 basic colours.
type shade struct{ light, dark, either, basic string }

func palette() map[Tone]shade {
	return map[Tone]shade{
		Faint:   {"242", "246", "244", "8"},
		Heading: {"242", "246", "244", "8"},
		Line:    {"250", "239", "243", "8"},
		Accent:  {"25", "75", "32", "6"},
		Good:    {"28", "114", "29", "2"},
		Warn:    {"130", "215", "166", "3"},
		Bad:     {"160", "203", "167", "1"},
	}
}

// Theme paints text.
type Theme struct {
	styles [toneCount]lipgloss.Style
	// selected is the theme of the selection bar, which has none itself.
	selected *Theme
}

// New builds the named theme for a terminal. Auto never asks the terminal for its background, since one that does not
// answer would hold up the first frame and swallow keys: it follows COLORFGBG, or else uses colours that read on both.
func New(name string, out io.Writer) *Theme {
	renderer := lipgloss.NewRenderer(out)
	if renderer.ColorProfile() == termenv.Ascii {
		// NO_COLOR rules out colour, but not the bold and reverse video that show the selection and the cursor.
		name = None
		renderer.SetColorProfile(termenv.ANSI)
	}
	if name == Auto || name == "" {
		name = fromEnvironment()
	}
	t := build(name, renderer.NewStyle())
	// The bar sets both of its colours, so that it reads on any background.
	switch base := renderer.NewStyle(); {
	case name == None || renderer.ColorProfile() == termenv.ANSI:
		t.selected = build(None, base.Reverse(true))
	case name == Light:
		t.selected = build(Light, base.Background(lipgloss.Color("254")).Foreground(lipgloss.Color("232")))
	default:
		t.selected = build(Dark, base.Background(lipgloss.Color("237")).Foreground(lipgloss.Color("231")))
	}
	return t
}

func build(name string, base lipgloss.Style) *Theme {
	t := &Theme{}
	for tone := range t.styles {
		t.styles[tone] = base
	}
	for tone, s := range palette() {
		if colour, ok := map[string]string{Light: s.light, Dark: s.dark, Auto: s.either}[name]; ok {
			t.styles[tone] = base.Foreground(lipgloss.CompleteColor{TrueColor: colour, ANSI256: colour, ANSI: s.basic})
		}
	}
	for _, tone := range []Tone{Strong, Accent, Heading} {
		t.styles[tone] = t.styles[tone].Bold(true)
	}
	t.styles[Cursor] = t.styles[Cursor].Reverse(true)
	return t
}

// Selected returns the theme of the selection bar.
func (t *Theme) Selected() *Theme { return t.selected }

// Style returns a tone's style, for a widget that paints by itself.
func (t *Theme) Style(tone Tone) lipgloss.Style { return t.styles[tone] }

func fromEnvironment() string {
	colours := os.Getenv("COLORFGBG")
	switch colours[strings.LastIndexByte(colours, ';')+1:] {
	case "7", "15":
		return Light
	case "0", "8":
		return Dark
	}
	return Auto
}

// Paint styles one line of text that is already safe to show.
func (t *Theme) Paint(tone Tone, line string) string {
	if tone == Plain && t.selected != nil || line == "" {
		return line
	}
	return t.styles[tone].Render(line)
}
