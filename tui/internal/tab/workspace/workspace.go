// Package workspace is the Workspace tab.
package workspace

import (
	"fmt"
	"slices"

	"permtui/model"
	"permtui/model/display"
	"permtui/tui/internal/dialog/hooks"
	"permtui/tui/internal/dialog/protections"
	"permtui/tui/internal/dialog/setting"
	"permtui/tui/internal/entries"
	"permtui/tui/internal/table"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

type kind int

const (
	addRow kind = iota + 1
	cwdRow
	directoryRow
	keyRow
	hooksRow
	protectionsRow
	fileRow
)

// item is what a row of the Workspace tab stands for.
type item struct {
	kind  kind
	entry *model.Entry
	key   model.Key
	file  *model.File
}

type tab struct {
	*ui.View
	*table.Table[item]
	order     entries.Order
	protected protections.Status
}

// New makes the tab.
func New(v *ui.View) ui.Tab {
	t := &tab{View: v, order: entries.FileOrder}
	t.Table = table.New(v, table.Content[item]{Columns: make([]table.Column, 3), Banner: t.banner, Detail: t.describe})
	return t
}

func (t *tab) Title() ui.Title { return ui.Title{Name: "Workspace", Short: "Work"} }

func row(key string, it item, name string, scope model.Scope, note string, tone theme.Tone) table.Row[item] {
	return table.Row[item]{Key: key, Item: it, Cells: []table.Cell{
		{Text: name}, {Text: string(scope), Tone: theme.Faint}, {Text: note, Tone: tone},
	}}
}

func (t *tab) Refresh() ui.Action {
	checking := t.protected.Refresh(t.View, t.Start().Mode, t.Refresh)
	protected, tone := t.protected.Summary()
	places := t.Settings.Places
	rows := []table.Row[item]{
		table.Section[item]("Directories"),
		table.Command("+ Add a directory…", item{kind: addRow}),
		row("cwd", item{kind: cwdRow}, places.Tilde(places.Cwd), "", "working directory", theme.Faint),
	}
	directories := t.Settings.Entries(model.Directory)
	for _, i := range entries.InOrder(t.View, directories, t.order) {
		rows = append(rows, entries.Row(t.View, directories[i], item{kind: directoryRow, entry: &directories[i]}))
	}
	rows = append(rows, table.Section[item]("Modes and hooks"))
	for _, k := range model.Keys() {
		if k != model.ClassifyAllShell {
			rows = append(rows, t.keyRow(k))
		}
	}
	rows = append(rows, row("protections", item{kind: protectionsRow}, "Protections", "", protected, tone))
	rows = append(rows, row("hooks", item{kind: hooksRow}, "Hooks for approve and retry", "", t.Hooks.Label,
		ui.Either(t.Hooks.Working(), theme.Good, theme.Warn)), table.Section[item]("Settings files"))
	for i := range t.Settings.Files {
		f := &t.Settings.Files[i]
		state, tone := t.fileState(f)
		rows = append(rows, row(f.Path, item{kind: fileRow, file: f}, places.Short(f.Path), f.Scope, state, tone))
	}
	t.SetRows(rows)
	return checking
}

func (t *tab) keyRow(k model.Key) table.Row[item] {
	scope, note, tone := model.Scope(""), setting.NotSet, theme.Faint
	if v := t.Settings.Value(k); v != nil {
		scope, note, tone = v.Scope, v.Text, theme.Plain
		if t.Settings.Disabling(model.Mode(v.Text)) != nil {
			note, tone = "! "+v.Text+", disabled", theme.Warn
		}
	} else if k.Unset() != "" {
		note = k.Unset() + " (" + setting.NotSet + ")"
	}
	return row(string(k), item{kind: keyRow, key: k}, string(k), scope, note, tone)
}

func (t *tab) fileState(f *model.File) (string, theme.Tone) {
	switch {
	case f.Superseded:
		return string(model.Superseded), theme.Faint
	case f.Void != nil:
		return "✗ void: " + f.Void.Error(), theme.Bad
	case !f.Exists:
		return "absent", theme.Faint
	case t.Settings.NeedsTrust(f):
		return "! " + string(model.AwaitingTrust), theme.Warn
	}
	return "read", theme.Plain
}

func (t *tab) Reveal(to ui.Show) bool {
	if to.Entry != nil {
		return t.Select(ui.EntryKey(*to.Entry))
	}
	return t.Select(to.File)
}

func (t *tab) banner(d *text.Doc) {
	t.WriteVoids(d, model.Directory)
	entries.WritePolicyHelper(t.View, d)
}

func (t *tab) describe(it item, d *text.Doc) {
	switch it.kind {
	case addRow:
		d.Say(theme.Plain, model.Directory.Meaning())
	case cwdRow:
		d.Say(theme.Plain, t.Settings.Places.Cwd+" is where a session starts. Claude reads here without asking.")
		if !t.Settings.Trusted {
			d.Say(theme.Faint, "Claude Code's trust dialog has not been accepted for this folder.")
		}
	case directoryRow:
		entries.Describe(t.View, *it.entry, d)
	case keyRow:
		setting.Describe(t.View, it.key, d)
	case protectionsRow:
		t.protected.Describe(d)
	case hooksRow:
		d.Say(theme.Plain, t.Hooks.Advice)
		d.Gap()
		d.Say(theme.Faint, hooks.Purpose)
	case fileRow:
		t.describeFile(it.file, d)
	}
}

func (t *tab) describeFile(f *model.File, d *text.Doc) {
	d.Say(theme.Strong, t.PathOf(f.Path, f.RealPath))
	purpose := fmt.Sprintf("The %s settings, for %s.", f.Scope, f.Scope.Reach())
	switch {
	case f.Superseded:
		d.Flag(theme.Warn, model.Superseded.Meaning())
	case f.Void != nil:
		d.Flag(theme.Bad, t.VoidText(*f))
	case !f.Exists && !f.Scope.ReadOnly():
		d.Say(theme.Plain, purpose+" The file is created when you first save there.")
	case !f.Exists:
		d.Say(theme.Plain, purpose+" There are none.")
	default:
		d.Say(theme.Plain, fmt.Sprintf("%s It holds %s.", purpose, display.Count(len(f.Entries), "entry")))
		if t.Settings.NeedsTrust(f) {
			d.Flag(theme.Warn,
				"Its allow rules and directories wait until you accept Claude Code's trust dialog for this folder.")
		}
	}
	for _, fault := range slices.Concat(f.Skipped, f.Overridden) {
		d.Flag(theme.Warn, "Skipped at "+fault.Error()+".")
	}
	if f.Exists {
		d.Flag(theme.Faint, f.Scope.WhyReadOnly())
	}
}
