package inbox

import (
	"fmt"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/model/denial"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/ui"
)

func (t *tab) denialBindings(r denial.Row) []ui.Binding {
	ruling := t.ruling(r)
	approving := func(a keys.Action, label string) ui.Binding {
		approve := func() ui.Action { return t.approve(r, a == keys.Retry) }
		return t.guardedDenial(a, label, func() ui.Action {
			if r.Granted {
				return approve()
			}
			return t.onceSeen(item{denial: &r}, approve)
		}).RefuseIf(ruling.Eligibility == denial.Refused, ruling.Why)
	}
	goToRule := t.goToRuleBinding(keys.GoToRule, t.denials.Reviews[r.Key].Blocking, r.Where)
	ran := r.State == denial.Ran && !r.Granted
	return []ui.Binding{
		t.guardedDenial(keys.Approve, "withdraw", func() ui.Action {
			return ui.Steps{ui.Answered{}, t.withdraw("Withdrawing…", r, ui.Done("Approval withdrawn."))}
		}).If(r.Granted),
		t.guardedDenial(keys.Approve, goToRule.Label, func() ui.Action {
			return ui.Steps{goToRule.Do(tea.KeyMsg{}), ui.Warn(r.Remedy())}
		}).If(!goToRule.Off),
		goToRule, t.recheckBinding(r),
		approving(keys.Approve, "approve").LabelIf(ran, "approve again"),
		approving(keys.Retry, "").LabelIf(!ran, "retry"),
		t.draftBinding(r), t.namedRuleBinding(r), t.dismissBinding(r),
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
		if r := it.denial; r != nil && r.Granted && !r.Running {
			return ui.Copy{Text: r.ResumeCommand(), What: "the resume command"}
		}
		return ui.Copy{Text: it.call().Subject(), What: "the call"}
	})
}
