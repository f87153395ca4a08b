package prompt

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/denial"
	"permtui/model/display"
	"permtui/model/inspect"
	"permtui/model/secret"
)

// Review is a prompt as judged by the settings of its own project. Its texts are sentences, and may quote untrusted
// text.
type Review struct {
	*denial.Details
	// Report says what the call does.
	Report inspect.Report

	// Why says why the session asks, and Rule is the rule or the kind behind that, if there is one.
	Why  string
	Rule *model.Entry
	// AskingParts holds the commands of a compound line that make it ask.
	AskingParts []string
	// Covered reports that an allow rule or kind has come to cover the call.
	Covered bool
	// Paused reports that the prompt stands in for auto mode's classifier, so that an allow skips the hard deny rules.
	Paused bool

	// Warnings holds what the user must confirm before an allow, which passes all of Claude Code's own warnings.
	Warnings []string
	// Links names the real target of each path that passes through a symlink and has no warning.
	Links []string
	// Forbidden says why the call cannot be allowed from outside.
	Forbidden string

	// Choices holds the sets of allow rules that may go with an allow, the narrowest first. Caution says what harm they
	// let through, and NoRule why there are none.
	Choices         [][]string
	Caution, NoRule string
	// Modes holds the permission modes that an allow may switch the session to.
	Modes []model.Mode
	// Queries holds the questions of an AskUserQuestion call.
	Queries []Query
}

// UnknownProject is the review of a prompt whose project cannot be read.
func UnknownProject(details *denial.Details, cause error) Review {
	text := "permtui cannot read this session's settings (" + cause.Error() + "), so the session may show a warning " +
		"that is missing here."
	r := Review{Details: details, Warnings: []string{text}, NoRule: text}
	r.checkReadable()
	return r
}

// ReviewOf judges a request by the settings of its session. The counts say how near that is to auto mode's pause.
func ReviewOf(req Request, details *denial.Details, s *model.Settings, e *decide.Engine, counts denial.Counts) Review {
	r := Review{Details: details}
	r.checkReadable()
	switch {
	case req.Call.Tool == "" || KindOf(req.Call) == Question:
		return r
	case KindOf(req.Call) == Plan:
		r.Modes = []model.Mode{model.ModeDefault, model.ModeAcceptEdits}
		if e.Mode(model.ModeAuto) == model.ModeAuto {
			r.Modes = append(r.Modes, model.ModeAuto)
		}
		return r
	}
	r.Report = e.Inspect(req.Call)
	if details.Truncated {
		return r
	}
	req.Mode = cmp.Or(req.Mode, model.ModeDefault)
	r.Warnings, r.Links = denial.DescribeLinks(req.Call, s.Places, e)
	r.warnOfHarms()
	r.Warnings = append(r.Warnings, e.Warnings(req.Call)...)
	r.explain(req, s.Places, e, counts)
	for _, f := range s.InvalidFiles() {
		if f.Scope == model.Managed {
			r.Warnings = append(r.Warnings, f.Path+" cannot be read, so a managed ask rule may be behind this prompt.")
		}
	}
	r.offer(req, s, e)
	return r
}

// checkReadable forbids an allow of what cannot be shown in full.
func (r *Review) checkReadable() {
	switch {
	case r.Truncated:
		r.Forbidden = "This is too long to show in full. Refuse it here, or read and answer it in its session."
	case KindOf(r.Plain.Brief) == Question:
		r.Queries = ParseQueries(r.Plain.Field("questions"))
		if r.Queries == nil {
			r.Forbidden = "permtui cannot read this question. Answer it in its session."
		}
	}
}

func (r *Review) warnOfHarms() {
	for _, harm := range r.Report.Harms() {
		r.Warnings = append(r.Warnings, "This "+harm.Does()+" ("+harm.Entry()+").")
	}
}

