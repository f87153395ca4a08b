package history

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"permtui/model/denial"
)

// Reader follows the denials of a Source. It is not safe for concurrent use.
type Reader struct {
	follower
	denials []denial.Denial
	counts  map[conversation]denial.Counts
	// byID holds the sessions that have a denial, and retries those of them that Outcome was asked about.
	byID    map[string]*session
	retries map[*session]*Session
}

// conversation is a session's main conversation, or one of its subagents.
type conversation struct{ session, subagent string }

// NewReader makes a Reader that knows nothing until its first Refresh.
func NewReader(source Source) *Reader {
	return &Reader{
		follower: follower{source: source, newConsumer: func() consumer { return &denialLog{} }},
		retries:  map[*session]*Session{},
	}
}

// Refresh reads what the transcripts have gained, and reports whether Denials or Counts may have changed.
func (r *Reader) Refresh(ctx context.Context, progress Progress) (bool, error) {
	changed, err := r.refresh(ctx, progress)
	if changed != unchanged {
		r.collect()
	}
	return changed != unchanged, err
}

// collect gathers the sessions' denials and counts.
func (r *Reader) collect() {
	r.denials, r.counts, r.byID = nil, map[conversation]denial.Counts{}, map[string]*session{}
	for _, s := range r.sessions {
		blocks, name := 0, ""
		for log := range consumersOf[*denialLog](s) {
			blocks, name = blocks+log.blocks, cmp.Or(name, log.title.text)
		}
		for log := range consumersOf[*denialLog](s) {
			counts := log.within(blocks)
			for _, d := range slices.Backward(log.denials) {
				d.SessionName = name
				r.denials, r.counts[conversation{d.Session, d.Subagent}] = append(r.denials, d), counts
				r.byID[d.Session] = cmp.Or(r.byID[d.Session], s)
			}
		}
	}
	slices.SortStableFunc(r.denials, func(a, b denial.Denial) int {
		return cmp.Or(b.Time.Compare(a.Time), cmp.Compare(a.Session, b.Session))
	})
	// A resumed session may write its earlier rows again.
	r.denials = slices.CompactFunc(r.denials, func(a, b denial.Denial) bool {
		return a.ID == b.ID && a.Session == b.Session && a.Time.Equal(b.Time)
	})
}

// Denials returns every denial, the newest first. The caller must not change them.
func (r *Reader) Denials() []denial.Denial { return r.denials }

// Counts says how near the conversation that d is from has come to auto mode's pause.
func (r *Reader) Counts(d denial.Denial) denial.Counts {
	return r.counts[conversation{d.Session, d.Subagent}]
}

// Live returns a session if it ran at the last refresh.
func (r *Reader) Live(session string) (Live, bool) {
	live, runs := r.live[session]
	return live, runs
}

// Outcome says what became of a call in a session that has a denial. Asked again, it reads only new lines.
func (r *Reader) Outcome(sessionID, id string) denial.Outcome {
	s := r.byID[sessionID]
	if s == nil {
		return denial.NoResult
	}
	if r.retries[s] == nil {
		r.retries[s] = SessionAt(s.main.path)
	}
	if r.retries[s].Outcome(id) == denial.NoResult {
		r.retries[s].Refresh()
	}
	return r.retries[s].Outcome(id)
}

// denialLog is the consumer of a Reader.
type denialLog struct {
	denials []denial.Denial
	title   title
	pause
}

func (l *denialLog) wants() kinds {
	if l.inARow > 0 {
		return denied | named | finished
	}
	return denied | named
}

func (l *denialLog) take(e event) bool {
	switch e.kind {
	case named:
		return l.title.take(e)
	case finished:
		return l.count(e)
	}
	call, found := e.call()
	if !found {
		return false
	}
	l.count(e)
	l.denials = append(l.denials, denial.Denial{
		ID: strings.Clone(e.id), Kind: e.denial, Call: call, Reason: e.reason(e.denial, e.block), Time: e.time(),
		Session: e.sessionID(), Cwd: call.Cwd, Start: e.from.sessionStart(), Subagent: e.subagent(),
		AtPrompt: e.decided("reasonCode") == "hook:PermissionRequest",
		ByApp:    e.denial == denial.User && e.denialKind == "permission-rule",
	})
	return true
}

// title is a session's latest name. One that the user gave outlasts those of the model.
type title struct {
	text   string
	byUser bool
}

func (t *title) take(e event) bool {
	byUser := e.role == "custom-title"
	if t.byUser && !byUser || *t == (title{e.title, byUser}) {
		return false
	}
	*t = title{strings.Clone(e.title), byUser}
	return true
}
