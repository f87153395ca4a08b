package inbox

import (
	"slices"

	"permtui/model/denial"
	service "permtui/store/inbox"
	"permtui/tui/internal/dialog"
	"permtui/tui/internal/dialog/hooks"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

// approve grants a call that the user has seen. It first asks what must be confirmed, and offers the hooks.
func (t *tab) approve(r denial.Row, retry bool) ui.Action {
	return ui.AwaitBuiltIn{Then: ui.Later(func() ui.Action { return t.safeguard(r, retry) })}
}

func (t *tab) safeguard(r denial.Row, retry bool) ui.Action {
	// The row's review may be older than the built-in rules.
	ruling := denial.Approval(r.Denial, t.Settings, t.BuiltIn)
	grant := func() ui.Action { return t.offerHooks(func() ui.Action { return t.grant(r, retry, ruling) }) }
	switch {
	case ruling.Eligibility == denial.Refused:
		return ui.Warn(ruling.Why)
	case r.Granted, ruling.Eligibility != denial.AskFirst && len(t.denials.Reviews[r.Key].Warnings) == 0:
		return grant()
	}
	skipped := ruling.HardDeny
	if skipped == nil && ruling.Rule != "" {
		skipped = []string{ruling.Rule}
	}
	return t.askFirst("Approve this call anyway?", skipped, func(d *text.Doc) {
		t.writeWarnings(d, item{denial: &r})
		d.Flag(theme.Warn, ruling.Why)
		d.Gap()
		t.writeBrief(d, item{denial: &r})
	}, grant)
}

// offerHooks offers the hooks at the first approval that lacks them. Either answer goes on to grant.
func (t *tab) offerHooks(grant func() ui.Action) ui.Action {
	if t.hooksDeclined || t.Hooks.Working() || !hooks.Needed(t.View) {
		return grant()
	}
	return hooks.Ask(t.View, "Install the hooks? An approval needs them.", ui.Later(grant), func(q *dialog.Question) {
		q.Write = func(d *text.Doc) {
			d.Say(theme.Plain, hooks.Purpose)
			d.Say(theme.Faint, "If you answer No, the approval is saved and takes effect once they are installed.")
		}
		q.No = ui.CloseThen(func() ui.Action {
			t.hooksDeclined = true
			return grant()
		})
	})
}

// grant has the inbox judge the call by its latest denial and the settings as they are now, not as they were shown.
func (t *tab) grant(r denial.Row, retry bool, shown denial.Ruling) ui.Action {
	options := service.GrantOptions{Defaults: t.BuiltIn, Lifetime: t.Options.GrantLifetime,
		Confirms: func(now denial.Ruling) bool {
			return now.Why == shown.Why && now.Rule == shown.Rule && slices.Equal(now.HardDeny, shown.HardDeny)
		}}
	record := func(w ui.Work) error {
		if retry {
			return t.inbox.Retry(w, r, options)
		}
		return t.inbox.Approve(w, r, options)
	}
	report := func() ui.Action {
		now := t.latest(item{denial: &r}).denial
		switch {
		case !t.Hooks.Working():
			return ui.Warn("Approved, but that has no effect until the hooks work.")
		case retry && (now.State == denial.Retrying || now.State == denial.Ran):
			return ui.Done("Approved, and Claude is told that it may retry.")
		case retry && now.Running:
			return ui.Warn("Approved. The session cannot be woken, so tell Claude to try again.")
		case retry:
			return ui.Warn("Approved. The session has ended; " + t.Keys.Key(keys.Copy) + " copies the resume command.")
		}
		return ui.Done("Approved once.")
	}
	return ui.Steps{ui.Answered{}, t.decide("Approving…", record, ui.Later(report))}
}
