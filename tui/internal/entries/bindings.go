package entries

import (
	"fmt"
	"slices"

	"permtui/model"
	"permtui/model/display"
	"permtui/store/ops"
	"permtui/tui/internal/dialog"
	"permtui/tui/internal/dialog/editor"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/table"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

// Bindings returns the keys that every list of entries shares. entryOf returns nil for an item that is not an entry.
func Bindings[T any](v *ui.View, t *table.Table[T], entryOf func(T) *model.Entry) []ui.Binding {
	var selected *model.Entry
	if item, ok := t.Selected(); ok {
		selected = entryOf(item)
	}
	writable := func(item T) bool { return entryOf(item) != nil && !entryOf(item).Scope.ReadOnly() }
	// Delete and move act on the marked rows, or else on the selected entry, or else on a fold that holds only entries.
	items, members := t.Marked(), t.Members()
	hasMarks := len(items) > 0
	onFold := selected == nil && len(members) > 0 &&
		!slices.ContainsFunc(members, func(item T) bool { return entryOf(item) == nil })
	if !hasMarks && onFold {
		items = members
	}
	var chosen []model.Entry
	for _, item := range items {
		if writable(item) {
			chosen = append(chosen, *entryOf(item))
		}
	}
	var count, readOnly, chosenReadOnly string
	if selected != nil {
		readOnly = ui.ReadOnly(selected.Scope)
	}
	if len(chosen) > 0 {
		count = " " + display.Number(len(chosen))
	} else if selected != nil {
		chosen, chosenReadOnly = []model.Entry{*selected}, readOnly
	}
	editLabel, markLabel := "edit", ""
	if hasMarks {
		editLabel, markLabel = "", "mark"
	}
	one := func(b ui.Binding) ui.Binding { return b.If(selected != nil).Refuse(readOnly) }
	all := func(b ui.Binding) ui.Binding { return b.If(len(chosen) > 0).Refuse(chosenReadOnly) }
	return []ui.Binding{
		t.FoldBinding(keys.Edit),
		one(ui.Bind(keys.Edit, editLabel, func() ui.Action { return ui.Open{Dialog: editor.Edit(v, *selected)} })),
		one(ui.Set(keys.Mark, markLabel, t.ToggleMark)),
		ui.Set(keys.Mark, markLabel, func() { t.MarkMembers(writable) }).If(onFold),
		ui.Set(keys.MarkAll, "", func() { t.MarkAll(writable) }),
		one(ui.Bind(keys.OpenFile, "", func() ui.Action { return ui.EditFile(selected.Origin) })),
		all(ui.Bind(keys.Delete, "delete"+count, func() ui.Action { return askDelete(v, chosen) })),
		all(ui.Bind(keys.Move, "move"+count, func() ui.Action { return ui.Open{Dialog: newMove(v, chosen)} })),
	}
}

func askDelete(v *ui.View, entries []model.Entry) ui.Action {
	title := "Delete this " + entries[0].List.Noun() + "?"
	if len(entries) > 1 || entries[0].IsKind {
		title = "Delete " + entriesName(entries) + "?"
	}
	build := func() (model.Change, error) { return ops.Remove(v.Settings, entries...) }
	return dialog.Confirm(v, title, build, func(d *text.Doc) {
		if len(entries) == 1 && !entries[0].IsKind {
			d.Brief(theme.Strong, entries[0].Text)
		}
	})
}

// entriesName returns a single entry's text, or else a count.
func entriesName(entries []model.Entry) string {
	noun := entries[0].List.Noun()
	switch {
	case len(entries) == 1:
		return entries[0].Text
	case slices.ContainsFunc(entries, func(e model.Entry) bool { return e.List != entries[0].List }):
		noun = "rule"
	}
	return display.Count(len(entries), noun)
}

func newMove(v *ui.View, entries []model.Entry) *dialog.Picker {
	first := entries[0]
	lists := []model.List{first.List}
	if first.List.IsRule() {
		lists = model.RuleLists()
	} else if first.List.IsAuto() {
		lists = model.AutoLists()
	}
	p := &dialog.Picker{
		View: v, Title: "Move", Subject: entriesName(entries), ScopeLabel: "Move to", Verb: "move",
		Offered: v.Scopes(first.List.Scopes()), Scope: first.Scope, Selected: string(first.List),
		Choices: func(model.Scope) []dialog.Choice { return ListChoices(lists) },
		Build: func(list string, scope model.Scope) (model.Change, error) {
			if i := slices.IndexFunc(entries, v.Gone); i >= 0 {
				return model.Change{}, fmt.Errorf("%s is no longer in %s settings", entries[i].Text, entries[i].Scope)
			}
			return v.Settings.Move(entries, model.List(list), scope)
		},
	}
	if slices.ContainsFunc(entries, func(e model.Entry) bool { return e.IsKind }) {
		p.Offered = []model.Scope{model.User}
	}
	if !slices.Contains(p.Offered, p.Scope) {
		p.Scope = p.Offered[0]
	}
	return p
}

// ListChoices offers lists in a menu or a picker.
func ListChoices(lists []model.List) []dialog.Choice {
	choices := make([]dialog.Choice, len(lists))
	for i, l := range lists {
		choices[i] = dialog.Choice{
			Label: l.Title(), Meaning: l.Meaning(), Value: string(l), Saved: "Moved to " + l.Title() + ". ",
		}
	}
	return choices
}
