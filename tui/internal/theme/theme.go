// Package theme holds the screen's colours, named by role.
package theme

import (
	"io"
	"os"
	"strings"

	"github.com/charmbracelet/bubbles/progress"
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
	// Key is the name of a key to press.
	Key
	// Tool and Wildcard are parts of a rule or a call.
	Tool
	Wildcard
	// Classifier is the verdict that is neither good nor bad.
	Classifier
	// The scopes.
	User
	Project
	Local
	Managed
	toneCount
)

// Badge returns the tone on a background of its own hue.
func (t Tone) Badge() Tone { return t%toneCount + toneCount }

// Underlined returns the tone with a line below, which also shows without colour.
func (t Tone) Underlined() Tone { return t%toneCount + 2*toneCount }

// The names of the themes.
const (
	Auto  = "auto"
	Light = "light"
	Dark  = "dark"
	None  = "none"
)

// shade holds a role's colours: for a light, a dark and an unknown background; the nearest of the 16 basic colours; and
// its badge's background in the light and the dark theme.
type shade struct{ light, dark, either, basic, lightTint, darkTint string }

func palette() map[Tone]shade {
	grey := shade{"242", "246", "244", "8", "#e8e8e8", "#303236"}
	blue := shade{"25", "75", "32", "4", "#dbe9fb", "#1c3250"}
	teal := shade{"30", "80", "30", "6", "#d5f1f0", "#143a3c"}
	pink := shade{"162", "212", "169", "5", "#fbe0f0", "#45213a"}
	return map[Tone]shade{
		Faint: grey, Heading: grey,
		Accent: blue, Key: blue, User: blue,
		Tool: teal, Project: teal,
		Wildcard: pink, Local: pink,
		Line:       {"250", "239", "243", "8", "", ""},
		Good:       {"28", "114", "28", "2", "#dcf3dc", "#1c3a24"},
		Warn:       {"130", "215", "166", "3", "#fdebd2", "#47310f"},
		Bad:        {"160", "203", "167", "1", "#fde0de", "#4a1f20"},
		Classifier: {"91", "141", "98", "5", "#ece2fb", "#33274f"},
		Managed:    {"94", "186", "136", "3", "#f3efcf", "#3a381a"},
	}
}

// Theme paints text.
type Theme struct {
	styles [3 * toneCount]lipgloss.Style
	// on holds the sequence that starts each style. Rendering it for each cell would be most of a frame's time.
	on [3 * toneCount]string
	// selected is the theme for text on the selection bar. It is nil in that theme itself.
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
		t.selected = build(Light, base.Background(colour("#d9e4f5", "253", "")).Foreground(lipgloss.Color("232")))
	default:
		t.selected = build(Dark, base.Background(colour("#2b3648", "237", "")).Foreground(lipgloss.Color("231")))
	}
	return t
}

func colour(exact, indexed, basic string) lipgloss.TerminalColor {
	return lipgloss.CompleteColor{TrueColor: exact, ANSI256: indexed, ANSI: basic}
}

func build(name string, base lipgloss.Style) *Theme {
	t, shades := &Theme{}, palette()
	for tone := range toneCount {
		style := base.Bold(tone == Strong || tone == Accent || tone == Heading || tone == Key || tone == Wildcard)
		if tone == Cursor {
			style = style.Reverse(true)
		}
		badge := style
		if s, coloured := shades[tone]; coloured && name != None {
			// Like the bar, a badge sets both of its colours.
			own, ink, tint := s.dark, s.dark, colour(s.darkTint, "236", "")
			switch name {
			case Light:
				own, ink, tint = s.light, s.light, colour(s.lightTint, "255", "")
			case Auto:
				own = s.either
			}
			style = style.Foreground(colour(own, own, s.basic))
			badge = style.Foreground(colour(ink, ink, s.basic)).Background(tint)
		}
		t.styles[tone], t.styles[tone.Badge()], t.styles[tone.Underlined()] = style, badge, style.Underline(true)
	}
	for tone, style := range t.styles {
		t.on[tone], _, _ = strings.Cut(style.Render("x"), "x")
	}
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
	if t.on[tone] == "" || line == "" {
		return line
	}
	return t.on[tone] + line + "\x1b[0m"
}

// Progress draws how much of some work is done, from 0 to 1.
func (t *Theme) Progress(done float64, width int) string {
	return t.Paint(Accent, progress.New(progress.WithWidth(width), progress.WithoutPercentage(),
		progress.WithFillCharacters('━', '┄'), progress.WithColorProfile(termenv.Ascii)).ViewAs(done))
}
