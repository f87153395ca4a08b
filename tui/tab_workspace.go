package tui

import (
	"fmt"
	"slices"

	"permtui/model"
	"permtui/model/display"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/pane"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
)

type workspaceKind int

const (
	workspaceNothing workspaceKind = iota
	workspaceAdd
	workspaceCwd
	workspaceDirectory
	workspaceKey
	workspaceHooks
	workspaceFile
)

// workspaceItem is what a row of the Workspace tab stands for.
type workspaceItem struct {
	kind  workspaceKind
	entry *model.Entry
	key   model.Key
	file  *model.File
}

type workspaceTab struct {
	*world
	pane  *pane.Pane
	order order
	items []workspaceItem
}

func newWorkspaceTab(w *world) *workspaceTab {
	t := &workspaceTab{world: w, order: fileOrder}
	t.pane = pane.New(w.theme, w.keys, t)
	return t
}

func (t *workspaceTab) title() (long, short, count string) { return "Workspace", "Work", "" }
func (t *workspaceTab) place() keys.Place                  { return keys.InWorkspace }
func (t *workspaceTab) body() *pane.Pane                   { return t.pane }

func (t *workspaceTab) rebuild() {
	t.items = nil
	var rows []pane.Row
	add := func(item workspaceItem, row pane.Row) {
		row.Item = len(t.items)
		t.items, rows = append(t.items, item), append(rows, row)
	}
	heading := func(title string) { add(workspaceItem{}, pane.Row{Key: title, Text: title, Heading: true}) }
	places := t.settings.Places

	heading("Directories")
	add(workspaceItem{kind: workspaceAdd}, pane.Row{Key: "add", Text: "+ Add a directory…", Command: true})
	add(workspaceItem{kind: workspaceCwd},
		pane.Row{Key: "cwd", Text: places.Tilde(places.Cwd), Note: "working directory", NoteTone: theme.Faint})
	directories := t.settings.Entries(model.Directory)
	for _, i := range t.inOrder(directories, t.order) {
		add(workspaceItem{kind: workspaceDirectory, entry: &directories[i]}, t.entryRow(directories[i], 0))
	}
	heading("Modes and hooks")
	for _, k := range model.Keys() {
		if k != model.ClassifyAllShell {
			add(workspaceItem{kind: workspaceKey, key: k}, t.keyRow(k))
		}
	}
	hooks := pane.Row{Key: "hooks", Text: "Hooks for approve and retry", Note: t.hooks.Label, NoteTone: theme.Warn}
	if t.hooks.Working() {
		hooks.NoteTone = theme.Good
	}
	add(workspaceItem{kind: workspaceHooks}, hooks)
	heading("Settings files")
	for i := range t.settings.Files {
		f := &t.settings.Files[i]
		state, tone := t.fileState(f)
		add(workspaceItem{kind: workspaceFile, file: f},
			pane.Row{Key: f.Path, Text: places.Short(f.Path), Tag: string(f.Scope), Note: state, NoteTone: tone})
	}
	t.pane.SetRows(rows)
}

func (t *workspaceTab) keyRow(k model.Key) pane.Row {
	row := pane.Row{Key: string(k), Text: string(k), Note: notSet, NoteTone: theme.Faint}
	if v := t.settings.Value(k); v != nil {
		row.Tag, row.Note, row.NoteTone = string(v.Scope), v.Text, theme.Plain
		if t.settings.Disabling(model.Mode(v.Text)) != nil {
			row.Note, row.NoteTone = "! "+v.Text+", disabled", theme.Warn
		}
	} else if k.Unset() != "" {
		row.Note = k.Unset() + " (" + notSet + ")"
	}
	return row
}

func (t *workspaceTab) fileState(f *model.File) (string, theme.Tone) {
	switch {
	case f.Superseded:
		return string(model.Superseded), theme.Faint
	case f.Void != nil:
		return "✗ void: " + f.Void.Error(), theme.Bad
	case !f.Exists:
		return "absent", theme.Faint
	case t.settings.NeedsTrust(f):
		return "! " + string(model.AwaitingTrust), theme.Warn
	}
	return "read", theme.Plain
}

func (t *workspaceTab) itemAt(item int) workspaceItem {
	if item == pane.None {
		return workspaceItem{}
	}
	return t.items[item]
}

func (t *workspaceTab) entryAt(item int) *model.Entry { return t.itemAt(item).entry }

func (t *workspaceTab) reveal(to target) bool {
	if to.entry != nil {
		return t.pane.Select(entryKey(*to.entry))
	}
	return t.pane.Select(to.file)
}

