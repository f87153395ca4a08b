package auto

import (
	"fmt"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/automode"
	"permtui/model/display"
	"permtui/tui/internal/dialog"
	"permtui/tui/internal/dialog/autofix"
	"permtui/tui/internal/dialog/editor"
	"permtui/tui/internal/dialog/problems"
	"permtui/tui/internal/entries"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/ui"
)

func (t *tab) Bindings() []ui.Binding {
	it, _ := t.Selected()
	add := func() ui.Action { return t.askKind(it.list) }
	return t.With(slices.Concat(
		t.rowBindings(it),
		[]ui.Binding{ui.Bind(keys.Add, "add", add), ui.Bind(keys.Edit, "", add).If(it.is == addRow)},
		entries.Bindings(t.View, t.Table, func(it item) *model.Entry { return it.entry }),
		[]ui.Binding{
			t.builtInBinding(it),
			ui.Bind(keys.Critique, "critique", func() ui.Action { return ui.Open{Dialog: problems.NewCritique(t.View)} }),
		})...)
}

// rowBindings returns the keys that depend on the type of the row.
func (t *tab) rowBindings(it item) []ui.Binding {
	switch it.is {
	case groupRow:
		return t.groupBindings(it.group)
	case builtInRow:
		return t.builtInRuleBindings(it)
	case slotRow:
		return []ui.Binding{ui.Bind(keys.Edit, "fill in", func() ui.Action {
			return ui.Open{Dialog: autofix.NewSlot(t.View, it.slot.Label)}
		})}
	case allowRuleRow:
		return []ui.Binding{ui.Give(keys.Edit, "go to rule", ui.Show{Entry: &it.allow.Entry})}
	case switchRow:
		toggle := ui.Bind(keys.Edit, "switch", t.switchClassifyAll)
		if t.Settings.On(model.ClassifyAllShell) {
			toggle = toggle.Refuse(ui.ReadOnly(t.Settings.Value(model.ClassifyAllShell).Scope))
		}
		return alsoOnSpace(toggle)
	case sectionRow, moreGroupsRow, coverageRow:
		return alsoOnSpace(t.FoldBinding(keys.Edit))
	}
	return nil
}

func alsoOnSpace(b ui.Binding) []ui.Binding {
	space := b
	space.Action, space.Label = keys.Mark, ""
	return []ui.Binding{b, space}
}

func (t *tab) builtInRuleBindings(it item) []ui.Binding {
	bindings := []ui.Binding{
		ui.Bind(keys.Edit, "read", t.InFull),
		ui.Bind(keys.Override, "override", func() ui.Action {
			list, draft, how := automode.Override(it.list, it.rule)
			if draft == "" {
				slot := automode.NewForm(t.Settings, t.BuiltIn).Slots[0]
				t.Select(slotKey(slot))
				return ui.Tell(how)
			}
			return ui.Steps{ui.Open{Dialog: editor.New(t.View, list, draft, model.User)}, ui.Tell(how)}
		}),
	}
	why := fmt.Sprintf("Read-only. %s overrides a built-in rule, and %s switches off those of a section.",
		t.Keys.Key(keys.Override), t.Keys.Key(keys.BuiltIn))
	for _, a := range []keys.Action{keys.Delete, keys.Move, keys.Mark} {
		bindings = append(bindings, ui.Binding{Action: a}.Refuse(why))
	}
	return bindings
}

func (t *tab) builtInBinding(it item) ui.Binding {
	b := ui.Bind(keys.BuiltIn, "", func() ui.Action { return t.switchBuiltIn(it.list) })
	if it.list == "" {
		return b.Refuse("Select a section first.")
	}
	on := t.Settings.Section(it.list).BuiltIn()
	if _, err := t.Settings.SetBuiltIn(it.list, !on); err != nil {
		return b.Refuse(display.Sentence(err.Error()))
	}
	b.Label = "built-in on"
	return b.LabelIf(on, "built-in off")
}

func (t *tab) askKind(current model.List) ui.Action {
	choices := entries.ListChoices(model.AutoLists())
	for i, l := range model.AutoLists() {
		choices[i].Pick = func() ui.Action { return ui.Open{Dialog: editor.New(t.View, l, "", model.User)} }
	}
	selected := max(slices.Index(model.AutoLists(), current), 0)
	return ui.Open{Dialog: &dialog.Menu{View: t.View, Title: "Which kind of rule?", Choices: choices, Selected: selected}}
}

func (t *tab) switchBuiltIn(l model.List) ui.Action {
	if !t.Settings.Section(l).BuiltIn() {
		change, err := t.Settings.SetBuiltIn(l, true)
		if err != nil {
			return ui.Fail(err)
		}
		return ui.Save{Change: change}
	}
	name := strings.ToLower(l.Title())
	return dialog.Confirm(t.View, "Switch off the built-in "+name+" rules?", func() (model.Change, error) {
		lost := "All built-in " + name + " rules"
		if t.BuiltIn != nil {
			lost = display.Count(len(t.BuiltIn.Of(l)), "built-in "+l.Noun())
		}
		change, err := t.Settings.SetBuiltIn(l, false)
		change.Notes = []string{fmt.Sprintf("%s will no longer apply, which leaves only %s.",
			lost, display.Count(len(t.Settings.Section(l).Custom), "custom rule"))}
		return change, err
	}, nil)
}
