package protect

import (
	"fmt"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/display"
	"permtui/model/expect"
	"permtui/model/internal/rule"
	"permtui/model/secret"
)

// Missed holds other spellings of what a deny or ask rule stops, which neither it nor a rule as strict does.
type Missed struct {
	// Calls has the commonest first.
	Calls []model.Call
	// Rules holds the fewest rules for the same list that stop those of the calls that a rule can.
	Rules []string
}

// Misses returns what a rule would miss once it was in the settings, with any that are added beside it. It is empty for
// any but a deny or ask rule.
func Misses(s *model.Settings, disk model.Disk, list model.List, text string, scope model.Scope, beside ...string) Missed {
	r := rule.New(list, text, scope)
	if !list.IsRule() || !r.Restrictive() || r.Err != nil || r.Kind != rule.Command && r.Kind != rule.Path {
		return Missed{}
	}
	calls, rules := related(r, &s.Places, disk)
	for _, other := range respellings(r) {
		calls, rules = append(calls, model.NewCall("Bash", other.command)), append(rules, other.rule)
	}
	var missed Missed
	var needs [][]string
	after := decide.New(s.With(additions(list, scope, append([]string{text}, beside...))), disk)
	offered := newMatcher(s.Places, disk, list, scope, rules...)
	asStrict := func(e model.Entry) bool { return e.List == list || e.List == model.Deny }
	for _, call := range calls {
		if !slices.ContainsFunc(after.Matches(call), asStrict) && !slices.ContainsFunc(missed.Calls, sameAs(call)) {
			missed.Calls, needs = append(missed.Calls, call), append(needs, offered.rules(call))
		}
	}
	missed.Rules = fewest(rules, needs)
	return missed
}

// related returns the spellings and rules of the harms that a rule is about: it stops one of their spellings, and its
// own plainest call is such a harm. A rule for every git push is not about force pushes.
func related(r *rule.Rule, places *model.Places, disk model.Disk) (calls []model.Call, rules []string) {
	examples, own := r.Examples(places), newMatcher(*places, disk, r.List, r.Scope, r.Text)
	for _, p := range All(*places) {
		for _, h := range p.Harms {
			if len(examples) > 0 && newMatcher(*places, disk, model.Deny, r.Scope, h.Rules...).matches(examples[0]) &&
				slices.ContainsFunc(h.Spellings, own.matches) && slices.ContainsFunc(h.Rules, forTool(r.Tool)) {
				calls, rules = append(calls, h.Spellings...), append(rules, h.Rules...)
			}
		}
	}
	return calls, rules
}

func forTool(tool string) func(string) bool {
	return func(text string) bool { return strings.HasPrefix(text, tool+"(") }
}

// Sentence names the first few calls. It is empty if there are none.
func (m Missed) Sentence(places model.Places) string {
	const mostNamed = 5
	if len(m.Calls) == 0 {
		return ""
	}
	var names []string
	for _, call := range m.Calls[:min(len(m.Calls), mostNamed)] {
		names = append(names, secret.Mask(expect.Label(call, places)))
	}
	if rest := len(m.Calls) - mostNamed; rest > 0 {
		names = append(names, "and "+display.Count(rest, "other spelling"))
	}
	return "It misses: " + strings.Join(names, "; ") + "."
}

// Extend returns a change that saves a rule, with the rules for what that misses.
func (m Missed) Extend(s *model.Settings, c model.Change, list model.List, scope model.Scope) (model.Change, error) {
	if len(m.Rules) == 0 {
		return c, nil
	}
	edits, err := addAll(s, list, m.Rules, scope)
	if len(c.Edits) == 0 {
		c.Summary = fmt.Sprintf("Add %s for other spellings to %s settings", display.Count(len(m.Rules), list.Noun()), scope)
	} else {
		c.Summary += ", with " + display.Count(len(m.Rules), "rule") + " for other spellings"
	}
	c.Edits = slices.Concat(c.Edits, edits)
	return c, err
}
