package projects

import (
	"cmp"
	"context"
	"slices"

	"permtui/model"
	"permtui/model/parallel"
	"permtui/model/usage"
)

// Suggestion is an allow rule that would have spared prompts in one project, or in several.
type Suggestion struct {
	usage.Suggestion
	// Folders are those whose calls the rule would have spared.
	Folders []string
}

// Suggest returns what usage.Suggest finds in each folder, by its own settings and its own part of the history, the best
// first. A rule that several folders need is there once, with the calls of all.
func Suggest(ctx context.Context, folders []Folder, past model.History, mode model.Mode) ([]Suggestion, error) {
	histories, owner := make([]model.History, len(folders)), map[string]*model.History{}
	for i, f := range folders {
		for _, start := range f.starts {
			owner[start] = &histories[i]
		}
	}
	for _, call := range past.Calls {
		if h := owner[call.Start]; h != nil {
			h.Calls, h.Total, h.Since = append(h.Calls, call), h.Total+call.Count, past.Since
		}
	}
	found := make([][]usage.Suggestion, len(folders))
	err := parallel.Each(ctx, len(folders), func(i int) {
		if p := folders[i].Project; p != nil && histories[i].Total > 0 {
			found[i] = usage.Suggest(p.Peek(), p.Disk(), histories[i], mode)
		}
	})
	var all []Suggestion
	at := map[string]int{}
	for i, suggestions := range found {
		for _, s := range suggestions {
			if j, ok := at[s.Rule]; ok {
				all[j].join(s, folders[i].Path)
			} else {
				at[s.Rule], all = len(all), append(all, Suggestion{s, []string{folders[i].Path}})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b Suggestion) int { return cmp.Compare(b.Calls, a.Calls) })
	return all, err
}

func (s *Suggestion) join(other usage.Suggestion, folder string) {
	s.Calls, s.Folders = s.Calls+other.Calls, append(s.Folders, folder)
	s.With = slices.Compact(slices.Sorted(slices.Values(slices.Concat(s.With, other.With))))
}
