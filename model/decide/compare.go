package decide

import (
	"reflect"
	"slices"

	"permtui/model"
	"permtui/model/internal/rule"
	"permtui/model/kind"
)

// Comparison judges calls by two engines on one disk. It is safe for concurrent use.
type Comparison struct {
	a, b *Engine
	// shared reports that both engines parse a call into the same request, so one request can serve both.
	shared bool
	// changed holds the Bash rules that only one engine has, if that is the only difference between the engines.
	// Otherwise it is nil.
	changed []*rule.Set
}

// Compare returns a Comparison of two engines, for judging many calls.
func Compare(a, b *Engine) *Comparison {
	c := &Comparison{a: a, b: b}
	c.shared = a.settings.Places == b.settings.Places && slices.Equal(a.folders.Workspace, b.folders.Workspace) &&
		hasReadRules(a.deny) == hasReadRules(b.deny) && hasReadRules(a.ask) == hasReadRules(b.ask)
	values := func(s *model.Settings) (all []model.Value) {
		for _, f := range s.Files {
			all = append(all, f.Values...)
		}
		return all
	}
	// A kind in Allow depends on rules that do not match the call itself.
	sameKinds := reflect.DeepEqual(a.kinds, b.kinds) && len(a.kinds.allow) == 0
	if !c.shared || !sameKinds || !slices.Equal(values(a.settings), values(b.settings)) {
		return c
	}
	var rules []*rule.Rule
	for _, e := range difference(a.settings, b.settings) {
		r := rule.Compile(&e)
		if !e.List.IsRule() || r.Err != nil || r.Tool != toolBash || r.Kind != rule.Command {
			return c
		}
		rules = append(rules, r)
	}
	c.changed = []*rule.Set{rule.NewSet(model.Deny, rules), rule.NewSet(model.Ask, rules), rule.NewSet(model.Allow, rules)}
	return c
}

// difference returns the entries that are in effect in only one of two settings.
func difference(a, b *model.Settings) (entries []model.Entry) {
	sides := map[model.Entry]int{}
	for side, s := range []*model.Settings{a, b} {
		for _, f := range s.Files {
			for _, e := range f.Entries {
				if e.Standing == model.Active {
					sides[model.Entry{Origin: model.Origin{Scope: e.Scope}, List: e.List, Text: e.Text}] |= 1 << side
				}
			}
		}
	}
	for e, in := range sides {
		if in != 0b11 {
			entries = append(entries, e)
		}
	}
	return entries
}

// Judge returns each engine's verdict on a call. It parses the call only once if it can, and judges it only once if
// none of the changed rules matches it.
func (c *Comparison) Judge(call model.Call, mode model.Mode) (byA, byB model.Verdict) {
	if !c.shared {
		return c.a.Judge(call, mode), c.b.Judge(call, mode)
	}
	req := c.a.request(call)
	first := c.a.judgement(req, mode)
	byA = first.verdict(first.decide())
	if c.changed != nil &&
		!slices.ContainsFunc(c.changed, func(set *rule.Set) bool { return len(c.a.allHits(set, req)) > 0 }) {
		return byA, byA
	}
	second := c.b.judgement(req, mode)
	return byA, second.verdict(second.decide())
}

// KindTrial judges one call by engines that differ only in their kinds. It applies the rules once for all of them.
type KindTrial struct {
	first   *judgement
	mode    model.Mode
	byRules ruling
}

// TryKinds applies this engine's rules to a call. The result can then be judged with the kinds of any engine that has
// the same rules.
func (e *Engine) TryKinds(call model.Call, mode model.Mode) KindTrial {
	j := e.judgement(e.request(call), mode)
	return KindTrial{j, mode, j.decideByRules()}
}

// Judge returns the verdict with an engine's kinds.
func (t KindTrial) Judge(e *Engine) model.Verdict {
	j := e.judgement(t.first.req, t.mode)
	return j.verdict(j.withKinds(t.byRules))
}

// Kinds returns the call's kinds.
func (t KindTrial) Kinds() []kind.Kind { return t.first.inspected(t.first.req).Kinds() }
