package store

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"permtui/model"
	"permtui/store/storetest"
)

// opened lets a rig embed a Project, and still name the scratch project's folder Project.
type opened = Project

// rig is a Project on a scratch machine.
type rig struct {
	*storetest.Env
	*opened
	t *testing.T
}

func newRig(t *testing.T) *rig {
	t.Helper()
	r := &rig{Env: storetest.New(t), t: t}
	return r.reopen(Options{})
}

// reopen returns a rig with a new Project on the same machine, as after a restart.
func (r *rig) reopen(o Options) *rig {
	r.t.Helper()
	if o.Project == "" {
		o.Project = r.Project
	}
	o.ManagedDir = r.ManagedDir
	s, err := Open(o)
	r.ok(err)
	return &rig{Env: r.Env, opened: s, t: r.t}
}

func (r *rig) ok(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// save saves the change that a method of model.Settings returned.
func (r *rig) save(c model.Change, err error) Plan {
	r.t.Helper()
	r.ok(err)
	plan, err := r.Save(c)
	r.ok(err)
	return plan
}

func (r *rig) add(l model.List, text string, scope model.Scope) Plan {
	r.t.Helper()
	return r.save(r.Load().Add(l, text, scope))
}

func (r *rig) undo() Plan {
	r.t.Helper()
	plan, err := r.PlanUndo()
	r.ok(err)
	plan, err = r.Undo(plan.ID)
	r.ok(err)
	return plan
}

func (r *rig) wantFile(scope model.Scope, want string) {
	r.t.Helper()
	if got := r.Read(scope); got != want {
		r.t.Fatalf("the %s file is\n%q, want\n%q", scope, got, want)
	}
}

// wantList checks a list's entries, each written as scope:text.
func (r *rig) wantList(l model.List, want ...string) {
	r.t.Helper()
	var got []string
	for _, e := range r.Load().Active(l) {
		got = append(got, string(e.Scope)+":"+e.Text)
	}
	if !slices.Equal(got, want) {
		r.t.Fatalf("the %s list is %q, want %q", l, got, want)
	}
}

func (r *rig) wantError(err error, parts ...string) {
	r.t.Helper()
	if err == nil {
		r.t.Fatalf("no error, want one with %q", parts)
	}
	r.wantText(err.Error(), parts...)
}

func (r *rig) wantNote(plan Plan, parts ...string) {
	r.t.Helper()
	r.wantText(strings.Join(plan.Notes, "\n"), parts...)
}

func (r *rig) wantText(text string, parts ...string) {
	r.t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			r.t.Fatalf("%q is missing from:\n%s", part, text)
		}
	}
}

// tree lists everything in the home folder.
func (r *rig) tree() []string {
	r.t.Helper()
	var paths []string
	r.ok(filepath.WalkDir(r.Home, func(path string, _ fs.DirEntry, err error) error {
		paths = append(paths, path)
		return err
	}))
	return paths
}

// editing makes a change without the checks of model, as if the files had been different when it was made.
func editing(edits ...model.Edit) model.Change { return model.Change{Summary: "Edit", Edits: edits} }

func addEdit(scope model.Scope, l model.List, text string) model.Edit {
	return model.Edit{Op: model.OpAdd, Scope: scope, List: l, Text: text}
}

func allowing(rules ...string) string {
	return `{"permissions": {"allow": ["` + strings.Join(rules, `", "`) + `"]}}`
}

// isSubsequence reports whether long is short with bytes inserted.
func isSubsequence(short, long string) bool {
	for i := 0; i < len(long) && short != ""; i++ {
		if long[i] == short[0] {
			short = short[1:]
		}
	}
	return short == ""
}
