// Package pane is a list with a detail pane for its selected row: the body of every tab and of the list dialogs.
package pane

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/tui/internal/field"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
)

// Row is one line of the list. Its texts are raw.
type Row struct {
	// Key identifies the row from one SetRows to the next, so that the selection and the marks stay on it.
	Key string
	// Item is the owner's own index for what the row stands for.
	Item int
	// Text, Tag and Note are the three columns.
	Text, Tag, Note string
	Tone, NoteTone  theme.Tone
	Indent          int
	// Heading rows cannot be selected. They and Command rows, such as "Add a new rule", leave while a filter is on.
	Heading, Command bool
	// Folded rows show only when a filter finds them.
	Folded bool
	// Inline rows stand outside the columns: the note follows the text.
	Inline bool
}

// Content is what a pane's owner says besides the rows.
type Content interface {
	// Banner writes what stands above the list.
	Banner(d *text.Doc)
	// Describe writes the detail of an item. An item of None asks what to say about an empty list.
	Describe(item int, d *text.Doc)
}

// None is the item of a list with no selection.
const None = -1

// Pane holds the rows, the selection, the marks and the filter.
type Pane struct {
	// DetailShare is the percentage of a narrow pane's height that the detail has at least.
	DetailShare int

	theme   *theme.Theme
	keys    *keys.Map
	content Content

	rows    []Row
	lower   []string // each row's columns in lower case, made on the first filtering
	shown   []int    // the rows that pass the filter
	cursor  int      // in shown
	top     int      // in shown
	marks   map[string]bool
	longest struct{ text, tag, note int }

	filter field.Field
	typing bool

	width, height int
	detail        text.Scroll
	layout        *layout
}

// New makes an empty pane.
func New(t *theme.Theme, k *keys.Map, c Content) *Pane {
	const usualDetailShare = 32
	return &Pane{theme: t, keys: k, content: c, marks: map[string]bool{}, DetailShare: usualDetailShare}
}

// SetRows replaces the rows. The selection stays on its row, or at its place if that row is gone.
func (p *Pane) SetRows(rows []Row) {
	selected := p.Key()
	p.rows, p.lower = rows, nil
	p.longest.text, p.longest.tag, p.longest.note = 0, 0, 0
	marks := map[string]bool{}
	for _, r := range rows {
		if (r.Tag != "" || r.Note != "") && !r.Inline {
			p.longest.text = max(p.longest.text, r.Indent+len(r.Text))
			p.longest.tag, p.longest.note = max(p.longest.tag, text.Width(r.Tag)), max(p.longest.note, len(r.Note))
		}
		if p.marks[r.Key] {
			marks[r.Key] = true
		}
	}
	p.marks = marks
	p.applyFilter(selected)
}

func (p *Pane) row() *Row {
	if p.cursor < len(p.shown) && !p.rows[p.shown[p.cursor]].Heading {
		return &p.rows[p.shown[p.cursor]]
	}
	return nil
}

// Item returns the selected row's item, or None.
func (p *Pane) Item() int {
	if r := p.row(); r != nil {
		return r.Item
	}
	return None
}

// Key returns the selected row's key, or "".
func (p *Pane) Key() string {
	if r := p.row(); r != nil {
		return r.Key
	}
	return ""
}

func (p *Pane) position(key string) int {
	return slices.IndexFunc(p.shown, func(i int) bool { return p.rows[i].Key == key })
}

// Select moves to the row with a key, dropping a filter that hides it. It reports whether there is such a row.
func (p *Pane) Select(key string) bool {
	if !slices.ContainsFunc(p.rows, func(r Row) bool { return r.Key == key }) {
		return false
	}
	if p.position(key) < 0 {
		p.clearFilter()
	}
	p.moveTo(p.position(key), 1)
	return true
}

// moveTo selects the nearest row that is no heading, looking first in a direction.
func (p *Pane) moveTo(target, direction int) {
	target = max(min(target, len(p.shown)-1), 0)
	p.cursor, p.layout, p.detail = target, nil, text.Scroll{}
	for _, step := range []int{direction, -direction} {
		for i := target; i >= 0 && i < len(p.shown); i += step {
			if !p.rows[p.shown[i]].Heading {
				p.cursor = i
				return
			}
		}
	}
}

// Navigate carries out an action that moves, scrolls or filters, and reports whether it was one.
func (p *Pane) Navigate(a keys.Action) bool {
	page := max(p.arrange().listHeight-1, 1)
	switch a {
	case keys.Up:
		p.moveTo(p.cursor-1, -1)
	case keys.Down:
		p.moveTo(p.cursor+1, 1)
	case keys.PageUp:
		p.moveTo(p.cursor-page, -1)
	case keys.PageDown:
		p.moveTo(p.cursor+page, 1)
	case keys.Top:
		p.moveTo(0, 1)
	case keys.Bottom:
		p.moveTo(len(p.shown), -1)
	case keys.DetailUp:
		p.detail.By(-p.detail.Page())
	case keys.DetailDown:
		p.detail.By(p.detail.Page())
	case keys.Filter:
		p.typing, p.layout = true, nil
		p.applyFilter(p.Key())
	case keys.Back:
		return p.back()
	default:
		return false
	}
	return true
}

func (p *Pane) back() bool {
	switch {
	case p.Filtered():
		p.clearFilter()
	case len(p.marks) > 0:
		p.ClearMarks()
	default:
		return false
	}
	return true
}

// Mouse handles a wheel or a click at a position within the pane.
func (p *Pane) Mouse(button tea.MouseButton, x, y int) {
	l := p.arrange()
	y -= len(l.banner) + l.filterLines
	inList := x < l.listWidth && y < l.listHeight
	step := map[tea.MouseButton]int{tea.MouseButtonWheelUp: -1, tea.MouseButtonWheelDown: 1}[button]
	switch {
	case step != 0 && !inList && p.detail.Hidden() != "":
		p.detail.By(step)
	case step != 0:
		p.moveTo(p.cursor+step, step)
	case button == tea.MouseButtonLeft && inList && y >= 0 && p.top+y < len(p.shown):
		p.moveTo(p.top+y, 1)
	}
}

// ToggleMark marks or unmarks the selected row, and moves on to the next.
func (p *Pane) ToggleMark() {
	if key := p.Key(); p.marks[key] {
		delete(p.marks, key)
	} else {
		p.marks[key] = true
	}
	p.moveTo(p.cursor+1, 1)
}

// ClearMarks unmarks every row.
func (p *Pane) ClearMarks() { clear(p.marks) }

// Marked returns the items of the marked rows, those that a filter hides included.
func (p *Pane) Marked() []int {
	if len(p.marks) == 0 {
		return nil
	}
	var items []int
	for _, r := range p.rows {
		if p.marks[r.Key] {
			items = append(items, r.Item)
		}
	}
	return items
}

// Shows reports whether the first lines of the detail, as write makes them, are all on screen now.
func (p *Pane) Shows(write func(d *text.Doc)) bool {
	l := p.arrange()
	d := text.Doc{Theme: p.theme, Width: l.detailWidth}
	write(&d)
	return p.detail.Above() == 0 && len(d.Lines) <= l.detailHeight && l.detailWidth >= narrowestDetail
}
