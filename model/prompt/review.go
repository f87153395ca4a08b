package prompt

import (
	"cmp"
	"errors"
	"slices"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/denial"
)

// Review is what the rules of a prompt's own project make of it. Its texts are sentences, and may quote untrusted text.
type Review struct {
	// Why says why the session asks, and Rule is the rule behind that, if there is one.
	Why  string
	Rule *model.Entry
	// Warnings holds what the session would warn of. An allow from outside passes them all, so the user must confirm it.
	Warnings []string
	// Paused reports that the prompt stands in for auto mode's classifier, so that an allow skips the hard deny rules.
	Paused bool
	// Forbidden says why the call may not be allowed from outside at all.
	Forbidden string
	// Choices holds the sets of allow rules that may go with an allow, the narrowest first. Caution says what harm they
	// let through, and NoRule why there are none.
	Choices         [][]string
	Caution, NoRule string
}

// UnknownProject is the review of a prompt whose project cannot be read.
func UnknownProject(cause error) Review {
	text := "permtui cannot read this session's settings (" + cause.Error() + "), so it cannot tell what the session warns of."
	return Review{Warnings: []string{text}, NoRule: text}
}

// ReviewOf holds a request against the settings of its session, whose counts say how auto mode stands there.
func ReviewOf(req Request, s *model.Settings, e *decide.Engine, counts denial.Counts) Review {
	if req.Call.Tool == "" || KindOf(req.Call) != Permission {
		return Review{}
	}
	mode := cmp.Or(req.Mode, model.ModeDefault)
	d := e.Outcome(req.Call, mode)
	r := Review{Why: d.Steps[0].Text, Rule: d.Rule, Warnings: e.Warnings(req.Call)}
	switch {
	case d.Rule != nil && d.Rule.List == model.Deny:
		r.Forbidden = "The deny rule " + d.Rule.Text + " matches this call now, so permtui does not allow it."
	case d.Rule != nil && d.Rule.List == model.Ask:
		r.Why = "Asks because of the " + string(d.Rule.Scope) + " ask rule " + d.Rule.Text + "."
	case d.Verdict == model.VerdictClassifier || mode == model.ModeAuto && (d.Verdict == model.VerdictAllow || counts.Near()):
		r.Why, r.Rule, r.Paused = "Auto mode asks in place of its classifier.", nil, true
		r.Warnings = append(r.Warnings, pauseWarning(counts))
	case d.Verdict == model.VerdictAllow:
		r.Why, r.Rule = "The settings allow this call now. They changed after it asked, or a flag or a hook makes it ask.", nil
		// Where Claude Code itself proposes no rule, it asks for a reason that no rule lifts.
		if !req.Suggests && d.Rule == nil && len(r.Warnings) == 0 {
			r.Warnings = []string{
				"permtui cannot tell why this call asks, so the session may show a warning that is missing here.",
			}
		}
	}
	if i := slices.IndexFunc(s.Voids(), func(f model.File) bool { return f.Scope == model.Managed }); i >= 0 {
		r.Warnings = append(r.Warnings, s.Voids()[i].Path+" cannot be read, so a managed ask rule may be behind this prompt.")
	}
	r.offer(req.Call, mode, s, e)
	return r
}

func pauseWarning(counts denial.Counts) string {
	if counts.Near() {
		return "Auto mode has paused after repeated blocks. Its classifier blocked this call too."
	}
	return "Auto mode has paused, or could not judge this call. Its classifier may have blocked it."
}

func (r *Review) offer(call model.Call, mode model.Mode, s *model.Settings, e *decide.Engine) {
	// Claude Code would take a session rule from a hook even then.
	if s.On(model.ManagedRulesOnly) {
		r.NoRule = "The managed policy allows only its own rules (" + string(model.ManagedRulesOnly) + ")."
		return
	}
	o := e.Offer(call, mode)
	if r.Choices, r.Caution = denial.RuleChoices(o), o.Caution; len(r.Choices) == 0 {
		r.NoRule = cmp.Or(o.Reason, "The settings allow this call already, so a new rule would change nothing.")
	}
}

// ErrUnconfirmed withholds an allow that would pass a warning which the user has not confirmed.
var ErrUnconfirmed = errors.New("this prompt has a warning that you have not confirmed; nothing was sent")

// Permits says why an answer may not be given, by a user who has confirmed these warnings.
func (r Review) Permits(a Answer, confirmed []string) error {
	switch {
	case !a.Allow:
	case r.Forbidden != "":
		return errors.New(r.Forbidden)
	case slices.ContainsFunc(r.Warnings, func(w string) bool { return !slices.Contains(confirmed, w) }):
		return ErrUnconfirmed
	case len(a.Rules) > 0 && !slices.ContainsFunc(r.Choices, func(rules []string) bool { return slices.Equal(rules, a.Rules) }):
		return errors.New(
			cmp.Or(r.NoRule, "the settings have changed, and permtui no longer offers that rule; nothing was sent"),
		)
	}
	return nil
}
