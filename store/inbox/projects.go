package inbox

import (
	"errors"
	"path/filepath"
	"sync"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/denial"
	"permtui/store"
	"permtui/store/internal/gitrepo"
)

// Project is the settings that a session runs under. It is not modified once made.
type Project struct {
	Store    *store.Project
	Settings *model.Settings
	Engine   *decide.Engine
	// fingerprint is that of the files as they were read.
	fingerprint string
}

// projects remembers, by start folder, each session's *Project and its denial.Where.
type projects struct {
	machine      *store.Machine
	read, places sync.Map
}

// Project returns the settings of the sessions that start in a folder, as they are now.
func (in *Inbox) Project(start string) (*Project, error) {
	if !filepath.IsAbs(start) {
		return nil, errors.New("the session does not say which folder it started in")
	}
	st, err := in.projects.machine.Open(start)
	if err != nil {
		return nil, err
	}
	p := &Project{Store: st, fingerprint: st.Fingerprint()}
	if known, ok := in.projects.read.Load(start); ok && known.(*Project).Store == st && known.(*Project).fingerprint == p.fingerprint {
		return known.(*Project), nil
	}
	p.Settings = st.Peek()
	p.Engine = decide.New(p.Settings, st.Disk())
	in.projects.read.Store(start, p)
	return p, nil
}

// where names a session that started in a folder.
func (p *projects) where(start, name string) denial.Where {
	known, ok := p.places.Load(start)
	if !ok {
		where := denial.Where{Root: start}
		// A home folder that is a git repository does not make everything in it one project.
		if repo, inGit := gitrepo.Find(start); inGit && filepath.IsAbs(start) && repo.Top != p.machine.Home() {
			if where.Root = repo.Root; repo.Top != repo.Root {
				where.Worktree = filepath.Base(repo.Top)
			}
		}
		known, _ = p.places.LoadOrStore(start, where)
	}
	where := known.(denial.Where)
	where.Name = name
	return where
}
