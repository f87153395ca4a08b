package tidy

import (
	"cmp"
	"maps"
	"slices"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/internal/rule"
	"permtui/model/lint"
	"permtui/model/parallel"
)

// mostNarrowRules is the largest number of rules that take the place of one dangerous rule.
const mostNarrowRules = 8

// dangerous proposes each rule that lint calls broad, with narrow rules for what it has been used for.
func (r *Review) dangerous() (proposals []Proposal) {
	broad := r.firstFindings(func(f lint.Finding) bool { return f.Code == lint.Broad })
	broad, _ = lint.Filter(broad, r.Silences)
	for _, f := range broad {
		proposals = append(proposals, Proposal{Drop: []model.Entry{*f.Entry}, Why: f.Short, Detail: f.Message})
	}
	if len(proposals) == 0 {
		return nil
	}
	without := decide.New(r.result.With(r.ChangeOf(proposals)), r.Disk)
	calls := r.callsThatNeed(without)
	parallel.All(len(proposals), func(i int) {
		wide := proposals[i].Drop[0]
		proposals[i].Add = r.narrowRules(without, rule.Compile(&wide), calls[wide.Text])
	})
	return proposals
}

// callsThatNeed returns the past calls that ran and would not with another engine, by the text of each allow rule that
// matches them.
func (r *Review) callsThatNeed(without *decide.Engine) map[string][]model.PastCall {
	with, all := decide.New(r.result, r.Disk), slices.Concat(r.Here.Calls, r.Elsewhere.Calls)
	matches := make([][]model.Entry, len(all))
	parallel.All(len(all), func(i int) {
		if all[i].Count > all[i].Denied && without.Judge(all[i].Call, model.ModeDefault) != model.VerdictAllow {
			matches[i] = with.Matches(all[i].Call)
		}
	})
	calls := map[string][]model.PastCall{}
	for i, entries := range matches {
		for _, e := range entries {
			if e.List == model.Allow {
				calls[e.Text] = append(calls[e.Text], all[i])
			}
		}
	}
	return calls
}

// narrowRules returns rules for the harmless calls that a wide rule matches. If there are too many, it returns those of
// the most frequent calls.
func (r *Review) narrowRules(without *decide.Engine, wide *rule.Rule, calls []model.PastCall) []string {
	comparer := r.comparer()
	uses, usable := map[string]int{}, map[string]bool{}
	isUsable := func(text string, call model.Call) bool {
		if _, known := usable[text]; !known {
			usable[text] = text != "" && text != wide.Text &&
				comparer.Replaces(wide, rule.New(model.Allow, text, wide.Scope)) &&
				without.Judge(call, model.ModeDefault) != model.VerdictAllow &&
				!without.Inspect(call).IsHarmful() && mayWrite(without, text, call)
		}
		return usable[text]
	}
	for _, past := range calls {
		for _, need := range without.Needs(past.Call) {
			call := past.Call
			if call.Tool == "Bash" {
				call = model.NewCall("Bash", need.Command)
			}
			if isUsable(need.Wide, call) {
				uses[need.Wide] += past.Count - past.Denied
			} else if isUsable(need.Exact, call) {
				uses[need.Exact] += past.Count - past.Denied
			}
		}
	}
	rules := slices.SortedFunc(maps.Keys(uses), func(a, b string) int {
		return cmp.Or(uses[b]-uses[a], cmp.Compare(a, b))
	})
	if len(rules) > mostNarrowRules {
		rules = slices.DeleteFunc(rules[:mostNarrowRules], func(text string) bool { return uses[text] == 1 })
	}
	return rules
}
