package projects

import (
	"context"
	"maps"
	"slices"

	"permtui/model"
	"permtui/model/usage"
	"permtui/store"
)

// reaches reports whether a change can alter a verdict in another project than that of s.
func reaches(s *model.Settings, c model.Change) bool {
	return slices.ContainsFunc(c.Edits, func(e model.Edit) bool {
		return !e.Scope.InRepository() ||
			e.File != "" && !slices.ContainsFunc(s.Files, func(f model.File) bool { return f.Path == e.File })
	})
}

// ReplayAll returns what a change would have done to the calls of the project of s, and to those of every other project that
// it reaches.
func ReplayAll(
	ctx context.Context, m *store.Machine, s *model.Settings, c model.Change, here, elsewhere model.History, mode model.Mode,
) (usage.Impact, error) {
	impact, err := usage.Replay(ctx, s, s.With(c), m.Disk(), here, mode)
	if err != nil || !reaches(s, c) {
		return impact, err
	}
	return Replay(ctx, m, c, elsewhere, mode, impact)
}

// Replay adds to an impact what a change would have done to the calls of other projects, each judged by the settings of
// its own session. The calls of a project that reads no changed file do not count. The only error is that of ctx.
func Replay(
	ctx context.Context, m *store.Machine, c model.Change, elsewhere model.History, mode model.Mode, here usage.Impact,
) (usage.Impact, error) {
	byStart := map[string][]model.PastCall{}
	for _, call := range elsewhere.Calls {
		byStart[call.Start] = append(byStart[call.Start], call)
	}
	delete(byStart, "")
	sum, disk := here, m.Disk()
	sum.Before, sum.After, sum.Changes = maps.Clone(here.Before), maps.Clone(here.After), slices.Clone(here.Changes)
	for _, start := range slices.Sorted(maps.Keys(byStart)) {
		s := m.SettingsAt(start)
		there := model.Change{Edits: slices.DeleteFunc(slices.Clone(c.Edits), func(e model.Edit) bool {
			return e.Scope.InRepository() && !slices.ContainsFunc(s.Files, func(f model.File) bool { return f.Path == e.File })
		})}
		if len(there.Edits) == 0 && len(c.Edits) > 0 {
			continue
		}
		impact, err := usage.Replay(ctx, s, s.With(there), disk, model.History{Calls: byStart[start]}, mode)
		if err != nil {
			return usage.Impact{}, err
		}
		sum.Calls, sum.Changed = sum.Calls+impact.Calls, sum.Changed+impact.Changed
		sum.Changes = append(sum.Changes, impact.Changes...)
		for verdict := range impact.Before {
			sum.Before[verdict] += impact.Before[verdict]
			sum.After[verdict] += impact.After[verdict]
		}
	}
	slices.SortStableFunc(sum.Changes, func(a, b usage.Change) int { return b.Count - a.Count })
	return sum, nil
}
