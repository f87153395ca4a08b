package prompt

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"permtui/model"
	"permtui/model/denial"
)

const (
	// takeWithin is how long a session has to act on an answer, and confirmWithin how long its transcript has to show it.
	takeWithin, confirmWithin = 3 * time.Second, 10 * time.Second
	// keepAnswered is how long an answered prompt stays, to show its outcome.
	keepAnswered = 2 * time.Second
)

// Snapshot is what is known of one running session at one moment.
type Snapshot struct {
	Session Session
	// Requests holds those of its waiting hooks, and ToolUses the latest calls in its transcripts, each the oldest first.
	Requests []Request
	ToolUses []ToolUse
}

// Tracker follows prompts from one snapshot to the next. Only Places need be set.
type Tracker struct {
	// Places gives the home folder, which a transcript may write as "~".
	Places  model.Places
	prompts []Prompt
	serial  int
}

// Follows reports whether the tracker needs the uses of a session that no longer asks.
func (t *Tracker) Follows(s Session) bool {
	return slices.ContainsFunc(t.prompts, func(p Prompt) bool { return p.isIn(s) && p.State != Open })
}

// Settling reports whether a prompt's state can change by the mere passing of time.
func (t *Tracker) Settling() bool {
	return slices.ContainsFunc(t.prompts, func(p Prompt) bool { return !p.Waits() })
}

// Find returns the prompt whose hook has this id, as of the latest Update.
func (t *Tracker) Find(id string) (Prompt, bool) {
	if i := slices.IndexFunc(t.prompts, func(p Prompt) bool { return p.ID == id }); i >= 0 && id != "" {
		return t.prompts[i], true
	}
	return Prompt{}, false
}

// Sent notes that the request of this id has been given an answer.
func (t *Tracker) Sent(id string, a Answer, now time.Time) {
	for i := range t.prompts {
		if p := &t.prompts[i]; p.ID == id {
			p.State, p.answer, p.answered, p.changed = Sent, a, now, now
		}
	}
}

// Update returns the prompts of the sessions that run, the oldest first.
func (t *Tracker) Update(snapshots []Snapshot, now time.Time) []Prompt {
	var all []Prompt
	for _, s := range snapshots {
		all = append(all, t.promptsOf(s, now)...)
	}
	slices.SortStableFunc(all, func(a, b Prompt) int { return a.Since.Compare(b.Since) })
	t.prompts = all
	return slices.Clone(all)
}

func (p Prompt) isIn(s Session) bool { return p.Session.ID == s.ID && p.Session.PID == s.PID }

// promptsOf returns one session's prompts: the answered ones, then one for each waiting hook. With neither, it returns
// the one that the session's file reports.
func (t *Tracker) promptsOf(s Snapshot, now time.Time) []Prompt {
	var prompts, before []Prompt
	// free holds the uses that no prompt is about yet.
	free := slices.Clone(s.ToolUses)
	claim := func(p *Prompt) ToolUse {
		i := slices.IndexFunc(free, func(use ToolUse) bool { return use.ID == p.CallID })
		if p.CallID == "" {
			i = toolUseOf(p.Request, free, t.Places)
		}
		if i < 0 {
			return ToolUse{}
		}
		use := free[i]
		p.CallID, free = use.ID, slices.Delete(free, i, i+1)
		return use
	}
	// explained reports that a known prompt may be what the session's file says it waits for.
	explained := len(s.Requests) > 0
	answered := map[string]bool{}
	for _, p := range t.prompts {
		switch {
		case !p.isIn(s.Session):
		case p.State == Open:
			before = append(before, p)
		default:
			sameWait := s.Session.Asks != "" && s.Session.Since.Equal(p.Session.Since)
			explained, answered[p.ID] = explained || sameWait, true
			use := claim(&p)
			if p.advance(use, sameWait, now) {
				prompts = append(prompts, p)
			}
		}
	}
	if s.Session.Asks == "" {
		return prompts
	}
	for _, o := range s.Requests {
		p := Prompt{Session: s.Session, Request: o}
		if i := slices.IndexFunc(before, func(old Prompt) bool { return old.ID == o.ID }); i >= 0 {
			p.CallID = before[i].CallID
		}
		// A Yes in the session can leave the hook waiting.
		if !answered[o.ID] && claim(&p).Open() {
			if len(s.Requests) == 1 { // The wait began before its hook did, and keeps its place in the order.
				p.Since = model.Earlier(p.Since, s.Session.Since)
			}
			prompts = append(prompts, t.withKey(p, &before))
		}
	}
	if slices.ContainsFunc(prompts, func(p Prompt) bool { return p.Waits() || p.State == Sent }) {
		return prompts
	}
	use, only := likeliestCall(s.Session, free)
	if use.ID == "" && explained {
		return prompts
	}
	return append(prompts, t.withKey(Prompt{
		Session: s.Session, Request: Request{Call: use.Call, Subagent: use.Subagent, Since: s.Session.Since},
		Guessed: use.ID != "" && !only, CallID: use.ID,
	}, &before))
}

// withKey gives a prompt the key that it had in the last update, or a new one. A session's file shows a prompt a moment
// before its hook does, and still shows it if the hook ends.
func (t *Tracker) withKey(p Prompt, before *[]Prompt) Prompt {
	i := slices.IndexFunc(*before, func(old Prompt) bool {
		if old.ID != "" && p.ID != "" {
			return old.ID == p.ID
		}
		return old.Session.Since.Equal(p.Session.Since) &&
			(old.CallID == p.CallID || old.CallID == "" || p.CallID == "" || old.Guessed)
	})
	if i < 0 {
		t.serial++
		p.Key = "prompt " + strconv.Itoa(t.serial)
		return p
	}
	p.Key = (*before)[i].Key
	*before = slices.Delete(*before, i, i+1)
	return p
}

// advance moves an answered prompt to the state that its use shows, and reports whether it stays.
func (p *Prompt) advance(use ToolUse, sameWait bool, now time.Time) bool {
	state := cmp.Or(p.confirmed(use), p.State)
	waited := now.Sub(p.answered)
	switch {
	case state == Ignored && !sameWait:
		return false
	case p.State == Ignored && state != Ignored:
		return false // It has been answered in its session.
	case state == Sent && sameWait && waited > takeWithin:
		state = Ignored
	case state == Sent && waited > confirmWithin:
		state = Unconfirmed
	}
	if state != p.State {
		p.State, p.changed = state, now
	}
	return state == Sent || state == Ignored || now.Sub(p.changed) < keepAnswered
}

// confirmed returns the state that the transcript confirms, if any.
func (p *Prompt) confirmed(use ToolUse) State {
	stopped := use.Outcome == denial.Stopped
	switch {
	case use.Open():
		return ""
	case stopped == p.answer.Allow:
		return Overtaken
	case stopped:
		return Refused
	case use.Outcome == denial.Finished:
		return Ran
	}
	return Allowed
}
