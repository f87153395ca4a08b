// Package process tells whether a process that a file names still runs.
package process

import (
	"context"
	"time"
)

// ID names one process, beyond the reuse of its number where the system allows.
type ID struct {
	PID int `json:"pid"`
	// Start is the start time as Linux gives it in /proc/PID/stat. It is empty when not known.
	Start string `json:"procStart,omitempty"`
}

// Of returns the ID of the process that has this number now.
func Of(pid int) ID {
	start, _ := inspect(pid)
	return ID{PID: pid, Start: start}
}

// Running reports whether the process has not ended.
func (id ID) Running() bool {
	if id.PID <= 0 {
		return false
	}
	start, running := inspect(id.PID)
	return running && (start == "" || id.Start == "" || start == id.Start)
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
