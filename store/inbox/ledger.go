package inbox

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"permtui/model/denial"
	"permtui/store/inbox/pending"
	"permtui/store/internal/files"
	"permtui/store/state"
)

const (
	// Claude Code deletes transcripts after 30 days by default, and their denials go with them.
	keepRecords = 30 * 24 * time.Hour
	maxRecords  = 1000
	// lockWait is well within the five seconds that Claude Code gives the hook.
	lockWait = 3 * time.Second
)

// records holds the user's decisions, by the key of their call.
type records map[string]denial.Record

// ledger is the file of records. Every change is made under one lock, which is what makes a grant work only once.
type ledger struct{ configDir string }

func (l ledger) dir() string  { return state.Dir(l.configDir) }
func (l ledger) path() string { return filepath.Join(l.dir(), "approvals.json") }

// read needs no lock, since the file is replaced whole. A damaged file grants nothing, and the next change replaces it.
func (l ledger) read() (records, error) {
	if err := state.Check(l.dir()); err != nil {
		return nil, err
	}
	info, err := os.Stat(l.path())
	if errors.Is(err, fs.ErrNotExist) || err == nil && !info.Mode().IsRegular() {
		return records{}, nil
	}
	data, err := state.ReadFile(l.path())
	if err != nil {
		return nil, err
	}
	var all records
	if json.Unmarshal(data, &all) != nil || all == nil {
		all = records{}
	}
	return all, nil
}

// update applies a change to the records as they are now. If change fails, nothing is written.
func (l ledger) update(change func(all records, now time.Time) error) error {
	if err := state.Create(l.dir()); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), lockWait)
	defer cancel()
	var locks files.Locks
	defer locks.Release()
	if err := locks.Exclusive(ctx, filepath.Join(l.dir(), "approvals.lock")); err != nil {
		return err
	}
	all, err := l.read()
	if err != nil {
		return err
	}
	now := time.Now()
	if err := change(all, now); err != nil {
		return err
	}
	all.prune(now)
	return l.write(all, now)
}

// write keeps the flag file in place for as long as a grant is valid, even if it is interrupted.
func (l ledger) write(all records, now time.Time) error {
	data, err := json.Marshal(all)
	if err != nil {
		return err
	}
	flag, anyValid := pending.Flag(l.configDir), all.anyValidGrant(now)
	if anyValid {
		if err := os.WriteFile(flag, nil, 0o600); err != nil {
			return err
		}
	}
	if err := state.WriteFile(l.path(), data); err != nil {
		return err
	}
	if !anyValid {
		_ = os.Remove(flag) // If it stays, the next hook only reads the records for nothing.
	}
	return nil
}

func (all records) anyValidGrant(now time.Time) bool {
	for _, rec := range all {
		if rec.HasValidGrant(now) {
			return true
		}
	}
	return false
}

// prune drops the oldest records without a valid grant, and those dated in the future, which must never become valid.
func (all records) prune(now time.Time) {
	keys := slices.SortedFunc(maps.Keys(all), func(a, b string) int { return all[b].Decided.Compare(all[a].Decided) })
	for i, key := range keys {
		rec := all[key]
		outdated := i >= maxRecords || now.Sub(rec.Decided) > keepRecords || rec.Decided.After(now)
		if outdated && !rec.HasValidGrant(now) {
			delete(all, key)
		}
	}
}

var errNoGrant = errors.New("there is no valid grant for this call")

// consume uses up the grant for a call, or ends it if it is overruled. Of several callers, one succeeds.
func (l ledger) consume(key, callID string, overruled func(denial.Record) bool) error {
	all, err := l.read()
	if err != nil {
		return err
	}
	if now := time.Now(); !all[key].HasValidGrant(now) {
		if !all.anyValidGrant(now) && pending.Flagged(l.configDir) {
			// The last grant has expired. Writing removes the flag file, so that later hooks are quick again.
			err = l.update(func(records, time.Time) error { return nil })
		}
		return errors.Join(errNoGrant, err)
	}
	var verdict error
	err = l.update(func(all records, now time.Time) error {
		switch rec := all[key]; {
		case !rec.HasValidGrant(now):
			return errNoGrant
		case overruled(rec):
			delete(all, key)
			verdict = errNoGrant
		default:
			rec.Used, rec.UsedBy, rec.Grounds = now, callID, denial.Grounds{}
			all[key] = rec
		}
		return nil
	})
	return errors.Join(verdict, err)
}
