package tui

import (
	"fmt"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/display"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
)

func (t *autoTab) act(a keys.Action) intent {
	it := t.selected()
	changes := a == keys.Edit || a == keys.Delete || a == keys.Move || a == keys.Mark
	switch {
	case a == keys.Add || a == keys.Edit && it.kind == autoAdd:
		return t.askKind(it.list)
	case a == keys.BuiltIn:
		return t.switchBuiltIn(it.list)
	case a == keys.Critique:
		return intent{open: newCritique(t.world)}
	case a == keys.View:
		return viewInFull(t.world, t.pane, t)
	case (a == keys.Edit || a == keys.Mark) && it.kind == autoSection:
		t.unfolded[it.list] = !t.unfolded[it.list]
		t.rebuild()
		if t.pane.Filtered() {
			t.pane.Navigate(keys.Back)
		}
		return intent{}
	case (a == keys.Edit || a == keys.Mark) && it.kind == autoSwitch:
		return t.switchClassifyAll()
	case changes && it.rule != "" && len(t.pane.Marked()) == 0:
		return warn(fmt.Sprintf("Read-only. Built-in rules come from Claude Code; %s switches a section's off or on.",
			t.keys.Key(keys.BuiltIn)))
	}
	return t.actOnEntries(a, t.pane, t.entryAt)
}

func (t *autoTab) askKind(current model.List) intent {
	choices := listChoices(model.AutoLists())
	for i, l := range model.AutoLists() {
		choices[i].pick = func() intent { return intent{open: newEditor(t.world, l, "", model.User)} }
	}
	selected := max(slices.Index(model.AutoLists(), current), 0)
	return intent{open: &menu{world: t.world, title: "Which kind of rule?", choices: choices, selected: selected}}
}

func (t *autoTab) switchBuiltIn(l model.List) intent {
	if l == "" {
		return tell("Select a section first.")
	}
	if !t.settings.Section(l).BuiltIn() {
		change, err := t.settings.SetBuiltIn(l, true)
		if err != nil {
			return fail(err)
		}
		return intent{save: &change}
	}
	name := strings.ToLower(l.Title())
	return confirm(t.world, "Switch off the built-in "+name+" rules?", func() (model.Change, error) {
		lost := "All built-in " + name + " rules"
		if t.builtIn() != nil {
			lost = display.Count(len(t.builtIn().Of(l)), "built-in "+l.Noun())
		}
		change, err := t.settings.SetBuiltIn(l, false)
		change.Notes = []string{fmt.Sprintf("%s will no longer apply, which leaves only %s.",
			lost, display.Count(len(t.settings.Section(l).Custom), "custom rule"))}
		return change, err
	}, nil)
}

func (t *autoTab) switchClassifyAll() intent {
	k := model.ClassifyAllShell
	v, on := t.settings.Value(k), t.settings.On(k)
	if on && v.Scope.ReadOnly() {
		return refuseReadOnly(v.Scope)
	}
	value, word := "true", "on"
	if on {
		value, word = "false", "off"
	}
	build := func() (model.Change, error) { return t.settings.Set(k, value, model.User) }
	return confirm(t.world, fmt.Sprintf("Turn %s %s?", k, word), build, func(d *text.Doc) {
		d.Say(theme.Plain, k.Meaning(value))
	})
}

func (t *autoTab) hints() []keys.Hint {
	k, it := t.keys, t.selected()
	hints := t.entryHints(t.pane, it.entry)
	switch {
	case it.kind == autoSection && t.unfolded[it.list]:
		hints = append(hints, k.Hint(keys.Edit, "fold"))
	case it.kind == autoSection:
		hints = append(hints, k.Hint(keys.Edit, "unfold"))
	case it.kind == autoSwitch:
		hints = append(hints, k.Hint(keys.Edit, "switch"))
	}
	if it.list != "" {
		on := t.settings.Section(it.list).BuiltIn()
		if _, err := t.settings.SetBuiltIn(it.list, !on); err == nil && it.entry == nil {
			hints = append(hints, k.Hint(keys.BuiltIn, either(on, "built-in off", "built-in on")))
		}
	}
	return append(hints, k.Hint(keys.Critique, "critique"))
}
