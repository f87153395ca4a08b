package store

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/display"
	"permtui/model/secret"
	"permtui/store/internal/files"
	"permtui/store/internal/journal"
)

// ErrNothingToUndo says that the journal holds no change that is still in effect.
var ErrNothingToUndo = errors.New("there is nothing to undo")

// ErrNothingHere says that this project has nothing to undo, while other projects have. It wraps ErrNothingToUndo.
var ErrNothingHere = fmt.Errorf(
	"%w in this project; for the changes in others, run 'permtui undo --all'",
	ErrNothingToUndo,
)

// stuckError says why a change can never be undone.
type stuckError struct{ reason string }

func (e *stuckError) Error() string { return e.reason }

// PlanUndo works out what Undo would do to the latest change that is still in effect and concerns the project, and
// writes nothing. The Summary is the change's own.
func (p *Project) PlanUndo() (Plan, error) { return p.planUndo(p.concerns) }

// PlanUndoAll plans the undo of the latest change in any project.
func (p *Project) PlanUndoAll() (Plan, error) {
	return p.planUndo(func(journal.Entry) bool { return true })
}

func (p *Project) planUndo(wanted func(journal.Entry) bool) (Plan, error) {
	entry, notes, err := p.latest(wanted)
	if err != nil {
		return Plan{}, err
	}
	undo, err := p.reverse(entry)
	if stuck, ok := errors.AsType[*stuckError](err); ok {
		return Plan{ID: entry.ID, Summary: entry.Summary, Stuck: true, Notes: []string{
			"This can no longer be undone: " + secret.Mask(stuck.reason) + ".",
			"Undo skips it, and the next undo takes the change before it.",
		}}, nil
	} else if err != nil {
		return Plan{}, err
	}
	return p.describeUndo(entry, undo, notes), nil
}

// Undo takes back the change that a plan gave this ID for, and refuses if the project has a later one. It restores a
// file's exact bytes, or its absence, if nothing else has changed it. Otherwise it keeps the later edits.
func (p *Project) Undo(id int) (Plan, error) {
	w, err := p.beginWrite()
	if err != nil {
		return Plan{}, err
	}
	defer w.end()
	entry, notes, err := p.latest(func(e journal.Entry) bool { return e.ID == id || p.concerns(e) })
	if err != nil {
		return Plan{}, err
	} else if entry.ID != id {
		return Plan{}, errors.New("another change was saved or undone in the meantime, so nothing was undone; try again")
	}
	undo, err := p.reverse(entry)
	if err == nil {
		_, err = w.lockAll(undo.rewrites, func() (_ []journal.File, err error) {
			undo, err = p.reverse(entry)
			return undo.rewrites, err
		})
	}
	if _, stuck := errors.AsType[*stuckError](err); stuck && w.journal.Mark(&entry, journal.Skipped) == nil {
		return Plan{}, fmt.Errorf(
			"cannot undo “%s”: %w; nothing was changed, and the next undo takes the change before it", entry.Summary, err)
	} else if err != nil {
		return Plan{}, err
	}
	plan := p.describeUndo(entry, undo, notes)
	if err := w.replace(undo.rewrites, func() error { return w.journal.Mark(&entry, journal.Undoing) }); err != nil {
		return Plan{}, err
	}
	_ = w.journal.Mark(&entry, journal.Undone) // An entry that stays half marked is judged by its files.
	if deleted := secretsDeletedBy(nil, undo.rewrites); deleted.any() {
		if err := deleted.forget(w.journal, nil); err != nil {
			plan.Notes = append(plan.Notes, fmt.Sprintf("The secret could not be taken out of %s: %v.", w.journal, err))
		}
	}
	for _, f := range entry.Files {
		if f.NewFolder {
			w.folders = append(w.folders, filepath.Dir(f.Path))
		}
	}
	return plan, nil
}

// concerns reports whether the project's undo covers an entry: it changed a file that the project reads, or was made
// from the project's start folder. A damaged entry may have done either, so it counts.
func (p *Project) concerns(e journal.Entry) bool {
	return e.Damaged || e.Start == p.places.Cwd || slices.ContainsFunc(e.Files, func(f journal.File) bool {
		return f.Path == p.testsPath() || slices.ContainsFunc(p.writable, func(src source) bool {
			return src.path == f.Path || f.RealPath != "" && files.Resolve(src.path) == f.RealPath
		})
	})
}

// latest returns the newest of the wanted changes that are still in effect, with a note for each newer, damaged entry
// that an earlier undo skipped.
func (p *Project) latest(wanted func(journal.Entry) bool) (entry journal.Entry, notes []string, err error) {
	entries, err := p.entries()
	if err != nil {
		return entry, nil, err
	}
	err = ErrNothingToUndo
	for e := range entries {
		switch {
		case e.Err != nil:
			return entry, nil, fmt.Errorf("cannot read the journal: %w", e.Err)
		case e.Status == journal.Done && wanted(e):
			return e, notes, nil
		case e.Status == journal.Done:
			err = ErrNothingHere
		case e.Status == journal.Skipped && e.Damaged:
			notes = append(
				notes,
				fmt.Sprintf("Change #%d is newer and stays in effect, since its journal entry is damaged.", e.ID),
			)
		}
	}
	return entry, nil, err
}

func (p *Project) describeUndo(entry journal.Entry, undo reversal, notes []string) Plan {
	rewrites := undo.rewrites
	if len(undo.skipped) > 0 {
		notes = append(notes, fmt.Sprintf("The change is taken back in %d of its %d files.",
			len(entry.Files)-len(undo.skipped), len(entry.Files)))
	}
	if len(entry.Unchanged) > 0 {
		notes = append(notes, fmt.Sprintf("The change was cut short, and never reached %s.",
			display.Count(len(entry.Unchanged), "other file")))
	}
	inProject := func(f journal.File) bool { return f.Scope != model.User }
	if entry.Project != p.Root() && slices.ContainsFunc(entry.Files, inProject) {
		notes = append(notes, fmt.Sprintf("This change was made in another project, %s.", p.places.Tilde(entry.Project)))
	}
	if entry.Final {
		notes = append(notes, "An entry that held a secret does not come back.")
	}
	if secretsDeletedBy(nil, rewrites).any() {
		notes = append(notes, "This deletes a secret, from permtui's journal too. "+RevokeNote)
	}
	for _, f := range entry.Files {
		at := slices.IndexFunc(rewrites, func(r journal.File) bool { return r.Path == f.Path })
		switch {
		case undo.skipped[f.Path] != nil:
			notes = append(notes, fmt.Sprintf("%s, so nothing is put back there.", undo.skipped[f.Path]))
			if removed := removedEntries(f); len(removed) > 0 && files.Exists(f.Path) {
				notes = append(notes, "The change had taken out of it "+strings.Join(removed, ", ")+".")
			}
		case at < 0:
			notes = append(notes, fmt.Sprintf("Nothing of this change is left in %s.", p.places.Tilde(f.Path)))
		case !journal.Same(rewrites[at].Before, f.After):
			notes = append(notes, fmt.Sprintf("%s has been edited since, and those edits stay.", p.places.Tilde(f.Path)))
		}
	}
	for _, f := range rewrites {
		if !isTestFile(f.Path) && model.ParseFile(f.Scope, f.Path, f.After).Invalid != nil {
			notes = append(notes, fmt.Sprintf("Claude Code will again ignore all of %s.", p.places.Tilde(f.Path)))
		}
	}
	entry.Files, entry.Final = rewrites, false
	return p.describe(entry, notes)
}
