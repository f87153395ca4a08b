package history

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"permtui/model/activity"
)

// Activity follows the calls that ran in a Source's sessions, and the prompts that were refused. It is not safe for
// concurrent use.
type Activity struct {
	follower
	calls []*activity.Call
}

// ActivityOptions says how much an Activity keeps.
type ActivityOptions struct {
	// Since leaves out the calls before it, unless it is zero.
	Since time.Time
	// Brief keeps of an input only what a verdict can depend on: no file contents, prompts or descriptions.
	Brief bool
}

// NewActivity makes an Activity that knows nothing until its first Refresh.
func NewActivity(source Source, o ActivityOptions) *Activity {
	var stamp []byte
	if !o.Since.IsZero() {
		stamp = o.Since.UTC().AppendFormat(nil, "2006-01-02T15:04:05")
	}
	return &Activity{follower: follower{source: source, since: o.Since, newConsumer: func() consumer {
		return &activityLog{ActivityOptions: o, stamp: stamp, open: map[string]*activity.Call{}, started: map[string]time.Time{}}
	}}}
}

// Refresh reads what the transcripts have gained, and reports whether Calls may have changed.
func (a *Activity) Refresh(ctx context.Context, progress Progress) (bool, error) {
	changed, err := a.refresh(ctx, progress)
	if changed == unchanged {
		return false, err
	}
	a.calls = make([]*activity.Call, 0, len(a.calls))
	for _, s := range a.sessions {
		logs := slices.Collect(consumersOf[*activityLog](s))
		for _, log := range logs {
			a.calls = log.appendCalls(a.calls, logs[0], cmp.Or(logs[0].title.text, a.live[s.id].Name))
		}
	}
	slices.SortStableFunc(a.calls, func(a, b *activity.Call) int {
		return cmp.Or(b.Time.Compare(a.Time), cmp.Compare(a.Session, b.Session))
	})
	a.calls = withoutRepeats(a.calls)
	return true, err
}

// withoutRepeats drops the calls that a resumed session has written again, from a list in order of time.
func withoutRepeats(calls []*activity.Call) []*activity.Call {
	type key struct{ session, subagent, id string }
	var moment time.Time
	var seen map[key]bool
	return slices.DeleteFunc(calls, func(c *activity.Call) bool {
		if seen == nil || !c.Time.Equal(moment) {
			moment, seen = c.Time, map[key]bool{}
		}
		k := key{c.Session, c.Subagent, c.ID}
		repeated := seen[k]
		seen[k] = true
		return repeated
	})
}

// Calls returns the calls as they were at the last Refresh, the newest first. Neither they nor the list ever change.
func (a *Activity) Calls() []*activity.Call { return a.calls }

// activityLog is the consumer of an Activity.
type activityLog struct {
	ActivityOptions
	// stamp is Since as the transcripts write it, to the second.
	stamp []byte

	ended []*activity.Call
	// open and started hold the calls without a result. A start can be written before its call, or in the main
	// transcript for a subagent's, so the two are joined only when they are asked for.
	open    map[string]*activity.Call
	started map[string]time.Time
	title   title
	latest  lastMode
}

func (l *activityLog) wants() kinds { return called | started | finished | denied | named | modeSet }

// outdated reports whether every timestamp in a line is before Since. The row's own is among them.
func (l *activityLog) outdated(line []byte) bool {
	const key = `"timestamp":"`
	found := false
	for l.stamp != nil {
		var more bool
		if _, line, more = bytes.Cut(line, []byte(key)); !more {
			break
		}
		value, _, _ := bytes.Cut(line, []byte(`"`))
		if found = true; !bytes.HasSuffix(value, []byte("Z")) || bytes.Compare(value, l.stamp) >= 0 {
			return false
		}
	}
	return found
}

func (l *activityLog) take(e event) bool {
	switch e.kind {
	case named:
		return l.title.take(e)
	case modeSet:
		l.latest.take(e)
	case started:
		l.started[strings.Clone(e.id)] = e.time()
		return true
	case called:
		if c := l.newCall(e); c != nil {
			l.open[c.ID] = c
			return !l.started[c.ID].IsZero()
		}
	case finished, denied:
		return l.end(e)
	}
	return false
}

// newCall returns the call that an event is about, or nil if the transcript does not hold all of it.
func (l *activityLog) newCall(e event) *activity.Call {
	call, whole := e.call()
	if !whole {
		return nil
	}
	if l.Brief {
		call.Input = json.RawMessage(essentials(block{tool: call.Tool, input: string(call.Input)}))
	}
	return &activity.Call{
		Call: call, ID: strings.Clone(e.id), Session: e.sessionID(), Subagent: e.subagent(), Start: e.from.sessionStart(),
		Mode: l.latest.mode,
	}
}

func (l *activityLog) end(e event) bool {
	c, began := l.open[e.id], l.started[e.id]
	delete(l.open, e.id)
	delete(l.started, e.id)
	// A call whose input was not valid has a result, and never came to a decision.
	if e.kind == denied && !e.refusedAtPrompt() ||
		e.kind == finished && e.decision == "" && began.IsZero() && e.failed() && strings.HasPrefix(e.text(), errorOpen) {
		return !began.IsZero()
	}
	if c == nil {
		if c = l.newCall(e); c == nil {
			return false
		}
	}
	if c.Time = cmp.Or(began, e.time()); c.Time.Before(l.Since) {
		return false
	}
	if c.Record, c.Refused = e.record(c), e.kind == denied; c.Refused {
		c.Prompt = e.promptReason()
	}
	l.ended = append(l.ended, c)
	return true
}

// appendCalls adds the log's calls to a list, the latest first. main is the log of the session's own transcript.
func (l *activityLog) appendCalls(calls []*activity.Call, main *activityLog, name string) []*activity.Call {
	first := len(calls)
	for id, open := range l.open {
		if began := cmp.Or(l.started[id], main.started[id]); !began.IsZero() && !began.Before(l.Since) {
			c := *open
			c.Time, c.SessionName = began, name
			c.Record = activity.Record{By: activity.Unknown, Silence: activity.NoResult}
			calls = append(calls, &c)
		}
	}
	slices.SortFunc(calls[first:], func(a, b *activity.Call) int { return cmp.Compare(b.ID, a.ID) })
	for i, c := range slices.Backward(l.ended) {
		if c.SessionName != name {
			renamed := *c
			renamed.SessionName = name
			l.ended[i] = &renamed
		}
		calls = append(calls, l.ended[i])
	}
	return calls
}
