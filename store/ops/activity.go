package ops

import (
	"cmp"
	"context"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"permtui/model/activity"
	"permtui/store/history"
	"permtui/store/state"
)

// ActivityQuery says which calls Activity visits.
type ActivityQuery struct {
	activity.Filter
	// All reads the sessions of every project, and not only of this one.
	All bool
	// Since leaves out the calls before it, unless it is zero. SummarySince starts the summary later than that.
	Since, SummarySince time.Time
	// Follow keeps the calls in memory, without file contents, so that the next query reads only what is new. Otherwise
	// the calls are streamed with their whole inputs, and those that were denied without a prompt are left out.
	Follow bool
	// Progress may be nil.
	Progress history.Progress
}

// ActivityTotals is what Activity knows once it has visited every call.
type ActivityTotals struct {
	// Summary counts all calls of the period, whatever the filter.
	Summary activity.Summary
	// Sessions holds the sessions of all projects by id, if the query follows them. Only those that the query covers
	// say since when they wait.
	Sessions map[string]activity.Session
	Skipped  history.Skipped
}

// NewExplainer returns an explainer that goes by each project's settings as they are when it first needs them.
func (p *Project) NewExplainer() *activity.Explainer {
	return activity.NewExplainer(p.Disk(), p.store.SettingsAt)
}

// Activity visits the calls that a query chooses, the newest first. It stops at the first error of visit, which
// may be nil if only the totals are wanted.
func (p *Project) Activity(
	ctx context.Context, q ActivityQuery, x *activity.Explainer, visit func(activity.Row) error,
) (totals ActivityTotals, err error) {
	source := p.Transcripts()
	if q.All {
		source.Roots = nil
	}
	totals.Summary.Since = q.SummarySince
	each := func(c *activity.Call) error {
		totals.Summary.Add(c)
		if visit == nil || !q.MayAccept(c) {
			return nil
		}
		if row := x.Explain(c); q.Accepts(row) {
			return visit(row)
		}
		return nil
	}
	if !q.Follow {
		totals.Skipped, err = source.EachCall(ctx, q.Since, q.Progress, each)
		return totals, err
	}
	recent, err := p.recent.read(ctx, source.ConfigDir, q.Since, q.Progress)
	if err != nil {
		return totals, err
	}
	totals.Sessions, totals.Skipped = recent.sessions, recent.skipped
	for id, s := range totals.Sessions {
		if !source.Holds(s.Start) {
			s.WaitingSince = time.Time{}
			totals.Sessions[id] = s
		}
	}
	for _, c := range activity.Since(recent.calls, q.Since) {
		if !source.HoldsCall(c.Start, cmp.Or(recent.sessions[c.Session].Start, c.Start)) {
			continue
		}
		if err := cmp.Or(ctx.Err(), each(c)); err != nil {
			return totals, err
		}
	}
	return totals, nil
}

// ActivityVersion returns a number that changes whenever the calls since a time may have, for a query that follows.
func (p *Project) ActivityVersion(ctx context.Context, since time.Time) (int, error) {
	recent, err := p.recent.read(ctx, p.store.ConfigDir(), since, nil)
	return recent.version, err
}

// RecentCalls returns the calls of all projects that ran or were denied since a time, the newest first. Their inputs
// hold no file contents. The first use reads the transcripts, and later ones only what is new. The caller must not
// change the result.
func (p *Project) RecentCalls(ctx context.Context, since time.Time) ([]*activity.Call, error) {
	recent, err := p.recent.read(ctx, p.store.ConfigDir(), since, nil)
	return activity.Since(recent.calls, since), err
}

// recentCalls is the log of all projects' calls, which the operations share so that each line is read once.
type recentCalls struct {
	mu      sync.Mutex
	log     *history.Log
	since   time.Time
	version int
}

// recentReading is the content of recentCalls at one moment.
type recentReading struct {
	calls    []*activity.Call
	sessions map[string]activity.Session
	skipped  history.Skipped
	version  int
}

// read brings the log up to date. It starts the log again if that does not reach back to since.
func (r *recentCalls) read(
	ctx context.Context, configDir string, since time.Time, progress history.Progress,
) (recentReading, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.log == nil || since.Before(r.since) {
		options := history.Options{Since: since, Brief: true, Context: true}
		r.log, r.since = history.NewLog(history.Source{ConfigDir: configDir}, options), since
	}
	changed, err := r.log.Refresh(ctx, progress)
	if changed {
		r.version++
	}
	return recentReading{r.log.Calls(), r.log.Sessions(), r.log.Skipped(), r.version}, err
}

func (p *Project) lastLookPath() string {
	return filepath.Join(state.Dir(p.store.ConfigDir()), "activity-seen")
}

// lookLasts is how long a look at the digest goes on, so that closing it to answer a prompt does not empty it.
const lookLasts = 15 * time.Minute

// looks returns when the person last began a look at the digest, and the time before that.
func (p *Project) looks() (latest, before time.Time) {
	data, _ := state.ReadFile(p.lastLookPath()) // A missing or damaged file gives zero times.
	first, second, _ := strings.Cut(strings.TrimSpace(string(data)), "\n")
	latest, _ = time.Parse(time.RFC3339Nano, first)
	before, _ = time.Parse(time.RFC3339Nano, second)
	return latest, before
}

// LastLook returns when the person last opened the activity digest, leaving out a look that still goes on. It is zero
// if that is not known.
func (p *Project) LastLook(now time.Time) time.Time {
	latest, before := p.looks()
	if now.Sub(latest).Abs() < lookLasts {
		return before
	}
	return latest
}

// RecordLook notes that the person has seen the digest of the calls up to a time, unless a look still goes on.
func (p *Project) RecordLook(now time.Time) error {
	latest, _ := p.looks()
	if now.Sub(latest).Abs() < lookLasts {
		return nil
	}
	if err := state.Create(state.Dir(p.store.ConfigDir())); err != nil {
		return err
	}
	return state.WriteFile(p.lastLookPath(), []byte(now.Format(time.RFC3339Nano)+"\n"+latest.Format(time.RFC3339Nano)))
}
