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

// chosenEntries returns the marked entries of a pane, or else the selected one. entryAt returns nil for an item that
// is no entry.
func chosenEntries(p *pane.Pane, entryAt func(item int) *model.Entry) []model.Entry {
	items := p.Marked()
	if len(items) == 0 {
		items = []int{p.Item()}
	}
	var entries []model.Entry
	for _, item := range items {
		if e := entryAt(item); e != nil {
			entries = append(entries, *e)
		}
	}
	return entries
}

// actOnEntries carries out the actions that every list of entries shares.
func (w *world) actOnEntries(a keys.Action, p *pane.Pane, entryAt func(item int) *model.Entry) intent {
	selected, chosen := entryAt(p.Item()), chosenEntries(p, entryAt)
	switch {
	case a == keys.Edit && selected != nil:
		return editEntry(w, *selected)
	case a == keys.Mark && selected != nil:
		if selected.Scope.ReadOnly() {
			return refuseReadOnly(selected.Scope)
		}
		p.ToggleMark()
	case a != keys.Delete && a != keys.Move || len(chosen) == 0:
	case chosen[0].Scope.ReadOnly():
		return refuseReadOnly(chosen[0].Scope)
	case a == keys.Delete:
		return w.askDelete(chosen)
	default:
		return intent{open: w.newMove(chosen)}
	}
	return intent{}
}

func refuseReadOnly(s model.Scope) intent { return warn("Read-only. " + s.WhyReadOnly()) }

// entryHints returns the keys of actOnEntries that work now.
func (w *world) entryHints(p *pane.Pane, selected *model.Entry) []keys.Hint {
	k := w.keys
	if n := len(p.Marked()); n > 0 {
		count := " " + display.Number(n)
		return []keys.Hint{k.Hint(keys.Mark, "mark"), k.Hint(keys.Delete, "delete"+count), k.Hint(keys.Move, "move"+count)}
	}
	if selected == nil || selected.Scope.ReadOnly() {
		return []keys.Hint{k.Hint(keys.Add, "add")}
	}
	return []keys.Hint{
		k.Hint(keys.Add, "add"),
		k.Hint(keys.Edit, "edit"),
		k.Hint(keys.Delete, "delete"),
		k.Hint(keys.Move, "move"),
	}
}

func (w *world) askDelete(entries []model.Entry) intent {
	title := "Delete this " + entries[0].List.Noun() + "?"
	if len(entries) > 1 {
		title = "Delete " + entriesName(entries) + "?"
	}
	build := func() (model.Change, error) { return w.settings.Remove(entries...) }
	return confirm(w, title, build, func(d *text.Doc) {
		if len(entries) == 1 {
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

func (w *world) newMove(entries []model.Entry) *picker {
	first := entries[0]
	lists := []model.List{first.List}
	if first.List.IsRule() {
		lists = model.RuleLists()
	} else if first.List.IsAuto() {
		lists = model.AutoLists()
	}
	p := &picker{
		world: w, title: "Move", subject: entriesName(entries), scopeLabel: "Move to", verb: "move",
		scopes: w.scopes(first.List.Scopes()), scope: first.Scope, selected: string(first.List),
		choices: func(model.Scope) []choice { return listChoices(lists) },
		build: func(list string, scope model.Scope) (model.Change, error) {
			if i := slices.IndexFunc(entries, w.gone); i >= 0 {
				return model.Change{}, fmt.Errorf("%s is no longer in %s settings", entries[i].Text, entries[i].Scope)
			}
			return w.settings.Move(entries, model.List(list), scope)
		},
	}
	if !slices.Contains(p.scopes, p.scope) {
		p.scope = p.scopes[0]
	}
	return p
}

// gone reports whether another program has taken an entry out of its file, which is still readable.
func (w *world) gone(e model.Entry) bool {
	sameFile := func(other model.Entry) bool { return other.File == e.File }
	void := slices.ContainsFunc(w.settings.Voids(), func(f model.File) bool { return f.Path == e.File })
	return !void && !slices.ContainsFunc(w.settings.Find(e.List, e.Text), sameFile)
}

func listChoices(lists []model.List) []choice {
	choices := make([]choice, len(lists))
	for i, l := range lists {
		choices[i] = choice{label: l.Title(), meaning: l.Meaning(), value: string(l), saved: "Moved to " + l.Title() + ". "}
	}
	return choices
}
