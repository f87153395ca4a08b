package history

import (
	"cmp"
	"context"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"sync"
	"time"
	"unique"

	"permtui/model"
	"permtui/model/activity"
)

// EachCall visits the calls that ran or were refused at a prompt since a time, the newest first, with their whole
// inputs. It stops at the first error of visit. Unlike a Log it keeps only a small index, and reads each call from its
// transcript again. The calls have only the one time that Call.Time returns, and no Denial.
func (s Source) EachCall(
	ctx context.Context, since time.Time, progress Progress, visit func(*activity.Call) error,
) (Skipped, error) {
	index, skipped, err := s.indexCalls(ctx, since, progress)
	if err != nil {
		return skipped, err
	}
	var reader callReader
	defer reader.close()
	var seen repeats
	for _, entry := range index {
		c := reader.read(entry)
		if c == nil || seen.has(c) {
			continue
		}
		if err := cmp.Or(ctx.Err(), visit(c)); err != nil {
			return skipped, err
		}
	}
	return skipped, nil
}

// indexEntry is what EachCall keeps of a call.
type indexEntry struct {
	// micros is the call's time, in microseconds since 1970.
	micros        int64
	offset        int64
	length, index int32
	origin        unique.Handle[callOrigin]
	traits        unique.Handle[callTraits]
}

// callOrigin holds what the calls of one transcript share, and callTraits what those of many transcripts do.
type (
	callOrigin struct{ path, session, name, subagent string }
	callTraits struct {
		record     activity.Record
		outcome    activity.Outcome
		mode       model.Mode
		cwd, start string
	}
)

// indexCalls returns the source's calls, the newest first. It drops each session's log as soon as it has read it.
func (s Source) indexCalls(ctx context.Context, since time.Time, progress Progress) ([]*indexEntry, Skipped, error) {
	var mu sync.Mutex
	var index []*indexEntry
	f := &follower{source: s, since: since}
	f.newConsumer = func() consumer { return newCallLog(s, Options{Since: since, Brief: true}) }
	f.afterRead = func(read *session) {
		entries := indexSession(read, f.live[read.id].Name)
		for _, t := range read.transcripts() {
			t.consumer, t.latestCalls = nil, nil
		}
		mu.Lock()
		defer mu.Unlock()
		for i := range slices.Backward(entries) {
			index = append(index, &entries[i])
		}
	}
	_, err := f.refresh(ctx, progress)
	slices.SortStableFunc(index, func(a, b *indexEntry) int {
		if a.micros != b.micros {
			return cmp.Compare(b.micros, a.micros)
		}
		return cmp.Compare(a.origin.Value().path, b.origin.Value().path)
	})
	return index, f.Skipped(), err
}

func indexSession(s *session, liveName string) []indexEntry {
	var entries []indexEntry
	logs := logsOf(s)
	for _, t := range s.transcripts() {
		log, read := t.consumer.(*callLog)
		if !read {
			continue
		}
		for _, c := range logs.callsOf(log, liveName) {
			if c.Ran() || c.Refused() {
				entries = append(entries, indexEntry{
					micros: c.Time().UnixMicro(), offset: c.at.offset, length: int32(c.at.length), index: int32(c.at.index),
					origin: unique.Make(callOrigin{t.path, c.Session, c.SessionName, c.Subagent}),
					traits: unique.Make(callTraits{c.Record, c.Outcome, c.Mode, c.Cwd, c.Start}),
				})
			}
		}
	}
	return slices.Clone(entries) // Without the room for growth.
}

// callReader reads indexed calls. It keeps the last transcript open, since the next call is often in it too.
type callReader struct{ file *os.File }

// read returns nil if the transcript no longer holds the call.
func (r *callReader) read(e *indexEntry) *activity.Call {
	origin, traits := e.origin.Value(), e.traits.Value()
	if r.file == nil || r.file.Name() != origin.path {
		r.close()
		r.file, _ = os.Open(origin.path) // Reading from no file fails below.
	}
	line := make([]byte, e.length)
	if _, err := r.file.ReadAt(line, e.offset); err != nil {
		return nil
	}
	row := parseRow(trimBOM(line))
	calls := row.calls()
	if int(e.index) >= len(calls) || !calls[e.index].whole() {
		return nil
	}
	call := calls[e.index]
	return &activity.Call{
		Call:   model.Call{Tool: shared(call.tool), Input: json.RawMessage(call.input), Cwd: traits.cwd},
		Record: traits.record, Outcome: traits.outcome, Mode: traits.mode, Start: traits.start,
		ID: strings.Clone(call.id), Session: origin.session, SessionName: origin.name, Subagent: origin.subagent,
		Started: time.UnixMicro(e.micros),
	}
}

func (r *callReader) close() {
	if r.file != nil {
		_ = r.file.Close() // It was only read.
	}
}
