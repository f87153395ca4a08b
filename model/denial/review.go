package denial

import (
	"permtui/model"
	"permtui/model/decide"
	"permtui/model/inspect"
)

// Review is a denial as judged by the settings of its own project now.
type Review struct {
	*Details
	// Report says what the call does.
	Report inspect.Report
	// Warnings and Links are the results of DescribeLinks.
	Warnings, Links []string
	// Ruling says whether it may be approved.
	Ruling Ruling
	// Blocking is the deny rule, or the kind or harm, that stopped the call, if it is still there.
	Blocking *model.Entry
	// Allowing is the allow rule that has come to cover a call since it was denied for want of one.
	Allowing *model.Entry
	// Obstacle says what would still stop the call after an approval.
	Obstacle string
}

// ReviewOf judges a denial by the settings of its project. builtIn is nil while auto mode's rules are not known.
func ReviewOf(d Denial, s *model.Settings, e *decide.Engine, builtIn *model.AutoRules) Review {
	decision := e.Explain(d.Call, d.Kind.Mode())
	r := Review{
		Details: NewDetails(d.Call, Diff{}), Report: e.Inspect(d.Call), Ruling: Approval(d, s, builtIn),
		Obstacle: decision.Obstacle,
	}
	r.Warnings, r.Links = DescribeLinks(d.Call, s.Places, e)
	switch rule := decision.Rule; {
	case rule == nil:
	case d.Kind == Rule && rule.List == model.Deny && !rule.IsKind:
		r.Blocking = rule
	case rule.IsKind && rule.List != model.Allow && (d.ByKind() || d.Kind == Unattended):
		r.Blocking = rule
	case d.Kind.RuleHelps() && decision.Verdict == model.VerdictAllow:
		r.Allowing = rule
	}
	return r
}

// DescribeLinks names, in a sentence each, the real target of every path in a call that passes through a symlink. A
// write that so leaves the working directories is a warning, which the user must confirm.
func DescribeLinks(call model.Call, places model.Places, e *decide.Engine) (warnings, others []string) {
	for _, link := range e.Links(call) {
		text := places.Short(link.Path) + " is really " + places.Tilde(link.Target) + ", through a symlink."
		if link.Writes && link.Outside {
			warnings = append(warnings, text+" This writes outside the working directories.")
		} else {
			others = append(others, text)
		}
	}
	return warnings, others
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
