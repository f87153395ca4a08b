package decide

import (
	"cmp"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/inspect"
	"permtui/model/internal/rule"
)

// Decision is a verdict with its reasons. Its texts are sentences, and may quote untrusted text.
type Decision struct {
	Verdict model.Verdict
	// Mode is the mode that applied, which differs from the one asked for if the settings disable that.
	Mode model.Mode
	// Certain is false when the result depends on something that permtui cannot see. Doubts then says what.
	Certain bool
	Doubts  []string
	// OtherDoubts is Doubts without the doubt that every classifier verdict has, which is that the classifier's answer
	// is unknown.
	OtherDoubts []string
	// Steps holds each part of a shell line, or the call itself, and then whatever decided the call as a whole.
	Steps []Step
	// Rule is the rule or the kind that decided, if one did. Where several allow the parts of a line, it is the first.
	Rule       *model.Entry
	NearMisses []NearMiss
	// Fix, Caution and NoFix are the Rules, Caution and Reason of the call's Offer.
	Fix            []string
	Caution, NoFix string
	// Obstacle says what would still stop the call, or prompt, after a PreToolUse hook had answered allow.
	Obstacle string
}

// Step is the outcome for a call or one part of it.
type Step struct {
	Part    string
	Verdict model.Verdict
	Text    string
	// Entry is the rule that decided the step. It is nil if the mode or a built-in check did.
	Entry *model.Entry
	// Does says what the part does. Decision.AddKinds fills it in. A step about a whole line can have several.
	Does []inspect.Part
}

// AddKinds puts each part of a report under the step about that part. The parts of a line that is decided as a whole
// go under the first step.
func (d *Decision) AddKinds(report inspect.Report) {
	for _, p := range report.Parts {
		at := slices.IndexFunc(d.Steps, func(s Step) bool { return s.Part == p.Text && s.Does == nil })
		if at < 0 {
			at = 0
		}
		d.Steps[at].Does = append(d.Steps[at].Does, p)
	}
}

// Describe returns the kinds of one of the step's parts, such as "@git/force-push", and a sentence with the reason.
func (s Step) Describe(p inspect.Part) (kinds, reason string) {
	subject := "It"
	if len(s.Does) > 1 {
		subject = "`" + p.Text + "`"
	}
	return strings.Join(namesOfPart(p), " "), subject + " " + p.Reason + "."
}

// NearMiss is a rule that someone might expect to decide a call, and the reason that it does not.
type NearMiss struct {
	// Entry is nil if the near miss is not a list entry, but for example a hook or a file that Claude Code ignores.
	Entry *model.Entry
	Text  string
}

// ExplainFrom is Explain in the mode that a session starts in. A verdict that depends on an assumed mode is not
// certain.
func (e *Engine) ExplainFrom(call model.Call, start model.Start) Decision {
	d := e.Explain(call, start.Mode)
	for _, other := range []model.Mode{model.ModeDefault, model.ModeAuto} {
		if verdict := e.Judge(call, other); start.Assumed && verdict != d.Verdict {
			doubt := "No file sets a mode, so " + string(d.Mode) + " is assumed. In " + string(e.Mode(other)) +
				" mode the verdict is " + string(verdict) + "."
			d.Certain, d.Doubts, d.OtherDoubts = false, append(d.Doubts, doubt), append(d.OtherDoubts, doubt)
			break
		}
	}
	return d
}

// Explain judges a call in a mode, and says why. The empty mode is the one that sessions start in.
func (e *Engine) Explain(call model.Call, mode model.Mode) Decision {
	if mode == "" {
		return e.ExplainFrom(call, e.settings.StartMode(""))
	}
	j := e.judgement(e.request(call), mode)
	r := j.decide()
	d := Decision{Verdict: j.verdict(r), Mode: j.mode, Steps: j.steps(r)}
	j.addDoubts(&d, r)
	if why := e.settings.WhyNot(mode); why != "" {
		text := "This is judged in " + string(j.mode) + " mode, since " + why + "."
		d.Steps = slices.Insert(d.Steps, 0, Step{Part: j.req.label(), Verdict: d.Verdict, Text: text})
	}
	d.Rule = j.entry(r)
	d.NearMisses = append(j.kindMisses(r), j.nearMisses(r)...)
	if d.Verdict != model.VerdictAllow {
		o := j.offer(r)
		d.Fix, d.Caution, d.NoFix = o.Rules, o.Caution, o.Reason
		d.Obstacle = j.obstacleToHook(r)
	}
	return d
}

