package inbox

import (
	"permtui/model"
	"permtui/model/decide"
	"permtui/model/denial"
	"permtui/model/meaning"
	"permtui/tui/internal/dialog"
	"permtui/tui/internal/dialog/editor"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/ui"
)

// draftable reports whether a new rule could let a denied call run.
func draftable(r denial.Row) bool { return r.Kind.RuleHelps() || r.AtPrompt }

func (t *tab) draftBinding(r denial.Row) ui.Binding {
	b := ui.Bind(keys.MakeRule, "rule", func() ui.Action { return t.draftRule(r) })
	switch {
	case !draftable(r):
		return b.Refuse("No new rule can let this call run. " + r.Remedy())
	case t.ruling(r).Firm():
		return b.Refuse(t.ruling(r).Why + " permtui drafts no rule to get around it.")
	}
	return b
}

func (t *tab) draftRule(r denial.Row) ui.Action {
	s := t.Settings
	return ui.Await("Drafting…", func(w ui.Work) ([]string, error) {
		return decide.New(s, w.Store.Disk()).Drafts(r.Call, r.Kind.Mode()), nil
	}, func(rules []string) ui.Action {
		choices := t.draftChoices(r, rules)
		if len(choices) == 0 {
			return ui.Warn("No allow rule can let this call run. " + t.reading.Value.decisions[r.Key].NoFix)
		}
		return ui.Open{Dialog: &dialog.Menu{View: t.View, Title: "Make a lasting rule", Choices: choices}}
	})
}

func (t *tab) draftChoices(r denial.Row, rules []string) []dialog.Choice {
	var choices []dialog.Choice
	offer := func(label, says string, l model.List, draft string, scope model.Scope) {
		choices = append(choices, dialog.Choice{Label: label, Meaning: says, Pick: func() ui.Action {
			return ui.Open{Dialog: editor.New(t.View, l, draft, scope)}
		}})
	}
	// This project's local file does nothing for a call in another project.
	scope := ui.Either(inProject(t.source, r.Denial), model.Local, model.User)
	for _, rule := range rules {
		offer("Allow rule "+rule, meaning.Of(model.Allow, rule, scope, t.Settings.Places), model.Allow, rule, scope)
	}
	if r.Kind == denial.Classifier || r.Kind == denial.NoVerdict {
		offer("Soft allow rule", "Tell the classifier that calls like this are fine. It still judges each one.",
			model.SoftAllow, denial.DraftSoftAllow(r.Denial), model.User)
		offer("Environment entry", "Tell the classifier that the destination is yours.",
			model.Environment, denial.DraftEnvironment(r.Denial), model.User)
	}
	return choices
}
