package store

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"permtui/model"
	"permtui/store/internal/files"
)

func (r *rig) wantNothingToUndo() {
	r.t.Helper()
	if plan, err := r.PlanUndo(); !errors.Is(err, ErrNothingToUndo) {
		r.t.Fatalf("PlanUndo() = %+v, %v", plan, err)
	}
}

func TestUndoStepsBackAcrossRestarts(t *testing.T) {
	r := newRig(t)
	r.Write(model.User, allowing("A", "B"))
	r.add(model.Allow, "C", model.User)
	moved := r.save(r.Load().Move(r.Load().Entries(model.Allow)[:2], model.Deny, model.Project))
	if moved.Files[0].Scope != model.Project {
		t.Errorf("a move must add before it removes: %+v", moved.Files)
	}

	if plan := r.reopen(Options{}).undo(); len(plan.Files) != 2 || plan.Files[0].Scope != model.User {
		t.Errorf("undoing a move must add before it removes: %+v", plan.Files)
	}
	r.wantFile(model.User, allowing("A", "B", "C"))
	if files.Exists(filepath.Dir(r.Path(model.Project))) {
		t.Error("the folder that the move made is still there")
	}

	log, err := r.Log()
	r.ok(err)
	if len(log) != 2 || !log[0].Undone || log[1].Undone || log[1].Time.IsZero() {
		t.Fatalf("Log() = %+v", log)
	}
	r.wantText(log[1].Summary+log[1].Files[0].Diff, "Add allow rule C", "\n+"+allowing("A", "B", "C"))

	r.reopen(Options{}).undo()
	r.wantFile(model.User, allowing("A", "B"))
	r.wantNothingToUndo()
}

func TestUndoKeepsLaterEdits(t *testing.T) {
	remove := model.Edit{Op: model.OpRemove, Scope: model.User, List: model.Allow, Text: "B"}
	for name, c := range map[string]struct {
		before       string
		edits        []model.Edit
		edited, want string
	}{
		"an add": {
			allowing("A"), []model.Edit{addEdit(model.User, model.Allow, "B")},
			allowing("A", "B", "Later"), allowing("A", "Later"),
		},
		"a removal": {allowing("A", "B", "C"), []model.Edit{remove}, allowing("Z", "A", "C"), allowing("Z", "A", "B", "C")},
		"a new file": {
			"", []model.Edit{addEdit(model.User, model.Allow, "B")},
			`{"model": "x", "permissions": {"allow": ["B"]}}`, `{"model": "x"}`,
		},
		"a section's first rule": {
			"", []model.Edit{addEdit(model.User, model.SoftDeny, "$defaults"), addEdit(model.User, model.SoftDeny, "a")},
			`{"autoMode": {"soft_deny": ["$defaults", "a", "later"]}}`, `{"autoMode": {"soft_deny": ["$defaults", "later"]}}`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			if c.before != "" {
				r.Write(model.User, c.before)
			}
			r.save(editing(c.edits...), nil)
			r.Write(model.User, c.edited)
			r.wantNote(r.undo(), "those edits stay")
			r.wantFile(model.User, c.want)
		})
	}
}

func TestUndoOfWhatIsAlreadyGone(t *testing.T) {
	r := newRig(t)
	r.add(model.Allow, "A", model.User)
	r.Write(model.User, allowing("Other"))
	r.wantNote(r.undo(), "Nothing of this change is left")
	r.wantFile(model.User, allowing("Other"))
	r.wantNothingToUndo()
}

func TestAChangeThatNoLongerFitsIsRefusedAndPassedOver(t *testing.T) {
	for reason, spoil := range map[string]func(r *rig){
		"permissions.defaultMode has been changed again": func(r *rig) {
			r.Write(model.Local, `{"permissions": {"defaultMode": "dontAsk"}}`)
		},
		"no longer exists": func(r *rig) { r.ok(os.RemoveAll(r.Project)) },
	} {
		r := newRig(t)
		r.Write(model.Local, "{}")
		r.add(model.Allow, "A", model.User)
		r.save(r.Load().Set(model.DefaultMode, "plan", model.Local))
		spoil(r)
		spoilt := r.Read(model.Local)

		plan, err := r.PlanUndo()
		if err != nil || !plan.Stuck {
			t.Fatalf("PlanUndo() = %+v, %v", plan, err)
		}
		r.wantNote(plan, reason)
		_, err = r.Undo(plan.ID)
		r.wantError(err, reason, "nothing was changed")
		r.wantFile(model.Local, spoilt)
		r.wantList(model.Allow, "user:A")

		r.undo()
		r.wantList(model.Allow)
		if log, _ := r.Log(); !log[0].Skipped || log[0].Undone {
			t.Errorf("the log has %+v", log[0])
		}
	}
}

