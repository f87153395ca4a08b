package store

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"permtui/model"
	"permtui/model/secret"
	"permtui/store/internal/files"
	"permtui/store/internal/journal"
	"permtui/store/internal/jsonedit"
)

// ErrNothingToUndo says that the journal holds no change that is still in effect.
var ErrNothingToUndo = errors.New("there is nothing to undo")

// ErrNothingHere is ErrNothingToUndo while changes in other projects are still in effect.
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

// PlanUndoAll is PlanUndo for the latest change in any project.
func (p *Project) PlanUndoAll() (Plan, error) {
	return p.planUndo(func(journal.Entry) bool { return true })
}

func (p *Project) planUndo(wanted func(journal.Entry) bool) (Plan, error) {
	entry, notes, err := p.latest(wanted)
	if err != nil {
		return Plan{}, err
	}
	rewrites, err := p.reverse(entry)
	if stuck, ok := errors.AsType[*stuckError](err); ok {
		return Plan{ID: entry.ID, Summary: entry.Summary, Stuck: true, Notes: []string{
			"This can no longer be undone: " + secret.Mask(stuck.reason) + ".",
			"Undo passes over it, and then goes on with the change before it.",
		}}, nil
	} else if err != nil {
		return Plan{}, err
	}
	return p.describeUndo(entry, rewrites, notes), nil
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
	rewrites, err := p.reverse(entry)
	if err == nil {
		rewrites, err = w.lockAll(rewrites, func() ([]journal.File, error) { return p.reverse(entry) })
	}
	if _, stuck := errors.AsType[*stuckError](err); stuck && w.journal.Mark(&entry, journal.Skipped) == nil {
		return Plan{}, fmt.Errorf("cannot undo “%s”: %w; nothing was changed, and the next undo takes the change before it",
			entry.Summary, err)
	} else if err != nil {
		return Plan{}, err
	}
	plan := p.describeUndo(entry, rewrites, notes)
	if err := w.replace(rewrites, func() error { return w.journal.Mark(&entry, journal.Undoing) }); err != nil {
		return Plan{}, err
	}
	_ = w.journal.Mark(&entry, journal.Undone) // An entry that stays half marked is judged by its files.
	if deleted := secretsDeletedBy(nil, rewrites); deleted.any() {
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

// concerns reports whether an entry changed a file that the project reads, which a damaged one may have, or was made
// from its start folder, as a fix for all projects is.
func (p *Project) concerns(e journal.Entry) bool {
	return e.Damaged || e.Start == p.places.Cwd || slices.ContainsFunc(e.Files, func(f journal.File) bool {
		return f.Path == p.testsPath() || slices.ContainsFunc(p.writable, func(src source) bool {
			return src.path == f.Path || f.RealPath != "" && files.Resolve(src.path) == f.RealPath
		})
	})
}

// latest returns the newest of the wanted changes that are still in effect, and notes on newer damaged ones that undo
// has passed over, perhaps for another project's user.
func (p *Project) latest(wanted func(journal.Entry) bool) (entry journal.Entry, notes []string, err error) {
	entries, err := p.entries()
	if err != nil {
		return entry, nil, err
	}
	err = ErrNothingToUndo
	for e := range entries {
		switch {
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

// reverse returns the rewrites that take an entry back. The last file comes first, so that a move is again added to
// one file before it is removed from the other.
func (p *Project) reverse(entry journal.Entry) ([]journal.File, error) {
	changed := func(f journal.File) bool { return !journal.Same(f.Before, f.After) }
	switch {
	case entry.Damaged:
		return nil, &stuckError{fmt.Sprintf("entry %d in %s cannot be read, so what it changed is unknown",
			entry.ID, p.places.Tilde(string(p.journal())))}
	case entry.Final && !slices.ContainsFunc(entry.Files, changed):
		return nil, &stuckError{"a deleted secret is not kept"}
	case len(entry.Files) == 1 && isTestFile(entry.Files[0].Path):
		return reverseTest(entry.Files[0])
	}
	if first, rest := entry.Files[0], entry.Files[1:]; len(rest) > 0 && gainedEntries(first) &&
		!slices.ContainsFunc(rest, func(f journal.File) bool { return !projectGone(f) }) {
		return nil, &stuckError{
			p.places.Tilde(folderOf(rest[0].Path)) + " is gone, so what was moved from there has nowhere to go back to",
		}
	}
	var rewrites []journal.File
	for _, f := range slices.Backward(entry.Files) {
		if len(entry.Files) > 1 && projectGone(f) {
			continue // One project that is gone must not hold up the others.
		}
		d, err := p.openDraft(source{f.Scope, f.Path})
		if err != nil {
			return nil, err
		} else if d.realPath != f.RealPath && p.leadsOut(d.source, d.realPath) {
			return nil, &stuckError{fmt.Sprintf("a symlink now leads %s out of the project, to %s", f.Path, d.realPath)}
		}
		after, err := d.revert(f)
		if err == nil && !journal.Same(after, f.Before) {
			err = p.verify(d.source, after)
		}
		if err != nil {
			return nil, err
		}
		if rewrites, err = d.appendRewrite(rewrites, after); err != nil {
			return nil, err
		}
	}
	return rewrites, nil
}

func projectGone(f journal.File) bool {
	return f.Scope != model.User && !files.Exists(folderOf(f.Path))
}

func gainedEntries(f journal.File) bool {
	return len(model.ParseFile(f.Scope, f.Path, f.After).Entries) > len(model.ParseFile(f.Scope, f.Path, f.Before).Entries)
}

// revert returns the file's bytes without the change f.
func (d *draft) revert(f journal.File) ([]byte, error) {
	readable := d.before != nil || !d.file.Exists
	switch {
	case readable && (journal.Same(d.before, f.After) || journal.Same(d.before, f.Before)):
		return f.Before, nil
	case d.root == nil:
		return nil, &model.VoidError{File: d.file}
	case !d.file.Exists:
		return nil, &stuckError{d.path + " no longer exists"}
	}
	before, errBefore := jsonedit.Parse(model.Text(f.Before))
	after, errAfter := jsonedit.Parse(model.Text(f.After))
	if errBefore != nil || errAfter != nil {
		return nil, &stuckError{d.path + " has been edited since its repair"}
	}
	if err := d.root.Revert(before, after); err != nil {
		return nil, &stuckError{fmt.Sprintf("in %s, %v", d.path, err)}
	}
	d.keepBuiltIn(before)
	return d.result()
}

// keepBuiltIn gives "$defaults" back to a section that got it with its first rule, and has other rules by now.
// Taking it away would switch the built-in rules off, which they were neither before the change nor after it.
func (d *draft) keepBuiltIn(before *jsonedit.Node) {
	for _, l := range model.AutoLists() {
		marker := func(e model.Entry) bool { return e.List == l && e.Text == model.DefaultsMarker }
		list, wasEmpty := d.root.Find(l.Path()...), len(before.Find(l.Path()...).Children()) == 0
		lost := slices.ContainsFunc(d.file.Entries, marker) && list.Nth(model.DefaultsMarker, 0) == nil
		if wasEmpty && lost && len(list.Children()) > 0 {
			list.Insert(0, jsonedit.Quote(model.DefaultsMarker))
		}
	}
}

func (p *Project) describeUndo(entry journal.Entry, rewrites []journal.File, notes []string) Plan {
	inProject := func(f journal.File) bool { return f.Scope != model.User }
	if entry.Project != p.Root() && slices.ContainsFunc(entry.Files, inProject) {
		notes = append(notes, fmt.Sprintf("This change was made in another project, %s.", p.places.Tilde(entry.Project)))
	}
	if entry.Final {
		notes = append(notes, "What held a secret does not come back.")
	}
	if secretsDeletedBy(nil, rewrites).any() {
		notes = append(notes, "This deletes a secret, from permtui's journal too. "+RevokeNote)
	}
	for _, f := range entry.Files {
		at := slices.IndexFunc(rewrites, func(r journal.File) bool { return r.Path == f.Path })
		switch {
		case projectGone(f):
			notes = append(notes, fmt.Sprintf("%s is gone, so nothing is put back there.", p.places.Tilde(folderOf(f.Path))))
		case at < 0:
			notes = append(notes, fmt.Sprintf("Nothing of this change is left in %s.", p.places.Tilde(f.Path)))
		case !journal.Same(rewrites[at].Before, f.After):
			notes = append(notes, fmt.Sprintf("%s has been edited since, and those edits stay.", p.places.Tilde(f.Path)))
		}
	}
	for _, f := range rewrites {
		if !isTestFile(f.Path) && model.ParseFile(f.Scope, f.Path, f.After).Void != nil {
			notes = append(notes, fmt.Sprintf("Claude Code will again ignore all of %s.", p.places.Tilde(f.Path)))
		}
	}
	entry.Files, entry.Final = rewrites, false
	return p.describe(entry, notes)
}
