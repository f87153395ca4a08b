// Package auto is the Auto mode tab: the recent blocks with their fixes, the classifier's rules, the environment as a
// form, and which calls the classifier sees.
package auto

import (
	"errors"
	"fmt"
	"slices"

	"permtui/model"
	"permtui/model/automode"
	"permtui/model/display"
	"permtui/store/claude"
	"permtui/tui/internal/table"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

type rowType int

const (
	groupRow rowType = iota + 1
	moreGroupsRow
	addRow
	sectionRow
	customRow
	builtInRow
	slotRow
	coverageRow
	allowRuleRow
	switchRow
)

// item is what a row of the Auto mode tab stands for.
type item struct {
	is rowType
	// list is the section that the row heads or lies in, if any.
	list model.List
	// entry is what the keys for entries act on: a custom rule, or the only entry of a slot.
	entry *model.Entry
	// rule is a built-in rule's text.
	rule  string
	group *automode.Group
	slot  *automode.Slot
	allow *automode.AllowRule
}

type tab struct {
	*ui.View
	*table.Table[item]
	historyData
	// height is that of the last frame.
	height int
}

// New makes the tab.
func New(v *ui.View) ui.Tab {
	t := &tab{View: v}
	t.Table = table.New(v, table.Content[item]{
		Columns: make([]table.Column, 3), Banner: t.banner, Detail: t.describe, DetailShare: 35,
	})
	return t
}

func (t *tab) Title() ui.Title { return ui.Title{Name: "Auto mode", Short: "Auto"} }

func (t *tab) Refresh() ui.Action {
	t.stale = true
	t.makeRows()
	return nil
}

func (t *tab) Draw(width, height int) ui.Frame {
	if height != t.height {
		t.height = height
		t.makeRows()
	}
	return t.Table.Draw(width, height)
}

func (t *tab) makeRows() {
	rows := t.groupRows()
	const roomyHeight = 20
	if len(rows) > 0 && t.height >= roomyHeight {
		rows = append(rows, table.Section[item]("Rules"))
	}
	rows = append(rows, table.Command("+ Add a new rule…", item{is: addRow}))
	for _, l := range model.AutoLists() {
		rows = append(rows, t.sectionRows(l)...)
	}
	t.SetRows(slices.Concat(rows, t.coverageRows(), []table.Row[item]{t.switchRow()}))
}

// labelWidth lines up what follows the names of the sections and of the switch.
const labelWidth = 26

// inlineRow makes a row outside the columns: a name, and a note that starts at width unless the name is longer.
func inlineRow(key string, it item, name text.Span, width int, note ...text.Span) table.Row[item] {
	const gap = 2
	name.Text += text.Repeat(" ", max(width-text.Width(display.Line(name.Text)), gap))
	return table.Row[item]{Key: key, Item: it, Inline: true, Cells: []table.Cell{table.Of(name), table.Of(note...)}}
}

// Reveal also takes a built-in rule, as an entry with no Origin, and a whole section, as one with no text.
func (t *tab) Reveal(to ui.Show) bool {
	e := to.Entry
	if e == nil || !e.List.IsAuto() {
		return false
	}
	t.makeRows()
	for _, slot := range automode.NewForm(t.Settings, t.BuiltIn).Slots {
		if slices.ContainsFunc(slot.Entries, func(in model.Entry) bool { return ui.EntryKey(in) == ui.EntryKey(*e) }) {
			return t.Select(slotKey(slot))
		}
	}
	if e.Text == "" {
		t.SetUnfolded(string(e.List), true)
	}
	return t.Select(ui.EntryKey(*e)) || t.Select(string(e.List))
}

func (t *tab) banner(d *text.Doc) {
	t.WriteInvalidFiles(d, model.SoftDeny)
	if why := t.Settings.WhyNot(model.ModeAuto); why != "" {
		d.Flag(theme.Warn, "These rules do nothing: "+why+".")
	}
	for _, f := range t.Settings.Files {
		if f.AutoModeLine > 0 && f.Scope.InRepository() {
			where := t.Where(model.Origin{File: f.Path, Line: f.AutoModeLine})
			d.Flag(theme.Warn, fmt.Sprintf("The autoMode in %s is ignored in %s settings.", where, f.Scope))
		}
	}
	switch err := t.BuiltInErr; {
	case errors.Is(err, claude.ErrNotFound):
		d.Flag(theme.Faint, "claude was not found, so its built-in rules cannot be listed. Editing still works.")
	case err != nil:
		d.Flag(theme.Warn, "The built-in rules cannot be listed: "+err.Error())
	}
	if err := t.blocks.Err; err != nil {
		d.Flag(theme.Warn, "The blocks cannot be listed: "+err.Error())
	}
}

func (t *tab) describe(it item, d *text.Doc) {
	switch it.is {
	case groupRow:
		t.describeGroup(it.group, d)
	case moreGroupsRow:
		t.describeMoreGroups(d)
	case addRow:
		describeAdding(d)
	case sectionRow:
		t.describeSection(it.list, d)
	case customRow:
		t.describeCustom(*it.entry, d)
	case builtInRow:
		t.describeBuiltIn(it, d)
	case slotRow:
		t.describeSlot(*it.slot, d)
	case coverageRow:
		t.describeCoverage(d)
	case allowRuleRow:
		t.describeAllowRule(it.allow, d)
	case switchRow:
		t.describeSwitch(d)
	}
}
