package table

import (
	"strings"

	"github.com/sahilm/fuzzy"
)

// Filtered reports whether a filter is set.
func (t *Table[T]) Filtered() bool { return strings.TrimSpace(t.filter.Text()) != "" }

// ClearFilter shows every row again.
func (t *Table[T]) ClearFilter() {
	selected := t.Key()
	if r := t.row(); r != nil && r.Folded {
		// The row is about to be hidden, so the selection goes to the one that it is folded under.
		for i := t.shown[t.cursor]; i > 0 && t.rows[i].Folded; i-- {
			selected = t.rows[i-1].Key
		}
	}
	if r := t.row(); r != nil && r.head != "" {
		t.unfolded[r.head] = true
	}
	t.filter.Set("")
	t.typing = false
	t.applyFilter(selected)
}

// applyFilter works out the rows to show, and keeps the selection on the row with a key if that is among them.
func (t *Table[T]) applyFilter(selected string) {
	t.shown = t.shown[:0]
	if t.Filtered() {
		t.match(strings.Fields(strings.ToLower(t.filter.Text())))
	} else {
		for i := range t.rows {
			if !t.hidden(&t.rows[i]) {
				t.shown = append(t.shown, i)
			}
		}
	}
	t.layout = nil
	if at := t.position(selected); at >= 0 && selected != "" {
		t.cursor = at
	} else {
		t.moveTo(t.cursor, 1)
	}
}

// match shows the rows that contain every word. It falls back on a fuzzy match only if there are none, since fuzzy
// results would bury the exact ones.
func (t *Table[T]) match(words []string) {
	if t.lower == nil {
		t.lower = make([]string, len(t.rows))
		for i, r := range t.rows {
			if !r.Heading && !r.Command {
				for _, c := range r.Cells {
					t.lower[i] += strings.ToLower(c.Text) + " "
				}
				t.lower[i] += strings.ToLower(r.Keywords)
			}
		}
	}
	for i, line := range t.lower {
		if holdsAll(line, words) {
			t.shown = append(t.shown, i)
		}
	}
	if len(t.shown) == 0 {
		t.matchFuzzily(strings.Join(words, ""))
	}
}

func (t *Table[T]) matchFuzzily(pattern string) {
	// Almost any letters can be found in order in a long text, and ranking is slow, so both are bounded.
	const longestText, mostRanked = 80, 500
	var candidates []int
	var texts []string
	for i, line := range t.lower {
		line = line[:min(len(line), len(t.rows[i].Cells[0].Text), longestText)]
		if len(texts) < mostRanked && holdsInOrder(line, pattern) {
			candidates, texts = append(candidates, i), append(texts, strings.ReplaceAll(line, "\x00", " "))
		}
	}
	for _, m := range fuzzy.Find(pattern, texts) {
		t.shown = append(t.shown, candidates[m.Index])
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
