// Package table is a list in columns, with a detail pane for its selected row: the body of every tab and list dialog.
package table

import (
	"slices"

	"permtui/tui/internal/field"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

// Column is one column. It is as wide as its cells, and shrinks in favour of the first column when room is short.
type Column struct {
	// Title is its heading. If no column has one, there is no line of headings.
	Title string
	// Right aligns it to the right. Optional drops it when the other columns would otherwise be cut very short.
	Right, Optional bool
	// Least is the width below which the column does not shrink.
	Least int
}

// Cell is raw text, which the filter searches.
type Cell struct {
	Text string
	Tone theme.Tone
	// Style, if set, splits the text into spans in place of Tone. It is called only for the rows in sight.
	Style func(raw string) []text.Span
}

// Of makes a cell of spans, such as a badge or a bar.
func Of(spans ...text.Span) Cell {
	if len(spans) == 1 {
		return Cell{Text: spans[0].Text, Tone: spans[0].Tone}
	}
	cell := Cell{Style: func(string) []text.Span { return spans }}
	for _, s := range spans {
		cell.Text += s.Text
	}
	return cell
}

// Row is one line, which stands for an item. A row with one cell spans the columns.
type Row[T any] struct {
	// Key identifies the row from one SetRows to the next, so that the selection and the marks stay on it.
	Key    string
	Item   T
	Cells  []Cell
	Indent int
	// Keywords are found by the filter, and not shown.
	Keywords string
	// A Heading starts a section, and cannot be selected; its further cells head the section's columns. A Command,
	// such as "Add a new rule", is not found by the filter, and is counted only as the head of a fold.
	Heading, Command bool
	// Folded rows show only when a filter finds them.
	Folded bool
	// Inline rows stand outside the columns: each cell follows the one before.
	Inline bool

	// folds marks the head row of a fold. For a member of a fold, head is the key of that head row. See Fold.
	folds bool
	head  string
}

// Section makes a heading.
func Section[T any](titles ...string) Row[T] {
	row := Row[T]{Key: "\x00" + titles[0], Heading: true}
	for _, title := range titles {
		row.Cells = append(row.Cells, Cell{Text: title})
	}
	return row
}

// Command makes a row that does something.
func Command[T any](label string, item T) Row[T] {
	return Row[T]{Key: "\x00" + label, Item: item, Cells: []Cell{{Text: label}}, Command: true}
}

// Content holds the functions that write the text around a table's rows. Each may be nil.
type Content[T any] struct {
	Columns []Column
	// Banner writes the text above the list, Detail the pane for the selected item, and Empty the text for a table
	// without rows.
	Banner, Empty func(d *text.Doc)
	Detail        func(item T, d *text.Doc)
	// DetailShare is the percentage of a narrow table's height that the detail has at least. The default is a third.
	DetailShare int
	// FitDetail lets a long list use the lines of DetailShare that the detail does not need.
	FitDetail bool
}

// Table holds the rows, the selection, the marks and the filter.
type Table[T any] struct {
	view    *ui.View
	content Content[T]

	rows   []Row[T]
	lower  []string // each row's cells in lower case, made on the first filtering
	shown  []int    // the rows that pass the filter
	cursor int      // in shown
	top    int      // in shown
	// deselected reports that no row is selected, until the user moves.
	deselected bool
	marks      map[string]bool
	unfolded   map[string]bool
	widest     []int // each column's widest cell

	filter field.Field
	typing bool

	width, height int
	detail        text.Scroll
	layout        *layout
}

// New makes an empty table.
func New[T any](v *ui.View, c Content[T]) *Table[T] {
	return &Table[T]{
		view: v, content: c, marks: map[string]bool{}, unfolded: map[string]bool{}, widest: make([]int, len(c.Columns)),
	}
}

// SetRows replaces the rows. The selection stays on its row, or at its place if that row is gone.
func (t *Table[T]) SetRows(rows []Row[T]) {
	selected := t.Key()
	t.rows, t.lower = rows, nil
	t.measure()
	marks := map[string]bool{}
	for _, r := range rows {
		if t.marks[r.Key] {
			marks[r.Key] = true
		}
	}
	t.marks = marks
	t.applyFilter(selected)
}

func (t *Table[T]) row() *Row[T] {
	if !t.deselected && t.cursor < len(t.shown) && !t.rows[t.shown[t.cursor]].Heading {
		return &t.rows[t.shown[t.cursor]]
	}
	return nil
}

// Selected returns the selected row's item, or else the zero value.
func (t *Table[T]) Selected() (item T, ok bool) {
	if r := t.row(); r != nil {
		return r.Item, true
	}
	return item, false
}

// Key returns the selected row's key, or "".
func (t *Table[T]) Key() string {
	if r := t.row(); r != nil {
		return r.Key
	}
	return ""
}

func (t *Table[T]) position(key string) int {
	return slices.IndexFunc(t.shown, func(i int) bool { return t.rows[i].Key == key })
}

// Select moves to the row with a key, and drops a filter or opens a fold that hides it. It reports whether there is
// such a row.
func (t *Table[T]) Select(key string) bool {
	i := slices.IndexFunc(t.rows, func(r Row[T]) bool { return r.Key == key })
	if i < 0 {
		return false
	}
	if t.position(key) < 0 {
		t.ClearFilter()
		t.SetUnfolded(t.rows[i].head, true)
	}
	t.choose(t.position(key), 1)
	return true
}

// Deselect leaves no row selected until the user moves, or Select is called. Meanwhile Content.Empty is shown in place
// of the detail.
func (t *Table[T]) Deselect() { t.deselected, t.layout = true, nil }

// Redescribe makes the next Draw write the detail again.
func (t *Table[T]) Redescribe() { t.layout = nil }

// AtTop reports whether the first row that shows is selected.
func (t *Table[T]) AtTop() bool { return t.cursor == 0 }

// Reselect undoes Deselect.
func (t *Table[T]) Reselect() { t.deselected, t.layout = false, nil }

// choose is like moveTo, for a move that was asked for explicitly: it also ends a Deselect.
func (t *Table[T]) choose(target, direction int) {
	t.deselected = false
	t.moveTo(target, direction)
}

// moveTo selects the nearest row that is not a heading, looking first in a direction.
func (t *Table[T]) moveTo(target, direction int) {
	target = max(min(target, len(t.shown)-1), 0)
	t.cursor, t.layout, t.detail = target, nil, text.Scroll{}
	for _, step := range []int{direction, -direction} {
		for i := target; i >= 0 && i < len(t.shown); i += step {
			if !t.rows[t.shown[i]].Heading {
				t.cursor = i
				return
			}
		}
	}
}

func (t *Table[T]) moveBy(rows int) {
	direction := 1
	if rows < 0 {
		direction = -1
	}
	if t.deselected {
		rows = 0
	}
	t.choose(t.cursor+rows, direction)
}

// ToggleMark marks or unmarks the selected row, and moves on to the next.
func (t *Table[T]) ToggleMark() {
	if key := t.Key(); t.marks[key] {
		delete(t.marks, key)
	} else {
		t.marks[key] = true
	}
	t.moveBy(1)
}

// MarkAll marks the rows that pass the filter and that wanted accepts, those in closed folds too. If they are all
// marked already, it unmarks them.
func (t *Table[T]) MarkAll(wanted func(T) bool) {
	rows := t.rows
	if t.Filtered() {
		rows = nil
		for _, i := range t.shown {
			rows = append(rows, t.rows[i])
		}
	}
	t.toggleMarks(rows, wanted)
}

// MarkMembers is MarkAll for the members of the selected fold. It moves on to the next row.
func (t *Table[T]) MarkMembers(wanted func(T) bool) {
	t.toggleMarks(t.memberRows(), wanted)
	t.moveBy(1)
}

func (t *Table[T]) toggleMarks(rows []Row[T], wanted func(T) bool) {
	var keys []string
	for _, r := range rows {
		if !r.Heading && !r.Command && (!r.Folded || t.Filtered()) && wanted(r.Item) {
			keys = append(keys, r.Key)
		}
	}
	unmarked := slices.ContainsFunc(keys, func(key string) bool { return !t.marks[key] })
	for _, key := range keys {
		if unmarked {
			t.marks[key] = true
		} else {
			delete(t.marks, key)
		}
	}
}

// ClearMarks unmarks every row.
func (t *Table[T]) ClearMarks() { clear(t.marks) }

// Marked returns the items of the marked rows, those that a filter hides included.
func (t *Table[T]) Marked() []T {
	var items []T
	for i := 0; i < len(t.rows) && len(items) < len(t.marks); i++ {
		if t.marks[t.rows[i].Key] {
			items = append(items, t.rows[i].Item)
		}
	}
	return items
}

// Shows reports whether the first lines of the detail, as write makes them, are all on screen now.
func (t *Table[T]) Shows(write func(d *text.Doc)) bool {
	l := t.arrange()
	d := t.view.Doc(l.detailWidth)
	d.Tight = l.tightDetail
	write(d)
	return t.detail.Above() == 0 && len(d.Lines) <= l.detailHeight && l.detailWidth >= narrowestDetail
}
