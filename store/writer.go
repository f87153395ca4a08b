package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"permtui/model"
	"permtui/model/display"
	"permtui/store/internal/files"
	"permtui/store/internal/journal"
	"permtui/store/state"
)

// writer holds permtui's lock, which guards the journal, and Claude Code's locks on the files that are to change.
type writer struct {
	journal journal.Journal
	// stagingList is a file that names the files being staged, so that the next writer can clean up after a killed one.
	stagingList string
	wait        time.Duration
	locks       files.Locks
	locked      []string
	// folders are removed at the end, if they are empty then.
	folders []string
}

func (m *Machine) journal() journal.Journal {
	return journal.Journal(filepath.Join(m.StateDir(), "journal"))
}

func (m *Machine) beginWrite() (*writer, error) {
	w := &writer{journal: m.journal(), stagingList: filepath.Join(m.StateDir(), "staging"), wait: m.lockWait}
	// The wait is long, since each writer ahead in the queue may itself be waiting for Claude Code.
	ctx, cancel := context.WithTimeout(context.Background(), 4*w.wait)
	defer cancel()
	err := state.Create(m.StateDir())
	if err == nil {
		err = w.locks.Exclusive(ctx, filepath.Join(m.StateDir(), "lock"))
	}
	if err == nil {
		w.removeLeftovers()
		err = w.journal.Recover()
	}
	if err != nil {
		w.end()
		return nil, w.journalError(err)
	}
	return w, nil
}

// removeLeftovers removes the content that a killed writer had staged, in any project.
func (w *writer) removeLeftovers() {
	list, err := state.ReadFile(w.stagingList)
	if err != nil {
		return
	}
	for path := range strings.SplitSeq(string(list), "\x00") {
		if filepath.IsAbs(path) {
			files.RemoveStaged(path)
		}
	}
	_ = os.Remove(w.stagingList) // A list that stays is only gone through again.
}

func (w *writer) journalError(err error) error {
	return fmt.Errorf("cannot write the journal in %s: %w; nothing was changed", w.journal, files.Cause(err))
}

func (w *writer) end() {
	w.locks.Release()
	for _, folder := range w.folders {
		if !files.IsLink(folder) && files.IsDir(folder) {
			_ = os.Remove(folder) // It fails, as it should, on a folder that holds anything.
		}
	}
}

// lockAll locks the files that are expected to change, and then works the change out again, since they may have
// changed before the lock. It repeats that until every file of the result was read under its lock.
func (w *writer) lockAll(expected []journal.File, again func() ([]journal.File, error)) ([]journal.File, error) {
	ctx, cancel := context.WithTimeout(context.Background(), w.wait)
	defer cancel()
	unlocked := func(f journal.File) bool { return !slices.Contains(w.locked, f.Path) }
	for slices.ContainsFunc(expected, unlocked) {
		// Locking in a fixed order prevents a deadlock between two writers with different journals.
		slices.SortFunc(expected, func(a, b journal.File) int { return strings.Compare(a.Path, b.Path) })
		for _, f := range expected {
			if unlocked(f) {
				if err := w.lock(ctx, f); err != nil {
					return nil, saveError(f.Path, err)
				}
			}
		}
		var err error
		if expected, err = again(); err != nil {
			return nil, err
		}
	}
	for i, f := range expected {
		expected[i].NewFolder = slices.Contains(w.folders, filepath.Dir(f.Path))
	}
	return expected, nil
}

func (w *writer) lock(ctx context.Context, f journal.File) error {
	folder := filepath.Dir(f.Path)
	if err := os.Mkdir(folder, 0o777); err == nil {
		w.folders = append(w.folders, folder)
	} else if !errors.Is(err, fs.ErrExist) {
		return err
	}
	w.locked = append(w.locked, f.Path)
	return w.locks.Claude(ctx, f.Path)
}

// replace stages every file, has the journal record the intent, and only then puts the files in place, in order. If it
// fails, it corrects the journal entry to match the files that were written.
func (w *writer) replace(rewrites []journal.File, record func() error) error {
	var list []byte
	for _, f := range rewrites {
		list = append(list, f.RealPath+"\x00"...)
	}
	defer os.Remove(w.stagingList)
	if err := os.WriteFile(w.stagingList, list, 0o600); err != nil {
		return w.journalError(err)
	}
	staged := make([]files.Staged, len(rewrites))
	for i, f := range rewrites {
		var err error
		if staged[i], err = files.Stage(f.RealPath, f.After, newFileMode(f.Scope)); err != nil {
			return saveError(f.Path, err)
		}
		defer staged[i].Discard()
	}
	if err := record(); err != nil {
		return w.journalError(err)
	}
	err := commit(rewrites, staged)
	if err != nil {
		_ = w.journal.Recover() // Readers and the next writer come to the same judgement.
	}
	return err
}

func commit(rewrites []journal.File, staged []files.Staged) error {
	// An editor takes no lock, so each file is checked once more.
	for _, f := range rewrites {
		now, err := files.Read(f.Path, model.MaxFileBytes)
		if files.IsSystemError(err) {
			return saveError(f.Path, err)
		} else if !journal.Same(now, f.Before) {
			return saveError(f.Path, errors.New("another program wrote it at the same moment, so try again"))
		}
	}
	for i, f := range rewrites {
		if err := staged[i].Commit(); err != nil && i == 0 {
			return saveError(f.Path, err)
		} else if err != nil {
			return fmt.Errorf("cannot save %s: %w; the change was cut short after %s, and undo takes that back",
				f.Path, err, display.Count(i, "file"))
		}
	}
	return nil
}

// newFileMode keeps personal files private, since Claude Code's settings may hold keys.
func newFileMode(scope model.Scope) fs.FileMode {
	if scope == model.Project {
		return 0o666
	}
	return 0o600
}
