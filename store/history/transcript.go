package history

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"
)

// callsInFlight is how many lines of calls are searched for the call of a result, which follows it closely.
const callsInFlight = 128

// change says how a read changed a consumer's state. The values are ordered, so max combines two.
type change int

const (
	unchanged change = iota
	grown
	// rewritten means that events which the consumer has taken are no longer in the file.
	rewritten
)

// transcript turns one file into events, as it grows.
type transcript struct {
	path string
	of   *session
	// agent is the id in a subagent's file name.
	agent    string
	consumer consumer

	cursor     cursor
	unreadable bool
	// file is open during a read.
	file *os.File
	// start is the directory that the session started in, or has moved to in the lines read so far.
	start string
	// project is the last directory that the session has moved to, if it has moved, or else its first.
	project string
	moved   bool
	// foreign reports that the source holds none of the transcript, and skipping that it does not hold the present part.
	foreign, skipping bool
	// latestCalls holds the places of the latest lines that may hold a call, to be decoded when a result needs one.
	latestCalls []span
}

// read gives the consumer the events that have been added to the file.
func (t *transcript) read(holds func(start, latest string) bool, newConsumer func() consumer) change {
	file, info, err := t.cursor.open(t.path)
	if file == nil && err == nil {
		return unchanged
	}
	changed := unchanged
	if err != nil || !t.cursor.continues(file, info) || t.hasJustMoved() {
		if t.cursor.offset > 0 && !t.foreign {
			changed = rewritten
		}
		*t = transcript{path: t.path, of: t.of, agent: t.agent, consumer: newConsumer()}
	}
	if err == nil {
		defer file.Close()
		t.file = file
		err = t.cursor.read(file, info, func(line []byte, at span) bool {
			if t.start == "" {
				t.locate(line, holds)
			}
			if !t.foreign && t.take(line, at, holds) {
				changed = max(changed, grown)
			}
			return !t.foreign
		})
	}
	if t.foreign {
		t.consumer = newConsumer() // Forget the rows that came before the first directory.
	}
	t.file, t.unreadable = nil, err != nil && !errors.Is(err, fs.ErrNotExist)
	return changed
}

// locate sets the transcript's directories, if the line names one.
func (t *transcript) locate(line []byte, holds func(start, latest string) bool) {
	r := parseRow(line)
	t.start = strings.Clone(cmp.Or(r.cwd, r.movedTo))
	if t.start != "" {
		t.project = t.projectDir(t.start)
		t.moved, t.skipping = t.project != t.start, !holds(t.start, t.project)
		t.foreign = t.skipping && !t.moved
	}
}

// take gives the consumer the events of one line, and reports whether they changed it.
func (t *transcript) take(line []byte, at span, holds func(start, latest string) bool) (changed bool) {
	wanted := t.consumer.wants()
	may := mayHold(line, wanted)
	if t.moved && may == 0 {
		if dir := movedTo(line); dir != "" {
			t.start, t.skipping = dir, !holds(dir, t.project)
		}
	}
	if t.skipping {
		return false
	}
	if may&called != 0 {
		if len(t.latestCalls) == 2*callsInFlight {
			t.latestCalls = slices.Delete(t.latestCalls, 0, callsInFlight)
		}
		t.latestCalls = append(t.latestCalls, at)
	}
	aboutCalls := may&(called|started|finished|hookAllowed) != 0 && may&(modeSet|named) == 0
	if limited, ok := t.consumer.(timeLimited); ok && aboutCalls && limited.tooOld(line) {
		return false
	}
	if may&wanted != 0 {
		t.events(line, at, may&wanted, func(e event) {
			changed = e.kind&t.consumer.wants() != 0 && t.consumer.take(e) || changed
		})
	}
	return changed
}

// findCall reads the latest lines of calls again, from the newest, until it meets the id. The block is empty if it
// does not.
func (t *transcript) findCall(id string) (*row, block) {
	for _, at := range slices.Backward(t.latestCalls) {
		line := make([]byte, at.length)
		if _, err := t.file.ReadAt(line, at.offset); err != nil || !bytes.Contains(line, []byte(id)) {
			continue
		}
		r := parseRow(trimBOM(line))
		r.at = at
		for _, call := range r.calls() {
			if call.id == id && call.whole() {
				return &r, call
			}
		}
	}
	return &row{}, block{}
}

// sessionStart returns the folder that the transcript's session started in.
func (t *transcript) sessionStart() string { return cmp.Or(t.of.main.start, t.start) }
