package store

import (
	"errors"
	"fmt"
	"slices"

	"permtui/model"
)

// OutsideError refuses to write through a symlink that leads out of a project, since a repository chooses its own links.
type OutsideError struct{ Path, RealPath string }

func (e *OutsideError) Error() string {
	return fmt.Sprintf("a symlink leads %s out of the project, to %s; nothing was changed. "+
		"If you mean to change that file, do it on the screen, which asks first", e.Path, e.RealPath)
}

// leadsOut reports whether a symlink leads a project or local file out of its project. What lies in Claude Code's own
// folder is the user's, whatever its scope.
func (p *Project) leadsOut(src source, realPath string) bool {
	if src.scope == model.User || realPath == src.path || isConfigHome(p.places, folderOf(src.path)) {
		return false
	}
	owner := p
	if !slices.Contains(p.writable, src) {
		owner, _ = p.Open(folderOf(src.path))
	}
	return owner == nil || !owner.Holds(realPath)
}

// Surprises reports whether a plan deletes a secret, breaks a test or writes outside the project, where the one that
// the user has seen does not.
func (p Plan) Surprises(seen Plan) bool {
	return p.Final && !seen.Final || p.BreaksTests && !seen.BreaksTests ||
		slices.ContainsFunc(p.Files, func(f FileChange) bool {
			return f.Outside && !slices.ContainsFunc(seen.Files, func(other FileChange) bool { return other.RealPath == f.RealPath })
		})
}

// PlanOutside is Plan for a user who will be asked: it lets symlinks lead out of the project. It also returns the change
// that saves what the plan shows, once the user has agreed to each file that is Outside.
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
