package store

import (
	"errors"
	"fmt"
	"iter"
	"path/filepath"
	"slices"
	"time"

	"permtui/model"
	"permtui/model/display"
	"permtui/store/internal/journal"
	"permtui/store/internal/jsonedit"
	"permtui/store/state"
)

// ErrNothingToUndo says that the journal holds no change that is still in effect.
var ErrNothingToUndo = errors.New("there is nothing to undo")

// stuckError says why a change can never be undone.
type stuckError struct{ reason string }

func (e *stuckError) Error() string { return e.reason }

// PlanUndo works out what Undo would do to the latest change that is still in effect, and writes nothing. There is one
// history for all projects; a note says so when the change was made in another. The Summary is the change's own.
func (p *Project) PlanUndo() (Plan, error) {
	entry, err := p.latest()
	if err != nil {
		return Plan{}, err
	}
	rewrites, err := p.reverse(entry)
	if stuck, ok := errors.AsType[*stuckError](err); ok {
		return Plan{ID: entry.ID, Summary: entry.Summary, Stuck: true, Notes: []string{
			"This can no longer be undone: " + display.Mask(stuck.reason) + ".",
			"Undo passes over it, and then goes on with the change before it.",
		}}, nil
	} else if err != nil {
		return Plan{}, err
	}
	return p.describeUndo(entry, rewrites), nil
}

// Undo takes back the change that PlanUndo gave this ID for, and refuses if that is no longer the latest. It restores a
// file's exact bytes, or its absence, if nothing else has changed it. Otherwise it keeps the later edits.
func (p *Project) Undo(id int) (Plan, error) {
	w, err := p.beginWrite()
	if err != nil {
		return Plan{}, err
	}
	defer w.end()
	entry, err := p.latest()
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
	plan := p.describeUndo(entry, rewrites)
	if err := w.replace(rewrites, func() error { return w.journal.Mark(&entry, journal.Undoing) }); err != nil {
		return Plan{}, err
	}
	_ = w.journal.Mark(&entry, journal.Undone) // An entry that stays half marked is judged by its files.
	for _, f := range entry.Files {
		if f.NewFolder {
			w.folders = append(w.folders, filepath.Dir(f.Path))
		}
	}
	return plan, nil
}

func (m *Machine) entries() (iter.Seq[journal.Entry], error) {
	if err := state.Check(m.StateDir()); err != nil {
		return nil, err
	}
	entries, err := m.journal().Entries()
	if err != nil {
		return nil, fmt.Errorf("cannot read the journal: %w", err)
	}
	return entries, nil
}

func (p *Project) latest() (journal.Entry, error) {
	entries, err := p.entries()
	if err != nil {
		return journal.Entry{}, err
	}
	for e := range entries {
		if e.Status == journal.Done {
			return e, nil
		}
	}
	return journal.Entry{}, ErrNothingToUndo
}

// reverse returns the rewrites that take an entry back. The last file comes first, so that a move is again added to
// one file before it is removed from the other.
func (p *Project) reverse(entry journal.Entry) ([]journal.File, error) {
	var rewrites []journal.File
	for _, f := range slices.Backward(entry.Files) {
		d, err := p.openDraft(source{f.Scope, f.Path})
		if err != nil {
			return nil, err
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
	before, errBefore := jsonedit.Parse(decode(f.Before))
	after, errAfter := jsonedit.Parse(decode(f.After))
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

func (p *Project) describeUndo(entry journal.Entry, rewrites []journal.File) Plan {
	var notes []string
	inProject := func(f journal.File) bool { return f.Scope != model.User }
	if entry.Project != p.projectFolder() && slices.ContainsFunc(entry.Files, inProject) {
		notes = append(notes, fmt.Sprintf("This change was made in another project, %s.", p.places.Tilde(entry.Project)))
	}
	for _, f := range entry.Files {
		at := slices.IndexFunc(rewrites, func(r journal.File) bool { return r.Path == f.Path })
		if at < 0 {
			notes = append(notes, fmt.Sprintf("Nothing of this change is left in %s.", p.places.Tilde(f.Path)))
		} else if !journal.Same(rewrites[at].Before, f.After) {
			notes = append(notes, fmt.Sprintf("%s has been edited since, and those edits stay.", p.places.Tilde(f.Path)))
		}
	}
	for _, f := range rewrites {
		if model.ParseFile(f.Scope, f.Path, f.After).Void != nil {
			notes = append(notes, fmt.Sprintf("Claude Code will again ignore all of %s.", p.places.Tilde(f.Path)))
		}
	}
	entry.Files = rewrites
	return p.describe(entry, notes)
}

// LogEntry is one saved change.
type LogEntry struct {
	ID      int
	Time    time.Time
	Summary string
	Undone  bool
	// Skipped reports that undo passed over the change, because it no longer fitted the files.
	Skipped bool
	Files   []FileChange
}

// Log returns the changes of all projects, the newest first. Secrets are masked.
func (m *Machine) Log() ([]LogEntry, error) {
	entries, err := m.entries()
	if err != nil {
		return nil, err
	}
	var log []LogEntry
	for e := range entries {
		item := LogEntry{
			ID: e.ID, Time: e.Time, Summary: e.Summary,
			Undone: e.Status == journal.Undone, Skipped: e.Status == journal.Skipped,
		}
		for _, f := range e.Files {
			item.Files = append(item.Files, fileChange(f, e.Project))
		}
		log = append(log, item)
	}
	return log, nil
}
