package ops

import (
	"permtui/model"
	"permtui/store"
)

// Preview returns the diffs and warnings of a change, and writes nothing. A file that a symlink leads out of the
// project gives a warning here, and no error.
func (p *Project) Preview(c model.Change) (store.Plan, error) {
	plan, _, err := p.store.PlanOutside(c)
	return plan, err
}

// PlanUndo returns what undoing this project's latest change would do.
func (p *Project) PlanUndo() (store.Plan, error) { return p.store.PlanUndo() }

// Undo reverts the change that PlanUndo described.
func (p *Project) Undo(id int) (store.Plan, error) { return p.store.Undo(id) }
