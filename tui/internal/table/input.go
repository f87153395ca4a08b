package table

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/tui/internal/keys"
	"permtui/tui/internal/text"
	"permtui/tui/internal/ui"
)

// With adds the keys of any list to its owner's. While the filter is being typed, only its keys work.
func (t *Table[T]) With(own ...ui.Binding) []ui.Binding {
	page := func() int { return max(t.arrange().listHeight-1, 1) }
	if t.typing {
		return []ui.Binding{
			ui.Set(keys.Submit, "keep filter", func() { t.typing, t.layout = false, nil }),
			{Action: keys.Arrows, Label: "select", Do: func(k tea.KeyMsg) ui.Action {
				t.moveBy(ui.ArrowDistance(k, page()))
				return nil
			}},
			ui.Set(keys.Cancel, "clear", t.ClearFilter),
			{Action: keys.Text, Do: t.typeFilter},
		}
	}
	filterLabel := ""
	if len(t.rows) > 1 {
		filterLabel = "filter"
	}
	return slices.Concat([]ui.Binding{
		ui.Set(keys.Back, "clear", t.ClearFilter).If(t.Filtered()),
		ui.Set(keys.Back, "clear", t.ClearMarks).If(len(t.marks) > 0),
	}, own, []ui.Binding{
		ui.Set(keys.Filter, filterLabel, func() { t.typing, t.layout = true, nil }),
		ui.Bind(keys.View, "", t.InFull).If(t.row() != nil && t.content.Detail != nil),
		ui.Set(keys.Up, "", func() { t.moveBy(-1) }),
		ui.Set(keys.Down, "", func() { t.moveBy(1) }),
		ui.Set(keys.PageUp, "", func() { t.moveBy(-page()) }),
		ui.Set(keys.PageDown, "", func() { t.moveBy(page()) }),
		ui.Set(keys.Top, "", func() { t.choose(0, 1) }),
		ui.Set(keys.Bottom, "", func() { t.choose(len(t.shown), -1) }),
		ui.Set(keys.DetailUp, "", func() { t.scrollDetail(-1) }),
		ui.Set(keys.DetailDown, "", func() { t.scrollDetail(1) }),
	})
}

func (t *Table[T]) scrollDetail(pages int) {
	t.arrange()
	t.detail.By(pages * t.detail.Page())
}

func (t *Table[T]) typeFilter(k tea.KeyMsg) ui.Action {
	if t.filter.Press(k) {
		t.cursor, t.deselected = 0, false
		t.applyFilter("")
	}
	return nil
}

// InFull opens the selected row's detail over the whole screen.
func (t *Table[T]) InFull() ui.Action {
	// The rows may change while the page is open, so the detail is written only as long as its row is selected.
	key := t.Key()
	return ui.Page{Title: "In full", Write: func(d *text.Doc) {
		if item, ok := t.Selected(); ok && t.Key() == key {
			t.content.Detail(item, d)
		}
	}}
}

// Mouse handles a wheel or a click at a position within the table.
func (t *Table[T]) Mouse(button tea.MouseButton, x, y int) {
	l := t.arrange()
	y -= len(l.banner) + l.filterLines + l.headingLines
	inList := x < l.listWidth && y < l.listHeight
	step := map[tea.MouseButton]int{tea.MouseButtonWheelUp: -1, tea.MouseButtonWheelDown: 1}[button]
	switch {
	case step != 0 && !inList && t.detail.Hidden() != "":
		t.detail.By(step)
	case step != 0:
		t.moveBy(step)
	case button == tea.MouseButtonLeft && inList && y >= 0 && t.top+y < len(t.shown):
		t.choose(t.top+y, 1)
	}
}
