// Package auto is the Auto mode tab.
package auto

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"permtui/model"
	"permtui/model/display"
	"permtui/store/claude"
	"permtui/tui/internal/dialog/editor"
	"permtui/tui/internal/dialog/setting"
	"permtui/tui/internal/entries"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/table"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

type kind int

const (
	addRow kind = iota + 1
	sectionRow
	customRow
	builtInRow
	switchRow
)

// item is what a row of the Auto mode tab stands for.
type item struct {
	kind kind
	// list is the section that the row heads or lies in, if any.
	list  model.List
	entry *model.Entry
	// rule is a built-in rule's text.
	rule string
}

type tab struct {
	*ui.View
	*table.Table[item]
	unfolded map[model.List]bool
}

// New makes the tab.
func New(v *ui.View) ui.Tab {
	t := &tab{View: v, unfolded: map[model.List]bool{}}
	t.Table = table.New(v, table.Content[item]{
		Columns: make([]table.Column, 3), Banner: t.banner, Detail: t.describe, DetailShare: 40,
	})
	return t
}

func (t *tab) Title() ui.Title { return ui.Title{Name: "Auto mode", Short: "Auto"} }

func (t *tab) Refresh() ui.Action {
	const indent = 4
	rows := []table.Row[item]{table.Command("+ Add a new rule…", item{kind: addRow})}
	for _, l := range model.AutoLists() {
		rows = append(rows, t.section(l))
		first := len(rows)
		for _, e := range t.Settings.Entries(l) {
			if e.Text != model.DefaultsMarker || e.Standing != model.Active {
				rows = append(rows, entries.Row(t.View, e, item{kind: customRow, list: l, entry: &e}))
			}
		}
		on := t.Settings.Section(l).BuiltIn()
		for i, rule := range t.BuiltIn.Of(l) {
			tone, state := theme.Plain, ""
			if !on {
				tone, state = theme.Faint, "off"
			}
			rows = append(rows, table.Row[item]{
				Key: string(l) + strconv.Itoa(i), Item: item{kind: builtInRow, list: l, rule: rule}, Cells: []table.Cell{
					{Text: display.Prose(rule), Tone: tone}, {Text: "built-in", Tone: theme.Faint},
					{Text: state, Tone: theme.Warn},
				},
			})
		}
		for i := first; i < len(rows); i++ {
			rows[i].Indent, rows[i].Folded = indent, !t.unfolded[l]
		}
	}
	t.SetRows(append(rows, t.classifyAll()))
	return nil
}

// labelWidth lines up the counts of the sections and the state of the switch.
const labelWidth = 28

func (t *tab) section(l model.List) table.Row[item] {
	section, note := t.Settings.Section(l), table.Cell{Text: "built-in", Tone: theme.Faint}
	if t.BuiltIn != nil {
		note.Text = display.Number(len(t.BuiltIn.Of(l))) + " built-in"
	}
	if !section.BuiltIn() {
		note.Text, note.Tone = note.Text+" (off)", theme.Warn
	} else if t.BuiltIn == nil {
		note.Text += " on"
	}
	note.Text += " · " + display.Number(len(section.Custom)) + " custom"
	if ignored := len(t.Settings.Entries(l)) - len(t.Settings.Active(l)); ignored > 0 {
		note.Text, note.Tone = note.Text+" · "+display.Number(ignored)+" ignored", theme.Warn
	}
	box := "[+] "
	if t.unfolded[l] {
		box = "[-] "
	}
	label := text.Pad(box+l.Title(), labelWidth)
	return table.Row[item]{Key: string(l), Item: item{kind: sectionRow, list: l}, Inline: true,
		Cells: []table.Cell{{Text: label, Tone: theme.Strong}, note}}
}

func (t *tab) classifyAll() table.Row[item] {
	sign, note := "( ) ", "off · on would slow every shell command"
	if t.Settings.On(model.ClassifyAllShell) {
		sign, note = "(•) ", "on · shell commands wait for the classifier"
	}
	return table.Row[item]{Key: "switch", Item: item{kind: switchRow}, Inline: true, Cells: []table.Cell{
		{Text: text.Pad(sign+model.ClassifyAllShell.Title(), labelWidth)}, {Text: note, Tone: theme.Faint},
	}}
}

func (t *tab) Reveal(to ui.Show) bool {
	if to.Entry == nil || !to.Entry.List.IsAuto() {
		return false
	}
	t.unfolded[to.Entry.List] = true
	t.Refresh()
	return t.Select(ui.EntryKey(*to.Entry)) || t.Select(string(to.Entry.List))
}

func (t *tab) banner(d *text.Doc) {
	t.WriteVoids(d, model.SoftDeny)
	if why := t.Settings.WhyNot(model.ModeAuto); why != "" {
		d.Flag(theme.Warn, "These rules do nothing: "+why+".")
	}
	for _, f := range t.Settings.Files {
		if f.AutoModeLine > 0 && (f.Scope == model.Project || f.Scope == model.Local) {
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
}

func (t *tab) describe(it item, d *text.Doc) {
	switch it.kind {
	case addRow:
		d.Say(theme.Plain, "In auto mode a classifier judges calls by these rules, which are plain sentences. "+
			"They are saved in your user settings; guidance for one project belongs in its CLAUDE.md.")
		d.Gap()
		d.Say(theme.Faint, editor.ReadOnlyCaveat)
	case sectionRow:
		t.describeSection(it.list, d)
	case customRow:
		entries.Describe(t.View, *it.entry, d)
	case builtInRow:
		d.Say(theme.Plain, display.Prose(it.rule))
		d.Gap()
		d.Say(
			theme.Faint,
			fmt.Sprintf("Built-in %s, from Claude Code. Read-only; %s overrides it.", it.list.Noun(), t.Keys.Key(keys.Override)),
		)
	case switchRow:
		setting.Describe(t.View, model.ClassifyAllShell, d)
		if !t.Settings.On(model.ClassifyAllShell) {
			d.Gap()
			d.Say(theme.Plain, "If you turn it on: "+model.ClassifyAllShell.Meaning("true"))
		}
	}
}

func (t *tab) describeSection(l model.List, d *text.Doc) {
	d.Say(theme.Plain, l.Meaning())
	section := t.Settings.Section(l)
	held := slices.IndexFunc(section.Markers, func(e model.Entry) bool { return e.Scope != model.User })
	switch key := t.Keys.Key(keys.BuiltIn); {
	case !section.BuiltIn():
		d.Flag(theme.Warn,
			fmt.Sprintf("The built-in rules are off: the custom ones replace them. Press %s to switch them on.", key))
	case held >= 0:
		d.Say(theme.Plain, fmt.Sprintf("The built-in rules are on, and cannot be switched off here: the %s settings hold %q.",
			section.Markers[held].Scope, model.DefaultsMarker))
	case len(section.Custom) == 0:
		d.Say(theme.Plain, "The built-in rules are on. Your own rules will be added to them.")
	default:
		d.Say(theme.Plain,
			fmt.Sprintf("The built-in rules are on, beside the custom ones. Press %s to switch them off.", key))
	}
	if l == model.SoftDeny || l == model.HardDeny {
		d.Gap()
		d.Say(theme.Faint, editor.ReadOnlyCaveat)
	}
}
