package lint

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/display"
	"permtui/model/internal/flaw"
	"permtui/model/internal/pattern"
	"permtui/model/internal/rule"
	"permtui/model/secret"
)

// checkRule returns the findings about an allow, ask or deny rule.
func (c *checker) checkRule(r *checkedRule) []Finding {
	findings := secretFinding(r.Entry)
	switch {
	case r.Standing == model.DroppedByPolicy && r.List.Restricts():
		return append(findings, about(r.Entry, IgnoredHere, Error, string(r.Standing), r.Standing.Meaning()))
	case r.Standing == model.DroppedByPolicy || r.Standing == model.Superseded:
		return findings
	case r.pasted() != nil && !r.HasWindowsPath(c.settings.Places.System):
		return append(findings, c.pasted(r.Entry, r.pasted()))
	case r.Err != nil:
		return append(findings, c.flawed(r, malformed(r)))
	}
	f := c.flawOf(r)
	// A covered rule needs no fix. Of the rules with a known flaw, only one with braces in its path gains a fix here.
	if r.coveredBy == nil && (f == nil || f.Code == flaw.Wildcard && r.Kind == rule.Path) {
		if missed := c.missedTarget(r); missed != nil {
			if f != nil {
				missed[0].Code = Code(f.Code)
			}
			return append(findings, missed...)
		}
	}
	if f != nil {
		finding := c.flawed(r, f)
		finding.ExplainsFlaw = f == r.flaw()
		findings = append(findings, finding)
		if f.Effect == flaw.Misses {
			findings = append(findings, c.broad(r)...)
		}
		if f.Effect != flaw.Partial {
			return findings
		}
	}
	if by := c.rules.shadowing(r); by != nil {
		return append(findings, c.shadowed(r, by))
	}
	if r.coveredBy != nil {
		findings = append(findings, c.redundant(r))
	}
	findings = slices.Concat(findings, c.broad(r), c.missesHome(r), c.unknownServer(r))
	if why := r.suspension(); why != "" && c.settings.Disabling(model.ModeAuto) == nil {
		findings = append(findings, about(r.Entry, Suspended, Note, "suspended in auto mode",
			why+" The classifier decides its calls there; the other modes use the rule."))
	}
	return findings
}

// flawOf adds to the flaws of a rule's text those that depend on the disk and on the rules before it.
func (c *checker) flawOf(r *checkedRule) *flaw.Flaw {
	switch {
	case r.flaw() != nil || r.Kind != rule.Path || r.Tool == "Cd":
		return r.flaw()
	case r.Path.Negated:
		return c.deadException(r)
	}
	if r.List == model.Allow && r.Tool == "Edit" {
		if name := c.engine().Protected(r.Rule); name != "" {
			return &flaw.Flaw{Code: flaw.Inert, Effect: flaw.Misses, Short: name + " is protected",
				Cause: "Claude Code protects " + name + ", and asks before an edit there whatever is allowed."}
		}
	}
	return c.singleSlash(r)
}

// malformed describes a rule that cannot be parsed, and guesses what was meant.
func malformed(r *checkedRule) *flaw.Flaw {
	f := &flaw.Flaw{Code: flaw.Code(Malformed), Effect: flaw.Misses, Short: "malformed", Cause: r.Err.Error()}
	if mistake, ok := errors.AsType[*model.RuleError](r.Err); ok {
		f.Cause = "Claude Code skips it: " + mistake.Cause + "."
	}
	tool, rest, parens := strings.Cut(strings.TrimSpace(r.Text), "(")
	tool = strings.TrimSpace(tool)
	tool = cmp.Or(flaw.Nearest(tool), tool)
	specifier, after := rest, ""
	if end := strings.LastIndexByte(rest, ')'); end >= 0 {
		specifier, after = rest[:end], strings.Trim(rest[end+1:], " ,;")
	}
	if strings.HasSuffix(specifier, "*") && strings.Trim(after, ": *") == "" {
		after = ""
	}
	meant := model.Rule{Tool: tool, Specifier: specifier + after}
	if _, err := model.ParseRule(r.List, meant.String()); err == nil && strings.Trim(after, ": *") == "" &&
		(!parens || !meant.Bare()) {
		f.Instead = meant.String()
	}
	return f
}

// flawed reports a rule that does not work as written.
func (c *checker) flawed(r *checkedRule, f *flaw.Flaw) Finding {
	meant, equivalent := c.intended(r, f)
	_, retired := flaw.Successor(r.Tool)
	losesProtection := r.List.Restricts() && f.Effect != flaw.Partial && equivalent == nil && (!retired || f.Instead != "")
	message := f.Cause + consequence(r.List, f, equivalent == nil)
	finding := about(r.Entry, Code(f.Code), errorIf(losesProtection), f.Short, message)
	if r.Kind == rule.Path && r.Path.Negated {
		finding.Message = f.Cause + " The rule has no effect."
	} else if meant != nil && r.Restrictive() && f.Effect == flaw.Misses {
		if call, missed := c.firstMissed(r, c.examplesOf(r, []string{meant.Text})); missed {
			finding.Message += c.missSentence(call)
		}
	}
	switch {
	case equivalent != nil:
		finding.Message += fmt.Sprintf(" %s does its job (%s).", equivalent.Text, c.settings.Places.Where(equivalent.Origin))
	case meant != nil && secret.Mask(meant.Text) == meant.Text:
		finding.Message += fmt.Sprintf(" Did you mean %s?", meant.Text)
	}
	// A bare rule for a removed tool may still serve someone with an older Claude Code.
	dead := f.Effect == flaw.Dead && (!retired || !r.Bare())
	switch {
	case equivalent != nil && r.List.Restricts() && f.Effect != flaw.Partial:
		kept := equivalent.survivor().Entry
		return finding.fixedBy(deletion(r.Entry, dead && canReplace(kept, r.Entry)).relyingOn(kept))
	case dead && r.List == model.Allow:
		return finding.fixedBy(deletion(r.Entry, true))
	case equivalent == nil && meant != nil && c.mayWrite(r.List, meant.Text):
		return finding.fixedBy(manualFix(c.settings.Replace(*r.Entry, meant.Text, r.Scope)))
	case !losesProtection && f.Effect != flaw.Partial:
		return finding.fixedBy(deletion(r.Entry, false))
	}
	return finding
}

