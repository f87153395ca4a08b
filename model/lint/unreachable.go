package lint

import (
	"fmt"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/decide"
)

// unreachable reports the calls that a soft or hard deny rule names, and that run without the classifier's approval.
func (c *checker) unreachable(e *model.Entry) []Finding {
	const mostJudged = 50
	var passing []namedCall
	var outcomes []decide.Decision
	var denies []string
	named := c.namedCalls(e.Text)
	for _, n := range named[:min(len(named), mostJudged)] {
		outcome := c.engine().Outcome(n.call, model.ModeAuto)
		if outcome.Verdict != model.VerdictAllow || slices.Contains(denies, n.deny) {
			continue
		}
		passing, outcomes, denies = append(passing, n), append(outcomes, outcome), append(denies, n.deny)
	}
	if len(passing) == 0 {
		return nil
	}
	list := strings.Join(denies, " and ")
	i := slices.IndexFunc(outcomes, func(d decide.Decision) bool { return d.Rule != nil })
	var f Finding
	if i >= 0 {
		f = about(e, Unreachable, Warning, "cannot stop "+passing[i].name, fmt.Sprintf(
			"%s is allowed by %s, so it runs without the classifier, and this rule cannot stop it. A deny rule can: %s.",
			passing[i].quoted(), outcomes[i].Rule.Text, list))
	} else {
		i = 0
		f = about(e, Unreachable, Note, "may not stop "+passing[0].name, fmt.Sprintf(
			"%s %s, so it needs no approval. Auto mode's check can still block it, but not in every session. "+
				"A deny rule always does: %s.", passing[0].quoted(), passing[0].whyAccepted(), list))
	}
	if harms := c.engine().Inspect(passing[i].call).Harms(); len(harms) > 0 && !slices.Contains(denies, harms[0].Entry()) {
		f.Message += fmt.Sprintf(" %s in Deny also stops its other spellings.", harms[0].Entry())
	}
	change, _ := c.settings.AddAll(model.Deny, denies, model.User) // An invalid user file takes no fix.
	change.Summary = "Add " + list + " to the deny list of user settings"
	f.Fix = manualFix(change, nil)
	return []Finding{f}
}

func (n namedCall) quoted() string {
	if n.call.Tool == "Bash" {
		return fmt.Sprintf("%q", n.name)
	}
	return strings.ToUpper(n.name[:1]) + n.name[1:]
}

// whyAccepted says why auto mode runs the call without any rule.
func (n namedCall) whyAccepted() string {
	if model.ToolNamed(n.call.Tool).Kind == model.ToolReads || n.call.Tool == "Bash" && decide.ReadOnly(n.call.Subject()) {
		return "is read-only"
	}
	return "only changes files inside the project"
}
