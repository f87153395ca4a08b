package workspace

import (
	"slices"

	"permtui/model"
	"permtui/tui/internal/dialog"
	"permtui/tui/internal/dialog/editor"
	"permtui/tui/internal/dialog/hooks"
	"permtui/tui/internal/dialog/protections"
	"permtui/tui/internal/dialog/setting"
	"permtui/tui/internal/entries"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/ui"
)

func (t *tab) Bindings() []ui.Binding {
	it, _ := t.Selected()
	return t.With(slices.Concat(
		entries.Bindings(t.View, t.Table, func(it item) *model.Entry { return it.entry }),
		t.rowBindings(it),
		[]ui.Binding{
			ui.Bind(keys.Add, "add", func() ui.Action { return t.add(it) }),
			ui.Bind(keys.Order, "", t.reorder),
			hooks.Install(t.View, keys.Hooks, ""),
		},
	)...)
}

// rowBindings returns the keys for a row that is not an entry.
func (t *tab) rowBindings(it item) []ui.Binding {
	switch {
	case it.kind == addRow:
		return []ui.Binding{ui.Bind(keys.Edit, "", func() ui.Action { return t.add(it) })}
	case it.kind == cwdRow:
		const why = "The working directory is always part of the workspace."
		return []ui.Binding{ui.Binding{Action: keys.Edit}.Refuse(why), ui.Binding{Action: keys.Delete}.Refuse(why)}
	case it.kind == keyRow:
		return []ui.Binding{setting.Edit(t.View, it.key), setting.Unset(t.View, it.key)}
	case it.kind == protectionsRow:
		return []ui.Binding{protections.Open(t.View, keys.Edit, "open")}
	case it.kind == hooksRow:
		return []ui.Binding{hooks.Install(t.View, keys.Edit, "install"), hooks.Remove(t.View, keys.Edit, ""),
			hooks.Remove(t.View, keys.Delete, "remove")}
	case it.kind == vetRow:
		return []ui.Binding{
			ui.Bind(keys.Edit, "", t.InFull),
			ui.Give(keys.OpenFile, "open the file", ui.EditFile(it.finding.Origin)),
		}
	case repairable(it.file):
		return []ui.Binding{ui.Bind(keys.Edit, "repair", func() ui.Action {
			return dialog.Confirm(t.View, "Repair this file?", dialog.Ready(it.file.Repair()), nil)
		})}
	case it.kind == fileRow:
		return []ui.Binding{ui.Bind(keys.Edit, "", t.InFull), ui.OpenFile(it.file)}
	}
	return nil
}

// add starts adding a directory or, on a row of the sandbox, a sandbox entry.
func (t *tab) add(it item) ui.Action {
	open := func(l model.List) ui.Action {
		return ui.Open{Dialog: editor.New(t.View, l, "", t.Options.DefaultScope)}
	}
	if !it.inSandbox() {
		return open(model.Directory)
	}
	choices := entries.ListChoices(sandboxLists())
	for i, l := range sandboxLists() {
		choices[i].Pick = func() ui.Action { return open(l) }
	}
	return ui.Open{Dialog: &dialog.Menu{View: t.View, Title: "Add to the sandbox", Choices: choices}}
}

func (it item) inSandbox() bool {
	switch it.kind {
	case foldRow:
		return it.members[0].Item.inSandbox()
	case addRow:
		return it.list != model.Directory
	case entryRow:
		return it.entry.List.IsSandbox()
	}
	return it.key.Group() == model.GroupSandbox
}

func (t *tab) reorder() ui.Action {
	t.order = ui.Next([]entries.Order{entries.FileOrder, entries.NameOrder}, t.order, 1)
	return ui.Steps{t.Refresh(), ui.Tell("Entries are ordered " + string(t.order) + ".")}
}

func repairable(f *model.File) bool {
	return f != nil && f.Invalid != nil && f.Repairable && !f.Scope.ReadOnly()
}
