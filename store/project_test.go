package store

import (
	"path/filepath"
	"testing"

	"permtui/model"
)

// other opens a new repository on the rig's machine.
func (r *rig) other(name string) *rig {
	r.t.Helper()
	env := *r.Env
	env.Project = filepath.Join(r.Home, name)
	env.InitRepo(env.Project)
	p, err := r.Open(env.Project)
	r.ok(err)
	return &rig{Env: &env, opened: p, t: r.t}
}

func TestProjectsShareTheMachine(t *testing.T) {
	a := newRig(t)
	b := a.other("b")
	a.Trust()
	a.Write(model.User, allowing("Read"))
	a.Write(model.Project, allowing("Bash(a)"))
	b.Write(model.Project, allowing("Bash(untrusted)"))
	b.Write(model.Local, allowing("Bash(b)"))
	a.wantList(model.Allow, "user:Read", "project:Bash(a)")
	b.wantList(model.Allow, "user:Read", "local:Bash(b)")

	link := filepath.Join(a.Home, "link")
	a.Symlink(b.Project, link)
	if again, err := a.Open(link); err != nil || again != b.opened {
		t.Errorf("another name of the folder gave another project: %v", err)
	}
}

func TestRepositoryAlone(t *testing.T) {
	r := newRig(t)
	r.Write(model.User, allowing("Read"))
	r.Write(model.Managed, `{"allowManagedPermissionRulesOnly": true}`)
	r.Write(model.Project, allowing("Bash(shared)"))
	outside := filepath.Join(r.Home, "outside.json")
	r.WriteFile(outside, allowing("Bash(outside)"))
	r.Symlink(outside, r.Path(model.Local))
	s := r.LoadShared()
	if got := s.Active(model.Allow); len(got) != 1 || got[0].Text != "Bash(shared)" || s.File(model.User).Exists {
		t.Errorf("the allow rules are %v", got)
	}
}
