package protect

import (
	"slices"

	"permtui/model"
	"permtui/model/decide"
)

// matcher tells which of some rules match a call, whatever else the settings say.
type matcher struct{ engine *decide.Engine }

func newMatcher(places model.Places, disk model.Disk, list model.List, scope model.Scope, rules ...string) matcher {
	f := model.File{Scope: scope}
	for _, text := range rules {
		f.Entries = append(f.Entries, model.Entry{Origin: model.Origin{Scope: scope}, List: list, Text: text})
	}
	return matcher{decide.New(model.NewSettings(places, true, []model.File{f}), disk)}
}

func (m matcher) rules(call model.Call) []string {
	var texts []string
	for _, e := range m.engine.Matches(call) {
		texts = append(texts, e.Text)
	}
	return texts
}

func (m matcher) matches(call model.Call) bool { return len(m.engine.Matches(call)) > 0 }

// fewest solves a set cover greedily. Each element of needs holds the rules that stop one call, and the result has at
// least one rule of each non-empty element, and no redundant rule. It keeps the order of rules.
func fewest(rules []string, needs [][]string) []string {
	needs = slices.DeleteFunc(slices.Clone(needs), func(need []string) bool { return len(need) == 0 })
	chosen := map[string]bool{}
	met := func(need []string) bool { return slices.ContainsFunc(need, func(r string) bool { return chosen[r] }) }
	for open := slices.Clone(needs); len(open) > 0; open = slices.DeleteFunc(open, met) {
		meets := map[string]int{}
		for _, r := range slices.Concat(open...) {
			meets[r]++
		}
		chosen[slices.MaxFunc(rules, func(a, b string) int { return meets[a] - meets[b] })] = true
	}
	var result []string
	for _, r := range rules {
		if !chosen[r] || slices.Contains(result, r) {
			continue
		}
		// A rule that was chosen early may have become redundant: try without it.
		chosen[r] = false
		if slices.ContainsFunc(needs, func(need []string) bool { return !met(need) }) {
			chosen[r] = true
			result = append(result, r)
		}
	}
	return result
}
