package history

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/denial"
)

// A result follows its call closely, so a denial's call is looked for among this many of the latest lines of calls.
const callsInFlight = 128

// transcript is what has been learnt from one file.
type transcript struct {
	path     string
	subagent bool

	cursor     cursor
	unreadable bool
	// start is the first folder that a row names, and foreign reports that it lies outside the project.
	start   string
	foreign bool
	// latestCalls holds the places of the latest lines that may hold a call, which are decoded only on a denial.
	latestCalls []span
	denials     []denial.Denial
	// inARow counts the classifier's blocks since a call last ran, and blocks counts them all.
	inARow, blocks int
}

// read takes in the lines that the file has gained, and reports whether its denials or counts may have changed.
func (t *transcript) read(holds func(cwd string) bool, calls *tally) bool {
	denials, inARow := len(t.denials), t.inARow
	file, info, err := t.cursor.open(t.path)
	if file == nil && err == nil {
		return false
	}
	restart := err != nil || !t.cursor.continues(file, info)
	if restart {
		*t = transcript{path: t.path, subagent: t.subagent}
	}
	if err == nil {
		defer file.Close()
		err = t.cursor.read(file, info, func(line []byte, at span) bool {
			if t.start == "" {
				t.start = strings.Clone(parseRow(line).cwd)
				t.foreign = t.start != "" && !holds(t.start)
			}
			if !t.foreign {
				t.take(file, line, at, calls)
			}
			return !t.foreign
		})
	}
	t.unreadable = err != nil && !errors.Is(err, fs.ErrNotExist)
	return restart && denials > 0 || len(t.denials) != denials || t.inARow != inARow
}

func (t *transcript) take(file *os.File, line []byte, at span, calls *tally) {
	may := hintsOf(line)
	if may.call {
		if len(t.latestCalls) == 2*callsInFlight {
			t.latestCalls = slices.Delete(t.latestCalls, 0, callsInFlight)
		}
		t.latestCalls = append(t.latestCalls, at)
		if calls != nil {
			calls.add(parseRow(line))
		}
	}
	if !may.denial && (t.inARow == 0 || !may.result) {
		return
	}
	r := parseRow(line)
	results := r.results()
	for _, result := range results {
		// A row's fields speak of its failed results, should it hold several.
		kind := r.kindOf(result)
		if kind == "" || len(results) > 1 && !result.failed() {
			t.inARow = 0
		} else if json.Valid(line) {
			t.takeDenial(file, &r, result, kind, calls)
		}
	}
}

func (t *transcript) takeDenial(file *os.File, r *row, result block, kind denial.Kind, calls *tally) {
	callRow, call, found := t.findCall(file, result.id)
	switch {
	case !found:
		return
	case calls != nil:
		calls.deny(callRow, call)
		return
	case kind == denial.Classifier:
		t.inARow++
		t.blocks++
	}
	// The result's folder is the one that hooks saw: an earlier call of the same turn may have moved it.
	cwd := strings.Clone(cmp.Or(r.cwd, callRow.cwd))
	d := denial.Denial{
		ID: strings.Clone(result.id), Kind: kind, Reason: r.reason(kind, result), Time: r.time(),
		Call:    model.Call{Tool: strings.Clone(call.tool), Input: json.RawMessage(call.input), Cwd: cwd},
		Session: strings.Clone(r.session), Cwd: cwd, Subagent: strings.Clone(r.agent),
	}
	if t.subagent && d.Subagent == "" {
		d.Subagent = strings.TrimPrefix(strings.TrimSuffix(filepath.Base(t.path), extension), "agent-")
	}
	t.denials = append(t.denials, d)
}

// findCall reads the latest lines of calls again, from the newest, until it meets the id.
func (t *transcript) findCall(file *os.File, id string) (row, block, bool) {
	for _, at := range slices.Backward(t.latestCalls) {
		line := make([]byte, at.length)
		if _, err := file.ReadAt(line, at.offset); err != nil || !bytes.Contains(line, []byte(id)) {
			continue
		}
		r := parseRow(trimMark(line))
		for _, call := range r.calls() {
			if call.id == id && call.whole() {
				return r, call, true
			}
		}
	}
	return row{}, block{}, false
}

// whole reports whether a call names its tool and has an object as its input, which one in a torn line may not.
func (b block) whole() bool {
	return b.tool != "" && strings.HasPrefix(b.input, "{") && json.Valid([]byte(b.input))
}
