// Package process tells whether a process that a file names still runs.
package process

import (
	"context"
	"time"
)

// ID names one process. Systems give the number of an ended process to a new one, which the other fields tell apart.
// The JSON names are those of Claude Code's session files.
type ID struct {
	PID int `json:"pid"`
	// Start is the start time in clock ticks since boot, as Linux gives it. It is ignored on other systems.
	Start string `json:"procStart,omitempty"`
	// StartedAt is a time at or soon after the start, in milliseconds since 1970. It is 0 if it is not known.
	StartedAt int64 `json:"startedAt,omitempty"`
}

// status is what the system says of a process. Either form of its start time may be missing.
type status struct {
	running bool
	ticks   string
	started time.Time
}

// Of returns the ID of the process that has this number now.
func Of(pid int) ID {
	s := inspect(pid)
	if s.ticks != "" || s.started.IsZero() {
		return ID{PID: pid, Start: s.ticks}
	}
	return ID{PID: pid, StartedAt: s.started.UnixMilli()}
}

// Running reports whether the process has not ended.
func (id ID) Running() bool { return id.PID > 0 && id.matches(inspect(id.PID)) }

// matches reports whether the process that has the number now is the one that id names.
func (id ID) matches(s status) bool {
	switch {
	case !s.running:
		return false
	case id.Start != "" && s.ticks != "":
		return id.Start == s.ticks
	case id.StartedAt == 0 || s.started.IsZero():
		return true
	}
	return s.started.Sub(time.UnixMilli(id.StartedAt)) <= clockError
}

// Await returns when the process or ctx has ended.
func (id ID) Await(ctx context.Context) {
	for ctx.Err() == nil && id.Running() {
		sleepWhileRunning(ctx, id)
	}
}

// pause is the wait between two looks at a process whose end the system does not announce.
func pause(ctx context.Context) {
	select {
	case <-ctx.Done():
	case <-time.After(time.Second):
	}
}
