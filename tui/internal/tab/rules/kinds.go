package rules

import (
	"slices"

	"permtui/model"
	"permtui/model/display"
	"permtui/model/kind"
	"permtui/model/protect"
	"permtui/model/secret"
	"permtui/store/ops"
	"permtui/tui/internal/dialog"
	"permtui/tui/internal/entries"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/look"
	"permtui/tui/internal/table"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

// kindRows returns the section of the list's kinds, and the plain rules that it shows under one of them. A protection
// is a fold of its harms.
func (t *tab) kindRows() (rows []table.Row[*model.Entry], shown []model.Entry) {
	kinds := t.Settings.Kinds(t.list)
	for _, e := range kinds {
		harm, isHarm := kind.ParseHarm(e.Text)
		if isHarm && t.Settings.FindKind(t.list, harm.Kind().Entry()) != nil {
			continue // Its row is in its protection's fold.
		}
		head, harms := t.kindRow(e, longestName(kinds)), t.Settings.Harms(e)
		if len(harms) == 0 {
			rows = append(rows, head)
			continue
		}
		var members []table.Row[*model.Entry]
		for _, h := range harms {
			members = append(members, t.kindRow(h, longestName(harms)))
		}
		for _, rule := range protect.RulesUnder(t.Settings, e) {
			members, shown = append(members, entries.Row(t.View, rule, &rule)), append(shown, rule)
		}
		rows = append(rows, table.Fold(head, members)...)
	}
	if len(rows) > 0 {
		rows = slices.Insert(rows, 0, table.Section[*model.Entry]("By what a call does"))
	}
	return rows, shown
}

func longestName(kinds []model.Entry) int {
	longest := 0
	for _, e := range kinds {
		longest = max(longest, text.Width(e.Text))
	}
	return longest
}

// kindRow makes the row of a kind or a harm. Its name is padded to a width, and followed by what it stands for.
func (t *tab) kindRow(e model.Entry, nameWidth int) table.Row[*model.Entry] {
	name, about := text.In(theme.Strong, text.Pad(e.Text, nameWidth)), model.KindDoes(e.Text)
	if k, isKind := kind.Parse(e.Text); isKind {
		about = k.Title()
	} else {
		name.Tone = theme.Plain
	}
	if e.Standing != model.Active {
		name.Tone = theme.Faint
	}
	return table.Row[*model.Entry]{Key: ui.EntryKey(e), Item: &e, Cells: []table.Cell{
		table.Of(name, text.In(theme.Faint, "  "+about)), table.Of(look.Scope(e.Scope)), t.kindStatus(e),
	}}
}

func (t *tab) kindStatus(e model.Entry) table.Cell {
	switch {
	case e.Standing == model.HarmOff:
		return table.Cell{Text: "off", Tone: theme.Warn}
	case e.Standing != model.Active:
		return table.Cell{Text: text.Sign(theme.Bad) + " " + string(e.Standing), Tone: theme.Bad}
	}
	status := ""
	if t.Uses != nil && !t.Uses.Of(e).Since.IsZero() {
		status = "would stop " + display.Number(t.Uses.Of(e).Matches)
		if e.List == model.Allow {
			status = display.Count(t.Uses.Of(e).Matches, "use")
		}
	}
	off := len(t.Settings.KindArgs().Exceptions(e.List, e.Text))
	if off == 0 {
		return table.Cell{Text: status, Tone: theme.Faint}
	}
	if status != "" {
		status += ", "
	}
	return table.Of(text.In(theme.Faint, status), text.In(theme.Warn, display.Number(off)+" off"))
}

// describeKind says what a kind or a harm does, and which past calls it applies to.
func (t *tab) describeKind(e model.Entry, d *text.Doc) {
	if e.Standing == model.HarmOff {
		d.Flag(theme.Warn, e.Standing.Meaning()+" Press "+t.Keys.Key(keys.Edit)+" to switch it on.")
	} else {
		d.Flag(theme.Bad, e.Standing.Meaning())
		d.Say(theme.Plain, model.KindMeaning(e.List, e.Text))
	}
	if harm, isHarm := kind.ParseHarm(e.Text); isHarm {
		d.Row(append([]text.Span{text.In(theme.Faint, "For example: ")}, look.Command(harm.Example())...)...)
	}
	if t.Uses != nil && e.Standing == model.Active {
		t.writeKindCalls(e, d)
	}
	d.Gap()
	d.Say(theme.Faint, "Stored with permtui's hook, at "+t.Where(e.Origin))
}

func (t *tab) writeKindCalls(e model.Entry, d *text.Doc) {
	use, verb := t.Uses.Of(e), "stopped"
	if use.Since.IsZero() {
		return
	}
	if e.List == model.Allow {
		verb = "allowed"
	}
	d.Say(theme.Faint, "It would have "+verb+" "+display.Count(use.Matches, "call")+" in "+
		display.Span(t.Now().Sub(use.Since))+" of history.")
	for _, c := range t.Uses.Latest(e) {
		age := text.In(theme.Faint, text.Pad(look.Age(t.Now().Sub(c.Last)), 5))
		call := look.Call(c.Tool)(secret.Mask(look.CallText(c.Call, t.Settings.Places)))
		d.Row(append([]text.Span{age}, call...)...)
	}
}

// editable returns nil for a harm that is switched off, which is in no list and so cannot be deleted or moved.
func editable(e *model.Entry) *model.Entry {
	if e == nil || e.Standing == model.HarmOff {
		return nil
	}
	return e
}

// kindBindings returns the keys that act differently on the selected kind or harm than on a rule.
func (t *tab) kindBindings() []ui.Binding {
	e, _ := t.Selected()
	if e == nil || !e.IsKind || len(t.Marked()) > 0 {
		return nil
	}
	harm, isHarm := kind.ParseHarm(e.Text)
	inFold := isHarm && t.Settings.FindKind(e.List, harm.Kind().Entry()) != nil
	switch {
	case e.Standing == model.HarmOff:
		return []ui.Binding{ui.Bind(keys.Edit, "switch on", func() ui.Action {
			build := func() (model.Change, error) { return t.Settings.Add(e.List, e.Text, model.User) }
			return dialog.Confirm(t.View, "Switch on "+e.Text+"?", build, nil)
		})}
	case inFold:
		switchOff := func() ui.Action {
			build := func() (model.Change, error) { return ops.Remove(t.Settings, *e) }
			return dialog.Confirm(t.View, "Switch off "+e.Text+"?", build, func(d *text.Doc) {
				d.Say(theme.Plain, harm.Kind().Entry()+" then no longer stops a call that "+model.KindDoes(e.Text)+".")
			})
		}
		return []ui.Binding{ui.Bind(keys.Delete, "switch off", switchOff), ui.Bind(keys.Edit, "", switchOff)}
	case len(protect.RulesUnder(t.Settings, *e)) > 0:
		return []ui.Binding{ui.Bind(keys.Delete, "delete", func() ui.Action { return t.askDeleteWithRules(*e) })}
	}
	return nil
}

// askDeleteWithRules offers to delete @secrets with or without the plain rules that stand under it.
func (t *tab) askDeleteWithRules(e model.Entry) ui.Action {
	const withRules = "with-rules"
	rules := display.Count(len(protect.RulesUnder(t.Settings, e)), "Read rule")
	choices := []dialog.Choice{
		{Label: "Only the kind", Meaning: "The commonest credential files stay denied."},
		{Label: "With its " + rules, Meaning: "The whole protection is removed.", Value: withRules},
	}
	return ui.Open{Dialog: &dialog.Picker{
		View: t.View, Title: "Delete " + e.Text + "?", ScopeLabel: "Delete from", Verb: "delete",
		Offered: []model.Scope{model.User}, Scope: model.User,
		Choices: func(model.Scope) []dialog.Choice { return choices },
		Build: func(value string, _ model.Scope) (model.Change, error) {
			if value == withRules {
				return ops.RemoveSecrets(t.Settings)
			}
			return ops.Remove(t.Settings, e)
		},
	}}
}
