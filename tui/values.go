package tui

import (
	"fmt"
	"slices"

	"permtui/model"
	"permtui/model/display"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
)

// notSet is the option that removes a key.
const notSet = "not set"

// describeKey writes what a key's effective value does, and what each file says about it.
func (w *world) describeKey(k model.Key, d *text.Doc) {
	effective, value := w.settings.Value(k), ""
	if effective != nil {
		value = effective.Text
	}
	d.Say(theme.Plain, k.Meaning(value))
	if start := w.start(); k == model.DefaultMode && (effective == nil || *start.Source != *effective) {
		d.Say(theme.Plain, fmt.Sprintf("permtui takes the mode to be %s: %s.", start.Mode, start.Why))
	}
	d.Gap()
	for _, v := range w.settings.Values(k) {
		state := "in effect"
		switch {
		case v.Standing != model.Active:
			state = string(v.Standing)
		case w.settings.Disabling(model.Mode(v.Text)) != nil:
			state = "disabled"
		case effective == nil || v != *effective:
			state = "overridden"
		}
		d.Say(theme.Faint, fmt.Sprintf("%s in %s · %s", v.Text, w.where(v.Origin), state))
	}
	if effective == nil && len(w.settings.Values(k)) == 0 {
		d.Say(theme.Faint, "No file sets it.")
	}
	if effective != nil && effective.Scope.ReadOnly() {
		d.Flag(theme.Faint, effective.Scope.WhyReadOnly())
	}
}

// editValue opens the picker for a key, on the value and the scope that are in effect.
func (w *world) editValue(k model.Key) intent {
	p := &picker{
		world: w, title: string(k), scopeLabel: "Save in", verb: "save", scope: w.options.DefaultScope, selected: notSet,
		scopes:  w.scopes(k.Scopes(k.Choices()[0])),
		choices: func(scope model.Scope) []choice { return valueChoices(k, scope) },
		build: func(value string, scope model.Scope) (model.Change, error) {
			if value == notSet {
				return w.settings.Unset(k, scope)
			}
			return w.settings.Set(k, value, scope)
		},
	}
	if v := w.settings.Value(k); v != nil && v.Scope.ReadOnly() {
		return refuseReadOnly(v.Scope)
	} else if v != nil {
		p.scope, p.selected = v.Scope, v.Text
		if mode, err := model.ParseMode(v.Text); err == nil {
			p.selected = string(mode)
		}
	} else if k == model.DefaultMode {
		p.selected = string(model.ModeDefault)
	}
	if !slices.Contains(p.scopes, p.scope) {
		p.scope = model.User
	}
	return intent{open: p}
}

func valueChoices(k model.Key, scope model.Scope) []choice {
	var choices []choice
	for _, value := range k.Choices() {
		if !k.IgnoredIn(scope, value) {
			choices = append(choices, choice{label: value, meaning: k.Meaning(value), value: value})
		}
	}
	return append(choices, choice{label: notSet, meaning: k.Meaning(""), value: notSet})
}

// askUnset offers to remove a key from the highest writable scope that sets it.
func (w *world) askUnset(k model.Key) intent {
	values := w.settings.Values(k)
	if len(values) == 0 {
		return tell(display.Sentence(string(k) + " is not set"))
	}
	i := slices.IndexFunc(values, func(v model.Value) bool { return !v.Scope.ReadOnly() })
	if i < 0 {
		return refuseReadOnly(values[0].Scope)
	}
	build := func() (model.Change, error) { return w.settings.Unset(k, values[i].Scope) }
	return confirm(w, fmt.Sprintf("Unset %s in %s settings?", k, values[i].Scope), build, nil)
}
