package inbox

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"permtui/model"
	"permtui/model/denial"
	"permtui/store"
	"permtui/store/history"
)

// rechecking is the phase of a waiter's file that wakes its session with no grant.
const rechecking = ".recheck"

// Waits reports whether a hook waits in the denial's session, ready to pass on a retry.
func (in *Inbox) Waits(d denial.Denial) bool {
	key, err := keyOf(d.Session, d.Call)
	return err == nil && in.waiters.read(key, waiting).Running()
}

// Recheck asks the session to make a blocked call again, and grants nothing. A grant that stands for the call is
// withdrawn, since it would skip the classifier. woken is false if no hook waits in the session; the call's row then
// still shows the result of a retry that the user asks for there.
func (in *Inbox) Recheck(d denial.Denial) (woken bool, err error) {
	key, err := keyOf(d.Session, d.Call)
	if err != nil {
		return false, err
	}
	row := denial.Row{Denial: d}
	err = in.decide(row, func(_ denial.Record, now time.Time) (denial.Record, error) {
		return denial.Record{Denial: d.ID, Decided: now, Recheck: true}, nil
	})
	if err != nil || !in.waiters.wake(key, rechecking) {
		return false, err
	}
	return true, in.decide(row, func(rec denial.Record, now time.Time) (denial.Record, error) {
		rec.Woken = now
		return rec, nil
	})
}

// recheckMessage returns what wakes the session, once Claude Code has had the time to read its settings again.
func recheckMessage(ctx context.Context, in hookInput) string {
	select {
	case <-ctx.Done():
		return ""
	case <-time.After(denial.SettingsLag):
	}
	return retryMessage(in,
		"the permission settings have changed since %s. No allowance exists, so it will be checked again")
}

// autoModeDigest identifies what the user's own settings tell the classifier.
func autoModeDigest(s *model.Settings) string {
	sum := sha256.New()
	for _, e := range s.File(model.User).Entries {
		if e.List.IsAuto() {
			fmt.Fprintf(sum, "%s %q\n", e.List, e.Text)
		}
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}

// autoModeDigestIn is autoModeDigest for a hook. It is empty if the settings cannot be opened.
func autoModeDigestIn(configDir string) string {
	machine, err := store.NewMachine(store.Options{ConfigDir: configDir})
	if err != nil {
		return ""
	}
	return autoModeDigest(machine.SettingsForHook(configDir))
}

// autoModeState is auto mode's settings now, for comparing with those at the time of a block.
type autoModeState struct {
	digest string
	// userSaved and othersSaved are the results of store.AutoModeSaved.
	userSaved, othersSaved time.Time
}

func (in *Inbox) autoModeState() autoModeState {
	settings := in.home.Peek()
	state := autoModeState{digest: autoModeDigest(settings)}
	state.userSaved, state.othersSaved = store.AutoModeSaved(settings)
	return state
}

// settingsChanges returns a function that reports whether auto mode's settings have changed since a row's block. It
// reads the settings once, when it first needs them.
func (in *Inbox) settingsChanges() func(row *denial.Row, hasWaiter bool) bool {
	current := sync.OnceValue(in.autoModeState)
	return func(row *denial.Row, hasWaiter bool) bool {
		var w waiter
		if hasWaiter {
			w = in.waiters.read(row.Key, waiting)
		}
		return row.Kind == denial.Classifier && current().changedSince(row.Time, w)
	}
}

// changedSince reports whether the settings differ from those that blocked a call. The call's waiter noted the user's
// settings at that moment. Without a waiter, and for the other scopes, the files' times have to tell.
func (s autoModeState) changedSince(blocked time.Time, w waiter) bool {
	switch {
	case s.othersSaved.After(blocked):
		return true
	case w.AutoMode != "":
		return w.AutoMode != s.digest
	}
	return s.userSaved.After(blocked)
}

// rechecks follows the sessions in which a recheck has not led to a call yet, by their ids.
type rechecks map[string]*history.Session

// noteRepeats records, for each open recheck, the call with which the session has answered it.
func (in *Inbox) noteRepeats(rows []denial.Row, all records) (err error) {
	const longestFollowed = 24 * time.Hour
	followed := rechecks{}
	for _, row := range rows {
		rec := all[row.Key]
		if !rec.Recheck || rec.UsedBy != "" || rec.Denial != row.ID || time.Since(rec.Decided) > longestFollowed {
			continue
		}
		if in.rechecks[row.Session] == nil {
			followed[row.Session] = in.source.Session(row.Session)
		} else {
			followed[row.Session] = in.rechecks[row.Session]
		}
		if id := repeatOf(row, followed[row.Session]); id != "" {
			err = errors.Join(err, in.decide(row, func(latest denial.Record, now time.Time) (denial.Record, error) {
				if latest.Recheck {
					latest.Used, latest.UsedBy = now, id
				}
				all[row.Key] = latest
				return latest, nil
			}))
		}
	}
	in.rechecks = followed
	return err
}

// repeatOf returns the id of the first call after a row's latest denial that is the same call, or "".
func repeatOf(row denial.Row, session *history.Session) string {
	session.Refresh()
	calls := session.Steps()
	for i, call := range slices.Backward(calls) {
		if call.ID == row.ID {
			calls = calls[i+1:]
			break
		}
	}
	for _, call := range calls {
		if key, _ := keyOf(row.Session, call.Call); key == row.Key && !call.Time.Before(row.Time) {
			return call.ID
		}
	}
	return ""
}
