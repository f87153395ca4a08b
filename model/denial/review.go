package denial

import (
	"permtui/model"
	"permtui/model/decide"
)

// Review is what the rules of a denial's own project make of its call now.
type Review struct {
	// Blocking is the deny rule behind a denial of that kind, if it is still there.
	Blocking *model.Entry
	// Allowing is the allow rule that has come to cover a call since it was denied for want of one.
	Allowing *model.Entry
	// Obstacle says what would still stop the call after an approval.
	Obstacle string
}

// ReviewOf holds a denial against the rules of its project.
func ReviewOf(d Denial, e *decide.Engine) Review {
	decision := e.Explain(d.Call, d.Kind.Mode())
	r := Review{Obstacle: decision.Obstacle}
	switch {
	case decision.Rule == nil:
	case d.Kind == Rule && decision.Rule.List == model.Deny:
		r.Blocking = decision.Rule
	case d.Kind.RuleHelps() && decision.Verdict == model.VerdictAllow:
		r.Allowing = decision.Rule
	}
	return r
}

// RuleChoices returns the sets of rules in an offer that each make its call run, the narrowest first.
func RuleChoices(o decide.Offer) [][]string {
	var choices [][]string
	for _, rule := range o.Choices {
		choices = append(choices, []string{rule})
	}
	if choices == nil && len(o.Rules) > 0 {
		return [][]string{o.Rules}
	}
	return choices
}
