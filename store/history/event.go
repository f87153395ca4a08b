package history

import (
	"bytes"
	"encoding/json"
	"strings"

	"permtui/model"
	"permtui/model/denial"
)

// kinds is a set of kinds of event.
type kinds uint8

const (
	// called is the model's asking for a call, and started the moment that it may run. Reads have no started.
	called kinds = 1 << iota
	started
	// finished is the result of a call that was not denied, and denied that of one which was.
	finished
	denied
	// modeSet is a row that names the permission mode, and named one with a title.
	modeSet
	named
)

// event is one thing that a transcript records. It is valid only while a consumer takes it.
type event struct {
	kind kinds
	*row
	// block is the call of a called event, and the result of a finished or denied one. Of a started one it has the id.
	block
	// denial is the kind of a denied event.
	denial denial.Kind
	from   *transcript
}

// consumer learns something from the events of one transcript, in their order. A transcript that is rewritten gets a
// new one.
type consumer interface {
	// wants returns the kinds that matter now. Most lines then need not be decoded.
	wants() kinds
	// take reports whether the event changed what the consumer knows.
	take(e event) bool
}

// recent is a consumer that has no use for the calls and results of some lines, which their bytes give away.
type recent interface{ outdated(line []byte) bool }

// mayHold returns the kinds of event that a search of a line's bytes cannot rule out, among those that are wanted. Calls
// are always looked for. A name must end in a bare quote, which text quoted inside a string does not have, and nothing
// depends on the spacing or the order of keys.
func mayHold(line []byte, wanted kinds) kinds {
	may, failed := blocksIn(line)
	has := func(text string) bool { return bytes.Contains(line, []byte(text)) }
	// Most failures are those of commands that ran.
	if failed && (has(`Kind"`) || has(`"reject"`) || has(deniedFile)) {
		may |= denied
	}
	if may != 0 {
		return may & (wanted | called)
	}
	for _, mark := range marks {
		if wanted&mark.kind != 0 && has(mark.text) {
			may |= mark.kind
		}
	}
	return may
}

var marks = []struct {
	kind kinds
	text string
}{{started, `-started"`}, {modeSet, `Mode"`}, {named, `Title"`}}

// blocksIn looks for "tool_use", "tool_result" and "is_error": true in one pass. It goes from underscore to underscore,
// which is fast since they are rare.
func blocksIn(line []byte) (may kinds, failed bool) {
	for {
		at := bytes.IndexByte(line, '_')
		if at < 0 {
			return may, failed
		}
		switch line = line[at+1:]; {
		case startsWith(line, `use"`):
			may |= called
		case startsWith(line, `result"`):
			may |= finished
		case startsWith(line, `error"`):
			failed = failed || startsWith(bytes.TrimLeft(line[len(`error"`):], ": \t"), "true")
		}
	}
}

func startsWith(text []byte, prefix string) bool {
	return len(text) >= len(prefix) && string(text[:len(prefix)]) == prefix
}

// events yields what a line records.
func (t *transcript) events(line []byte, yield func(event)) {
	r := parseRow(line)
	if r.mode != "" {
		yield(event{kind: modeSet, row: &r, from: t})
	}
	switch {
	case r.role == "call-started":
		yield(event{kind: started, row: &r, block: block{id: r.startedID}, from: t})
	case r.title != "":
		yield(event{kind: named, row: &r, from: t})
	}
	for _, call := range r.calls() {
		yield(event{kind: called, row: &r, block: call, from: t})
	}
	results := r.results()
	for _, result := range results {
		// A row's fields speak of its failed results, should it hold several.
		if kind := r.kindOf(result); kind == "" || len(results) > 1 && !result.failed() {
			yield(event{kind: finished, row: &r, block: result, from: t})
		} else if json.Valid(line) {
			yield(event{kind: denied, row: &r, block: result, denial: kind, from: t})
		}
	}
}

// call returns the whole call that an event is about, in the folder that hooks saw: an earlier call of the same turn
// may have moved it.
func (e event) call() (model.Call, bool) {
	r, call := e.row, e.block
	if e.kind != called {
		r, call = e.from.findCall(e.id)
	}
	if !call.whole() {
		return model.Call{}, false
	}
	cwd := e.cwd
	if cwd == "" {
		cwd = r.cwd
	}
	return model.Call{Tool: strings.Clone(call.tool), Input: json.RawMessage(call.input), Cwd: strings.Clone(cwd)}, true
}

// sessionID returns the id that the row gives its session, or else the one in the file's name.
func (e event) sessionID() string {
	if e.session == "" || e.session == e.from.of.id {
		return e.from.of.id
	}
	return strings.Clone(e.session)
}

// subagent returns the id of the subagent that the row is from. It is empty for the main conversation.
func (e event) subagent() string {
	if e.agent == "" || e.agent == e.from.agent {
		return e.from.agent
	}
	return strings.Clone(e.agent)
}
