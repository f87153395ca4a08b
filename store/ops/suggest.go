package ops

import (
	"cmp"
	"context"
	"slices"
	"time"

	"permtui/model"
	"permtui/model/parallel"
	"permtui/model/usage"
	"permtui/store/projects"
)

// Suggestions is what would have spared the most prompts.
type Suggestions struct {
	// Rules holds allow rules, the best first.
	Rules []SuggestedRule
	// Calls counts the past calls that were looked at, and Since is the time of the oldest.
	Calls int
	Since time.Time
	// Gaps says which projects could not be looked at.
	Gaps []error
}

// SuggestedRule is an allow rule that would have spared prompts.
type SuggestedRule struct {
	usage.Suggestion
	// Folders names the projects whose calls it would have spared, if all projects were asked for.
	Folders []string
}

// Suggest finds what would have spared the most prompts in a mode: in this project, or in all of them, each judged by
// its own settings. The only error is that of ctx.
func (p *Project) Suggest(
	ctx context.Context, s *model.Settings, past Past, mode model.Mode, all bool,
) (Suggestions, error) {
	if !all {
		found := Suggestions{Calls: past.Here.Total, Since: past.Here.Since}
		for _, rule := range usage.Suggest(s, p.Disk(), past.Here, mode) {
			found.Rules = append(found.Rules, SuggestedRule{Suggestion: rule})
		}
		return found, nil
	}
	calls := past.Here.Plus(past.Elsewhere)
	folders, gaps := p.readableProjects(ctx)
	histories := projects.SplitHistory(folders, calls)
	each := make([][]usage.Suggestion, len(folders))
	err := parallel.Each(ctx, len(folders), func(i int) {
		if other := folders[i].Project; other != nil && histories[i].Total > 0 {
			each[i] = usage.Suggest(other.Peek(), other.Disk(), histories[i], mode)
		}
	})
	found := Suggestions{Calls: calls.Total, Since: calls.Since, Gaps: gaps}
	for i, rules := range each {
		for _, rule := range rules {
			found.addRule(rule, folders[i].Path)
		}
	}
	slices.SortStableFunc(found.Rules, func(a, b SuggestedRule) int { return cmp.Compare(b.Calls, a.Calls) })
	return found, err
}

// addRule lists a rule once, however many projects need it.
func (s *Suggestions) addRule(rule usage.Suggestion, folder string) {
	i := slices.IndexFunc(s.Rules, func(known SuggestedRule) bool { return known.Rule == rule.Rule })
	if i < 0 {
		s.Rules = append(s.Rules, SuggestedRule{rule, []string{folder}})
		return
	}
	known := &s.Rules[i]
	known.Calls += rule.Calls
	known.Folders = append(known.Folders, folder)
	known.With = slices.Compact(slices.Sorted(slices.Values(slices.Concat(known.With, rule.With))))
}
