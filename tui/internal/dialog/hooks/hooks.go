// Package hooks holds the questions that install and remove permtui's hooks.
package hooks

import (
	"permtui/model"
	"permtui/store/hooks"
	"permtui/tui/internal/dialog"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

// Purpose says what the hooks are for.
const Purpose = "Three hooks in your user settings answer a waiting prompt, enforce your kinds, let an approved " +
	"call through once, and wake the session to retry it. Your own hooks stay, and the Workspace tab removes these."

// Needed reports whether installing the hooks would make approvals, or answers to prompts, work.
func Needed(v *ui.View) bool {
	state := v.Hooks.State
	return state == hooks.NotInstalled || state == hooks.Partial || state == hooks.BinaryGone ||
		v.Hooks.Working() && !v.Hooks.AnswersPrompts()
}

// Ask offers to install the hooks, with the diff. The action then runs after a yes, and adapt may change the question.
func Ask(v *ui.View, title string, then ui.Action, adapt func(q *dialog.Question)) ui.Action {
	s := v.Settings
	install := func(w ui.Work) (model.Change, error) { return w.Ops.InstallHooks(s) }
	return ui.Await("Preparing the hooks…", install, func(change model.Change) ui.Action {
		q := dialog.AskToSave(v, title, dialog.Ready(change), func(d *text.Doc) { d.Say(theme.Plain, Purpose) }, then)
		if adapt != nil {
			adapt(q)
		}
		return ui.Open{Dialog: q}
	})
}

// Install binds an action to installing the hooks.
func Install(v *ui.View, a keys.Action, label string) ui.Binding {
	return ui.Bind(a, label, func() ui.Action { return Ask(v, "Install the hooks?", nil, nil) }).
		RefuseIf(!Needed(v) && v.Hooks.State != hooks.OtherBinary, v.Hooks.Advice)
}

// Remove binds an action to removing the hooks.
func Remove(v *ui.View, a keys.Action, label string) ui.Binding {
	s := v.Settings
	remove := func(w ui.Work) (model.Change, error) { return w.Ops.RemoveHooks(s) }
	return ui.Give(a, label, ui.Await("Preparing…", remove, func(change model.Change) ui.Action {
		return dialog.Confirm(v, "Remove the hooks?", dialog.Ready(change), func(d *text.Doc) {
			d.Say(theme.Plain,
				"Without them, no prompt can be answered from here, and approving a denied call has no effect.")
		})
	})).If(v.Hooks.Command != "")
}
