// Package setting describes, changes and unsets a key of the settings.
package setting

import (
	"cmp"
	"fmt"
	"slices"

	"permtui/model"
	"permtui/tui/internal/dialog"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

// NotSet is the option that removes a key.
const NotSet = "not set"

// InWords writes a switch's value as "on" or "off", and any other as it is.
func InWords(value string) string {
	return cmp.Or(map[string]string{"true": "on", "false": "off", "disable": "on"}[value], value)
}

// Describe writes what a key's effective value does, and what each file says about it.
func Describe(v *ui.View, k model.Key, d *text.Doc) {
	effective, current := v.Settings.Value(k), ""
	if effective != nil {
		current = effective.Text
	}
	d.Say(theme.Plain, k.Meaning(current))
	start := v.Start()
	if k == model.DefaultMode && (effective == nil || start.Source == nil || *start.Source != *effective) {
		d.Say(theme.Plain, fmt.Sprintf("permtui takes the mode to be %s: %s.", start.Mode, start.Why))
	}
	d.Gap()
	for _, value := range v.Settings.Values(k) {
		state := "in effect"
		switch {
		case value.Standing != model.Active:
			state = string(value.Standing)
		case v.Settings.Disabling(model.Mode(value.Text)) != nil:
			state = "disabled"
		case effective == nil || value != *effective:
			state = "overridden"
		}
		d.Say(theme.Faint, fmt.Sprintf("%s: %s in %s · %s", k, value.Text, v.Where(value.Origin), state))
	}
	if effective == nil && len(v.Settings.Values(k)) == 0 {
		d.Say(theme.Faint, "No file sets "+string(k)+".")
	}
	if effective != nil && effective.Scope.ReadOnly() {
		d.Flag(theme.Faint, effective.Scope.WhyReadOnly())
	}
}

// Edit binds the key that changes a setting.
func Edit(v *ui.View, k model.Key) ui.Binding {
	pick := func() ui.Action { return editValue(v, k) }
	if value := v.Settings.Value(k); value != nil {
		return ui.Bind(keys.Edit, "change", pick).Refuse(ui.ReadOnly(value.Scope))
	}
	return ui.Bind(keys.Edit, "set", pick)
}

// editValue opens the picker for a key, on the value and the scope that are in effect.
func editValue(v *ui.View, k model.Key) ui.Action {
	p := &dialog.Picker{
		View:       v,
		Title:      k.Title() + " (" + string(k) + ")",
		ScopeLabel: "Save in",
		Verb:       "save",
		Scope:      v.Options.DefaultScope,
		Selected:   NotSet,
		Offered:    v.Scopes(k.Scopes(k.Choices()[0])),
		Choices:    func(scope model.Scope) []dialog.Choice { return valueChoices(k, scope) },
		Build: func(value string, scope model.Scope) (model.Change, error) {
			if value == NotSet {
				return v.Settings.Unset(k, scope)
			}
			return v.Settings.Set(k, value, scope)
		},
	}
	if value := v.Settings.Value(k); value != nil {
		p.Scope, p.Selected = value.Scope, value.Text
		if mode, err := model.ParseMode(value.Text); err == nil {
			p.Selected = string(mode)
		}
	} else if k == model.DefaultMode {
		p.Selected = string(model.ModeDefault)
	}
	if !slices.Contains(p.Offered, p.Scope) {
		p.Scope = model.User
	}
	return ui.Open{Dialog: p}
}

func valueChoices(k model.Key, scope model.Scope) []dialog.Choice {
	var choices []dialog.Choice
	for _, value := range k.Choices() {
		if !k.IgnoredIn(scope, value) {
			choices = append(choices, dialog.Choice{Label: value, Meaning: k.Meaning(value), Value: value})
		}
	}
	return append(choices, dialog.Choice{Label: NotSet, Meaning: k.Meaning(""), Value: NotSet})
}

// Unset binds the key that removes a setting from the highest writable scope that has it.
func Unset(v *ui.View, k model.Key) ui.Binding {
	values := v.Settings.Values(k)
	i := slices.IndexFunc(values, func(value model.Value) bool { return !value.Scope.ReadOnly() })
	b := ui.Bind(keys.Delete, "unset", func() ui.Action {
		build := func() (model.Change, error) { return v.Settings.Unset(k, values[i].Scope) }
		return dialog.Confirm(v, fmt.Sprintf("Unset %s in %s settings?", k, values[i].Scope), build, nil)
	})
	if len(values) == 0 {
		return b.Refuse(string(k) + " is not set.")
	}
	return b.Refuse(ui.ReadOnly(values[max(i, 0)].Scope))
}
