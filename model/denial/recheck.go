package denial

import "time"

// A recheck asks a session to make a blocked call again with no grant, so that the classifier or the rules judge it
// anew. It allows nothing, and so is open to calls that cannot be approved.

// SettingsLag is how long a recheck waits before it wakes the session. Claude Code 2.1.358 goes on sending the
// classifier the old settings for about a second after a save.
const SettingsLag = 2 * time.Second

// CanRecheck reports whether another try without a grant could end differently: auto mode's settings have changed
// since the block, or a rule has come to allow the call.
func (r Row) CanRecheck(review Review) bool {
	return r.Kind == Classifier && !r.Granted && r.State != Ran && r.State != Retrying &&
		(r.SettingsChanged || review.Allowing != nil)
}

// recheckState returns the state of a row whose record is a recheck.
func (r Row) recheckState(rec Record, retry Outcome, idle bool, now time.Time) State {
	switch {
	case r.ID != rec.Denial || retry == Stopped:
		return DeniedAgain
	case retry == Finished:
		return Ran
	case !rec.Used.IsZero() && r.Running:
		return Retrying
	case rec.Woken.IsZero(), now.Sub(rec.Woken) > SettingsLag+wakeGrace && (idle || !r.Running):
		return NotRetried
	}
	return Retrying
}

func (r Row) recheckAdvice() string {
	switch {
	case r.State == Ran:
		return "It worked: the call ran under the new settings, with no one-time approval."
	case r.State == DeniedAgain:
		return "It did not work: the call was denied again under the new settings."
	case !r.Used.IsZero() && r.State == NotRetried:
		return "Claude made the call again, but the session ended without a result."
	case !r.Used.IsZero():
		return "Claude has made the call again. Waiting for its result."
	case r.State == Retrying:
		return "Claude is told that it may try again. Nothing is approved: the new settings decide."
	}
	return "Claude has not repeated this exact call. " + r.howToRetry()
}
