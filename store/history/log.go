package history

import (
	"cmp"
	"context"
	"slices"
	"time"

	"permtui/model/activity"
	"permtui/model/denial"
)

// Options says how much a Log keeps. The zero Options keeps every call with its whole input.
type Options struct {
	// Since leaves out the calls before it, unless it is zero.
	Since time.Time
	// Brief keeps of an input only what a verdict can depend on: no file contents, prompts or descriptions. A denied
	// call always has its whole input.
	Brief bool
	// DeniedOnly keeps only the denied calls. Reading is then several times faster.
	DeniedOnly bool
	// Context also reads what the person asked and what the agent said.
	Context bool
}

// Log follows the calls of a Source's sessions. It is not safe for concurrent use.
type Log struct {
	follower
	calls   []*activity.Call
	denials []denial.Denial
	counts  map[conversation]denial.Counts
	// withDenials holds the sessions that have a denial, by id, and retries those that Outcome was asked about.
	withDenials map[string]*session
	retries     map[*session]*Session
}

// conversation names a session's main conversation, or one of its subagents.
type conversation struct{ session, subagent string }

// NewLog returns a Log that is empty until its first Refresh.
func NewLog(source Source, o Options) *Log {
	newConsumer := func() consumer { return newCallLog(source, o) }
	return &Log{
		follower: follower{source: source, since: o.Since, newConsumer: newConsumer},
		retries:  map[*session]*Session{},
	}
}

// Refresh reads what has been added to the transcripts, and reports whether any result of the Log may have changed.
func (l *Log) Refresh(ctx context.Context, progress Progress) (bool, error) {
	changed, err := l.refresh(ctx, progress)
	if changed != unchanged {
		l.collect()
	}
	return changed != unchanged, err
}

// collect merges the logs of all transcripts.
func (l *Log) collect() {
	calls := make([]*activity.Call, 0, len(l.calls))
	l.counts, l.withDenials = map[conversation]denial.Counts{}, map[string]*session{}
	for _, s := range l.sessions {
		logs := logsOf(s)
		for _, log := range logs {
			for _, c := range slices.Backward(logs.callsOf(log, l.live[s.id].Name)) {
				if c.Outcome == activity.Pending || c.Outcome == activity.Invalid {
					continue
				}
				calls = append(calls, c.Call)
				if c.Denial != nil {
					l.counts[conversation{c.Session, c.Subagent}] = logs.counts(log)
					l.withDenials[c.Session] = cmp.Or(l.withDenials[c.Session], s)
				}
			}
		}
	}
	slices.SortStableFunc(calls, func(a, b *activity.Call) int {
		return cmp.Or(b.Time().Compare(a.Time()), cmp.Compare(a.Session, b.Session))
	})
	var seen repeats
	l.calls, l.denials = slices.DeleteFunc(calls, seen.has), nil
	for _, c := range l.calls {
		if c.Denial != nil {
			l.denials = append(l.denials, *c.Denial)
		}
	}
}

// repeats recognises the calls that a resumed session has written a second time. It must be given calls in order of
// time.
type repeats struct {
	time time.Time
	seen map[callKey]bool
}

type callKey struct {
	conversation
	id string
}

func (r *repeats) has(c *activity.Call) bool {
	if r.seen == nil || !c.Time().Equal(r.time) {
		r.time, r.seen = c.Time(), map[callKey]bool{}
	}
	key := callKey{conversation{c.Session, c.Subagent}, c.ID}
	repeated := r.seen[key]
	r.seen[key] = true
	return repeated
}

// Calls returns the calls that ran, are running or were denied, the newest first. A later Refresh changes neither the
// list nor its calls, and the caller must not either.
func (l *Log) Calls() []*activity.Call { return l.calls }

// Denials returns the denials among Calls. The caller must not change them.
func (l *Log) Denials() []denial.Denial { return l.denials }

// Sessions returns the sessions that have been read, by id. They have requests only with Options.Context.
func (l *Log) Sessions() map[string]activity.Session {
	sessions := map[string]activity.Session{}
	for _, s := range l.sessions {
		logs := logsOf(s)
		if len(logs) == 0 || s.main.foreign {
			continue
		}
		live := l.live[s.id]
		described := activity.Session{
			ID: s.id, Name: cmp.Or(logs[0].title.text, live.Name), Start: s.main.start,
			Requests: slices.Clip(logs[0].requests), LastWords: logs[0].lastWords,
		}
		if running := live.Describe(); running.Asks != "" {
			described.WaitingSince = running.Since
		}
		sessions[s.id] = described
	}
	return sessions
}

// Counts says how close the conversation that d is from has come to auto mode's pause.
func (l *Log) Counts(d denial.Denial) denial.Counts {
	return l.counts[conversation{d.Session, d.Subagent}]
}

// Live returns a session if it was running at the last Refresh.
func (l *Log) Live(session string) (Live, bool) {
	live, runs := l.live[session]
	return live, runs
}

// Outcome says what became of any call in a session that has a denial. Asked again, it reads only new lines.
func (l *Log) Outcome(sessionID, id string) denial.Outcome {
	s := l.withDenials[sessionID]
	if s == nil {
		return denial.NoResult
	}
	if l.retries[s] == nil {
		l.retries[s] = &Session{source: Source{ConfigDir: l.source.ConfigDir}, id: s.id, found: sessionAt(s.main.path)}
	}
	if l.retries[s].Outcome(id) == denial.NoResult {
		l.retries[s].Refresh()
	}
	return l.retries[s].Outcome(id)
}
