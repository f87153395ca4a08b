package usage

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/display"
	"permtui/model/parallel"
)

// Impact is what a change of settings would have done to past calls. Its counts include repeats.
type Impact struct {
	Calls, Changed int
	// Before and After count the calls by verdict. Each has all four verdicts.
	Before, After map[model.Verdict]int
	// Changes holds the distinct calls whose verdict changes, the most frequent first.
	Changes []Change
}

// Change is a past call that would get another verdict.
type Change struct {
	Call          model.Call
	Count         int
	Before, After model.Verdict
}

// Replay judges every past call in one mode, under the settings before and after a change. The only error is that of
// ctx.
func Replay(
	ctx context.Context, before, after *model.Settings, disk model.Disk, h model.History, mode model.Mode,
) (Impact, error) {
	both := decide.Compare(decide.New(before, disk), decide.New(after, disk))
	judged := make([]Change, len(h.Calls))
	err := parallel.Each(ctx, len(h.Calls), func(i int) {
		c := &judged[i]
		c.Call, c.Count = h.Calls[i].Call, h.Calls[i].Count
		c.Before, c.After = both.Judge(c.Call, mode)
	})
	if err != nil {
		return Impact{}, err
	}
	impact := Impact{Before: noVerdicts(), After: noVerdicts()}
	for _, c := range judged {
		impact.Calls += c.Count
		impact.Before[c.Before] += c.Count
		impact.After[c.After] += c.Count
		if c.Before != c.After {
			impact.Changed += c.Count
			impact.Changes = append(impact.Changes, c)
		}
	}
	slices.SortStableFunc(impact.Changes, func(a, b Change) int { return b.Count - a.Count })
	return impact, nil
}

// Sum returns the impact on several histories together.
func Sum(impacts []Impact) Impact {
	sum := Impact{Before: noVerdicts(), After: noVerdicts()}
	for _, impact := range impacts {
		sum.Calls += impact.Calls
		sum.Changed += impact.Changed
		sum.Changes = append(sum.Changes, impact.Changes...)
		for verdict := range impact.Before {
			sum.Before[verdict] += impact.Before[verdict]
			sum.After[verdict] += impact.After[verdict]
		}
	}
	slices.SortStableFunc(sum.Changes, func(a, b Change) int { return b.Count - a.Count })
	return sum
}

func noVerdicts() map[model.Verdict]int {
	return map[model.Verdict]int{
		model.VerdictAllow: 0, model.VerdictAsk: 0, model.VerdictDeny: 0, model.VerdictClassifier: 0,
	}
}

// PromptChange returns how many more calls would prompt. It is negative if fewer would.
func (i Impact) PromptChange() int { return i.After[model.VerdictAsk] - i.Before[model.VerdictAsk] }

// Sentence is Summary as a sentence, which names the mode that the calls were judged in.
func (i Impact) Sentence(mode model.Mode) string {
	if i.Calls == 0 {
		return i.Summary() + "."
	}
	return i.Summary() + ", in " + string(mode) + " mode."
}

// Summary says what would change, as in "38 past calls would no longer prompt; 2 that ran would be denied".
func (i Impact) Summary() string {
	switch {
	case i.Calls == 0:
		return "There are no past calls to replay"
	case i.Changed == 0:
		return "No change for the " + display.Count(i.Calls, "past call")
	}
	var outcomes []string
	counts := map[string]int{}
	for _, c := range i.Changes {
		outcome := c.outcome()
		if counts[outcome] == 0 {
			outcomes = append(outcomes, outcome)
		}
		counts[outcome] += c.Count
	}
	slices.SortStableFunc(outcomes, func(a, b string) int { return counts[b] - counts[a] })
	for n, outcome := range outcomes {
		outcomes[n] = display.Number(counts[outcome]) + " " + outcome
		if n == 0 {
			outcomes[n] = display.Count(counts[outcome], "past call") + " " + outcome
		}
	}
	return strings.Join(outcomes, "; ")
}

func (c Change) outcome() string {
	switch {
	case c.After == model.VerdictAllow && c.Before == model.VerdictAsk:
		return "would no longer prompt"
	case c.After == model.VerdictAllow && c.Before == model.VerdictClassifier:
		return "would skip the classifier"
	}
	was := map[model.Verdict]string{
		model.VerdictAllow: "ran", model.VerdictAsk: "prompted",
		model.VerdictDeny: "got denied", model.VerdictClassifier: "went to the classifier",
	}
	will := map[model.Verdict]string{
		model.VerdictAllow: "run", model.VerdictAsk: "prompt",
		model.VerdictDeny: "be denied", model.VerdictClassifier: "go to the classifier",
	}
	return "that " + was[c.Before] + " would " + will[c.After]
}

// Edits returns the change that adds some entries and removes others, each written LIST:RULE. An entry is added to
// the user scope, and removed from every scope that has it.
func Edits(s *model.Settings, add, remove []string) (model.Change, error) {
	var change model.Change
	for _, spec := range oneKindEach(remove) {
		l, text, err := parseSpec(spec)
		if err != nil {
			return model.Change{}, err
		}
		found := s.Find(l, text)
		if len(found) == 0 {
			return model.Change{}, fmt.Errorf("no file has the %s %s", l.Noun(), text)
		}
		for _, e := range found {
			change.Edits = append(change.Edits, e.Removal())
		}
	}
	for _, spec := range oneKindEach(add) {
		l, text, err := parseSpec(spec)
		if err != nil {
			return model.Change{}, err
		} else if err := model.CheckText(l, text); err != nil {
			return model.Change{}, fmt.Errorf("%s: %w", spec, err)
		}
		change.Edits = append(change.Edits, model.Edit{Op: model.OpAdd, Scope: model.User, List: l, Text: text})
	}
	return change, nil
}

// oneKindEach replaces each spec that names several kinds, as "allow:@read @build" does, with one spec for each.
func oneKindEach(specs []string) []string {
	var split []string
	for _, spec := range specs {
		l, text, _ := parseSpec(spec) // Edits reports a malformed spec.
		names := model.SplitKinds(l, text)
		if names == nil {
			split = append(split, spec)
		}
		for _, name := range names {
			split = append(split, string(l)+":"+name)
		}
	}
	return split
}

func parseSpec(spec string) (model.List, string, error) {
	name, text, found := strings.Cut(spec, ":")
	if !found || strings.Contains(name, "(") {
		return "", "", fmt.Errorf("%s names no list; write LIST:RULE, as in allow:Bash(make test)", spec)
	}
	l, err := model.ParseList(name)
	if err == nil && l.IsAuto() {
		err = fmt.Errorf("a %s cannot be replayed, since only the classifier knows what it does", l.Noun())
	}
	return l, text, err
}
