package denial

import (
	"fmt"
	"slices"
	"time"
)

// State says where a denial stands. Each but None reads as a short label.
type State string

// The states.
const (
	None        State = ""
	Approved    State = "approved"
	Retrying    State = "retrying"
	Ran         State = "ran"
	DeniedAgain State = "denied again"
	NotRetried  State = "not retried"
	Expired     State = "expired"
	Dismissed   State = "dismissed"
)

// Auto mode pauses, and prompts instead, when either count of blocks is reached.
const (
	PauseInARow  = 3
	PauseInTotal = 20
)

// Counts says how near a session is to auto mode's pause.
type Counts struct{ InARow, InTotal int }

// Pause says so in words. It is empty when auto mode has no block on its count.
func (c Counts) Pause() string {
	if c == (Counts{}) {
		return ""
	}
	return fmt.Sprintf("%d of %d blocks in a row, %d of %d in total", c.InARow, PauseInARow, c.InTotal, PauseInTotal)
}

// Near reports whether one more block would pause auto mode.
func (c Counts) Near() bool { return c.InARow >= PauseInARow-1 || c.InTotal >= PauseInTotal-1 }

// Row is every denial of one exact call in one session and folder, shown as its latest.
type Row struct {
	Denial
	// Key identifies the row. It stays the same when the call is denied again.
	Key string
	// Repeats counts the denials, from 1.
	Repeats int
	// Counts are the session's, as they are now.
	Counts
	Status
}

// Fold makes one row of the denials of each call, which key names. Both have the newest first.
func Fold(denials []Denial, key func(Denial) string) []Row {
	var rows []Row
	at := map[string]int{}
	for _, d := range denials {
		if d.AtPrompt { // It is an answer like the user's own, which in permtui's case it is.
			d.Kind = User
		}
		k := key(d)
		i, seen := at[k]
		if !seen {
			at[k], rows = len(rows), append(rows, Row{Denial: d, Key: k, Repeats: 1})
			continue
		}
		row := &rows[i]
		row.Repeats++
		if d.Kind == Classifier && d.Reason != row.Reason && !slices.Contains(row.EarlierReasons, d.Reason) {
			row.EarlierReasons = append(row.EarlierReasons, d.Reason)
		}
	}
	return rows
}

// Status is the part of a row that changes without a new denial.
type Status struct {
	Where Where
	// Running reports that the session still runs, and Wakeable that a hook waits there to pass on a retry.
	Running, Wakeable bool

	State State
	// Granted reports that an unused grant stands, which can be withdrawn.
	Granted bool
	// Expires is when the latest grant lapses, and Used when the call was made with it. Either may be zero.
	Expires, Used time.Time
	// SettingsChanged reports that auto mode's settings have changed since the block. Rechecked reports that State is
	// that of a retry with no grant.
	SettingsChanged, Rechecked bool
}

// Handled reports whether the row is approved or dismissed, and so needs no attention.
func (s Status) Handled() bool {
	return s.State != None && s.State != DeniedAgain && s.State != Expired
}

// Filter chooses the rows to list. The zero Filter takes, from all projects, the last day's unhandled denials but the
// user's own, approvals in progress, and calls that ran in the last few minutes.
type Filter struct {
	// Older adds all other rows, and HereOnly leaves out those of other projects.
	Older, HereOnly bool
}

// Apply returns the rows that pass the filter.
func (f Filter) Apply(rows []Row, now time.Time) []Row {
	var listed []Row
	for i := range rows {
		if (f.Older || rows[i].recent(now)) && (!f.HereOnly || rows[i].Where.Here) {
			listed = append(listed, rows[i])
		}
	}
	return listed
}

func (r *Row) recent(now time.Time) bool {
	const day, keepRan = 24 * time.Hour, 10 * time.Minute
	switch {
	case r.Granted || r.State == Retrying:
		return true
	case r.State == Ran:
		return r.Used.After(now.Add(-keepRan))
	}
	return r.State != Dismissed && r.Kind != User && r.Time.After(now.Add(-day))
}

// Unhandled counts the rows of the default view that are neither approved nor dismissed.
func Unhandled(rows []Row, now time.Time) int {
	count := 0
	for i := range rows {
		if !rows[i].Handled() && rows[i].recent(now) {
			count++
		}
	}
	return count
}

// Urgent reports whether there is an unhandled classifier block under an hour old.
func Urgent(rows []Row, now time.Time) bool {
	return slices.ContainsFunc(rows, func(r Row) bool {
		return r.Kind == Classifier && !r.Handled() && now.Sub(r.Time) < time.Hour
	})
}