// intended applies a flaw's correction, and repeats that until no flaw is left. It returns the rule that was most
// likely meant, or else a rule of the settings that already does that job.
func (c *checker) intended(r *checkedRule, f *flaw.Flaw) (meant, equivalent *checkedRule) {
	const mostSteps = 3
	for range mostSteps {
		e := *r.Entry
		e.Text = f.Instead
		if meant = c.cache.checked(rule.Compile(&e)); meant.Err != nil {
			break
		}
		equivalent = c.rules.covering(meant)
		if equivalent == nil && r.List == model.Ask {
			equivalent = c.rules.shadowing(meant)
		}
		if equivalent != nil && appliesWherever(c.settings, equivalent.Entry, r.Entry) {
			return nil, equivalent
		}
		if f = c.flawOf(meant); f == nil || f.Effect == flaw.Partial {
			return meant, nil
		}
	}
	return nil, nil
}

func consequence(l model.List, f *flaw.Flaw, alone bool) string {
	verb := map[model.List]string{model.Allow: "allow", model.Ask: "ask about", model.Deny: "block"}[l]
	switch {
	case f.Effect == flaw.Partial:
		return ""
	case f.Effect == flaw.Dead || f.Code == flaw.UnknownTool || Code(f.Code) == Malformed || !alone:
		return " The rule does not " + verb + " anything."
	}
	return " The rule does not " + verb + " what it seems to."
}

func (c *checker) shadowed(r, by *checkedRule) Finding {
	outcome := "is denied"
	if by.List == model.Ask {
		outcome = "still asks"
	}
	f := about(r.Entry, Shadowed, Warning, fmt.Sprintf("%s %s wins", by.List, by.Text),
		fmt.Sprintf("Every call that this matches %s, since the %s %s (%s) always wins, even over a narrower rule.",
			outcome, by.List.Noun(), by.Text, c.settings.Places.Where(by.Origin)))
	if r.List == model.Allow {
		f.Message += " To let these calls run, " + c.narrowing(r, by) + "."
	}
	if !appliesWherever(c.settings, by.Entry, r.Entry) {
		f.Severity, f.Message = Note, f.Message+" It still works where that rule does not apply."
		return f
	}
	if !canReplace(by.Entry, r.Entry) {
		return f
	}
	return f.fixedBy(deletion(r.Entry, false).relyingOn(by.Entry))
}

// narrowing says how a deny or ask rule could leave the calls of an allow rule open.
func (c *checker) narrowing(r, by *checkedRule) string {
	const advice = "replace that rule with narrower ones"
	if by.Kind != rule.Path || r.Kind != rule.Path || !strings.HasSuffix(by.Specifier, pattern.AnyFolders) {
		return advice
	}
	other := "src"
	if slices.Contains(r.Path.Segments, other) {
		other = "docs"
	}
	return fmt.Sprintf("%s for the other folders, such as %s(%s%s/**)",
		advice, by.Tool, strings.TrimSuffix(by.Specifier, pattern.AnyFolders), other)
}

func (c *checker) redundant(r *checkedRule) Finding {
	by := r.survivor()
	where := c.settings.Places.Where(by.Origin)
	f := about(r.Entry, Redundant, Note, "covered by "+by.Text,
		fmt.Sprintf("%s (%s) already matches every call that this does.", by.Text, where))
	if by.Text == r.Text {
		f.Short, f.Message = "duplicate", display.Sentence("this repeats the rule at "+where)
	}
	switch {
	case !canReplace(r.coveredBy.Entry, r.Entry):
		f.Message += " Keep both: one mistake can make Claude Code ignore that file."
	case !c.canDelete(r):
		f.Message += " Keep this one, and narrow the other, which allows too much."
	default:
		kept := r.coveredBy
		for c.canDelete(kept) {
			kept = kept.coveredBy
		}
		return f.fixedBy(deletion(r.Entry, true).relyingOn(kept.Entry))
	}
	return f
}

// canDelete reports whether a rule may be deleted in favour of the one that covers it. A narrow allow rule stays beside
// a dangerous one, which its author should be able to delete without losing it.
func (c *checker) canDelete(r *checkedRule) bool {
	by := r.coveredBy
	return by != nil && canReplace(by.Entry, r.Entry) &&
		(!c.exposure(by).IsLikely() || c.rules.Replaces(r.Rule, by.Rule))
}

// mayWrite reports whether a fix may put a rule in a list.
func (c *checker) mayWrite(l model.List, text string) bool {
	return l != model.Allow || c.engine().Objection(text) == ""
}
