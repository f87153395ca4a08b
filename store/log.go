package store

import (
	"fmt"
	"iter"
	"time"

	"permtui/store/internal/journal"
	"permtui/store/state"
)

func (m *Machine) entries() (iter.Seq[journal.Entry], error) {
	if err := state.Check(m.StateDir()); err != nil {
		return nil, err
	}
	entries, err := m.journal().Entries()
	if err != nil {
		return nil, fmt.Errorf("cannot read the journal: %w", err)
	}
	return func(yield func(journal.Entry) bool) {
		for e := range entries {
			if e.Damaged {
				e.Summary = "A change whose journal entry is damaged"
			}
			if !yield(e) {
				return
			}
		}
	}, nil
}

// LogEntry is one saved change.
type LogEntry struct {
	ID      int
	Time    time.Time
	Summary string
	Undone  bool
	// Skipped reports that undo skipped the change, because it could no longer be reversed.
	Skipped bool
	// Damaged reports that the entry cannot be read. It has no Time or Files.
	Damaged bool
	// Final reports that the change deleted a secret, which its diffs leave out.
	Final bool
	Files []FileChange
	// Unchanged holds the files that the change did not reach, if it was cut short.
	Unchanged []string
}

// Log returns the changes of all projects, the newest first. Secrets are masked.
func (m *Machine) Log() ([]LogEntry, error) {
	entries, err := m.entries()
	if err != nil {
		return nil, err
	}
	var log []LogEntry
	for e := range entries {
		if e.Err != nil {
			return nil, fmt.Errorf("cannot read the journal: %w", e.Err)
		}
		item := LogEntry{
			ID: e.ID, Time: e.Time, Summary: e.Summary, Damaged: e.Damaged, Final: e.Final, Unchanged: e.Unchanged,
			Undone: e.Status == journal.Undone, Skipped: e.Status == journal.Skipped,
		}
		for _, f := range e.Files {
			item.Files = append(item.Files, fileChange(f))
		}
		log = append(log, item)
	}
	return log, nil
}
