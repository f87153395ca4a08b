package history

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"permtui/model/activity"
	"permtui/model/denial"
)

// callLog is the log of one transcript's calls. Log, Session and Source.EachCall are views of it.
type callLog struct {
	Options
	source Source
	// sinceText is Since as transcripts write it, to the second.
	sinceText []byte
	// wholeInputs, unless it is zero, is how many of the latest ended calls keep their whole input.
	wholeInputs int

	// ended holds the calls that have a result, in the order of their results, and open the others, by id.
	ended []loggedCall
	open  map[string]loggedCall
	// started holds the start times that no ended call has claimed. A start can be written before its call, or in the
	// main transcript for a subagent's call, so sessionLogs.callsOf joins the two.
	started map[string]time.Time
	// hookAllows holds the open calls that a PreToolUse hook has allowed, with the reason of permtui's hook, if it did.
	hookAllows map[string]string

	title     title
	latest    lastMode
	pause     pause
	requests  []activity.Request
	lastWords string
	branch    string
}

// loggedCall is a call and its place in the transcript. The call may have been handed out, so it is replaced by a
// changed copy and never changed itself.
type loggedCall struct {
	*activity.Call
	at place
}

func newCallLog(source Source, o Options) *callLog {
	l := &callLog{
		Options: o, source: source,
		open: map[string]loggedCall{}, started: map[string]time.Time{}, hookAllows: map[string]string{},
	}
	if !o.Since.IsZero() {
		l.sinceText = o.Since.UTC().AppendFormat(nil, "2006-01-02T15:04:05")
	}
	return l
}

func (l *callLog) wants() eventKinds {
	wanted := denied | named
	if !l.DeniedOnly {
		wanted |= called | started | finished | modeSet | hookAllowed
	}
	if l.pause.inARow > 0 {
		wanted |= finished
	}
	if l.Context {
		wanted |= requested | said
	}
	return wanted
}

// tooOld reports whether every timestamp in a line is before Since. The row's own timestamp is one of them.
func (l *callLog) tooOld(line []byte) bool {
	if l.sinceText == nil {
		return false
	}
	for found := false; ; found = true {
		_, rest, more := bytes.Cut(line, []byte(`"timestamp":"`))
		if !more {
			return found
		}
		value, _, _ := bytes.Cut(rest, []byte(`"`))
		if !bytes.HasSuffix(value, []byte("Z")) || bytes.Compare(value, l.sinceText) >= 0 {
			return false
		}
		line = rest
	}
}

func (l *callLog) take(e event) bool {
	if e.branch == "HEAD" { // No branch is checked out, or there is no repository.
		l.branch = ""
	} else if e.branch != "" && e.branch != l.branch {
		l.branch = strings.Clone(e.branch)
	}
	switch e.kind {
	case named:
		return l.title.take(e)
	case modeSet:
		return l.latest.take(e)
	case requested:
		l.requests, l.lastWords = append(l.requests, activity.Request{Time: e.time(), Text: excerpt(e.words)}), ""
	case said:
		l.lastWords = excerpt(e.words)
	case started:
		l.started[strings.Clone(e.id)] = e.time()
	case hookAllowed:
		l.hookAllows[strings.Clone(e.id)] = cmp.Or(strings.Clone(e.words), l.hookAllows[e.id])
		return false
	case called:
		return l.begin(e)
	case finished, denied:
		counted := l.pause.count(e)
		if l.DeniedOnly && e.kind == finished {
			return counted
		}
		return l.end(e) || counted
	}
	return true
}

// begin logs a new call, and reports whether it did.
func (l *callLog) begin(e event) bool {
	c, ok := l.readCall(e)
	if !ok {
		return false
	}
	// A resumed session may write a call again, without its result.
	latest := l.ended[max(len(l.ended)-callsInFlight, 0):]
	if slices.ContainsFunc(latest, func(old loggedCall) bool { return old.ID == c.ID && old.Made.Equal(c.Made) }) {
		return false
	}
	l.open[c.ID] = c
	return true
}

// readCall returns the call that an event is about. It fails if the transcript does not hold all of the call.
func (l *callLog) readCall(e event) (loggedCall, bool) {
	r, b := e.row, e.block
	if e.kind != called {
		r, b = e.from.findCall(e.id)
	}
	if !b.whole() {
		return loggedCall{}, false
	}
	c := &activity.Call{
		ID: strings.Clone(e.id), Session: e.sessionID(), Subagent: e.subagent(), Start: e.from.sessionStart(),
		Mode: l.latest.mode, Made: r.time(),
	}
	// A result names the folder that hooks saw, which an earlier call of the same turn may have changed.
	c.Tool, c.Cwd = shared(b.tool), shared(cmp.Or(e.cwd, r.cwd))
	if l.Brief && e.kind != denied {
		b.input = essentials(b)
	}
	c.Input = json.RawMessage(b.input)
	return loggedCall{c, b.at}, true
}

