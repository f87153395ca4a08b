package inbox

import (
	"fmt"

	"permtui/model"
	"permtui/model/automode"
	"permtui/model/denial"
	"permtui/tui/internal/dialog"
	"permtui/tui/internal/dialog/autofix"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

// likelyFix returns what would most likely end a block. It has no remedy for any other denial.
func (t *tab) likelyFix(r denial.Row) automode.Fix {
	review, reviewed := t.denials.Reviews[r.Key]
	if !reviewed || r.Kind != denial.Classifier {
		return automode.Fix{}
	}
	return automode.FixFor(t.Settings, t.BuiltIn, r.Denial, review)
}

func (t *tab) canRecheck(r denial.Row) bool { return r.CanRecheck(t.denials.Reviews[r.Key]) }

// recheck asks the session to try again with no grant.
func (t *tab) recheck(r denial.Row) ui.Action {
	return autofix.Retry([]denial.Denial{r.Denial}, ui.Later(t.loadDenials))
}

// offerRecheck follows a lasting fix.
func (t *tab) offerRecheck(r denial.Row) ui.Action {
	return autofix.OfferRetry(t.View, []denial.Denial{r.Denial}, nil)
}

// recheckBinding gives the retry key a use on a row that cannot be approved.
func (t *tab) recheckBinding(r denial.Row) ui.Binding {
	retry := func() ui.Action { return ui.Steps{ui.Answered{}, t.recheck(r)} }
	return t.guardedDenial(keys.Retry, "try again", retry).If(t.canRecheck(r) && t.ruling(r).Eligibility == denial.Refused)
}

// namedRuleBinding goes to the auto mode rule that a block names.
func (t *tab) namedRuleBinding(r denial.Row) ui.Binding {
	if r.Kind != denial.Classifier {
		return ui.Binding{Action: keys.GoToRule, Off: true}
	}
	rule := automode.RuleNamed(r.Reason, t.Settings, t.BuiltIn)
	return ui.Give(keys.GoToRule, "go to rule", ui.Show{Entry: rule}).RefuseIf(rule == nil, "It names no known rule.")
}

// destinationFixBinding is the rule key on a block by a hard deny or managed rule. The only fix is to name a
// destination.
func (t *tab) destinationFixBinding(r denial.Row) ui.Binding {
	fix := t.likelyFix(r)
	apply := func() ui.Action { return autofix.Apply(t.View, fix, []denial.Denial{r.Denial}, nil) }
	return ui.Bind(keys.MakeRule, "fix", apply).
		RefuseIf(fix.Remedy != automode.FillSlot, t.ruling(r).Why+" permtui drafts no rule to get around it.")
}

// autoModeChoices returns the lasting fixes that leave the call to the classifier, or have it ask, and the index of the
// likeliest.
func (t *tab) autoModeChoices(r denial.Row) (choices []dialog.Choice, likeliest int) {
	apply := func(fix automode.Fix) func() ui.Action {
		return func() ui.Action { return autofix.Apply(t.View, fix, []denial.Denial{r.Denial}, nil) }
	}
	exception := automode.Fix{Remedy: automode.AddException, Entries: []string{automode.DraftException(r.Denial)}}
	choices = []dialog.Choice{{
		Label: "Soft allow rule", Meaning: "Tell the classifier that calls like this are fine. It still judges each one.",
		Pick: apply(exception),
	}, {
		Label: "Environment entry", Meaning: "Tell the classifier what is yours, in the Auto mode tab.",
		Pick: func() ui.Action { return ui.Show{Entry: &model.Entry{List: model.Environment}} },
	}}
	switch fix := t.likelyFix(r); fix.Remedy {
	case automode.FillSlot:
		likeliest = len(choices) - 1
		choices[likeliest].Meaning = fmt.Sprintf("If %s is yours, add it to %s.", fix.Destination.Name, fix.Slot)
		choices[likeliest].Pick = apply(fix)
	case automode.AskInstead:
		likeliest = len(choices)
		choices = append(choices, dialog.Choice{Label: "Ask first", Meaning: fix.Why, Pick: apply(fix)})
	}
	if t.canRecheck(r) {
		choices = append(choices, dialog.Choice{
			Label: "Try again with no approval", Meaning: "The settings have changed since the block. See if that is enough.",
			Pick: func() ui.Action { return t.recheck(r) },
		})
	}
	return choices, likeliest
}

// writeWayOut says how a block can end without an approval.
func (t *tab) writeWayOut(r denial.Row, d *text.Doc) {
	if r.Kind != denial.Classifier || r.Granted || r.State == denial.Ran || r.State == denial.Retrying {
		return
	}
	fix, refused := t.likelyFix(r), t.ruling(r).Eligibility == denial.Refused
	if r.SettingsChanged && refused {
		d.Flag(theme.Good, "Auto mode's settings have changed since. Press "+t.Keys.Key(keys.Retry)+
			" to have Claude try again, through the classifier.")
	}
	switch {
	case fix.Remedy == automode.FillSlot:
		d.Flag(theme.Accent, fmt.Sprintf("If %s is yours, press %s to add it to %s.",
			fix.Destination.Name, t.Keys.Key(keys.MakeRule), fix.Slot))
	case refused && !r.SettingsChanged:
		d.Say(theme.Faint, "Once auto mode's settings have changed, "+t.Keys.Key(keys.Retry)+" has Claude try again.")
	}
}
