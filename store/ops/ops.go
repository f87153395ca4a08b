// Package ops holds the operations that the screen and the commands share, a file for each job. An operation combines
// the logic of model with the I/O of store and returns data, which each front end only presents.
//
// An operation that changes settings returns a model.Change. The front end previews it, and has the store save it.
package ops

import (
	"permtui/model"
	"permtui/store"
	"permtui/store/history"
)

// Project offers the operations on one project. They do I/O, and are safe for concurrent use.
type Project struct {
	store    *store.Project
	recent   recentCalls
	autoMode autoModeCache
}

// New returns the operations on a project.
func New(p *store.Project) *Project { return &Project{store: p} }

// Disk returns a read-only view of the file system, which caches its answers. Take a new one for each piece of work.
func (p *Project) Disk() model.Disk { return p.store.Disk() }

// CompleteDir returns the directories whose paths start with prefix.
func (p *Project) CompleteDir(prefix string) []string { return p.store.CompleteDir(prefix) }

// Transcripts selects the sessions of this project and its worktrees.
func (p *Project) Transcripts() history.Source {
	return history.Source{ConfigDir: p.store.ConfigDir(), Roots: p.store.Roots()}
}
