package denial

import "time"

// Record is what the user decided about a row, and what came of it. It is stored as JSON.
type Record struct {
	// Denial is the ID of the row's latest denial at the time of the decision.
	Denial    string    `json:"denial"`
	Decided   time.Time `json:"decided"`
	Dismissed bool      `json:"dismissed,omitempty"`
	// Recheck marks a request to try again with no grant. Used and UsedBy then tell of the repeated call.
	Recheck bool `json:"recheck,omitempty"`
	// Expires is when the grant lapses. It is zero for a dismissal or a recheck.
	Expires time.Time `json:"expires,omitzero"`
	// Woken is when the session was told to retry.
	Woken time.Time `json:"woken,omitzero"`
	// Used is when the grant was consumed, and UsedBy the ID of the call that consumed it.
	Used   time.Time `json:"used,omitzero"`
	UsedBy string    `json:"usedBy,omitempty"`
	// Grounds is kept while the grant is valid.
	Grounds Grounds `json:"grounds,omitzero"`
}

// HasValidGrant reports whether the record holds a grant that can still be used. One that is dated in the future
// cannot: it would outlast its lifetime, and no key press can have made it.
func (r Record) HasValidGrant(now time.Time) bool {
	return r.Used.IsZero() && !now.Before(r.Decided) && now.Before(r.Expires)
}

// Outcome is what a transcript says of a call.
type Outcome int

// The outcomes.
const (
	// NoResult means that the call has not ended, or that its result was never written.
	NoResult Outcome = iota
	// Finished means that the call ran, well or not.
	Finished
	// Stopped means that the call was denied.
	Stopped
)

// wakeGrace is how long a woken session may stay idle before it counts as not retrying.
const wakeGrace = 5 * time.Second

// With returns the row in the state that a record puts it in. retry is the outcome of the call that used the grant,
// and idle reports that the session waits for its user.
func (r Row) With(rec Record, retry Outcome, idle bool, now time.Time) Row {
	r.Granted, r.Expires, r.Used = rec.HasValidGrant(now), rec.Expires, rec.Used
	repeated := r.ID != rec.Denial
	switch {
	case rec.Recheck:
		r.State, r.Rechecked = r.recheckState(rec, retry, idle, now), true
	case !rec.Used.IsZero():
		r.State = r.afterUse(rec, retry, now)
	case repeated && r.Granted:
		r.State = DeniedAgain
	case repeated:
		r.State = None
	case rec.Dismissed:
		r.State = Dismissed
	case !r.Granted:
		r.State = Expired
	case rec.Woken.IsZero():
		r.State = Approved
	case now.Sub(rec.Woken) > wakeGrace && (idle || !r.Running):
		r.State = NotRetried
	default:
		r.State = Retrying
	}
	return r
}

func (r Row) afterUse(rec Record, retry Outcome, now time.Time) State {
	deniedSince := r.ID != rec.Denial && !r.Time.Before(rec.Used.Truncate(time.Second))
	switch {
	case retry == Stopped || deniedSince:
		return DeniedAgain
	case retry == Finished:
		return Ran
	case r.Running || now.Sub(rec.Used) <= wakeGrace:
		return Retrying
	}
	return Expired
}
