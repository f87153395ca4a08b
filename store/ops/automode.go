package ops

import "context"

// Critique asks Claude Code's model to review the auto mode rules.
func (p *Project) Critique(ctx context.Context) (string, error) {
	return p.store.Claude().Critique(ctx)
}
