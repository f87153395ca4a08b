package inbox

import (
	"fmt"

	"permtui/model/denial"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/ui"
)

func (t *tab) denialBindings(r denial.Row) []ui.Binding {
	approving := func(a keys.Action, label string) ui.Binding {
		return t.guarded(a, label, func() ui.Action {
			if r.Granted {
				return t.approve(r, a == keys.Retry)
			}
			return t.onceSeen(item{denial: r}, func() ui.Action { return t.approve(r, a == keys.Retry) })
		}).RefuseIf(t.ruling(r).Eligibility == denial.Refused, t.ruling(r).Why)
	}
	blocking := t.denials.Reviews[r.Key].Blocking
	ran := r.State == denial.Ran && !r.Granted
	return []ui.Binding{
		t.guarded(keys.Approve, "withdraw", func() ui.Action {
			return t.withdraw("Withdrawing…", r, ui.Done("Approval withdrawn."))
		}).If(r.Granted),
		t.guarded(keys.Approve, "go to rule", func() ui.Action {
			return ui.Steps{ui.Show{Entry: blocking}, ui.Warn(r.Kind.Remedy())}
		}).If(blocking != nil),
		approving(keys.Approve, "approve").LabelIf(ran, "approve again"),
		approving(keys.Retry, "").LabelIf(!ran, "retry"),
		t.draftBinding(r), t.dismissBinding(r),
	}
}

func (t *tab) withdraw(label string, r denial.Row, then ui.Action) ui.Action {
	return t.decide(label, func(ui.Work) error { return t.inbox.Withdraw(r) }, then)
}

func (t *tab) dismissBinding(r denial.Row) ui.Binding {
	if r.State == denial.Dismissed {
		return ui.Bind(keys.Dismiss, "restore", func() ui.Action { return t.withdraw("Restoring…", r, nil) })
	}
	return ui.Bind(keys.Dismiss, "dismiss", func() ui.Action {
		return t.decide("Dismissing…", func(ui.Work) error { return t.inbox.Dismiss(r) },
			ui.Done(fmt.Sprintf("Dismissed. %s shows handled rows.", t.Keys.Key(keys.Older))))
	})
}

func copyBinding(it item) ui.Binding {
	return ui.Bind(keys.Copy, "copy", func() ui.Action {
		if r := it.denial; r.Granted && !r.Running {
			return ui.Copy{Text: r.ResumeCommand(), What: "the resume command"}
		}
		return ui.Copy{Text: it.call().Subject(), What: "the call"}
	})
}
