package activity

import (
	"sync"
	"time"

	"permtui/model"
	"permtui/model/activity"
	"permtui/store/ops"
	"permtui/tui/internal/ui"
)

const (
	// mostRows bounds the list of calls. The filters, the digests and the summary still take in every call.
	mostRows = 2000
	// staleAfter is how long a result is reused while no transcript changes. It cannot be kept for ever, because the
	// time window moves and waiting times grow.
	staleAfter = 10 * time.Second
)

// query is what the dialog wants to see.
type query struct {
	filter   activity.Filter
	all      bool
	window   window
	settings *model.Settings
}

// queryResult is the result of a query. It is not modified once it is made.
type queryResult struct {
	query
	// lastLook is when the user last opened the dialog, before this time. It is zero if they never have.
	lastLook time.Time
	time     time.Time
	version  int
	// period names the time window.
	period string

	// rows holds the newest of the calls that pass the filter, and matches counts them all.
	rows    []activity.Row
	matches int
	digests []*activity.Digest
	totals  ops.ActivityTotals
}

// reader follows the transcripts in the background. It needs its lock since an abandoned run may still be going on.
type reader struct {
	mu        sync.Mutex
	explainer *activity.Explainer
	last      *queryResult
}

// read answers a query. It returns the same pointer as before if nothing has changed.
func (r *reader) read(w ui.Work, q query, now time.Time) (*queryResult, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	next := &queryResult{query: q, time: now}
	if r.last == nil {
		next.lastLook = w.Ops.LastLook(now)
	} else {
		next.lastLook = r.last.lastLook
	}
	since, period := q.window.span(next.lastLook, now)
	next.period = period
	var err error
	if next.version, err = w.Ops.ActivityVersion(w, since); err != nil {
		return nil, err
	}
	if r.last != nil && r.last.query == q && r.last.version == next.version && now.Sub(r.last.time) < staleAfter {
		return r.last, nil
	}
	if r.last == nil || r.last.settings != q.settings {
		r.explainer = w.Ops.NewExplainer()
	}
	if err := next.fill(w, r.explainer, since); err != nil {
		return nil, err
	}
	if r.last == nil {
		_ = w.Ops.RecordLook(now) // If this fails, the next digest only reaches further back.
	}
	r.last = next
	return next, nil
}

func (r *queryResult) fill(w ui.Work, explainer *activity.Explainer, since time.Time) (err error) {
	everything := ops.ActivityQuery{
		Filter: activity.Filter{WithDenied: true}, All: r.all, Since: since, SummarySince: since, Follow: true,
	}
	digests := activity.Digests{}
	r.totals, err = w.Ops.Activity(w, everything, explainer, func(row activity.Row) error {
		digests.Add(row)
		if r.filter.Accepts(row) {
			r.matches++
			if len(r.rows) < mostRows {
				r.rows = append(r.rows, row)
			}
		}
		return nil
	})
	r.digests = digests.Finish(r.totals.Sessions, explainer, since, r.time)
	return err
}
