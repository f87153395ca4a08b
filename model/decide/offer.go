package decide

import (
	"cmp"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/inspect"
	"permtui/model/kind"
	"permtui/model/secret"
)

// Offer is the allow rules that permtui proposes for a call. None of them allows anything more harmful than the call,
// and the engine has checked that they make it run. It is empty for a call that runs already.
type Offer struct {
	// Rules holds the narrowest rules that together make the call run.
	Rules []string
	// Choices holds alternatives to Rules: single rules that each make the call run, the narrowest first. It is empty
	// if the call needs several rules.
	Choices []string
	// Caution says what harm the call itself can do, which the rules would allow from now on.
	Caution string
	// Reason says why there are no rules, and what would help.
	Reason string
}

// Offer proposes allow rules for a call in a mode.
func (e *Engine) Offer(call model.Call, mode model.Mode) Offer {
	j := e.judgement(e.request(call), mode)
	return j.offer(j.decide())
}

func (j *judgement) offer(r ruling) Offer {
	switch tool := j.req.tool; {
	case j.verdict(r) == model.VerdictAllow:
		return Offer{}
	case !isMCP(tool) && !slices.Contains(model.Tools(), tool):
		return Offer{Reason: "permtui knows no tool named " + tool + ", so it offers no rule. Check the name and its case."}
	case r.rule != nil:
		return Offer{Reason: "No allow rule overrides the " + r.rule.List.Noun() + " " + r.rule.Text + ". " +
			cmp.Or(r.rule.Scope.WhyReadOnly(), "Narrow or delete it.")}
	case j.settings.On(model.ManagedRulesOnly):
		return Offer{Reason: "The managed policy allows only its own rules. Ask an administrator."}
	}
	if meant := j.meantToStop(); meant != nil {
		return Offer{Reason: "permtui offers no rule, since the " + meant.List.Noun() + " " + meant.Text +
			" seems meant to stop this call. Fix that rule, or delete it."}
	}
	o, refusal := j.proposal()
	if len(o.Rules) == 0 {
		o.Reason = j.whyNone(r, refusal)
	} else {
		o.Caution = j.caution()
	}
	return o
}

// proposal returns the rules that would make the call run. If there are none, refusal may say why a candidate was
// rejected.
func (j *judgement) proposal() (o Offer, refusal string) {
	const mostTried = 12 // Each try judges the whole line again.
	var alone []string
	seen := map[Need]bool{}
	for _, n := range j.unmetNeeds() {
		if seen[n] {
			continue
		}
		seen[n] = true
		if n.dependsOnContext {
			return Offer{}, n.refusal
		}
		usable, why := j.usable(n)
		if len(usable) == 0 {
			refusal = cmp.Or(refusal, why)
			continue
		}
		alone = append(alone, usable...)
		if !slices.Contains(o.Rules, usable[0]) {
			o.Rules = append(o.Rules, usable[0])
		}
	}
	if len(o.Rules) == 0 || !j.runsWith(o.Rules...) {
		// If no rules for the line's parts work, an exact rule for the whole line still may.
		o.Rules = nil
		if j.req.line != nil && !j.req.line.Invalid {
			alone, _ = j.usable(Need{Exact: exactRule(toolBash, strings.TrimSpace(j.req.subject))})
		}
	}
	for _, text := range alone[:min(len(alone), mostTried)] {
		if !slices.Contains(o.Choices, text) && j.runsWith(text) {
			o.Choices = append(o.Choices, text)
		}
	}
	if len(o.Rules) != 1 && len(o.Choices) > 0 {
		o.Rules = o.Choices[:1]
	}
	return o, refusal
}

// usable returns those of a need's rules that may be offered and that the mode does not suspend. refusal is the first
// reason for rejecting one.
func (j *judgement) usable(n Need) (rules []string, refusal string) {
	refusal = n.refusal
	for _, text := range []string{n.Exact, n.partial, n.Wide} {
		r, err := model.ParseRule(model.Allow, text)
		if err != nil || j.auto && suspension(r, j.classifyAll) != "" || slices.Contains(rules, text) {
			continue
		}
		if objection := j.Objection(text); objection != "" {
			refusal = cmp.Or(refusal, objection)
		} else {
			rules = append(rules, text)
		}
	}
	return rules, refusal
}

func (j *judgement) runsWith(rules ...string) bool {
	wider := j.with(rules).judgement(j.req, j.mode)
	return wider.verdict(wider.decide()) == model.VerdictAllow
}

func (j *judgement) whyNone(r ruling, refusal string) string {
	switch {
	case r.remedy != "":
		return r.remedy
	case j.auto && j.classifyAll:
		return "With classifyAllShell, auto mode suspends every shell allow rule. A soft allow rule can guide the " +
			"classifier."
	}
	for i := range j.req.parts {
		if other, _ := j.obstacle(&j.req.parts[i]); other.remedy != "" {
			return other.remedy
		}
	}
	switch {
	case refusal != "":
		return "permtui offers no rule. " + refusal + " Approve the call when asked."
	case j.auto:
		return "Auto mode would suspend an allow rule for this call. A soft allow rule can guide the classifier."
	}
	return "No narrow allow rule matches this call."
}

// caution names the harm that the call can do by itself, and the part of the line that does it.
func (j *judgement) caution() string {
	if isMCP(j.req.tool) && !inspect.IsNamedForReading(j.req.tool) {
		return "This allows every call of the tool, whatever its input, and permtui cannot tell what those do."
	}
	report := j.inspected(j.req)
	part, subject := report.Main(), "This call"
	if len(report.Parts) > 1 {
		subject = "`" + secret.Mask(part.Text) + "`"
	}
	switch {
	case len(part.Harms) > 0, j.runsShell() && (part.RunsCode || slices.Contains(part.Kinds, kind.Outward)):
		return subject + " " + secret.Mask(part.Reason) + ". An agent could then repeat that without asking."
	case report.Has(kind.Build):
		return RunsProjectCode
	}
	return ""
}

// RunsProjectCode is the caution for a rule that allows the project's tests or build.
const RunsProjectCode = "Tests and builds run the project's code, which an agent may have changed."
