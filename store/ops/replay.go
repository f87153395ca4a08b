package ops

import (
	"context"

	"permtui/model"
	"permtui/model/usage"
	"permtui/store/projects"
)

// Past is the history of tool calls that an operation works from. The screen keeps one up to date, and a command reads
// one.
type Past struct {
	// Here holds this project's calls, and Elsewhere those of all other projects.
	Here, Elsewhere model.History
}

// Replay returns what a change would have done to past calls in a mode. It counts this project's calls, and those of
// every other project that reads a changed file, each under its own settings. The only error is that of ctx.
func (p *Project) Replay(
	ctx context.Context, s *model.Settings, c model.Change, past Past, mode model.Mode,
) (usage.Impact, error) {
	return projects.ReplayAll(ctx, p.store.Machine, s, c, past.Here, past.Elsewhere, mode)
}
