package tui

import (
	"fmt"

	"github.com/charmbracelet/x/ansi"

	"permtui/model"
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
		t.makeRows()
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
	withdraw := func() error { return board.Withdraw(r) }
	switch approves := a == keys.Approve || a == keys.Retry; {
	case approves && t.now().Before(t.guardedUntil):
		return tell("The selection has just changed. Check the call, then press again.")
	case a == keys.Approve && r.Granted:
		return t.decide("Withdrawing…", withdraw, func() intent { return done("Approval withdrawn.") })
	case a == keys.Approve && t.blockingRule(r) != nil:
		return intent{show: &target{entry: t.blockingRule(r)}, say: warn(r.Kind.Remedy()).say}
	case approves && t.ruling(r).Answer == denial.Refused:
		return warn(t.ruling(r).Why)
	case approves && !r.Granted && !t.pane.Shows(func(d *text.Doc) { t.writeCall(d, r) }):
		return intent{open: t.newCallView(r), say: tell("The call does not fit below the list. Read it here first.").say}
	case approves:
		return t.approve(r, a == keys.Retry)
	case a == keys.View:
		return intent{open: t.newCallView(r)}
	case a == keys.Dismiss && r.State == denial.Dismissed:
		return t.decide("Restoring…", withdraw, nil)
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
	if t.defaults.running {
		st, ctx := t.store, t.ctx
		return await("Reading the built-in rules…", func() (outcome[*model.AutoRules], error) {
			return outcomeOf(st.Defaults(ctx)), nil
		}, func(defaults outcome[*model.AutoRules]) intent {
			t.defaults.value = defaults
			t.rebuild()
			return t.safeguard(r, retry)
		})
	}
	return t.safeguard(r, retry)
}

func (t *deniedTab) safeguard(r denial.Row, retry bool) intent {
	ruling := t.ruling(r)
	asks := ruling.Answer == denial.AskFirst
	grant := func() intent { return t.offerHooks(func() intent { return t.grant(r, retry, asks) }) }
	switch {
	case ruling.Answer == denial.Refused:
		return warn(ruling.Why)
	case !asks || r.Granted:
		return grant()
	}
	return intent{unforeseen: true, open: ask(t.world, "Approve this call anyway?", func(d *text.Doc) {
		d.Flag(theme.Warn, ruling.Why)
		d.Gap()
		t.writeCall(d, r)
		d.Gap()
		d.Say(theme.Faint, ruling.Rule)
	}, func() intent { return intent{close: true, then: grant} })}
}

// offerHooks offers the hooks at the first approval that lacks them. Either answer goes on to grant.
func (t *deniedTab) offerHooks(grant func() intent) intent {
	if t.hooksOffered || !t.needsHooks() {
		return grant()
	}
	return t.askHooks("Install the hooks? An approval needs them.", grant, func(q *question) {
		q.write = func(d *text.Doc) {
			d.Say(theme.Plain, hooksPurpose)
			d.Say(theme.Faint, "No still approves the call, which takes effect once they are installed.")
		}
		q.no = func() intent {
			t.hooksOffered = true
			return intent{close: true, then: grant}
		}
	})
}

// grant has the board judge the call by its latest denial and the settings as they are now, not as they were shown.
func (t *deniedTab) grant(r denial.Row, retry, confirmed bool) intent {
	board, st, all := t.board, t.store, t.allProjects
	terms := approval.Terms{Defaults: t.builtIn(), Confirmed: confirmed, Lifetime: t.options.GrantLifetime}
	return t.decide("Approving…", func() error {
		rows, _ := board.Rows(all) // Decisions that cannot be read are mended, or reported, by the write below.
		terms.Settings = st.Load()
		if retry {
			return board.Retry(latest(rows, r), terms)
		}
		return board.Approve(latest(rows, r), terms)
	}, func() intent {
		switch now := latest(t.all, r); {
		case !t.hooks.Working():
			return warn("Approved, but that has no effect until the hooks work.")
		case retry && (now.State == denial.Retrying || now.State == denial.Ran):
			return done("Approved, and Claude is told that it may retry.")
		case retry && now.Running:
			return warn("Approved. Nothing waits to be woken, so tell Claude to try again.")
		case retry:
			return warn(fmt.Sprintf("Approved. The session has ended; %s copies the resume command.", t.keys.Key(keys.Copy)))
		}
		return done("Approved once.")
	})
}
