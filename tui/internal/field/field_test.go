package field_test

import (
	"strings"
	"testing"

	"github.com/charmbracelet/bubbles/textarea"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"permtui/tui/internal/field"
)

// An entry must be saved with every byte that it had, and Bubbles' two fields drop or rewrite some.
func TestTheFieldKeepsWhatBubblesFieldsDoNot(t *testing.T) {
	const text = "Bash(a\tb\x1b\n\ufffd)"
	var own field.Field
	line, area := textinput.New(), textarea.New()
	own.Set(text)
	line.SetValue(text)
	area.SetValue(text)
	if own.Text() != text || line.Value() == text || area.Value() == text {
		t.Errorf("the field keeps %q, textinput %q and textarea %q", own.Text(), line.Value(), area.Value())
	}
}

func TestEditingKeys(t *testing.T) {
	for want, presses := range map[string][]tea.KeyType{
		"git ":     {tea.KeyCtrlW},
		"git pus":  {tea.KeyBackspace},
		"it push":  {tea.KeyHome, tea.KeyDelete},
		"git pu":   {tea.KeyLeft, tea.KeyLeft, tea.KeyCtrlK},
		"h":        {tea.KeyLeft, tea.KeyCtrlU},
		"git push": {tea.KeyRight, tea.KeyDelete},
	} {
		var f field.Field
		f.Set("git push")
		for _, key := range presses {
			f.Press(tea.KeyMsg{Type: key})
		}
		if f.Text() != want {
			t.Errorf("%v gives %q, want %q", presses, f.Text(), want)
		}
	}
}

func TestAPasteKeepsItsLines(t *testing.T) {
	var f field.Field
	f.Press(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("é\r\nb\rc"), Paste: true})
	if got := strings.Split(f.Text(), "\n"); len(got) != 3 || got[0] != "é" {
		t.Errorf("got %q", f.Text())
	}
}
