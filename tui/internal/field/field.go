// Package field is a text field that keeps every character it is given. The text fields of Bubbles drop tabs and
// control characters, so opening a rule and saving it would change it; this one shows them as escapes.
package field

import (
	"slices"
	"strings"
	"unicode"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/model/display"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
)

// NoMistake is the offset to give View when there is nothing to point at.
const NoMistake = -1

const prompt = "› "

// Field holds text and a cursor. The zero value is empty.
type Field struct {
	// Placeholder shows while the field is empty.
	Placeholder string
	runes       []rune
	// text is runes as a string.
	text   string
	cursor int
	// width is the room for text at the latest View.
	width int
}

// Text returns what the field holds.
func (f *Field) Text() string { return f.text }

// Set replaces the text, and puts the cursor at its end.
func (f *Field) Set(s string) {
	f.runes = []rune(s)
	f.text = string(f.runes)
	f.cursor = len(f.runes)
}

// Press applies a key, and reports whether the text changed.
func (f *Field) Press(k tea.KeyMsg) bool {
	before := len(f.runes)
	switch {
	case k.Paste:
		// Terminals paste line ends as carriage returns, and a copied line often brings its end along.
		pasted := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(k.Runes))
		f.insert([]rune(strings.TrimRight(pasted, "\n"))...)
	case k.Type == tea.KeySpace:
		f.insert(' ')
	case k.Type == tea.KeyRunes && !k.Alt:
		f.insert(k.Runes...)
	case k.Type == tea.KeyCtrlJ:
		f.insert('\n')
	default:
		f.command(k.String())
	}
	if len(f.runes) == before {
		return false
	}
	f.text = string(f.runes)
	return true
}

func (f *Field) command(name string) {
	switch name {
	case "left", "ctrl+b":
		f.cursor = max(f.cursor-1, 0)
	case "right", "ctrl+f":
		f.cursor = min(f.cursor+1, len(f.runes))
	case "ctrl+left", "alt+left", "alt+b":
		f.cursor = f.wordEdge(-1)
	case "ctrl+right", "alt+right", "alt+f":
		f.cursor = f.wordEdge(1)
	case "home", "ctrl+a":
		f.cursor = 0
	case "end", "ctrl+e":
		f.cursor = len(f.runes)
	case "backspace", "ctrl+h":
		f.deleteTo(max(f.cursor-1, 0))
	case "delete", "ctrl+d":
		f.deleteTo(min(f.cursor+1, len(f.runes)))
	case "ctrl+w", "alt+backspace":
		f.deleteTo(f.wordEdge(-1))
	case "alt+d":
		f.deleteTo(f.wordEdge(1))
	case "ctrl+u":
		f.deleteTo(0)
	case "ctrl+k":
		f.deleteTo(len(f.runes))
	}
}

func (f *Field) insert(runes ...rune) {
	f.runes = slices.Insert(f.runes, f.cursor, runes...)
	f.cursor += len(runes)
}

func (f *Field) deleteTo(end int) {
	from, to := min(f.cursor, end), max(f.cursor, end)
	f.runes, f.cursor = slices.Delete(f.runes, from, to), from
}

// wordEdge returns the far end of the next word in a direction, -1 or 1.
func (f *Field) wordEdge(direction int) int {
	at, inWord := f.cursor, false
	for ; at+direction >= 0 && at+direction <= len(f.runes); at += direction {
		r := f.runes[min(at, at+direction)]
		letter := unicode.IsLetter(r) || unicode.IsDigit(r)
		if inWord && !letter {
			break
		}
		inWord = letter
	}
	return at
}

// line is a range of the field's characters that fits on one line. caret is the column to point at.
type line struct{ from, to, caret int }

// MoveByLine applies an up or down key, and reports whether there was a line to move to.
func (f *Field) MoveByLine(k tea.KeyMsg) bool {
	lines := f.layout(f.width, NoMistake)
	from := slices.IndexFunc(lines, func(l line) bool { return f.cursor < l.to })
	to := from + map[tea.KeyType]int{tea.KeyUp: -1, tea.KeyDown: 1}[k.Type]
	if to == from || to < 0 || to >= len(lines) {
		return false
	}
	f.cursor = min(lines[to].from+f.cursor-lines[from].from, lines[to].to-1)
	return true
}

// View draws the field in at most height lines around the cursor. If mistake is a byte offset in the text, one more
// line holds a caret below it.
func (f *Field) View(t *theme.Theme, width, height, mistake int) []string {
	lead := t.Paint(theme.Accent, prompt)
	width -= text.Width(prompt)
	f.width = width
	if len(f.runes) == 0 {
		return []string{lead + t.Paint(theme.Cursor, " ") + t.Paint(theme.Faint, text.Cut(f.Placeholder, width-1))}
	}
	lines := f.layout(width, mistake)
	current := slices.IndexFunc(lines, func(l line) bool { return f.cursor < l.to })
	first := max(current-max(height, 1)+1, 0)
	var out []string
	for i, l := range lines[first:min(first+max(height, 1), len(lines))] {
		if l.from > 0 && i == 0 || i > 0 && i == height-1 && first+height < len(lines) {
			lead = t.Paint(theme.Faint, "… ")
		}
		out = append(out, lead+f.paint(t, l))
		lead = "  "
		if l.caret != NoMistake {
			out = append(out, lead+text.Repeat(" ", l.caret)+t.Paint(theme.Bad, "^"))
		}
	}
	return out
}

// cell returns how the character at i shows. One blank cell after the text holds the cursor.
func (f *Field) cell(i int) string {
	switch {
	case i == len(f.runes):
		return " "
	case f.runes[i] == '\n':
		return "↵"
	}
	return display.Line(string(f.runes[i]))
}

// layout breaks the text into lines. For a very long text, it lays out only the block with the cursor and the blocks on
// either side.
func (f *Field) layout(width, mistake int) []line {
	const block = 4096
	var lines []line
	start := max(f.cursor/block-1, 0) * block
	current, used, offset := line{from: start, caret: NoMistake}, 0, 0
	if mistake != NoMistake {
		offset = len(string(f.runes[:start]))
	}
	for i := start; i <= min(len(f.runes), start+3*block); i++ {
		size := text.Width(f.cell(i))
		if i > start && (used+size > width || f.runes[i-1] == '\n') {
			lines, current, used = append(lines, current), line{from: i, caret: NoMistake}, 0
		}
		if offset == mistake {
			current.caret = used
		}
		if i < len(f.runes) {
			offset += len(string(f.runes[i]))
		}
		current.to, used = i+1, used+size
	}
	return append(lines, current)
}

func (f *Field) paint(t *theme.Theme, l line) string {
	var b strings.Builder
	for i := l.from; i < l.to; i++ {
		if i == f.cursor {
			b.WriteString(t.Paint(theme.Cursor, f.cell(i)))
		} else {
			b.WriteString(f.cell(i))
		}
	}
	return b.String()
}
