package lint

import (
	"fmt"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/internal/flaw"
	"permtui/model/internal/rule"
	"permtui/model/kind"
	"permtui/model/secret"
)

// missedTarget reports a deny or ask rule that does not stop the call that it was plainly written for, unless another
// rule does.
func (c *checker) missedTarget(r *checkedRule) []Finding {
	if !r.Restrictive() {
		return nil
	}
	target := flaw.TargetOf(r.Rule)
	if target == nil {
		return nil
	}
	calls := []model.Call{model.NewCall("Bash", target.Command)}
	if target.Command == "" {
		calls = c.examplesOf(r, target.Meant)
	}
	call, missed := c.firstMissed(r, calls)
	if !missed {
		return nil
	}
	if target.Reach == flaw.StopsOneFormOfHarm {
		if report := c.engine().Inspect(call); !report.IsHarmful() && !report.Has(kind.Outward) {
			return nil
		}
	}
	severity := map[flaw.Reach]Severity{flaw.StopsNone: Error, flaw.StopsMost: Note}[target.Reach]
	if severity == "" {
		severity = Warning
	}
	f := about(r.Entry, MissesTarget, severity, target.Short, target.Cause+c.missSentence(call))
	if meant := strings.Join(target.Meant, " and "); secret.Mask(meant) == meant {
		f.Message += " Did you mean " + meant + "?"
	}
	return []Finding{f.fixedBy(manualFix(c.settings.ReplaceAll(*r.Entry, target.Meant, r.Scope)))}
}

// examplesOf returns calls that fit some rules, if those stood where r does. A command gets an argument.
func (c *checker) examplesOf(r *checkedRule, texts []string) []model.Call {
	var calls []model.Call
	for _, text := range texts {
		meant := rule.New(r.List, text, r.Scope)
		examples := meant.Examples(&c.settings.Places)
		if _, hasStem := meant.Command.Stem(); meant.Kind == rule.Command && hasStem {
			slices.Reverse(examples)
		}
		calls = append(calls, examples[:min(len(examples), 1)]...)
	}
	return calls
}

// firstMissed returns the first call that no rule stops which is as strong as r, and applies wherever r does.
func (c *checker) firstMissed(r *checkedRule, calls []model.Call) (call model.Call, missed bool) {
	stops := func(e model.Entry) bool {
		return (e.List == model.Deny || e.List == r.List) && appliesWherever(c.settings, &e, r.Entry)
	}
	for _, call := range calls {
		if !slices.ContainsFunc(c.engine().Matches(call), stops) {
			return call, true
		}
	}
	return model.Call{}, false
}

// missSentence names a call that a rule misses, with a leading space.
func (c *checker) missSentence(call model.Call) string {
	return fmt.Sprintf(" It misses %s.", Example(call, c.settings.Places))
}

// Example writes a call for a sentence: a Bash command in backticks, or a tool with its subject.
func Example(call model.Call, places model.Places) string {
	switch field := model.MainField(call.Tool); {
	case field == "":
		return call.Tool
	case call.Tool == "Bash":
		return "`" + call.Subject() + "`"
	case strings.HasSuffix(field, "path"):
		return call.Tool + "(" + places.Short(call.Subject()) + ")"
	}
	return call.String()
}
