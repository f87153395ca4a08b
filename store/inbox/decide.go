package inbox

import (
	"context"
	"errors"
	"time"

	"permtui/model"
	"permtui/model/denial"
)

// GrantOptions holds what Approve needs besides the row.
type GrantOptions struct {
	// Defaults holds auto mode's built-in rules. It is nil while they are not known.
	Defaults *model.AutoRules
	// Confirms reports whether the user has said yes to this very denial.AskFirst ruling. It may be nil.
	Confirms func(denial.Ruling) bool
	Lifetime time.Duration
}

// RulingError withholds a grant that denial.Approval refuses, or that the user must confirm first.
type RulingError struct{ denial.Ruling }

func (e *RulingError) Error() string { return e.Why }

// Approve grants the row's exact call once, in its session and folder. It goes by the call's latest denial and the
// settings as they are now, not as they were shown. The error is a *RulingError if the grant is withheld.
func (in *Inbox) Approve(ctx context.Context, row denial.Row, options GrantOptions) error {
	row.Denial = in.latest(ctx, row).Denial
	settings := in.home.Peek()
	ruling, grounds := denial.Approval(row.Denial, settings, options.Defaults), denial.GroundsOf(row.Denial, settings)
	grounds.ManagedDir, grounds.SettingsFile = in.home.ExtraSources()
	switch {
	case ruling.Eligibility == denial.Refused,
		ruling.Eligibility == denial.AskFirst && (options.Confirms == nil || !options.Confirms(ruling)):
		return &RulingError{ruling}
	case options.Lifetime <= 0:
		return errors.New("a grant needs a lifetime above zero")
	}
	return in.decide(row, func(rec denial.Record, now time.Time) (denial.Record, error) {
		// A second key press, made before the screen has caught up, must not let the call run twice.
		if !rec.Used.IsZero() && !rec.Used.Equal(row.Used) {
			return rec, errUsed
		}
		granted := denial.Record{Denial: row.ID, Decided: now, Expires: now.Add(options.Lifetime), Grounds: grounds}
		if rec.HasValidGrant(now) && rec.Denial == row.ID {
			granted.Woken = rec.Woken
		}
		return granted, nil
	})
}

// Retry approves the row and then wakes its session. If no hook waits there, the grant is still valid,
// and the row's advice says what to do.
func (in *Inbox) Retry(ctx context.Context, row denial.Row, options GrantOptions) error {
	if err := in.Approve(ctx, row, options); err != nil {
		return err
	}
	key, err := keyOf(row.Session, row.Call)
	if err != nil || !in.waiters.wake(key, woken) {
		return err
	}
	return in.decide(row, func(rec denial.Record, now time.Time) (denial.Record, error) {
		rec.Woken = now
		return rec, nil
	})
}

var errUsed = errors.New("the call has just been made with its approval")

// Withdraw takes back the row's unused grant, or its dismissal.
func (in *Inbox) Withdraw(row denial.Row) error {
	return in.decide(row, func(rec denial.Record, _ time.Time) (denial.Record, error) {
		if !rec.Used.IsZero() {
			return rec, errUsed
		}
		return denial.Record{}, nil
	})
}

// Dismiss marks the row as handled until its call is denied again, and takes back its grant.
func (in *Inbox) Dismiss(row denial.Row) error {
	err := in.decide(row, func(_ denial.Record, now time.Time) (denial.Record, error) {
		return denial.Record{Denial: row.ID, Decided: now, Dismissed: true}, nil
	})
	if err == nil {
		key, _ := keyOf(row.Session, row.Call) // decide has checked it.
		in.waiters.release(key)
	}
	return err
}

// decide changes the record of the row's call. A record with no decision in it is dropped. The key comes from the call
// that was judged and shown, not from Row.Key.
func (in *Inbox) decide(row denial.Row, change func(denial.Record, time.Time) (denial.Record, error)) error {
	key, err := keyOf(row.Session, row.Call)
	if err != nil {
		return err
	}
	return in.ledger.update(func(all records, now time.Time) (err error) {
		all[key], err = change(all[key], now)
		return err
	})
}
