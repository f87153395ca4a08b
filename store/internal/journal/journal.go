// Package journal keeps the history of saved changes, one file for each. An entry's status is part of its file's name,
// so it changes atomically and needs no room on the disk. Readers need no lock; writers must hold permtui's lock.
package journal

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"permtui/model"
	"permtui/store/internal/files"
	"permtui/store/state"
)

// The journal drops its oldest entries past either limit, but never the newest.
const (
	MaxEntries = 1000
	MaxBytes   = 32 << 20
)

// Status says what has become of an entry.
type Status string

// The statuses. Pending and Undoing last only while files are written, or until the next writer after a crash.
const (
	Pending Status = "pending"
	Done    Status = "done"
	Undoing Status = "undoing"
	Undone  Status = "undone"
	// Skipped is a change that stays in effect because it could not be undone.
	Skipped Status = "skipped"
)

// Journal is the folder that holds the entries.
type Journal string

// slot is an entry's ID and status, as its file name gives them.
type slot struct {
	id     int
	status Status
}

func (j Journal) path(s slot) string {
	return filepath.Join(string(j), fmt.Sprintf("%08d.%s.json", s.id, s.status))
}

// slots lists the entries, the newest first.
func (j Journal) slots() ([]slot, error) {
	names, err := os.ReadDir(string(j))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var slots []slot
	for _, name := range names {
		rest, isJSON := strings.CutSuffix(name.Name(), ".json")
		number, status, _ := strings.Cut(rest, ".")
		if id, err := strconv.Atoi(number); err == nil && isJSON {
			slots = append(slots, slot{id, Status(status)})
		}
	}
	slices.SortFunc(slots, func(a, b slot) int { return b.id - a.id })
	return slots, nil
}

// Entries yields the entries, the newest first, each as Done, Undone or Skipped. It leaves out those that a crash
// kept from taking effect.
func (j Journal) Entries() (iter.Seq[Entry], error) {
	slots, err := j.slots()
	return func(yield func(Entry) bool) {
		for _, s := range slots {
			if e, ok := j.read(s); ok && !yield(e) {
				return
			}
		}
	}, err
}

// read returns an entry, and whether it counts. The status of an interrupted one is worked out from the files' present
// content.
func (j Journal) read(s slot) (Entry, bool) {
	const longest = 16 * model.MaxFileBytes
	e := Entry{ID: s.id, Status: s.status}
	data, err := files.Read(j.path(s), longest)
	interrupted := s.status == Pending || s.status == Undoing
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return e, false // A writer has just renamed it.
	case files.IsSystemError(err):
		return Entry{ID: s.id, Err: err}, true
	case err != nil || json.Unmarshal(data, &e) != nil || !e.valid():
		e = Entry{ID: s.id, Status: s.status, Damaged: true}
		if interrupted {
			e.Status = Done
		}
		return e, true
	case !interrupted:
		return e, true
	}
	if err := e.settle(); err != nil {
		return Entry{ID: s.id, Err: err}, true
	}
	return e, s.status == Undoing || e.Status == Done
}

// settle works out how far an interrupted entry got, and keeps only the files in which it is in effect.
func (e *Entry) settle() error {
	var changed []File
	var unchanged []string
	for _, f := range e.Files {
		now, err := files.Read(f.Path, model.MaxFileBytes)
		switch {
		case files.IsSystemError(err):
			return err
		// The Before of a final entry is not what the file held.
		case e.Final && Same(now, f.After), !e.Final && !Same(now, f.Before):
			changed = append(changed, f)
		default:
			unchanged = append(unchanged, f.Path)
		}
	}
	e.Status = Undone
	if len(changed) > 0 {
		e.Status, e.Files, e.Unchanged = Done, changed, append(e.Unchanged, unchanged...)
	}
	return nil
}

// Recover gives a final status to the entries that a killed writer left Pending or Undoing. Call it before each write
// to a settings file.
func (j Journal) Recover() error {
	slots, err := j.slots()
	for _, s := range slots {
		if s.status == Pending || s.status == Undoing {
			err = errors.Join(err, j.recoverEntry(s))
		}
	}
	files.Sweep(string(j), ".")
	return err
}

func (j Journal) recoverEntry(s slot) error {
	e, counts := j.read(s)
	if e.Err != nil {
		return e.Err
	} else if !counts {
		return os.Remove(j.path(s))
	}
	status := e.Status
	e.Status = s.status
	if len(e.Unchanged) > 0 {
		if err := j.Write(e); err != nil {
			return err
		}
	}
	return j.Mark(&e, status)
}

// Begin records e as Pending, and gives it its ID.
func (j Journal) Begin(e *Entry) error {
	slots, err := j.slots()
	if err != nil {
		return err
	}
	e.ID, e.Status = 1, Pending
	if len(slots) > 0 {
		e.ID = slots[0].id + 1
	}
	if err := os.MkdirAll(string(j), 0o700); err != nil {
		return err
	}
	return j.Write(*e)
}

// Write replaces the file of an entry.
func (j Journal) Write(e Entry) error {
	data, err := json.Marshal(e)
	if err != nil {
		return err
	}
	return state.WriteFile(j.path(slot{e.ID, e.Status}), data)
}

// Mark gives a recorded entry another status.
func (j Journal) Mark(e *Entry, status Status) error {
	if err := state.Rename(j.path(slot{e.ID, e.Status}), j.path(slot{e.ID, status})); err != nil {
		return err
	}
	e.Status = status
	return nil
}

// Trim drops the entries that are past the limits.
func (j Journal) Trim() {
	slots, _ := j.slots() // What cannot be dropped now is dropped by a later save.
	var size int64
	for i, s := range slots {
		if info, err := os.Lstat(j.path(s)); err == nil {
			size += info.Size()
		}
		if i >= MaxEntries || i > 0 && size > MaxBytes {
			_ = os.Remove(j.path(s))
		}
	}
}
