package inbox

import (
	"fmt"
	"slices"

	"permtui/model/denial"
	"permtui/model/display"
	service "permtui/store/inbox"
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
	asks := ruling.Eligibility == denial.AskFirst
	grant := func() ui.Action { return t.offerHooks(func() ui.Action { return t.grant(r, retry, ruling) }) }
	switch {
	case ruling.Eligibility == denial.Refused:
		return ui.Warn(ruling.Why)
	case !asks || r.Granted:
		return grant()
	}
	return ui.Steps{ui.DropKeys{}, ui.Open{Dialog: dialog.Ask(t.View, "Approve this call anyway?", func(d *text.Doc) {
		d.Flag(theme.Warn, ruling.Why)
		d.Gap()
		t.writeCall(d, item{denial: r})
		d.Gap()
		if ruling.HardDeny == nil {
			d.Say(theme.Faint, ruling.Rule)
		}
		writeHardDeny(d, ruling.HardDeny)
	}, ui.CloseThen(grant))}}
}

// offerHooks offers the hooks at the first approval that lacks them. Either answer goes on to grant.
func (t *tab) offerHooks(grant func() ui.Action) ui.Action {
	if t.hooksOffered || t.Hooks.Working() || !hooks.Needed(t.View) {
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

// grant has the inbox judge the call by its latest denial and the settings as they are now, not as they were shown.
func (t *tab) grant(r denial.Row, retry bool, shown denial.Ruling) ui.Action {
	terms := service.Terms{Defaults: t.BuiltIn, Lifetime: t.Options.GrantLifetime, Confirms: func(now denial.Ruling) bool {
		return now.Why == shown.Why && now.Rule == shown.Rule && slices.Equal(now.HardDeny, shown.HardDeny)
	}}
	return t.decide("Approving…", func(w ui.Work) error {
		if retry {
			return t.inbox.Retry(w, r, terms)
		}
		return t.inbox.Approve(w, r, terms)
	}, ui.Later(func() ui.Action {
		switch now := t.latest(item{denial: r}).denial; {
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

// writeHardDeny lists the rules that an answer from outside skips.
func writeHardDeny(d *text.Doc, rules []string) {
	for i, rule := range rules {
		if i == 0 {
			d.Heading("Hard deny rules that this skips")
		}
		d.Item(theme.Faint, "• ", theme.Plain, display.Prose(rule))
	}
}
