package ops

import (
	"context"
	"maps"
	"slices"

	"permtui/model"
	"permtui/model/usage"
)

// Past is the history of tool calls that an operation works from. The screen keeps one up to date, and a command reads
// one.
type Past struct {
	// Here holds this project's calls, and Elsewhere those of all other projects.
	Here, Elsewhere model.History
}

// ReachesOthers reports whether a change can alter a verdict in another project than that of s. If it cannot, Replay
// has no use for Past.Elsewhere.
func ReachesOthers(s *model.Settings, c model.Change) bool {
	return slices.ContainsFunc(c.Edits, func(e model.Edit) bool {
		return !e.Scope.InRepository() || e.File != "" && !reads(s, e.File)
	})
}

func reads(s *model.Settings, path string) bool {
	return slices.ContainsFunc(s.Files, func(f model.File) bool { return f.Path == path })
}

// Replay returns what a change would have done to past calls in a mode. It counts this project's calls, and those of
// every other project that reads a changed file, each under its own settings. An empty change counts every call. The
// only error is that of ctx.
func (p *Project) Replay(
	ctx context.Context, s *model.Settings, c model.Change, past Past, mode model.Mode,
) (usage.Impact, error) {
	disk := p.Disk()
	impact, err := usage.Replay(ctx, s, s.With(c), disk, past.Here, mode)
	if err != nil || len(c.Edits) > 0 && !ReachesOthers(s, c) {
		return impact, err
	}
	byStart := map[string][]model.PastCall{}
	for _, call := range past.Elsewhere.Calls {
		if call.Start != "" {
			byStart[call.Start] = append(byStart[call.Start], call)
		}
	}
	impacts := []usage.Impact{impact}
	for _, start := range slices.Sorted(maps.Keys(byStart)) {
		other, there := p.store.SettingsAt(start), c
		there.Edits = slices.DeleteFunc(slices.Clone(c.Edits), func(e model.Edit) bool {
			return e.Scope.InRepository() && !reads(other, e.File)
		})
		if len(there.Edits) == 0 && len(c.Edits) > 0 {
			continue
		}
		impact, err := usage.Replay(ctx, other, other.With(there), disk, model.History{Calls: byStart[start]}, mode)
		if err != nil {
			return usage.Impact{}, err
		}
		impacts = append(impacts, impact)
	}
	return usage.Sum(impacts), nil
}
