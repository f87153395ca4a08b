package history

import (
	"cmp"
	"context"
	"slices"
	"time"

	"permtui/model/denial"
)

// Looking at every transcript on every refresh would keep an idle screen busy. A refresh looks at the sessions that
// run, those whose folder changed, the ones written last, and the next few of all the rest in turn.
const latestPerRefresh, othersPerRefresh = 16, 96

// Reader follows the denials of a Source. It is not safe for concurrent use.
type Reader struct {
	source  Source
	listing listing
	folders []*folder
	// sessions holds the sessions of all folders, with those written last in front.
	sessions []*session
	turn     int
	// unfinished reports that a refresh was cancelled, so that the next must look at everything.
	unfinished bool

	live     map[string]Live
	denials  []denial.Denial
	counts   map[conversation]denial.Counts
	searches map[callID]*search
}

// conversation is a session's main conversation, or one of its subagents.
type conversation struct{ session, subagent string }

type callID struct{ session, id string }

// NewReader makes a Reader that knows nothing until its first Refresh.
func NewReader(source Source) *Reader { return &Reader{source: source, searches: map[callID]*search{}} }

// Refresh reads what the transcripts have gained, each from where it left off, and reports whether Denials or Counts
// may have changed.
func (r *Reader) Refresh(ctx context.Context, progress Progress) (changed bool, err error) {
	r.live = r.source.Live()
	before := len(r.sessions)
	due, err := r.list()
	if err != nil {
		return false, err
	}
	changed = r.unfinished || len(r.sessions) != before || len(due) > 0
	for _, s := range due {
		s.due = true
	}
	due = r.due()
	err = each(ctx, due, progress, func(s *session) { s.changed = s.read(r.source, nil) })
	if r.unfinished = err != nil; r.unfinished {
		return false, err
	}
	for _, s := range due {
		changed, s.due = changed || s.changed, false
	}
	if changed {
		r.collect()
	}
	return changed, nil
}

// list brings the folders and sessions up to date, and returns the sessions of the folders that changed.
func (r *Reader) list() ([]*session, error) {
	relisted := r.listing.stale(r.source.projects())
	if relisted {
		if err := r.listFolders(); err != nil {
			r.listing = listing{}
			return nil, err
		}
	}
	var due []*session
	for _, f := range r.folders {
		if f.refresh() {
			relisted, due = true, append(due, f.sessions...)
		}
	}
	if relisted {
		r.sessions = nil
		for _, f := range r.folders {
			r.sessions = append(r.sessions, f.sessions...)
		}
	}
	return due, nil
}

func (r *Reader) listFolders() error {
	paths, err := r.source.folders()
	if err != nil {
		return err
	}
	known := map[string]*folder{}
	for _, f := range r.folders {
		known[f.path] = f
	}
	r.folders = nil
	for _, path := range paths {
		r.folders = append(r.folders, cmp.Or(known[path], &folder{path: path}))
	}
	return nil
}

// due returns the sessions to look at in this refresh.
func (r *Reader) due() []*session {
	for range min(othersPerRefresh, len(r.sessions)) {
		r.turn = (r.turn + 1) % len(r.sessions)
		r.sessions[r.turn].due = true
	}
	var due []*session
	for i, s := range r.sessions {
		if _, runs := r.live[s.id]; runs || s.due || i < latestPerRefresh {
			due = append(due, s)
		}
	}
	return due
}

// collect gathers the sessions' denials and counts.
func (r *Reader) collect() {
	slices.SortStableFunc(r.sessions, func(a, b *session) int { return b.modified().Compare(a.modified()) })
	r.denials, r.counts = nil, map[conversation]denial.Counts{}
	for _, s := range r.sessions {
		blocks := 0
		for _, t := range s.transcripts() {
			blocks += t.blocks
		}
		for _, t := range s.transcripts() {
			counts := denial.Counts{InARow: min(t.inARow, denial.PauseInARow), InTotal: blocks % denial.PauseInTotal}
			for _, d := range slices.Backward(t.denials) {
				d.Session, d.Start = cmp.Or(d.Session, s.id), cmp.Or(s.main.start, t.start)
				r.denials, r.counts[conversation{d.Session, d.Subagent}] = append(r.denials, d), counts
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

func (s *session) modified() time.Time {
	if s.main.cursor.info == nil {
		return time.Time{}
	}
	return s.main.cursor.info.ModTime()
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

// Skipped counts what has been left out.
func (r *Reader) Skipped() Skipped {
	var skipped Skipped
	for _, s := range r.sessions {
		s.addSkipped(&skipped)
	}
	return skipped
}