// explain works out why the session asks.
func (r *Review) explain(req Request, places model.Places, e *decide.Engine, counts denial.Counts) {
	d := e.Outcome(req.Call, req.Mode)
	r.Why, r.Rule = d.Steps[0].Text, d.Rule
	hooks := e.PreToolUseHooks(req.Call)
	switch {
	case d.Rule != nil && d.Rule.List == model.Deny:
		r.Forbidden = d.Rule.Text + " in Deny matches this call now, so permtui does not allow it."
	case d.Rule != nil && d.Rule.List == model.Ask:
		r.Why = "Asks because of the " + string(d.Rule.Scope) + " ask rule " + d.Rule.Text + "."
		if d.Rule.IsKind {
			r.Why = "Asks because " + d.Rule.Text + " is in your Ask list."
		}
		r.AskingParts = askingParts(req, e)
	case req.Forced && len(hooks) > 0:
		r.Why, r.Rule = "", nil
		r.Warnings = append(r.Warnings, "A hook seems to have asked: "+hookWarning(hooks, places))
		return
	case d.Verdict == model.VerdictClassifier,
		req.Mode == model.ModeAuto && (d.Verdict == model.VerdictAllow || counts.Near()):
		r.Why, r.Rule, r.Paused = "Auto mode asks in place of its classifier.", nil, true
		r.Warnings = append(r.Warnings, pauseWarning(counts))
	case d.Verdict == model.VerdictAllow:
		r.Why = "The settings allow this call now. They changed after it asked, or a flag or a hook makes it ask."
		r.Rule, r.Covered = nil, d.Rule != nil
		// Where Claude Code itself proposes no rule, it asks for a reason that no rule lifts.
		if !req.Suggests && d.Rule == nil && len(r.Warnings) == 0 {
			r.Warnings = []string{
				"permtui cannot tell why this call asks, so the session may show a warning that is missing here.",
			}
		}
	default:
		r.AskingParts = askingParts(req, e)
	}
	// An ask rule gives the same sign as a hook, and one of Claude Code's own warnings hides that sign.
	if len(hooks) > 0 && (req.Forced || len(e.Warnings(req.Call)) > 0) {
		r.Warnings = append(r.Warnings, "A hook may have asked too: "+hookWarning(hooks, places))
	}
}

func askingParts(req Request, e *decide.Engine) []string {
	line := strings.TrimSpace(req.Call.Subject())
	var parts []string
	for _, step := range e.Explain(req.Call, req.Mode).Steps {
		isPart := step.Part != line && strings.Contains(line, step.Part)
		if step.Verdict == model.VerdictAsk && isPart && !slices.Contains(parts, step.Part) {
			parts = append(parts, step.Part)
		}
	}
	return parts
}

func hookWarning(hooks []model.Hook, places model.Places) string {
	const longestCommand = 80
	var names []string
	for _, h := range hooks {
		// Mask first, since half a secret no longer looks like one.
		command := secret.Mask(strings.Join(append([]string{cmp.Or(h.Command, "the one")}, h.Args...), " "))
		names = append(names, display.Shorten(command, longestCommand)+" ("+places.Where(h.Origin)+")")
	}
	return strings.Join(names, " or ") + ". Only the session shows its reason, which may be a warning."
}

func pauseWarning(counts denial.Counts) string {
	if counts.Near() {
		return "Auto mode has paused after repeated blocks. Its classifier blocked this call too."
	}
	return "Auto mode has paused, or could not judge this call. Its classifier may have blocked it."
}

func (r *Review) offer(req Request, s *model.Settings, e *decide.Engine) {
	edits := model.ToolNamed(req.Call.Tool).Kind == model.ToolEdits
	if edits && req.Mode == model.ModeDefault && e.Judge(req.Call, model.ModeAcceptEdits) == model.VerdictAllow {
		r.Modes = []model.Mode{model.ModeAcceptEdits}
	}
	// Claude Code would take a session rule from a hook even then.
	if s.On(model.ManagedRulesOnly) {
		r.NoRule = "The managed policy allows only its own rules (" + string(model.ManagedRulesOnly) + ")."
		return
	}
	o := e.Offer(req.Call, req.Mode)
	r.Choices, r.Caution = denial.RuleChoices(o), o.Caution
	if len(r.Choices) == 0 {
		r.NoRule = cmp.Or(o.Reason, "The settings allow this call already, so a new rule would change nothing.")
	}
}

// The errors of an allow that was given on a review which no longer holds.
var (
	ErrUnconfirmed = errors.New("this prompt has a warning that you have not confirmed; nothing was sent")
	ErrChanged     = errors.New("the call's file has changed since it was shown; nothing was sent")
)

// Permits returns an error if an answer may not be given by a user who has seen, and confirmed, an earlier review.
func (r Review) Permits(a Answer, seen Review) error {
	offered := func(rules []string) bool { return slices.Equal(rules, a.Rules) }
	switch {
	case !a.Allow:
	case r.Forbidden != "":
		return errors.New(r.Forbidden)
	case slices.ContainsFunc(r.Warnings, func(w string) bool { return !slices.Contains(seen.Warnings, w) }):
		return ErrUnconfirmed
	case !slices.Equal(r.Links, seen.Links) || r.Plain.Diff != seen.Plain.Diff:
		return ErrChanged
	case slices.ContainsFunc(r.Queries, func(q Query) bool { return a.Replies[q.Text] == "" }):
		return errors.New("every question needs a reply; nothing was sent")
	case len(a.Rules) > 0 && !slices.ContainsFunc(r.Choices, offered), a.Mode != "" && !slices.Contains(r.Modes, a.Mode):
		return errors.New("the settings have changed, and permtui no longer offers that choice; nothing was sent")
	}
	return nil
}
