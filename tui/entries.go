package tui

import (
	"fmt"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/display"
	"permtui/model/lint"
	"permtui/model/meaning"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/pane"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
)

// entryRow makes the row of an entry of any list. Its note is the most pressing thing to know about it.
func (w *world) entryRow(e model.Entry, item int) pane.Row {
	row := pane.Row{Key: entryKey(e), Item: item, Text: e.Text, Tag: string(e.Scope), NoteTone: theme.Faint}
	if e.Standing != model.Active {
		row.Tone = theme.Faint
	}
	findings, suspended := w.findingsOf[row.Key], w.suspensions[row.Key] != ""
	switch {
	case e.Standing != model.Active:
		row.Note, row.NoteTone = text.Sign(theme.Warn)+" "+string(e.Standing), theme.Warn
	case len(findings) > 0:
		row.NoteTone = severityTone(findings[0].Severity)
		row.Note = text.Sign(row.NoteTone) + " " + findings[0].Short
		if suspended && findings[0].Code != lint.Suspended {
			row.Note = text.Sign(row.NoteTone) + " suspended in auto mode; " + findings[0].Short
		}
	case suspended:
		row.Note = text.Sign(theme.Faint) + " suspended in auto mode"
	case e.Scope.ReadOnly():
		row.Note = "read-only"
	default:
		row.Note = w.useCount(e)
	}
	return row
}

func (w *world) useCount(e model.Entry) string {
	if w.uses == nil || w.history.Total == 0 || !e.List.IsRule() {
		return ""
	}
	if count := w.uses.Of(e).Matches; count > 0 {
		return display.Count(count, "use")
	}
	return "unused"
}

// describeEntry writes what an entry means, what is wrong with it, and where it is.
func (w *world) describeEntry(e model.Entry, d *text.Doc) {
	findings := w.findingsOf[entryKey(e)]
	if e.List.IsAuto() {
		d.Say(theme.Plain, e.Text)
	} else {
		// Where room is short, a text that surely fits its row is not repeated.
		if !d.Tight || len(e.Text) > d.Width/3 {
			d.Say(theme.Strong, e.Text)
		}
		d.Say(theme.Plain, w.meaningBeside(findings, e.List, e.Text, e.Scope))
	}
	d.Gap()
	has := func(code lint.Code) bool {
		return slices.ContainsFunc(findings, func(f lint.Finding) bool { return f.Code == code })
	}
	for _, f := range findings {
		d.Flag(severityTone(f.Severity), f.Message)
	}
	if !has(lint.IgnoredHere) {
		d.Flag(theme.Warn, e.Standing.Meaning())
	}
	if !has(lint.Suspended) {
		d.Flag(theme.Faint, w.suspensions[entryKey(e)])
	}
	if e.Scope.ReadOnly() {
		d.Flag(theme.Faint, "Read-only. "+e.Scope.WhyReadOnly())
	}
	d.Gap()
	d.Say(theme.Faint, w.where(e.Origin)+w.useText(e))
}

// meaningBeside says what an entry means. If one of its findings gives the same reason, that is left to the finding.
func (w *world) meaningBeside(findings []lint.Finding, l model.List, entry string, scope model.Scope) string {
	whole := meaning.Of(l, entry, scope, w.settings.Places)
	first, reason, found := strings.Cut(whole, ". ")
	if found && slices.ContainsFunc(findings, func(f lint.Finding) bool { return strings.Contains(f.Message, reason) }) {
		return first + "."
	}
	return whole
}

func (w *world) useText(e model.Entry) string {
	if w.useCount(e) == "" {
		return ""
	}
	use, span := w.uses.Of(e), display.Span(w.now().Sub(w.history.Since))
	if use.Matches == 0 {
		return " · no use in " + span + " of history"
	}
	return fmt.Sprintf(" · last used %s · %s in %s of history",
		display.Ago(use.Last, w.now()), display.Count(use.Matches, "use"), span)
}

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
	return []keys.Hint{k.Hint(keys.Add, "add"), k.Hint(keys.Edit, "edit"), k.Hint(keys.Delete, "delete"), k.Hint(keys.Move, "move")}
}

func (w *world) askDelete(entries []model.Entry) intent {
	title := "Delete this " + entries[0].List.Noun() + "?"
	if len(entries) > 1 {
		title = "Delete " + entriesName(entries) + "?"
	}
	change, err := w.settings.Remove(entries...)
	return confirm(w, title, change, err, func(d *text.Doc) {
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
			return w.settings.Move(entries, model.List(list), scope)
		},
	}
	if !slices.Contains(p.scopes, p.scope) {
		p.scope = p.scopes[0]
	}
	return p
}

func listChoices(lists []model.List) []choice {
	choices := make([]choice, len(lists))
	for i, l := range lists {
		choices[i] = choice{label: l.Title(), meaning: l.Meaning(), value: string(l)}
	}
	return choices
}
