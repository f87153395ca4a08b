package tui

import (
	"fmt"

	"github.com/charmbracelet/x/ansi"

	"permtui/model/denial"
	"permtui/store/approval"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
)

func (t *deniedTab) act(a keys.Action) intent {
	switch a {
	case keys.Older:
		t.older = !t.older
		t.rebuild()
	case keys.AllProjects:
		t.allProjects = !t.allProjects
		return t.decide("Reading the transcripts…", func() error { return nil }, nil)
	case keys.Hooks:
		return t.installHooks()
	default:
		if r := t.selected(); r != nil {
			return t.actOn(*r, a)
		}
	}
	return intent{}
}

func (t *deniedTab) actOn(r denial.Row, a keys.Action) intent {
	board := t.board
	switch approves := a == keys.Approve || a == keys.Retry; {
	case approves && t.now().Before(t.guardedUntil):
		return tell("The selection has just changed. Check the call, then press again.")
	case a == keys.Approve && r.Granted:
		return t.decide("Withdrawing…", func() error { return board.Withdraw(r) }, func() intent { return done("Approval withdrawn.") })
	case a == keys.Approve && t.blockingRule(r) != nil:
		return intent{show: &target{entry: t.blockingRule(r)}, say: warn(r.Kind.Remedy()).say}
	case approves && t.ruling(r).Answer == denial.Refused:
		return warn(t.ruling(r).Why)
	case approves && !r.Granted && !t.pane.Shows(func(d *text.Doc) { writeCall(d, r.Call) }):
		return intent{open: t.newCallView(r), say: tell("The call does not fit below the list. Read it here first.").say}
	case approves:
		return t.approve(r, a == keys.Retry)
	case a == keys.View:
		return intent{open: t.newCallView(r)}
	case a == keys.Dismiss && r.State == denial.Dismissed:
		return t.decide("Restoring…", func() error { return board.Withdraw(r) }, nil)
	case a == keys.Dismiss:
		return t.decide("Dismissing…", func() error { return board.Dismiss(r) }, func() intent {
			return done(fmt.Sprintf("Dismissed. %s shows handled rows.", t.keys.Key(keys.Older)))
		})
	case a == keys.Copy && r.Granted && !r.Running:
		return intent{cmd: t.send(ansi.SetSystemClipboard(r.ResumeCommand())), say: done("Copied the resume command.").say}
	case a == keys.Copy:
		return intent{cmd: t.send(ansi.SetSystemClipboard(r.Call.Subject())), say: done("Copied the call.").say}
	case a == keys.MakeRule:
		return t.draftRule(r)
	}
	return intent{}
}

// decide records a decision, and shows its result before the next key is taken.
func (t *deniedTab) decide(label string, record func() error, then func() intent) intent {
	t.reading.stop()
	read := t.reader()
	return await(label, func() (denials, error) {
		err := record()
		return read(), err
	}, func(d denials) intent {
		t.reading.stop()
		t.reading.value, t.reading.ready = d, true
		t.rebuild()
		return intent{then: then}
	})
}

// approve takes a call that the user has seen through the safeguards and the offer of the hooks, and grants it.
func (t *deniedTab) approve(r denial.Row, retry bool) intent {
	st, ctx := t.store, t.ctx
	return await("Checking the auto mode rules…", func() (approval.Terms, error) {
		// The ruling allows for built-in rules that are not known, so failing to get them is no reason to stop.
		defaults, _ := st.Defaults(ctx)
		return approval.Terms{Settings: st.Load(), Defaults: defaults}, nil
	}, func(terms approval.Terms) intent {
		terms.Lifetime = t.options.GrantLifetime
		grant := func() intent { return t.offerHooks(func() intent { return t.grant(r, terms, retry) }) }
		switch ruling := denial.Approval(r.Denial, terms.Settings, terms.Defaults); {
		case ruling.Answer == denial.Refused:
			return warn(ruling.Why)
		case ruling.Answer == denial.Allowed || r.Granted:
			terms.Confirmed = r.Granted
			return grant()
		default:
			terms.Confirmed = true
			return intent{open: ask(t.world, "Approve this call anyway?", func(d *text.Doc) {
				d.Flag(theme.Warn, ruling.Why)
				d.Gap()
				writeCall(d, r.Call)
				d.Gap()
				d.Say(theme.Faint, ruling.Rule)
			}, func() intent { return intent{close: true, then: grant} })}
		}
	})
}

// offerHooks offers the hooks at the first approval that lacks them. Either answer goes on to grant.
func (t *deniedTab) offerHooks(grant func() intent) intent {
	if t.hooksOffered || !t.needsHooks() {
		return grant()
	}
	return t.askHooks("Install the hooks? An approval needs them.", grant, func(q *question) {
		q.no = func() intent {
			t.hooksOffered = true
			return intent{close: true, then: grant}
		}
	})
}

func (t *deniedTab) grant(r denial.Row, terms approval.Terms, retry bool) intent {
	record := t.board.Approve
	if retry {
		record = t.board.Retry
	}
	return t.decide("Approving…", func() error { return record(r, terms) }, func() intent {
		switch {
		case !t.hooks.Working():
			return warn("Approved, but that has no effect until the hooks work.")
		case retry && r.Wakeable:
			return done("Approved, and Claude is told that it may retry.")
		case retry && r.Running:
			return warn("Approved. Nothing waits to be woken, so tell Claude to try again.")
		case retry:
			return warn(fmt.Sprintf("Approved. The session has ended; %s copies the resume command.", t.keys.Key(keys.Copy)))
		}
		return done("Approved once.")
	})
}
