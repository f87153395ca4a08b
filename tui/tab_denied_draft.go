package tui

import (
	"permtui/model"
	"permtui/model/decide"
	"permtui/model/denial"
	"permtui/model/meaning"
)

// draftable reports whether a new rule could let a denied call run.
func draftable(r denial.Row) bool { return r.Kind != denial.Rule && r.Kind != denial.Hook }

func (t *deniedTab) draftRule(r denial.Row) intent {
	switch {
	case !draftable(r):
		return warn("No new rule can let this call run. " + r.Kind.Remedy())
	case t.ruling(r).Firm():
		return warn(t.ruling(r).Why + " permtui drafts no rule to get around it.")
	}
	st, s := t.store, t.settings
	return await("Drafting…", func() ([]string, error) {
		return decide.New(s, st.Disk()).Drafts(r.Call, r.Kind.Mode()), nil
	}, func(rules []string) intent {
		choices := t.draftChoices(r, rules)
		if len(choices) == 0 {
			return warn("No allow rule can let this call run. " + t.reading.value.decisions[r.Key].NoFix)
		}
		return intent{open: &menu{world: t.world, title: "Make a lasting rule", choices: choices}}
	})
}

func (t *deniedTab) draftChoices(r denial.Row, rules []string) []choice {
	var choices []choice
	offer := func(label, says string, l model.List, draft string, scope model.Scope) {
		choices = append(choices, choice{label: label, meaning: says, pick: func() intent {
			return intent{open: newEditor(t.world, l, draft, scope)}
		}})
	}
	// This project's local file does nothing for a call in another project.
	scope := either(inProject(t.source, r.Denial), model.Local, model.User)
	for _, rule := range rules {
		offer("Allow rule "+rule, meaning.Of(model.Allow, rule, scope, t.settings.Places), model.Allow, rule, scope)
	}
	if r.Kind == denial.Classifier || r.Kind == denial.NoVerdict {
		offer("Soft allow rule", "Tell the classifier that calls like this are fine. It still judges each one.",
			model.SoftAllow, denial.DraftSoftAllow(r.Denial), model.User)
		offer("Environment entry", "Tell the classifier that the destination is yours.",
			model.Environment, denial.DraftEnvironment(r.Denial), model.User)
	}
	return choices
}