func (j *judgement) obstacleToHook(r ruling) string {
	switch {
	case r.rule != nil || r.ignoresHookAllow:
		return j.step(r).Text
	case j.mode == model.ModePlan:
		return "In plan mode, a hook's approval does not make a call run."
	}
	return ""
}

func (j *judgement) steps(final ruling) []Step {
	const mostParts = 50
	var steps []Step
	// Where the line is allowed or refused as a whole, what its parts would need does not matter.
	partsCount := final.part != nil
	for i := range j.req.parts {
		p := &j.req.parts[i]
		switch {
		case p == final.part:
			steps = append(steps, j.step(final))
		case partsCount && i < mostParts:
			steps = append(steps, j.step(j.explainPart(p)))
		}
	}
	if !partsCount {
		steps = append(steps, j.step(final))
	}
	for _, text := range []string{j.sandboxEffect(final), j.modeEffect(final)} {
		if text != "" {
			steps = append(steps, Step{Part: j.req.label(), Verdict: j.verdict(final), Text: text})
		}
	}
	return steps
}

// explainPart returns the ruling on one part of a line, as if all other parts were allowed.
func (j *judgement) explainPart(p *part) ruling {
	for _, set := range []*rule.Set{j.deny, j.ask} {
		if rules := j.partRules(set, j.req, p); len(rules) > 0 {
			return ruledBy(hit{rules[0], p})
		}
	}
	if j.mode == model.ModeBypass {
		return ruling{verdict: model.VerdictAllow, part: p, why: "bypassPermissions would run this."}
	}
	if r := j.firstUsable(j.allow.ForTool(j.req.tool)); r != nil && !j.leavesSandbox() {
		return ruledBy(hit{r, p})
	}
	return j.decidePart(p)
}

func (j *judgement) step(r ruling) Step {
	s := Step{Part: j.req.label(), Verdict: j.verdict(r), Text: r.why}
	if r.part != nil {
		s.Part = r.part.label()
	}
	if r.kinds != nil {
		s.Entry, s.Part = j.entry(r), cmp.Or(r.kinds.Part, s.Part)
	}
	if r.rule != nil {
		s.Entry, s.Text = r.rule.Entry, "The "+r.rule.List.Noun()+" "+r.rule.Text+" matches"
		switch {
		case r.rule.Path != nil && r.part != nil:
			s.Text += " a path that this uses"
		case r.rule.Tool == toolRead && j.req.file != nil && j.req.file.writes:
			s.Text += ", and a file that may not be read may not be changed"
		}
		s.Text += "."
	}
	return s
}

// modeEffect says how the mode turns a ruling into the verdict, or returns "" if it plays no part.
func (j *judgement) modeEffect(r ruling) string {
	switch {
	case j.mode == model.ModeDontAsk && (r.verdict == "" || r.verdict == model.VerdictAsk):
		return "dontAsk mode denies whatever would prompt."
	case j.limits.denyInstead && (r.verdict == "" && !j.auto || r.verdict == model.VerdictAsk):
		by := j.settings.Value(model.DenyInsteadOfPrompting)
		return string(by.Key) + " denies whatever would prompt (" + j.settings.Places.Where(by.Origin) + ")."
	case r.verdict != "":
		return ""
	case j.auto:
		return "In " + string(j.mode) + " mode, the classifier decides whatever no rule or check has decided."
	}
	return "In " + string(j.mode) + " mode, Claude Code asks about any call that nothing allows."
}
