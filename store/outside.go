package store

import (
	"errors"
	"fmt"
	"slices"

	"permtui/model"
)

// OutsideError says that a write was refused because a symlink points out of the project. A cloned repository can hold
// any symlink.
type OutsideError struct{ Path, RealPath string }

func (e *OutsideError) Error() string {
	return fmt.Sprintf("a symlink leads %s out of the project, to %s; nothing was changed. "+
		"If you mean to change that file, do it on the screen, which asks first", e.Path, e.RealPath)
}

// escapesProject reports whether a project or local file resolves, through a symlink, to a path outside its project.
// Files in Claude Code's configuration folder never count, since they belong to the user.
func (p *Project) escapesProject(src source, realPath string) bool {
	if src.scope == model.User || realPath == src.path || isConfigHome(p.places, folderOf(src.path)) {
		return false
	}
	owner := p
	if !slices.Contains(p.writable, src) {
		owner, _ = p.Open(folderOf(src.path))
	}
	return owner == nil || !owner.Holds(realPath)
}

// Surprises reports whether p has a consequence that the plan which the user saw did not: it deletes a secret, breaks a
// test or writes outside the project. The user must then be asked again.
func (p Plan) Surprises(seen Plan) bool {
	return p.Final && !seen.Final || p.BreaksTests && !seen.BreaksTests ||
		slices.ContainsFunc(p.Files, func(f FileChange) bool {
			same := func(other FileChange) bool { return other.RealPath == f.RealPath }
			return f.Outside && !slices.ContainsFunc(seen.Files, same)
		})
}

// PlanOutside plans a change as Plan does, but allows files that a symlink puts outside the project, so that the screen
// can ask about them. It also returns the change that saves what the plan shows, once the user has agreed to each file
// that is Outside.
func (p *Project) PlanOutside(c model.Change) (Plan, model.Change, error) {
	for {
		plan, err := p.Plan(c)
		outside, ok := errors.AsType[*OutsideError](err)
		if !ok {
			return plan, c, err
		}
		c.Outside = append(slices.Clip(c.Outside), outside.RealPath)
	}
}
