package ops

import (
	"context"
	"slices"
	"time"

	"permtui/model"
	"permtui/model/parallel"
	"permtui/model/usage"
	"permtui/store/projects"
)

// Suggestions is what would have spared the most prompts. Kinds and rules are alternatives: a call may count for both.
type Suggestions struct {
	// Kinds holds everyday kinds and Rules allow rules, the best of each first.
	Kinds, Rules []Suggestion
	// AcceptEdits is set if edits are most of the prompts that the kinds would leave, and sessions do not start in
	// that mode already.
	AcceptEdits *Suggestion
	// Calls counts the past calls that were looked at, and Since is the time of the oldest.
	Calls int
	Since time.Time
	// Gaps says which projects could not be looked at.
	Gaps []error
}

// AcceptEditsMeaning says why Suggestions.AcceptEdits is proposed, and what it would allow.
const AcceptEditsMeaning = "Edits are most of the prompts that the kinds would leave. In acceptEdits mode, Claude " +
	"changes the project's files without asking, so it can change the code that an allowed test or build then runs."

// Suggestion is a kind, a rule or a mode that would have spared prompts.
type Suggestion struct {
	usage.Suggestion
	// Folders names the projects whose calls it would have spared, if all projects were asked for.
	Folders []string
}

// projectSuggestions is what one project's history gives. folder is empty unless all projects were asked for.
type projectSuggestions struct {
	folder   string
	rules    []usage.Suggestion
	everyday usage.Everyday
}

func (p *Project) suggestFor(folder string, s *model.Settings, h model.History, mode model.Mode) projectSuggestions {
	suggested := usage.Suggest(s, p.Disk(), h, mode)
	found := projectSuggestions{folder, suggested.Rules, suggested.Everyday}
	if s.StartMode(model.ModeDefault).Mode != model.ModeDefault {
		found.everyday.Edits = usage.Suggestion{}
	}
	return found
}

// Suggest finds what would have spared the most prompts in a mode: in this project, or in all of them, each judged by
// its own settings. The only error is that of ctx.
func (p *Project) Suggest(
	ctx context.Context, s *model.Settings, past Past, mode model.Mode, all bool,
) (Suggestions, error) {
	if !all {
		return combine(past.Here, p.suggestFor("", s, past.Here, mode)), nil
	}
	calls := past.Here.Plus(past.Elsewhere)
	folders, gaps := p.readableProjects(ctx)
	histories := projects.SplitHistory(folders, calls)
	each := make([]projectSuggestions, len(folders))
	err := parallel.Each(ctx, len(folders), func(i int) {
		if other := folders[i].Project; other != nil && histories[i].Total > 0 {
			each[i] = p.suggestFor(folders[i].Path, other.Peek(), histories[i], mode)
		}
	})
	found := combine(calls, each...)
	found.Gaps = gaps
	return found, err
}

func combine(calls model.History, each ...projectSuggestions) Suggestions {
	found := Suggestions{Calls: calls.Total, Since: calls.Since}
	var edits usage.Everyday
	for _, project := range each {
		found.Rules = merge(found.Rules, project.rules, project.folder)
		found.Kinds = merge(found.Kinds, project.everyday.Kinds, project.folder)
		edits.Edits.Add(project.everyday.Edits)
		edits.Remaining += project.everyday.Remaining
	}
	if edits.MostlyEdits() {
		found.AcceptEdits = &Suggestion{Suggestion: edits.Edits}
		found.AcceptEdits.Rule = string(model.ModeAcceptEdits)
	}
	return found
}

// merge lists each suggestion once, however many projects need it, and keeps the best first.
func merge(known []Suggestion, more []usage.Suggestion, folder string) []Suggestion {
	for _, s := range more {
		i := slices.IndexFunc(known, func(k Suggestion) bool { return k.Rule == s.Rule })
		if i < 0 {
			i = len(known)
			known = append(known, Suggestion{Suggestion: s})
		} else {
			known[i].Add(s)
		}
		if folder != "" {
			known[i].Folders = append(known[i].Folders, folder)
		}
	}
	slices.SortStableFunc(known, func(a, b Suggestion) int { return b.Calls - a.Calls })
	return known
}
