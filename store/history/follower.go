package history

import (
	"cmp"
	"context"
	"os"
	"slices"
	"sync/atomic"
	"time"

	"permtui/model/parallel"
)

// Looking at every transcript on every refresh would keep a screen busy. A refresh looks at the sessions that run,
// those whose folder changed, the ones written last, and the next few of all the rest in turn.
const latestPerRefresh, othersPerRefresh = 16, 96

// follower keeps the consumers of all a Source's transcripts up to date.
type follower struct {
	source      Source
	newConsumer func() consumer
	// afterRead, if set, is given each session that a refresh has read. It is called from several goroutines.
	afterRead func(*session)
	// since, unless it is zero, skips the transcripts that were last written before it.
	since time.Time

	listing listing
	folders []*folder
	// movedTo holds the folders of other projects that sessions have moved to. It is valid if movesKnown is set.
	movedTo    []string
	movesKnown bool
	// sessions holds the sessions of all folders, with those written last in front.
	sessions []*session
	turn     int
	// unreported is the change that a cancelled refresh could not report.
	unreported change
	live       map[string]Live
}

// refresh reads what has been added to each transcript since the last refresh.
func (f *follower) refresh(ctx context.Context, progress Progress) (change, error) {
	f.live = f.source.Live()
	if err := f.list(); err != nil {
		return unchanged, err
	}
	due := f.due()
	var done atomic.Int64
	err := parallel.Each(ctx, len(due), func(i int) {
		s := due[i]
		if progress != nil {
			defer func() { progress(int(done.Add(1)), len(due)) }()
		}
		s.due = false
		if !f.since.IsZero() && s.endedBefore(f.since) {
			return
		}
		s.changed = s.read(f.source, f.newConsumer)
		if f.afterRead != nil {
			f.afterRead(s)
		}
	})
	for _, s := range due {
		f.unreported, s.changed = max(f.unreported, s.changed), unchanged
	}
	if err != nil {
		return unchanged, err
	}
	changed := f.unreported
	f.unreported = unchanged
	if changed != unchanged {
		slices.SortStableFunc(f.sessions, func(a, b *session) int { return b.modified().Compare(a.modified()) })
	}
	return changed, nil
}

// forget makes the next refresh read everything again, for new consumers.
func (f *follower) forget() {
	f.listing, f.folders, f.sessions, f.unreported = listing{}, nil, nil, grown
}

// list brings the folders and sessions up to date, and marks the sessions of the folders that changed as due.
func (f *follower) list() error {
	relisted := f.listing.stale(f.source.projects())
	if relisted {
		if err := f.listFolders(); err != nil {
			f.listing = listing{}
			return err
		}
	}
	for _, folder := range f.folders {
		if folder.refresh() {
			relisted = true
			for _, s := range folder.sessions {
				s.due = true
			}
		}
	}
	if !relisted {
		return nil
	}
	gone := map[*session]bool{}
	for _, s := range f.sessions {
		gone[s] = true
	}
	for _, folder := range f.folders {
		for _, s := range folder.sessions {
			if !gone[s] {
				f.sessions, f.unreported = append(f.sessions, s), max(f.unreported, grown)
			}
			delete(gone, s)
		}
	}
	if len(gone) > 0 {
		f.sessions, f.unreported = slices.DeleteFunc(f.sessions, func(s *session) bool { return gone[s] }), rewritten
		f.listing, f.movesKnown = listing{}, false // They may have moved.
		return f.list()
	}
	return nil
}

func (f *follower) listFolders() error {
	paths, err := f.source.folders()
	if err != nil {
		return err
	}
	if !f.movesKnown {
		f.movedTo, f.movesKnown = f.source.foldersMovedTo(paths), true
	}
	known := map[string]*folder{}
	for _, folder := range f.folders {
		known[folder.path] = folder
	}
	f.folders = nil
	for _, path := range slices.Concat(paths, f.movedTo) {
		f.folders = append(f.folders, cmp.Or(known[path], &folder{path: path}))
	}
	return nil
}

// due returns the sessions to look at in this refresh.
func (f *follower) due() []*session {
	for range min(othersPerRefresh, len(f.sessions)) {
		f.turn = (f.turn + 1) % len(f.sessions)
		f.sessions[f.turn].due = true
	}
	var due []*session
	for i, s := range f.sessions {
		if _, runs := f.live[s.id]; runs || s.due || i < latestPerRefresh {
			due = append(due, s)
		}
	}
	return due
}

func (s *session) modified() time.Time {
	if s.main.cursor.info == nil {
		return time.Time{}
	}
	return s.main.cursor.info.ModTime()
}

// endedBefore reports whether an unread session has surely written nothing since a time.
func (s *session) endedBefore(since time.Time) bool {
	const clockSlack = time.Minute
	if s.main.consumer != nil {
		return false
	}
	if s.hasFolder {
		s.listSubagents()
	}
	return !slices.ContainsFunc(s.transcripts(), func(t *transcript) bool {
		info, err := os.Stat(t.path)
		return err != nil || info.ModTime().After(since.Add(-clockSlack))
	})
}

// Skipped counts what has been left out.
func (f *follower) Skipped() Skipped {
	var skipped Skipped
	for _, s := range f.sessions {
		s.addSkipped(&skipped)
	}
	return skipped
}
