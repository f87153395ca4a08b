// Package usage holds rules against the calls of the past: which rules are used, which would remove the most prompts,
// and what a change would have done.
package usage

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"permtui/model"
	"permtui/model/decide"
)

// Use is how much a rule has been used.
type Use struct {
	// Matches counts the past calls that the rule matches, whether or not it decided them.
	Matches int
	// Last is the time of the latest. It is zero if there is none.
	Last time.Time
}

// Usage holds the use of every rule. The zero Usage knows of no call.
type Usage struct {
	// Since is how far back the history reaches. A rule without a match is unused only since then.
	Since time.Time
	uses  map[ruleKey]Use
}

// ruleKey leaves out the line, so that a Usage stays right while other entries come and go.
type ruleKey struct {
	file string
	list model.List
	text string
}

// Count matches every past call against the rules that are in effect now.
func Count(s *model.Settings, disk model.Disk, h model.History) Usage {
	engine := decide.New(s, disk)
	matches := make([][]model.Entry, len(h.Calls))
	each(context.Background(), len(h.Calls), func(i int) { matches[i] = engine.Matches(h.Calls[i].Call) })

	u := Usage{Since: h.Since, uses: map[ruleKey]Use{}}
	latest := map[ruleKey]int{}
	for i, call := range h.Calls {
		for _, e := range matches[i] {
			key := ruleKey{e.File, e.List, e.Text}
			if latest[key] == i+1 { // A duplicate of the rule has counted this call.
				continue
			}
			use := u.uses[key]
			use.Matches += call.Count
			if call.Last.After(use.Last) {
				use.Last = call.Last
			}
			u.uses[key], latest[key] = use, i+1
		}
	}
	return u
}

// Of returns the use of an allow, ask or deny rule.
func (u Usage) Of(e model.Entry) Use { return u.uses[ruleKey{e.File, e.List, e.Text}] }

// each calls do for every number below n, on all processors, and stops early if ctx ends.
func each(ctx context.Context, n int, do func(i int)) {
	const batch = 128
	var taken atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), n/batch+1) {
		workers.Go(func() {
			for ctx.Err() == nil {
				end := int(taken.Add(batch))
				if end-batch >= n {
					return
				}
				for i := end - batch; i < min(end, n); i++ {
					do(i)
				}
			}
		})
	}
	workers.Wait()
}
