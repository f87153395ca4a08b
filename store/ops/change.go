package ops

import (
	"permtui/model"
	"permtui/store"
)

// Plan is what a change or an undo does to the files.
type Plan = store.Plan

// RevokeNote is what to tell the user after saving a Plan that is Final.
const RevokeNote = store.RevokeNote

// ErrNothingToUndo is PlanUndo's error when no change is left to undo.
var ErrNothingToUndo = store.ErrNothingToUndo

// Preview returns the diffs and warnings of a change, and writes nothing. A file that a symlink leads out of the
// project gives a warning here, and no error.
func (p *Project) Preview(c model.Change) (Plan, error) {
	plan, _, err := p.store.PlanOutside(c)
	return plan, err
}

// PlanUndo returns what undoing this project's latest change would do.
func (p *Project) PlanUndo() (Plan, error) { return p.store.PlanUndo() }

// Undo reverts the change that PlanUndo described.
func (p *Project) Undo(id int) (Plan, error) { return p.store.Undo(id) }
