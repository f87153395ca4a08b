package protect

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/display"
	"permtui/model/expect"
	"permtui/model/internal/rule"
	"permtui/model/kind"
	"permtui/model/secret"
)

// Missed holds other spellings of what a deny or ask rule stops, which neither that rule nor an equally strict one
// stops.
type Missed struct {
	// Calls has the commonest first.
	Calls []model.Call
	// Rules holds the fewest rules for the same list that stop those of the calls that a rule can.
	Rules []string
	// Harm is the harm that the rule is about, if any. As an entry it stops every spelling.
	Harm kind.Harm
}

// Misses returns what a rule would miss once it was in the settings, with any that are added beside it. It is empty for
// any but a deny or ask rule.
func Misses(
	s *model.Settings, disk model.Disk, list model.List, text string, scope model.Scope, beside ...string,
) Missed {
	r := rule.New(list, text, scope)
	if !list.IsRule() || !r.Restrictive() || r.Err != nil || r.Kind != rule.Command && r.Kind != rule.Path {
		return Missed{}
	}
	harm, calls, rules := related(r, s, disk)
	for _, other := range respellings(r) {
		calls, rules = append(calls, model.NewCall("Bash", other.command)), append(rules, other.rule)
	}
	missed := Missed{Harm: harm}
	var needs [][]string
	after := decide.New(s.With(additions(list, scope, append([]string{text}, beside...))), disk)
	offered := newMatcher(s.Places, disk, list, scope, rules...)
	asStrict := func(e model.Entry) bool { return e.List == list || e.List == model.Deny }
	for _, call := range calls {
		stoppers := slices.Concat(after.Matches(call), after.MatchingKinds(call))
		if !slices.ContainsFunc(stoppers, asStrict) && !slices.ContainsFunc(missed.Calls, sameAs(call)) {
			missed.Calls, needs = append(missed.Calls, call), append(needs, offered.rules(call))
		}
	}
	missed.Rules = fewest(rules, needs)
	return missed
}

// related returns the harmful samples of the topics that a rule is about, and the plain rules that stop some of them.
// A rule is about a topic if it stops one of its samples, and its own plainest call has the same harm. A rule for every
// git push is not about force pushes.
func related(r *rule.Rule, s *model.Settings, disk model.Disk) (harm kind.Harm, calls []model.Call, rules []string) {
	own := newMatcher(s.Places, disk, r.List, r.Scope, r.Text)
	examples := r.Examples(&s.Places)
	if len(examples) == 0 {
		return "", nil, nil
	}
	harms := own.engine.Inspect(examples[0]).Harms()
	if len(harms) == 0 {
		return "", nil, nil
	}
	harm = harms[0]
	isAbout := func(call model.Call) bool { return own.matches(call) && call.Tool == examples[0].Tool }
	for _, topic := range SamplesOf(harm.Kind(), s.Places).Topics {
		if slices.ContainsFunc(topic.Harmful, isAbout) {
			calls = append(calls, topic.Harmful...)
		}
	}
	return harm, calls, PlainRules(harm.Kind())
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
	sentence := "It misses: " + strings.Join(names, "; ") + "."
	if m.Harm != "" {
		sentence += " The entry '" + m.Harm.Entry() + "' goes by what a call does, however it is spelled."
	}
	return sentence
}

// Extend returns a change that saves a rule, with the rules for what that misses.
func (m Missed) Extend(s *model.Settings, c model.Change, list model.List, scope model.Scope) (model.Change, error) {
	if len(m.Rules) == 0 {
		return c, nil
	}
	edits, err := addAll(s, list, m.Rules, scope)
	if len(c.Edits) == 0 {
		c.Summary = fmt.Sprintf("Add %s for other spellings to %s settings",
			display.Count(len(m.Rules), list.Noun()), scope)
	} else {
		c.Summary += ", with " + display.Count(len(m.Rules), "rule") + " for other spellings"
	}
	c.Edits = slices.Concat(c.Edits, edits)
	return c, err
}

func additions(list model.List, scope model.Scope, rules []string) model.Change {
	var c model.Change
	for _, text := range rules {
		c.Edits = append(c.Edits, model.Edit{Op: model.OpAdd, Scope: scope, List: list, Text: text})
	}
	return c
}

// addAll returns the edits that put rules at the end of a list. One that the file has already moves there, since only
// a later "!" rule can have kept it from working.
func addAll(s *model.Settings, list model.List, rules []string, scope model.Scope) ([]model.Edit, error) {
	var edits []model.Edit
	for _, text := range rules {
		added, err := s.Add(list, text, scope)
		if err != nil {
			return nil, err
		}
		if len(added.Edits) == 0 {
			add := model.Edit{Op: model.OpAdd, Scope: s.File(scope).Scope, List: list, Text: text}
			remove := add
			remove.Op = model.OpRemove
			added.Edits = []model.Edit{remove, add}
		}
		edits = append(edits, added.Edits...)
	}
	if standing := s.ListStanding(s.File(scope), list); standing != model.Active {
		return nil, errors.New("rules in " + string(scope) + " settings would stop nothing. " + standing.Meaning())
	}
	return edits, nil
}