func TestUndoWaitsForAnInvalidFileToBeMended(t *testing.T) {
	r := newRig(t)
	id := r.add(model.Allow, "A", model.User).ID
	r.Write(model.User, allowing("A", "B")+",")
	_, err := r.Undo(id)
	r.wantError(err, "line 1")
	r.Write(model.User, allowing("A", "B"))
	r.undo()
	r.wantFile(model.User, allowing("B"))
}

func TestUndoRefusesWhatWasNotShown(t *testing.T) {
	r := newRig(t)
	shown := r.add(model.Allow, "A", model.User)
	r.add(model.Allow, "B", model.User)
	_, err := r.Undo(shown.ID)
	r.wantError(err, "in the meantime")
	r.wantList(model.Allow, "user:A", "user:B")
}

func TestUndoElsewhereNamesTheProject(t *testing.T) {
	r := newRig(t)
	r.add(model.Deny, "A", model.Project)
	elsewhere := r.other("b")
	plan, err := elsewhere.PlanUndoAll()
	r.ok(err)
	plan, err = elsewhere.Undo(plan.ID)
	r.ok(err)
	r.wantNote(plan, "another project, ~/proj")
	r.wantList(model.Deny)
}

func TestUndoAfterACrashInTheMiddleOfAMove(t *testing.T) {
	r := newRig(t)
	r.Write(model.User, allowing("A"))
	r.save(r.Load().Move(r.Load().Entries(model.Allow), "", model.Local))
	entry := filepath.Join(r.StateDir(), "journal", "00000001.done.json")
	r.ok(os.Rename(entry, strings.Replace(entry, ".done.", ".pending.", 1)))
	r.Write(model.User, allowing("A"))

	r.undo()
	r.wantList(model.Allow, "user:A")
	r.wantNothingToUndo()
}

func TestUndoOfAMoveKeepsTheOnlyCopyWhenItsProjectIsGone(t *testing.T) {
	r := newRig(t)
	r.Write(model.Local, allowing("A"))
	r.save(r.Load().Move(r.Load().Entries(model.Allow), "", model.User))
	r.ok(os.Rename(r.Project, r.Project+"-renamed"))
	plan, err := r.PlanUndo()
	r.ok(err)
	_, err = r.Undo(plan.ID)
	r.wantError(err, "nowhere to go back to", "nothing was changed")
	r.wantList(model.Allow, "user:A")
}

func TestUndoStaysWithTheFilesOfItsProject(t *testing.T) {
	a := newRig(t)
	b := a.other("b")
	a.add(model.Deny, "A", model.Local)
	b.add(model.Deny, "U", model.User)
	b.add(model.Deny, "B", model.Local)
	a.undo()
	b.wantList(model.Deny, "local:B")
	a.wantList(model.Deny, "local:A")
	a.undo()
	_, err := a.PlanUndo()
	a.wantError(err, "nothing to undo", "undo --all")
	b.wantList(model.Deny, "local:B")
}

func TestUndoStopsAtADamagedEntry(t *testing.T) {
	r := newRig(t)
	r.add(model.Allow, "A", model.User)
	r.add(model.Allow, "B", model.User)
	r.WriteFile(filepath.Join(r.StateDir(), "journal", "00000002.done.json"), `{"time": "20`)
	if log, _ := r.Log(); len(log) != 2 || !log[0].Damaged {
		t.Errorf("the log is %+v", log)
	}
	plan, err := r.PlanUndo()
	if err != nil || !plan.Stuck {
		t.Fatalf("PlanUndo() = %+v, %v", plan, err)
	}
	_, err = r.Undo(plan.ID)
	r.wantError(err, "damaged", "nothing was changed")
	r.wantList(model.Allow, "user:A", "user:B")
	r.wantNote(r.undo(), "#2 is newer")
	r.wantList(model.Allow, "user:B")
}

