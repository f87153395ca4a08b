package inbox

import (
	"fmt"

	"permtui/model/denial"
	"permtui/store/approval"
	"permtui/tui/internal/dialog"
	"permtui/tui/internal/dialog/hooks"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

// approve takes a call that the user has seen through the safeguards and the offer of the hooks, and grants it.
func (t *tab) approve(r denial.Row, retry bool) ui.Action {
	return ui.AwaitBuiltIn{Then: ui.Later(func() ui.Action { return t.safeguard(r, retry) })}
}

func (t *tab) safeguard(r denial.Row, retry bool) ui.Action {
	ruling := t.ruling(r)
	asks := ruling.Answer == denial.AskFirst
	grant := func() ui.Action { return t.offerHooks(func() ui.Action { return t.grant(r, retry, asks) }) }
	switch {
	case ruling.Answer == denial.Refused:
		return ui.Warn(ruling.Why)
	case !asks || r.Granted:
		return grant()
	}
	return ui.Steps{ui.DropKeys{}, ui.Open{Dialog: dialog.Ask(t.View, "Approve this call anyway?", func(d *text.Doc) {
		d.Flag(theme.Warn, ruling.Why)
		d.Gap()
		t.writeCall(d, r)
		d.Gap()
		d.Say(theme.Faint, ruling.Rule)
	}, ui.CloseThen(grant))}}
}

// offerHooks offers the hooks at the first approval that lacks them. Either answer goes on to grant.
func (t *tab) offerHooks(grant func() ui.Action) ui.Action {
	if t.hooksOffered || !hooks.Needed(t.View) {
		return grant()
	}
	return hooks.Ask(t.View, "Install the hooks? An approval needs them.", ui.Later(grant), func(q *dialog.Question) {
		q.Write = func(d *text.Doc) {
			d.Say(theme.Plain, hooks.Purpose)
			d.Say(theme.Faint, "No still approves the call, which takes effect once they are installed.")
		}
		q.No = ui.CloseThen(func() ui.Action {
			t.hooksOffered = true
			return grant()
		})
	})
}

// grant has the board judge the call by its latest denial and the settings as they are now, not as they were shown.
func (t *tab) grant(r denial.Row, retry, confirmed bool) ui.Action {
	board, all := t.board, t.allProjects
	terms := approval.Terms{Defaults: t.BuiltIn, Confirmed: confirmed, Lifetime: t.Options.GrantLifetime}
	return t.decide("Approving…", func(w ui.Work) error {
		rows, _ := board.Rows(all) // Decisions that cannot be read are mended, or reported, by the write below.
		terms.Settings = w.Store.Load()
		if retry {
			return board.Retry(latest(rows, r), terms)
		}
		return board.Approve(latest(rows, r), terms)
	}, ui.Later(func() ui.Action {
		switch now := latest(t.all, r); {
		case !t.Hooks.Working():
			return ui.Warn("Approved, but that has no effect until the hooks work.")
		case retry && (now.State == denial.Retrying || now.State == denial.Ran):
			return ui.Done("Approved, and Claude is told that it may retry.")
		case retry && now.Running:
			return ui.Warn("Approved. Nothing waits to be woken, so tell Claude to try again.")
		case retry:
			return ui.Warn(fmt.Sprintf("Approved. The session has ended; %s copies the resume command.", t.Keys.Key(keys.Copy)))
		}
		return ui.Done("Approved once.")
	}))
}

// decide records a decision, and shows its result before the next key is taken.
func (t *tab) decide(label string, record func(ui.Work) error, then ui.Action) ui.Action {
	t.reading.Stop()
	read := t.reader()
	return ui.Job{Label: label, Run: func(w ui.Work) ui.Later {
		err := record(w)
		rows, readErr := read(w)
		return func() ui.Action {
			if err != nil {
				return ui.Fail(err)
			}
			t.reading.Stop()
			t.reading.Value, t.reading.Err, t.reading.Ready = rows, readErr, true
			t.rebuild()
			return then
		}
	}}
}
