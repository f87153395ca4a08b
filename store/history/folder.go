package history

import (
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const extension = ".jsonl"

// listing remembers when a folder was last changed, so that it is listed again only after a change.
type listing struct {
	modified time.Time
	// settled reports that the change was long enough ago for another to give a different time.
	settled bool
}

// stale reports whether the folder's entries may have changed since it last returned true.
func (l *listing) stale(path string) bool {
	// File times are coarse, so a second change soon after the first may leave the time as it is.
	const granularity = 2 * time.Second
	var modified time.Time
	if info, err := os.Stat(path); err == nil {
		modified = info.ModTime()
	}
	if l.settled && modified.Equal(l.modified) {
		return false
	}
	l.modified, l.settled = modified, time.Since(modified).Abs() > granularity
	return true
}

// folder is one folder under "projects".
type folder struct {
	path     string
	listing  listing
	sessions []*session
}

// refresh lists the folder's sessions if they may have changed, and reports whether it did.
func (f *folder) refresh() bool {
	if !f.listing.stale(f.path) {
		return false
	}
	known := map[string]*session{}
	for _, s := range f.sessions {
		known[s.id] = s
	}
	f.sessions = nil
	listed := map[string]bool{}
	entries, _ := os.ReadDir(f.path) // A file, or a folder that cannot be listed, has no sessions.
	for _, entry := range entries {
		id, isTranscript := strings.CutSuffix(entry.Name(), extension)
		if !isTranscript && !entry.IsDir() {
			continue
		}
		s := known[id]
		if s == nil {
			s = newSession(f.path, id)
			known[id] = s
		}
		s.hasFolder = s.hasFolder || !isTranscript
		if !listed[id] {
			listed[id], f.sessions = true, append(f.sessions, s)
		}
	}
	return true
}

// session is one conversation: its own transcript, and those of its subagents.
type session struct {
	id        string
	main      transcript
	subagents []*transcript
	// hasFolder reports that there is a folder of the session's name, which subagents write in.
	hasFolder bool
	// due reports that the follower must read the session in its next refresh, and changed is what it last found.
	due     bool
	changed change
}

func newSession(folder, id string) *session {
	s := &session{id: id}
	s.main = transcript{path: filepath.Join(folder, id+extension), of: s}
	return s
}

// transcripts returns the main transcript and then the subagents'.
func (s *session) transcripts() []*transcript { return append([]*transcript{&s.main}, s.subagents...) }

// consumersOf yields the consumer of each of a session's transcripts that has been read.
func consumersOf[C consumer](s *session) iter.Seq[C] {
	return func(yield func(C) bool) {
		for _, t := range s.transcripts() {
			if c, read := t.consumer.(C); read && !yield(c) {
				return
			}
		}
	}
}

// read gives the consumers the new events of the session's transcripts, if the session belongs to the source.
func (s *session) read(source Source, newConsumer func() consumer) change {
	changed := s.main.read(source.HoldsCall, newConsumer)
	if !s.hasFolder || s.main.foreign {
		return changed
	}
	holds := func(start, _ string) bool {
		if s.main.start == "" {
			return source.Holds(start)
		}
		return !s.main.moved || source.HoldsCall(start, s.main.project) // A subagent may work anywhere.
	}
	if s.listSubagents() {
		changed = rewritten
	}
	for _, t := range s.subagents {
		changed = max(changed, t.read(holds, newConsumer))
	}
	return changed
}

// listSubagents finds the subagents' transcripts, and reports whether any has gone.
func (s *session) listSubagents() bool {
	known := map[string]*transcript{}
	for _, t := range s.subagents {
		known[t.path] = t
	}
	s.subagents = nil
	root := filepath.Join(strings.TrimSuffix(s.main.path, extension), "subagents")
	_ = filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error { // The function returns no error.
		if err == nil && strings.HasSuffix(path, extension) {
			t := known[path]
			if t == nil {
				agent := strings.TrimPrefix(strings.TrimSuffix(filepath.Base(path), extension), "agent-")
				t = &transcript{path: path, of: s, agent: agent}
			}
			delete(known, path)
			s.subagents = append(s.subagents, t)
		}
		return nil
	})
	return len(known) > 0
}

// addSkipped counts what reading the session left out.
func (s *session) addSkipped(skipped *Skipped) {
	for _, t := range s.transcripts() {
		skipped.Lines += t.cursor.longLines
		if t.unreadable {
			skipped.Files++
		}
	}
}
