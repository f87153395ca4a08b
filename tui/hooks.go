package tui

import (
	"permtui/model"
	"permtui/store"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
)

// needsHooks reports whether installing the hooks would make approvals work.
func (w *world) needsHooks() bool {
	state := w.hooks.State
	return state == store.HooksNotInstalled || state == store.HooksPartial || state == store.HooksBinaryGone
}

// askHooks offers to install the hooks, with the diff. then follows a yes.
func (w *world) askHooks(title string, then func() intent, opened func(q *question)) intent {
	st, s := w.store, w.settings
	install := func() (model.Change, error) { return st.InstallHooks(s) }
	return await("Preparing the hooks…", install, func(change model.Change) intent {
		q := askToSave(w, title, ready(change), func(d *text.Doc) { d.Say(theme.Plain, hooksPurpose) }, then)
		if opened != nil {
			opened(q)
		}
		return intent{open: q}
	})
}

const hooksPurpose = "Two hooks in your user settings let an approved call through once, and wake the session to " +
	"retry it. They stand beside your own hooks, and the Workspace tab removes them without trace."

// installHooks is the key that installs the hooks.
func (w *world) installHooks() intent {
	if !w.needsHooks() && w.hooks.State != store.HooksOtherBinary {
		return tell(w.hooks.Advice)
	}
	return w.askHooks("Install the hooks?", nil, nil)
}

func (w *world) askRemoveHooks() intent {
	if w.hooks.Command == "" {
		return tell(w.hooks.Advice)
	}
	st, s := w.store, w.settings
	return await("Preparing…", func() (model.Change, error) { return st.RemoveHooks(s) }, func(change model.Change) intent {
		return confirm(w, "Remove the hooks?", ready(change), func(d *text.Doc) {
			d.Say(theme.Plain, "Without them, approving a denied call has no effect.")
		})
	})
}