func TestUndoFollowsNoNewLinkOutOfTheProject(t *testing.T) {
	r := newRig(t)
	id := r.add(model.Deny, "A", model.Project).ID
	outside := filepath.Join(r.Home, "outside.json")
	r.ok(os.Rename(r.Path(model.Project), outside))
	r.Symlink(outside, r.Path(model.Project))
	_, err := r.Undo(id)
	r.wantError(err, "out of the project")
	r.wantList(model.Deny, "project:A")
}

// moveFromProjects moves the allow rule A from the local files of new projects to the user file.
func (r *rig) moveFromProjects(names ...string) (paths []string) {
	edits := []model.Edit{addEdit(model.User, model.Allow, "A")}
	for _, name := range names {
		path := localFile(filepath.Join(r.Home, name))
		r.WriteFile(path, allowing("A", "B"))
		edits = append(edits, model.Edit{Op: model.OpRemove, Scope: model.Local, File: path, List: model.Allow, Text: "A"})
		paths = append(paths, path)
	}
	r.save(editing(edits...), nil)
	return paths
}

func TestUndoRestoresTheFilesThatAreLeft(t *testing.T) {
	r := newRig(t)
	paths := r.moveFromProjects("a", "b", "c", "d")
	r.ok(os.Remove(paths[1]))
	r.ok(os.RemoveAll(folderOf(paths[2])))
	r.wantNote(r.undo(), "3 of its 5 files", "settings.local.json no longer exists", "c no longer exists")
	r.wantList(model.Allow)
	if r.ReadFile(paths[0]) != allowing("A", "B") || r.ReadFile(paths[3]) != allowing("A", "B") || files.Exists(paths[1]) {
		t.Errorf("the files are %q", r.tree())
	}
}

func TestUndoOfAMoveWhoseDestinationIsGone(t *testing.T) {
	r := newRig(t)
	r.Write(model.User, "{}")
	paths := r.moveFromProjects("a")
	r.ok(os.Remove(r.Path(model.User)))
	r.undo()
	r.wantText(r.ReadFile(paths[0]), allowing("A", "B"))
}

func TestTheLogShowsAMoveThatWasCutShort(t *testing.T) {
	r := newRig(t)
	paths := r.moveFromProjects("a", "b")
	entry := filepath.Join(r.StateDir(), "journal", "00000001.done.json")
	r.ok(os.Rename(entry, strings.Replace(entry, ".done.", ".pending.", 1)))
	r.WriteFile(paths[1], allowing("A", "B"))
	wantCutShort := func() {
		t.Helper()
		log, err := r.Log()
		r.ok(err)
		if e := log[len(log)-1]; len(e.Files) != 2 || len(e.Unchanged) != 1 || e.Unchanged[0] != paths[1] {
			t.Fatalf("the entry is %+v", e)
		}
	}
	wantCutShort()
	r.add(model.Deny, "X", model.User)
	r.undo()
	r.WriteFile(paths[1], allowing("B"))
	wantCutShort()
	r.wantNote(r.undo(), "cut short")
	if r.ReadFile(paths[0]) != allowing("A", "B") || r.ReadFile(paths[1]) != allowing("B") {
		t.Error("undo must restore the file that the move reached, and no other")
	}
}

func TestAnInvalidFileDoesNotHoldUpTheUndoInOtherProjects(t *testing.T) {
	r := newRig(t)
	paths := r.moveFromProjects("a", "b")
	broken := allowing("B") + ","
	r.WriteFile(paths[0], broken)
	r.WriteFile(paths[1], broken)
	_, err := r.PlanUndo()
	r.wantError(err, "line 1")

	r.WriteFile(paths[1], allowing("B"))
	r.wantNote(r.undo(), "2 of its 3 files", "settings.local.json is invalid (line 1", "out of it the allow rule A.")
	r.wantList(model.Allow)
	if r.ReadFile(paths[0]) != broken || r.ReadFile(paths[1]) != allowing("A", "B") {
		t.Errorf("the files are %q and %q", r.ReadFile(paths[0]), r.ReadFile(paths[1]))
	}
}
