package inbox

import (
	"strings"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/denial"
	"permtui/model/meaning"
	service "permtui/store/inbox"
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
	case t.ruling(r).Binding():
		return b.Refuse(t.ruling(r).Why + " permtui drafts no rule to get around it.")
	}
	return b
}

// draft is what a denial's own project offers for its call.
type draft struct {
	*service.Project
	decide.Offer
}

func (t *tab) draftRule(r denial.Row) ui.Action {
	return ui.Await("Drafting…", func(ui.Work) (d draft, err error) {
		if d.Project, err = t.inbox.Project(r.Start); err == nil {
			d.Offer = d.Engine.Offer(r.Call, r.Kind.Mode())
		}
		return d, err
	}, func(d draft) ui.Action {
		choices := t.draftChoices(r, d)
		if len(choices) == 0 {
			return ui.Warn("No allow rule can let this call run. " + d.Reason)
		}
		return ui.Open{
			Dialog: &dialog.Menu{View: t.View, Title: "Make a lasting rule", Choices: choices, Write: func(doc *text.Doc) {
				doc.Flag(theme.Warn, d.Caution)
				doc.Flag(theme.Faint, d.Reason)
			}},
		}
	})
}

func (t *tab) draftChoices(r denial.Row, d draft) []dialog.Choice {
	var choices []dialog.Choice
	edit := func(l model.List, draft string, scope model.Scope) func() ui.Action {
		return func() ui.Action { return ui.Open{Dialog: editor.New(t.View, l, draft, scope)} }
	}
	for _, rules := range denial.RuleChoices(d.Offer) {
		pick := edit(model.Allow, strings.Join(rules, "\n"), model.Local)
		// The editor saves in the project on screen, and judges by its settings.
		if file := d.Settings.File(model.Local).Path; file != t.Settings.File(model.Local).Path {
			pick = func() ui.Action {
				return dialog.Confirm(t.View, "Save this in "+r.Where.Project()+"?", func() (model.Change, error) {
					return d.Settings.AddAll(model.Allow, rules, model.Local)
				}, func(doc *text.Doc) { doc.Flag(theme.Warn, d.Caution) })
			}
		}
		choices = append(choices, ruleChoice("Allow rule ", rules, d.Settings.Places, pick))
	}
	if r.Kind == denial.Classifier || r.Kind == denial.NoVerdict {
		choices = append(choices, dialog.Choice{
			Label: "Soft allow rule", Meaning: "Tell the classifier that calls like this are fine. It still judges each one.",
			Pick: edit(model.SoftAllow, denial.DraftSoftAllow(r.Denial), model.User),
		}, dialog.Choice{
			Label: "Environment entry", Meaning: "Tell the classifier that the destination is yours.",
			Pick: edit(model.Environment, denial.DraftEnvironment(r.Denial), model.User),
		})
	}
	return choices
}

func ruleChoice(lead string, rules []string, places model.Places, pick func() ui.Action) dialog.Choice {
	var meanings []string
	for _, rule := range rules {
		meanings = append(meanings, meaning.Of(model.Allow, rule, model.Local, places))
	}
	return dialog.Choice{Label: lead + strings.Join(rules, " and "), Meaning: strings.Join(meanings, " "), Pick: pick}
}
