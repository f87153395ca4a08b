package table

import (
	"slices"

	"permtui/tui/internal/keys"
	"permtui/tui/internal/ui"
)

// The signs before a row that folds.
const foldedSign, unfoldedSign = "[+] ", "[-] "

// Fold returns a head row followed by its members, which show only while the head is unfolded or a filter finds them.
// The table remembers by the head's key whether it is unfolded. Folds do not nest.
func Fold[T any](head Row[T], members []Row[T]) []Row[T] {
	head.folds = true
	rows := append([]Row[T]{head}, members...)
	for i := range members {
		rows[i+1].head = head.Key
		rows[i+1].Indent += len(foldedSign)
	}
	return rows
}

// SetUnfolded opens or closes a fold, whether or not the table has it yet.
func (t *Table[T]) SetUnfolded(key string, unfolded bool) {
	t.unfolded[key] = unfolded
	t.applyFilter(t.Key())
}

// FoldBinding returns the binding that opens and closes the selected fold. It is off on any other row.
func (t *Table[T]) FoldBinding(a keys.Action) ui.Binding {
	r := t.row()
	if r == nil || !r.folds {
		return ui.Binding{Action: a, Off: true}
	}
	key, label := r.Key, "unfold"
	unfolded := t.unfolded[key] && !t.Filtered()
	if unfolded {
		label = "fold"
	}
	return ui.Set(a, label, func() {
		t.ClearFilter()
		t.SetUnfolded(key, !unfolded)
		t.top = max(t.top, t.scrollToShow(key))
	})
}

// scrollToShow returns the first row of a view that has a fold's last member in it. The view never loses the
// selection, so a long fold shows from its head.
func (t *Table[T]) scrollToShow(key string) int {
	last := t.cursor
	for last+1 < len(t.shown) && t.rows[t.shown[last+1]].head == key {
		last++
	}
	return last + 1 - t.arrange().listHeight
}

// Members returns the items of the selected fold, or nil if the selected row is no fold.
func (t *Table[T]) Members() []T {
	var items []T
	for _, r := range t.memberRows() {
		items = append(items, r.Item)
	}
	return items
}

func (t *Table[T]) memberRows() []Row[T] {
	r := t.row()
	if r == nil || !r.folds {
		return nil
	}
	rest := t.rows[t.shown[t.cursor]+1:]
	if end := slices.IndexFunc(rest, func(member Row[T]) bool { return member.head != r.Key }); end >= 0 {
		return rest[:end]
	}
	return rest
}

// hidden reports whether a row shows only when a filter finds it.
func (t *Table[T]) hidden(r *Row[T]) bool { return r.Folded || r.head != "" && !t.unfolded[r.head] }

// foldSign returns what stands before a row's first cell.
func (t *Table[T]) foldSign(r *Row[T]) string {
	switch {
	case !r.folds:
		return ""
	case t.unfolded[r.Key]:
		return unfoldedSign
	}
	return foldedSign
}

// indent returns the room before a row's first cell.
func (t *Table[T]) indent(r *Row[T]) int { return r.Indent + len(t.foldSign(r)) }

func (t *Table[T]) hasMarkedMember(key string) bool {
	return len(t.marks) > 0 && slices.ContainsFunc(t.rows, func(r Row[T]) bool { return r.head == key && t.marks[r.Key] })
}
