// Package usage compares rules with past calls: which rules are used, which would remove the most prompts,
// and what a change would have done.
package usage

import (
	"slices"
	"sync"
	"time"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/parallel"
)

// Use is how much a rule has been used.
type Use struct {
	// Matches counts the past calls that the rule matches, whether or not it decided them.
	Matches int
	// Last is the time of the latest. It is zero if there is none.
	Last time.Time
	// Since is how far back the calls reach that the rule was compared with. It is zero if there are none. A rule without
	// a match is unused only since then.
	Since time.Time
}

// Usage holds the use of every rule. The zero Usage has no uses.
type Usage struct {
	// Since is how far back the project's history reaches, and sinceAnywhere how far that of any project does.
	Since, sinceAnywhere time.Time
	uses                 map[ruleKey]Use
	// latest holds the most recent calls of each kind and harm.
	latest map[ruleKey][]*model.PastCall
}

// ruleKey leaves out the line, so that a Usage stays right while other entries come and go.
type ruleKey struct {
	file string
	list model.List
	text string
}

// Counter recounts the uses of rules as a history grows. It matches each distinct call once for as long as it is given
// the same Settings. It is safe for concurrent use.
type Counter struct {
	mu       sync.Mutex
	settings *model.Settings
	// matches caches the rules of each call. The key of another project's call includes its start folder.
	matches map[model.CallID][]ruleKey
}

// Count matches the project's own calls against all its rules, and those of the other projects against the rules that
// hold there too: the user's and the managed ones.
func (c *Counter) Count(s *model.Settings, disk model.Disk, here, elsewhere model.History) Usage {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.settings != s {
		c.settings, c.matches = s, map[model.CallID][]ruleKey{}
	}
	u := Usage{
		Since: here.Since, sinceAnywhere: model.Earlier(here.Since, elsewhere.Since),
		uses: map[ruleKey]Use{}, latest: map[ruleKey][]*model.PastCall{},
	}
	var fresh []*model.PastCall
	for i := range here.Calls {
		if !c.add(u, &here.Calls[i], "") {
			fresh = append(fresh, &here.Calls[i])
		}
	}
	c.match(u, s, disk, fresh, "")

	shared := slices.DeleteFunc(slices.Clone(s.Files), func(f model.File) bool {
		return !everywhere(f.Scope) || len(f.Entries)+len(f.KindArgs()) == 0
	})
	byStart := map[string][]*model.PastCall{}
	for i := range elsewhere.Calls {
		if call := &elsewhere.Calls[i]; len(shared) > 0 && !c.add(u, call, call.Start) {
			byStart[call.Start] = append(byStart[call.Start], call)
		}
	}
	for start, calls := range byStart {
		places := s.Places
		places.Cwd, places.Root = start, start
		c.match(u, model.NewSettings(places, true, shared), disk, calls, start)
	}
	return u
}

// add counts a call for the rules that it matches, and reports whether those are known.
func (c *Counter) add(u Usage, call *model.PastCall, start string) bool {
	rules, known := c.matches[model.NewCallID(call.Tool, string(call.Input), call.Cwd, start)]
	for _, rule := range rules {
		use := u.uses[rule]
		use.Matches += call.Count
		if call.Last.After(use.Last) {
			use.Last = call.Last
		}
		u.uses[rule] = use
		if model.IsKindText(rule.list, rule.text) {
			u.latest[rule] = withLatest(u.latest[rule], call)
		}
	}
	return known
}

// withLatest adds a call to a few that are in order, the most recent first.
func withLatest(calls []*model.PastCall, call *model.PastCall) []*model.PastCall {
	const most = 50
	at, _ := slices.BinarySearchFunc(calls, call, func(a, b *model.PastCall) int { return b.Last.Compare(a.Last) })
	calls = slices.Insert(calls, at, call)
	return calls[:min(len(calls), most)]
}

// Latest returns the most recent calls, in any project, that a kind or a harm applies to.
func (u Usage) Latest(e model.Entry) []*model.PastCall {
	return u.latest[ruleKey{e.File, e.List, e.Text}]
}

// match finds the rules that some calls match, and counts the calls.
func (c *Counter) match(u Usage, s *model.Settings, disk model.Disk, calls []*model.PastCall, start string) {
	if len(calls) == 0 {
		return
	}
	engine, matches := decide.New(s, disk), make([][]ruleKey, len(calls))
	parallel.All(len(calls), func(i int) {
		for _, e := range append(engine.Matches(calls[i].Call), engine.MatchingKinds(calls[i].Call)...) {
			// A duplicate of a rule counts a call once.
			if rule := (ruleKey{e.File, e.List, e.Text}); !slices.Contains(matches[i], rule) {
				matches[i] = append(matches[i], rule)
			}
		}
	})
	for i, call := range calls {
		c.matches[model.NewCallID(call.Tool, string(call.Input), call.Cwd, start)] = matches[i]
		c.add(u, call, start)
	}
}

// Of returns the use of an allow, ask or deny rule.
func (u Usage) Of(e model.Entry) Use {
	use := u.uses[ruleKey{e.File, e.List, e.Text}]
	use.Since = u.Since
	if everywhere(e.Scope) {
		use.Since = u.sinceAnywhere
	}
	return use
}

// everywhere reports whether a scope's rules hold in every project.
func everywhere(s model.Scope) bool { return s == model.User || s == model.Managed }
