package pane

import (
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/sahilm/fuzzy"

	"permtui/tui/internal/keys"
)

// Typing reports whether the filter's field takes the keys.
func (p *Pane) Typing() bool { return p.typing }

// Filtered reports whether a filter narrows the list.
func (p *Pane) Filtered() bool { return strings.TrimSpace(p.filter.Text()) != "" }

// Type gives a key to the filter's field.
func (p *Pane) Type(k tea.KeyMsg) {
	moves := map[tea.KeyType]keys.Action{
		tea.KeyUp: keys.Up, tea.KeyDown: keys.Down, tea.KeyPgUp: keys.PageUp, tea.KeyPgDown: keys.PageDown,
	}
	switch {
	case k.Type == tea.KeyEsc:
		p.clearFilter()
	case k.Type == tea.KeyEnter:
		p.typing, p.layout = false, nil
	case moves[k.Type] != "":
		p.Navigate(moves[k.Type])
	case p.filter.Press(k):
		p.cursor = 0
		p.applyFilter("")
	}
}

// TypingHints returns the footer while the filter is being typed.
func TypingHints() []keys.Hint {
	return []keys.Hint{
		{Key: keys.Enter, Label: "keep filter"},
		{Key: "↑/↓", Label: "select"},
		{Key: keys.Escape, Label: "clear"},
	}
}

func (p *Pane) clearFilter() {
	selected := p.Key()
	if r := p.row(); r != nil && r.Folded {
		// The row is about to be hidden, so the selection goes to the one that it is folded under.
		for i := p.shown[p.cursor]; i > 0 && p.rows[i].Folded; i-- {
			selected = p.rows[i-1].Key
		}
	}
	p.filter.Set("")
	p.typing = false
	p.applyFilter(selected)
}

// applyFilter works out the rows to show, and keeps the selection on the row with a key if that is among them.
func (p *Pane) applyFilter(selected string) {
	p.shown = p.shown[:0]
	if p.Filtered() {
		p.match(strings.Fields(strings.ToLower(p.filter.Text())))
	} else {
		for i := range p.rows {
			if !p.rows[i].Folded {
				p.shown = append(p.shown, i)
			}
		}
	}
	p.layout = nil
	if at := p.position(selected); at >= 0 && selected != "" {
		p.cursor = at
	} else {
		p.moveTo(p.cursor, 1)
	}
}

// match shows the rows that hold every word. Only if there are none does it fall back on a fuzzy match, which would
// otherwise bury them.
func (p *Pane) match(words []string) {
	if p.lower == nil {
		p.lower = make([]string, len(p.rows))
		for i, r := range p.rows {
			if !r.Heading && !r.Command {
				p.lower[i] = strings.ToLower(r.Text + " " + r.Tag + " " + r.Note)
			}
		}
	}
	for i, line := range p.lower {
		if holdsAll(line, words) {
			p.shown = append(p.shown, i)
		}
	}
	if len(p.shown) == 0 {
		p.matchFuzzily(strings.Join(words, ""))
	}
}

func (p *Pane) matchFuzzily(pattern string) {
	// Almost any letters can be found in order in a long text, and ranking is slow, so both are bounded.
	const longestText, mostRanked = 80, 500
	var candidates []int
	var texts []string
	for i, line := range p.lower {
		line = line[:min(len(line), len(p.rows[i].Text), longestText)]
		if len(texts) < mostRanked && holdsInOrder(line, pattern) {
			candidates, texts = append(candidates, i), append(texts, strings.ReplaceAll(line, "\x00", " "))
		}
	}
	for _, m := range fuzzy.Find(pattern, texts) {
		p.shown = append(p.shown, candidates[m.Index])
	}
}

func holdsAll(line string, words []string) bool {
	for _, word := range words {
		if !strings.Contains(line, word) {
			return false
		}
	}
	return true
}

func holdsInOrder(line, letters string) bool {
	for _, r := range letters {
		at := strings.IndexRune(line, r)
		if at < 0 {
			return false
		}
		line = line[at+1:]
	}
	return true
}
