package inbox

import (
	"strings"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/denial"
	"permtui/model/meaning"
	"permtui/store/ops"
	"permtui/tui/internal/dialog"
	"permtui/tui/internal/dialog/editor"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

func (t *tab) draftBinding(r denial.Row) ui.Binding {
	b := ui.Bind(keys.MakeRule, "rule", func() ui.Action { return t.draftRule(r) })
	switch {
	case !r.Kind.RuleHelps():
		return b.Refuse("No new rule can let this call run. " + r.Remedy())
	case t.ruling(r).Unconditional():
		return t.destinationFixBinding(r)
	}
	return b
}

// draft is what a denial's own project offers for its call.
type draft struct {
	ops.SessionProject
	decide.Offer
}

func (t *tab) draftRule(r denial.Row) ui.Action {
	return ui.Await("Drafting…", func(w ui.Work) (d draft, err error) {
		if d.SessionProject, err = w.Ops.SessionProject(r.Start); err == nil {
			d.Offer = d.Engine.Offer(r.Call, r.Kind.Mode())
		}
		return d, err
	}, func(d draft) ui.Action {
		choices, selected := t.draftChoices(r, d)
		if len(choices) == 0 {
			return ui.Warn("No allow rule can let this call run. " + d.Reason)
		}
		write := func(doc *text.Doc) {
			doc.Flag(theme.Warn, d.Caution)
			doc.Flag(theme.Faint, d.Reason)
		}
		return ui.Open{Dialog: &dialog.Menu{
			View: t.View, Title: "Make a permanent rule", Write: write, Choices: choices, Selected: selected,
		}}
	})
}

// draftChoices returns the lasting fixes, and the one to start on. That is not an allow rule, which skips the
// classifier for good, if auto mode has a fix of its own for a call that goes beyond everyday work.
func (t *tab) draftChoices(r denial.Row, d draft) (choices []dialog.Choice, selected int) {
	for _, rules := range denial.RuleChoices(d.Offer) {
		pick := func() ui.Action {
			e := editor.New(t.View, model.Allow, strings.Join(rules, "\n"), model.Local)
			e.Then = t.offerRecheck(r)
			return ui.Open{Dialog: e}
		}
		// The editor saves in the project on screen, and judges by its settings.
		if file := d.Settings.File(model.Local).Path; file != t.Settings.File(model.Local).Path {
			pick = func() ui.Action { return t.saveElsewhere(r, d, rules) }
		}
		choices = append(choices, t.ruleChoice("Allow rule ", rules, d.Settings.Places, pick))
	}
	if r.Kind == denial.Classifier || r.Kind == denial.NoVerdict {
		fixes, likeliest := t.autoModeChoices(r)
		if likeliest > 0 || d.Caution != "" && !t.denials.Reviews[r.Key].Report.IsEveryday() {
			selected = len(choices) + likeliest
		}
		choices = append(choices, fixes...)
	}
	return choices, selected
}

// saveElsewhere saves allow rules in the project of a denial, after its own permission tests have been run.
func (t *tab) saveElsewhere(r denial.Row, d draft, rules []string) ui.Action {
	plan := func(ui.Work) (ops.AllowRule, error) { return d.PlanAllow(strings.Join(rules, "\n"), model.Local) }
	return ui.Await("Preparing…", plan, func(rule ops.AllowRule) ui.Action {
		return t.askToSave("Save this in "+r.Where.Project()+"?", rule.Plan, func() ui.Action {
			return ui.Save{Change: rule.Change, Seen: rule.Plan, Then: t.offerRecheck(r)}
		})
	})
}

func (t *tab) ruleChoice(lead string, rules []string, places model.Places, pick func() ui.Action) dialog.Choice {
	var meanings []string
	for _, rule := range rules {
		meanings = append(meanings, meaning.Of(model.Allow, rule, model.Local, places))
	}
	label := lead + strings.Join(rules, " and ")
	return dialog.Choice{Label: t.masked(label), Meaning: t.masked(strings.Join(meanings, " ")), Pick: pick}
}
