package inbox

import (
	"fmt"

	"github.com/charmbracelet/x/ansi"

	"permtui/model/denial"
	"permtui/tui/internal/dialog/hooks"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/text"
	"permtui/tui/internal/ui"
)

func (t *tab) Bindings() []ui.Binding {
	var own []ui.Binding
	if r, ok := t.Selected(); ok {
		own = append(t.approvalBindings(r), t.draftBinding(r), t.dismissBinding(r),
			ui.Bind(keys.View, "view", func() ui.Action { return ui.Open{Dialog: t.newCallView(r)} }), copyBinding(r))
	}
	return t.With(append(own,
		hooks.Install(t.View, keys.Hooks, "hooks"),
		ui.Set(keys.Older, ui.Either(t.older, "recent", "older"), func() {
			t.older = !t.older
			t.makeRows()
		}),
		ui.Bind(keys.AllProjects, ui.Either(t.allProjects, "this project", "all projects"), func() ui.Action {
			t.allProjects = !t.allProjects
			return t.decide("Reading the transcripts…", func(ui.Work) error { return nil }, nil)
		}))...)
}

func (t *tab) approvalBindings(r denial.Row) []ui.Binding {
	guarded := func(a keys.Action, label string, do func() ui.Action) ui.Binding {
		return ui.Bind(a, label, func() ui.Action {
			if t.Now().Before(t.guardedUntil) {
				return ui.Tell("The selection has just changed. Check the call, then press again.")
			}
			return do()
		})
	}
	approving := func(a keys.Action, label string) ui.Binding {
		return guarded(a, label, func() ui.Action {
			if !r.Granted && !t.Shows(func(d *text.Doc) { t.writeCall(d, r) }) {
				return ui.Steps{ui.Open{Dialog: t.newCallView(r)}, ui.Tell("The call does not fit below the list. Read it here first.")}
			}
			return t.approve(r, a == keys.Retry)
		}).Refuse(ui.Either(t.ruling(r).Answer == denial.Refused, t.ruling(r).Why, ""))
	}
	ran := r.State == denial.Ran && !r.Granted
	return []ui.Binding{
		guarded(keys.Approve, "withdraw", func() ui.Action {
			return t.withdraw("Withdrawing…", r, ui.Done("Approval withdrawn."))
		}).If(r.Granted),
		guarded(keys.Approve, "go to rule", func() ui.Action {
			return ui.Steps{ui.Show{Entry: t.blockingRule(r)}, ui.Warn(r.Kind.Remedy())}
		}).If(t.blockingRule(r) != nil),
		approving(keys.Approve, ui.Either(ran, "approve again", "approve")),
		approving(keys.Retry, ui.Either(ran, "", "retry")),
	}
}

func (t *tab) withdraw(label string, r denial.Row, then ui.Action) ui.Action {
	return t.decide(label, func(ui.Work) error { return t.board.Withdraw(r) }, then)
}

func (t *tab) dismissBinding(r denial.Row) ui.Binding {
	if r.State == denial.Dismissed {
		return ui.Bind(keys.Dismiss, "restore", func() ui.Action { return t.withdraw("Restoring…", r, nil) })
	}
	return ui.Bind(keys.Dismiss, "dismiss", func() ui.Action {
		return t.decide("Dismissing…", func(ui.Work) error { return t.board.Dismiss(r) },
			ui.Done(fmt.Sprintf("Dismissed. %s shows handled rows.", t.Keys.Key(keys.Older))))
	})
}

func copyBinding(r denial.Row) ui.Binding {
	return ui.Bind(keys.Copy, "copy", func() ui.Action {
		if r.Granted && !r.Running {
			return ui.Steps{ui.Send(ansi.SetSystemClipboard(r.ResumeCommand())), ui.Done("Copied the resume command.")}
		}
		return ui.Steps{ui.Send(ansi.SetSystemClipboard(r.Call.Subject())), ui.Done("Copied the call.")}
	})
}
