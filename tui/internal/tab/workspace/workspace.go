// Package workspace is the Workspace tab: the additional directories, the sandbox and the single-valued settings.
package workspace

import (
	"slices"

	"permtui/model"
	"permtui/model/lint"
	"permtui/tui/internal/dialog/protections"
	"permtui/tui/internal/dialog/setting"
	"permtui/tui/internal/entries"
	"permtui/tui/internal/look"
	"permtui/tui/internal/table"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

// rowKind says what a row stands for.
type rowKind int

const (
	addRow rowKind = iota + 1
	cwdRow
	entryRow
	keyRow
	hooksRow
	protectionsRow
	fileRow
	vetRow
	foldRow
)

// item is what a row of the Workspace tab stands for.
type item struct {
	kind  rowKind
	entry *model.Entry
	key   model.Key
	file  *model.File
	// list is what an add row adds to.
	list    model.List
	finding *lint.Finding
	// members holds the rows of a fold.
	members []table.Row[item]
}

type tab struct {
	*ui.View
	*table.Table[item]
	order     entries.Order
	protected protections.Status
	// vetted holds what a project that is not trusted yet would run or allow, under the settings that the task was
	// started with.
	vetted    ui.Task[[]lint.Finding]
	vettedFor *model.Settings
}

// New makes the tab.
func New(v *ui.View) ui.Tab {
	t := &tab{View: v, order: entries.FileOrder}
	t.Table = table.New(v, table.Content[item]{
		Columns: []table.Column{{}, {Optional: true}, {}}, Banner: t.banner, Detail: t.describe,
	})
	return t
}

func (t *tab) Title() ui.Title { return ui.Title{Name: "Workspace", Short: "Work"} }

func row(key string, it item, name string, scope model.Scope, note string, tone theme.Tone) table.Row[item] {
	return table.Row[item]{Key: key, Item: it, Keywords: string(it.key), Cells: []table.Cell{
		{Text: name}, table.Of(look.Scope(scope)), {Text: note, Tone: tone},
	}}
}

// Refresh lists the directories, and everything else in folds.
func (t *tab) Refresh() ui.Action {
	places := t.Settings.Places
	directories := []table.Row[item]{
		table.Section[item]("Directories"),
		table.Command("+ Add a directory…", item{kind: addRow, list: model.Directory}),
		row("cwd", item{kind: cwdRow}, places.Tilde(places.Cwd), "", "working directory", theme.Faint),
	}
	t.SetRows(slices.Concat(
		directories, t.entryRows(model.Directory), []table.Row[item]{table.Section[item]("Other settings")},
		t.vetFold(), t.modesFold(), t.guardsFold(), t.limitsFold(), t.sandboxFold(), t.filesFold(),
	))
	return nil
}

// Follow implements ui.Follower. The protections and the repository are checked only while this tab is in front.
func (t *tab) Follow() ui.Action {
	return ui.Steps{t.protected.Refresh(t.View, t.Start().Mode, t.Refresh), t.vet()}
}

func sandboxLists() []model.List {
	return slices.DeleteFunc(model.Lists(), func(l model.List) bool { return !l.IsSandbox() })
}

// vet looks at a repository that is not trusted yet.
func (t *tab) vet() ui.Action {
	if t.Settings.Trusted && t.vetted.Value != nil {
		t.vetted.Reset()
		return t.Refresh()
	}
	if t.Settings.Trusted || t.Engine == nil || t.Outside || t.vettedFor == t.Settings {
		return nil
	}
	t.vettedFor = t.Settings
	return t.vetted.Start(func(w ui.Work) ([]lint.Finding, error) {
		if w.Ops.AtHome() { // Its .claude holds the user's own settings.
			return nil, nil
		}
		return w.Ops.Vet(), nil
	}, t.Refresh)
}

func (t *tab) entryRows(l model.List) (rows []table.Row[item]) {
	all := t.Settings.Entries(l)
	for _, i := range entries.InOrder(t.View, all, t.order) {
		r := entries.Row(t.View, all[i], item{kind: entryRow, entry: &all[i]})
		if l.IsSandbox() {
			r.Cells[0] = table.Of(text.In(theme.Faint, l.Title()+" "), text.In(r.Cells[0].Tone, all[i].Text))
		}
		rows = append(rows, r)
	}
	return rows
}

func (t *tab) keyRows(group model.KeyGroup) (rows []table.Row[item]) {
	for _, k := range model.Keys() {
		if k.Group() == group {
			rows = append(rows, t.keyRow(k))
		}
	}
	return rows
}

func (t *tab) keyRow(k model.Key) table.Row[item] {
	scope, note, tone := model.Scope(""), setting.NotSet, theme.Faint
	if v := t.Settings.Value(k); v != nil {
		scope, note, tone = v.Scope, setting.InWords(v.Text), theme.Plain
		if t.Settings.Disabling(model.Mode(v.Text)) != nil {
			note, tone = "! "+v.Text+", disabled", theme.Warn
		}
	} else if k.Unset() != "" {
		note = setting.InWords(k.Unset()) + " (" + setting.NotSet + ")"
	} else if k == model.DefaultMode {
		note = string(t.Start().Mode) + " (" + setting.NotSet + ")"
		if t.Start().Assumed {
			note = string(t.Start().Mode) + " (assumed)"
		}
	}
	return row(string(k), item{kind: keyRow, key: k}, k.Title(), scope, note, tone)
}

func (t *tab) fileState(f *model.File) (string, theme.Tone) {
	switch {
	case f.Superseded:
		return string(model.Superseded), theme.Faint
	case f.Unread:
		return "✗ not read: " + f.Invalid.Error(), theme.Bad
	case f.StopsClaude():
		return "✗ stops Claude Code: " + f.Invalid.Error(), theme.Bad
	case f.Invalid != nil:
		return "✗ invalid: " + f.Invalid.Error(), theme.Bad
	case !f.Exists:
		return "absent", theme.Faint
	case f.TrustUnread != "":
		return "! " + string(model.TrustUnknown) + ": " + f.TrustUnread, theme.Warn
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
