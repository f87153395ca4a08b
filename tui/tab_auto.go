package tui

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"permtui/model"
	"permtui/model/display"
	"permtui/store"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/pane"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
)

type autoKind int

const (
	autoAdd autoKind = iota
	autoSection
	autoCustom
	autoBuiltIn
	autoSwitch
)

// autoItem is what a row of the Auto mode tab stands for.
type autoItem struct {
	kind autoKind
	// list is the section that the row heads or lies in, if any.
	list  model.List
	entry *model.Entry
	// rule is a built-in rule's text.
	rule string
}

type autoTab struct {
	*world
	pane     *pane.Pane
	unfolded map[model.List]bool
	items    []autoItem
}

func newAutoTab(w *world) *autoTab {
	const detailShare = 40
	t := &autoTab{world: w, unfolded: map[model.List]bool{}}
	t.pane = pane.New(w.theme, w.keys, t)
	t.pane.DetailShare = detailShare
	return t
}

func (t *autoTab) title() (long, short, count string) { return "Auto mode", "Auto", "" }
func (t *autoTab) place() keys.Place                  { return keys.InAuto }
func (t *autoTab) body() *pane.Pane                   { return t.pane }

func (t *autoTab) rebuild() {
	t.items = nil
	var rows []pane.Row
	add := func(item autoItem, row pane.Row) {
		row.Item = len(t.items)
		t.items, rows = append(t.items, item), append(rows, row)
	}
	add(autoItem{kind: autoAdd}, pane.Row{Key: "add", Text: "+ Add a new rule…", Command: true})
	for _, l := range model.AutoLists() {
		add(autoItem{kind: autoSection, list: l}, t.sectionRow(l))
		for _, e := range t.settings.Entries(l) {
			if e.Text != model.DefaultsMarker || e.Standing != model.Active {
				row := t.entryRow(e, 0)
				row.Indent, row.Folded = 4, !t.unfolded[l]
				add(autoItem{kind: autoCustom, list: l, entry: &e}, row)
			}
		}
		builtIn := pane.Row{Indent: 4, Tag: "built-in", Folded: !t.unfolded[l]}
		if !t.settings.Section(l).BuiltIn() {
			builtIn.Tone, builtIn.Note, builtIn.NoteTone = theme.Faint, "off", theme.Warn
		}
		for i, rule := range t.builtIn().Of(l) {
			builtIn.Key, builtIn.Text = string(l)+strconv.Itoa(i), rule
			add(autoItem{kind: autoBuiltIn, list: l, rule: rule}, builtIn)
		}
	}
	add(autoItem{kind: autoSwitch}, t.switchRow())
	t.pane.SetRows(rows)
}

// autoLabelWidth lines up the counts of the sections and the state of the switch.
const autoLabelWidth = 22

func (t *autoTab) sectionRow(l model.List) pane.Row {
	section, sign := t.settings.Section(l), "[+] "
	if t.unfolded[l] {
		sign = "[-] "
	}
	row := pane.Row{
		Key:      string(l),
		Text:     text.Pad(sign+l.Title(), autoLabelWidth),
		Tone:     theme.Strong,
		NoteTone: theme.Faint,
		Inline:   true,
	}
	row.Note = "built-in"
	if t.builtIn() != nil {
		row.Note = display.Number(len(t.builtIn().Of(l))) + " built-in"
	}
	if !section.BuiltIn() {
		row.Note, row.NoteTone = row.Note+" (off)", theme.Warn
	} else if t.builtIn() == nil {
		row.Note += " on"
	}
	row.Note += " · " + display.Number(len(section.Custom)) + " custom"
	if ignored := len(t.settings.Entries(l)) - len(t.settings.Active(l)); ignored > 0 {
		row.Note, row.NoteTone = row.Note+" · "+display.Number(ignored)+" ignored", theme.Warn
	}
	return row
}

func (t *autoTab) switchRow() pane.Row {
	row := pane.Row{
		Key:      "switch",
		Text:     text.Pad("( ) "+string(model.ClassifyAllShell), autoLabelWidth),
		NoteTone: theme.Faint,
		Inline:   true,
	}
	row.Note = "off · on would slow every shell command"
	if t.settings.On(model.ClassifyAllShell) {
		row.Text = text.Pad("(•) "+string(model.ClassifyAllShell), autoLabelWidth)
		row.Note = "on · shell commands wait for the classifier"
	}
	return row
}

func (t *autoTab) selected() autoItem {
	if item := t.pane.Item(); item != pane.None {
		return t.items[item]
	}
	return autoItem{kind: autoBuiltIn}
}

func (t *autoTab) entryAt(item int) *model.Entry {
	if item == pane.None {
		return nil
	}
	return t.items[item].entry
}

func (t *autoTab) reveal(to target) bool {
	if to.entry == nil || !to.entry.List.IsAuto() {
		return false
	}
	t.unfolded[to.entry.List] = true
	t.rebuild()
	return t.pane.Select(entryKey(*to.entry)) || t.pane.Select(string(to.entry.List))
}

func (t *autoTab) Banner(d *text.Doc) {
	t.writeVoids(d, model.SoftDeny)
	if by := t.settings.Disabling(model.ModeAuto); by != nil {
		d.Flag(theme.Warn, fmt.Sprintf("Auto mode is disabled in %s settings, so these rules do nothing.", by.Scope))
	}
	for _, f := range t.settings.Files {
		if f.AutoModeLine > 0 && (f.Scope == model.Project || f.Scope == model.Local) {
			where := t.where(model.Origin{File: f.Path, Line: f.AutoModeLine})
			d.Flag(theme.Warn, fmt.Sprintf("The autoMode in %s is ignored in %s settings.", where, f.Scope))
		}
	}
	switch err := t.defaults.value.err; {
	case errors.Is(err, store.ErrNoClaude):
		d.Flag(theme.Faint, "claude was not found, so its built-in rules cannot be listed. Editing still works.")
	case err != nil:
		d.Flag(theme.Warn, "The built-in rules cannot be listed: "+err.Error())
	}
}

func (t *autoTab) Describe(item int, d *text.Doc) {
	if item == pane.None {
		return
	}
	switch it := t.items[item]; it.kind {
	case autoAdd:
		d.Say(theme.Plain, "In auto mode a classifier judges calls by these rules, which are plain sentences. "+
			"They are saved in your user settings; guidance for one project belongs in its CLAUDE.md.")
		d.Gap()
		d.Say(theme.Faint, readOnlyCaveat)
	case autoSection:
		t.describeSection(it.list, d)
	case autoCustom:
		t.describeEntry(*it.entry, d)
	case autoBuiltIn:
		d.Say(theme.Plain, it.rule)
		d.Gap()
		d.Say(theme.Faint, fmt.Sprintf("Built-in %s, from Claude Code. Read-only.", it.list.Noun()))
	case autoSwitch:
		t.describeKey(model.ClassifyAllShell, d)
		if !t.settings.On(model.ClassifyAllShell) {
			d.Gap()
			d.Say(theme.Plain, "If you turn it on: "+model.ClassifyAllShell.Meaning("true"))
		}
	}
}

func (t *autoTab) describeSection(l model.List, d *text.Doc) {
	d.Say(theme.Plain, l.Meaning())
	section := t.settings.Section(l)
	held := slices.IndexFunc(section.Markers, func(e model.Entry) bool { return e.Scope != model.User })
	switch key := t.keys.Key(keys.BuiltIn); {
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
		d.Say(theme.Faint, readOnlyCaveat)
	}
}
