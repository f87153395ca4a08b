package activity

import (
	"cmp"
	"sort"
	"time"
)

// Session is what a transcript says of a session, apart from its calls. All its text is untrusted.
type Session struct {
	ID, Name string
	// Start is the folder that it started in, or has moved to.
	Start string
	// Requests holds what the person typed, the oldest first.
	Requests []Request
	// LastWords is the start of the agent's latest prose since the last request.
	LastWords string
	// WaitingSince is when the prompt opened at which the session waits now. It is zero if there is none.
	WaitingSince time.Time
}

// Label returns the session's name, or else the start of its id.
func (s Session) Label() string {
	const idLength = 8
	return cmp.Or(s.Name, s.ID[:min(idLength, len(s.ID))])
}

// Request is a message that the person typed. A long one is cut.
type Request struct {
	Time time.Time
	Text string
}

// RequestAt returns the last of the requests that was made by a time, or the zero Request.
func RequestAt(requests []Request, t time.Time) Request {
	made := sort.Search(len(requests), func(i int) bool { return requests[i].Time.After(t) })
	if made == 0 {
		return Request{}
	}
	return requests[made-1]
}