// end logs the result of a call, and reports whether the log has changed.
func (l *callLog) end(e event) bool {
	logged, wasOpen := l.open[e.id]
	began := l.started[e.id]
	ownReason, hookAllow := l.hookAllows[e.id]
	delete(l.hookAllows, e.id)
	delete(l.open, e.id)
	delete(l.started, e.id)
	if !wasOpen || e.kind == denied {
		if found, ok := l.readCall(e); ok {
			logged = found
		}
	}
	if logged.Call == nil || cmp.Or(began, e.time()).Before(l.Since) {
		return wasOpen
	}
	c := *logged.Call
	c.Started, c.Ended, c.Outcome = began, e.time(), e.outcome(!began.IsZero())
	c.Record = e.record(&c)
	granted := false
	if hookAllow && c.By == activity.Hook && c.Prompt == "" {
		c.AllowedKinds, c.ByOtherHook = kindsIn(ownReason), ownReason == ""
		granted = ownReason != "" && c.AllowedKinds == "" // permtui's hook allows only for kinds or for a grant.
	}
	if granted || c.ByHook && l.source.answered(c.Session, c.ID) {
		c.By = activity.Person
	}
	if e.kind == denied {
		c.Denial = l.denialOf(&c, e)
	}
	l.ended = append(l.ended, loggedCall{&c, logged.at})
	if older := len(l.ended) - l.wholeInputs - 1; l.wholeInputs > 0 && older >= 0 {
		brief := *l.ended[older].Call
		brief.Input = json.RawMessage(essentials(block{tool: brief.Tool, input: string(brief.Input)}))
		l.ended[older].Call = &brief
	}
	return true
}

func (l *callLog) denialOf(c *activity.Call, e event) *denial.Denial {
	return &denial.Denial{
		ID: c.ID, Kind: e.denial, Call: c.Call, Reason: e.reason(e.denial, e.block), Time: c.Ended,
		Session: c.Session, Cwd: c.Cwd, Start: c.Start, Subagent: c.Subagent,
		AtPrompt: e.decided("reasonCode") == promptHook,
		ByApp:    e.denial == denial.User && e.denialKind == "permission-rule",
		Context:  denial.Context{LastWords: l.lastWords, Branch: l.branch},
	}
}

// sessionLogs holds the logs of one session's transcripts. The first is that of the main conversation.
type sessionLogs []*callLog

func logsOf(s *session) sessionLogs { return slices.Collect(consumersOf[*callLog](s)) }

// callsOf returns the ended and then the open calls of one of the logs, completed with what only the main transcript
// records. liveName is the session's name if its transcript gives none.
func (logs sessionLogs) callsOf(log *callLog, liveName string) []loggedCall {
	name := cmp.Or(logs[0].title.text, liveName)
	for i, c := range log.ended {
		log.ended[i].Call = logs.complete(c.Call, log, name)
	}
	var open []loggedCall
	for _, c := range log.open {
		c.Call = logs.complete(c.Call, log, name)
		if !cmp.Or(c.Started, c.Made).Before(log.Since) {
			open = append(open, c)
		}
	}
	slices.SortFunc(open, func(a, b loggedCall) int {
		return cmp.Or(cmp.Compare(a.at.offset, b.at.offset), cmp.Compare(a.at.index, b.at.index))
	})
	return append(slices.Clip(log.ended), open...)
}

// complete returns c, or a copy of it with the session's name, its start time and the request that it followed.
func (logs sessionLogs) complete(c *activity.Call, log *callLog, name string) *activity.Call {
	began, request := c.Started, ""
	if c.Denial != nil {
		request = activity.RequestAt(logs[0].requests, c.Ended).Text
	} else if began.IsZero() {
		began = cmp.Or(log.started[c.ID], logs[0].started[c.ID])
	}
	if c.SessionName == name && began.Equal(c.Started) && (c.Denial == nil || c.Denial.Context.Request == request) {
		return c
	}
	completed := *c
	completed.SessionName, completed.Started = name, began
	if c.Outcome == activity.Pending && !began.IsZero() {
		completed.Outcome = activity.Running
		completed.Record = activity.Record{By: activity.Unknown, Gap: activity.NoResult}
	}
	if c.Denial != nil {
		d := *c.Denial
		d.SessionName, d.Context.Request = name, request
		completed.Denial = &d
	}
	return &completed
}

// counts says how close one of the session's conversations has come to auto mode's pause.
func (logs sessionLogs) counts(of *callLog) denial.Counts {
	blocks := 0
	for _, log := range logs {
		blocks += log.pause.blocks
	}
	return denial.Counts{InARow: min(of.pause.inARow, denial.PauseInARow), InTotal: blocks % denial.PauseInTotal}
}