func (t *workspaceTab) Banner(d *text.Doc) {
	t.writeVoids(d, model.Directory)
	if t.settings.On(model.PolicyHelper) {
		d.Flag(theme.Warn, policyHelperCaveat)
	}
}

func (t *workspaceTab) Describe(item int, d *text.Doc) {
	switch it := t.itemAt(item); it.kind {
	case workspaceAdd:
		d.Say(theme.Plain, model.Directory.Meaning())
	case workspaceCwd:
		d.Say(theme.Plain, t.settings.Places.Cwd+" is where a session starts. Claude reads here without asking.")
		if !t.settings.Trusted {
			d.Say(theme.Faint, "Claude Code's trust dialog has not been accepted for this folder.")
		}
	case workspaceDirectory:
		t.describeEntry(*it.entry, d)
	case workspaceKey:
		t.describeKey(it.key, d)
	case workspaceHooks:
		d.Say(theme.Plain, t.hooks.Advice)
		d.Gap()
		d.Say(theme.Faint, hooksPurpose)
	case workspaceFile:
		t.describeFile(it.file, d)
	}
}

func (t *workspaceTab) describeFile(f *model.File, d *text.Doc) {
	d.Say(theme.Strong, t.pathOf(f.Path, f.RealPath))
	purpose := fmt.Sprintf("The %s settings, for %s.", f.Scope, f.Scope.Reach())
	switch {
	case f.Superseded:
		d.Flag(theme.Warn, model.Superseded.Meaning())
	case f.Void != nil:
		d.Flag(theme.Bad, t.voidText(*f))
	case !f.Exists && !f.Scope.ReadOnly():
		d.Say(theme.Plain, purpose+" The file is created when you first save there.")
	case !f.Exists:
		d.Say(theme.Plain, purpose+" There are none.")
	default:
		d.Say(theme.Plain, fmt.Sprintf("%s It holds %s.", purpose, display.Count(len(f.Entries), "entry")))
		if t.settings.NeedsTrust(f) {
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

func (t *workspaceTab) act(a keys.Action) intent {
	it := t.itemAt(t.pane.Item())
	deletes := a == keys.Delete && len(t.pane.Marked()) == 0
	switch {
	case a == keys.Add || a == keys.Edit && it.kind == workspaceAdd:
		return intent{open: newEditor(t.world, model.Directory, "", t.options.DefaultScope)}
	case a == keys.Order:
		t.order = next([]order{fileOrder, nameOrder}, t.order, 1)
		t.rebuild()
		return tell("Directories are ordered " + string(t.order) + ".")
	case a == keys.Edit && it.kind == workspaceKey:
		return t.editValue(it.key)
	case deletes && it.kind == workspaceKey:
		return t.askUnset(it.key)
	case a == keys.Hooks || a == keys.Edit && it.kind == workspaceHooks && t.needsHooks():
		return t.installHooks()
	case (deletes || a == keys.Edit) && it.kind == workspaceHooks:
		return t.askRemoveHooks()
	case (deletes || a == keys.Edit) && it.kind == workspaceCwd:
		return tell("The working directory is always part of the workspace. Start permtui with --project for another.")
	case a == keys.Edit && repairable(it.file):
		return confirm(t.world, "Repair this file?", ready(model.RepairChange(it.file.Scope)), nil)
	case a == keys.View || a == keys.Edit && it.kind == workspaceFile:
		return viewInFull(t.world, t.pane, t)
	}
	return t.actOnEntries(a, t.pane, t.entryAt)
}

func repairable(f *model.File) bool {
	return f != nil && f.Void != nil && f.Repairable && !f.Scope.ReadOnly()
}

func (t *workspaceTab) hints() []keys.Hint {
	k, it := t.keys, t.itemAt(t.pane.Item())
	switch {
	case len(t.pane.Marked()) > 0:
	case it.kind == workspaceKey && t.settings.Value(it.key) == nil:
		return []keys.Hint{k.Hint(keys.Edit, "set")}
	case it.kind == workspaceKey && !t.settings.Value(it.key).Scope.ReadOnly():
		return []keys.Hint{k.Hint(keys.Edit, "change"), k.Hint(keys.Delete, "unset")}
	case it.kind == workspaceHooks && t.needsHooks():
		return []keys.Hint{k.Hint(keys.Edit, "install")}
	case it.kind == workspaceHooks:
		return []keys.Hint{k.Hint(keys.Delete, "remove")}
	case repairable(it.file):
		return []keys.Hint{k.Hint(keys.Edit, "repair")}
	}
	return t.entryHints(t.pane, it.entry)
}
