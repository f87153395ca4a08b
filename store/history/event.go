package history

import (
	"bytes"
	"encoding/json"
	"strings"

	"permtui/model/denial"
)

// eventKinds is a set of kinds of event.
type eventKinds uint16

const (
	// called is the model's request for a call, and started the moment at which it may run. A read has no started.
	called eventKinds = 1 << iota
	started
	// finished is the result of a call that was not denied, and denied that of one which was.
	finished
	denied
	// modeSet is a row that names the permission mode, and named one with a title.
	modeSet
	named
	// requested is a message that the person typed, and said is prose that the agent wrote.
	requested
	said
	// hookAllowed is the output of a PreToolUse hook that has allowed a call.
	hookAllowed
)

// event is one thing that a transcript records. It is valid only during consumer.take.
type event struct {
	kind eventKinds
	*row
	// block is the call of a called event, and the result of a finished or denied one. Of a started one it has the id.
	block
	// denial is the kind of a denied event.
	denial denial.Kind
	// words is the text of a requested or said event, and the reason of permtui's own hookAllowed one.
	words string
	from  *transcript
}

// consumer processes the events of one transcript, in their order. A transcript that is rewritten gets a
// new one.
type consumer interface {
	// wants returns the kinds that matter now. Most lines then need not be decoded.
	wants() eventKinds
	// take reports whether the event changed the consumer's state.
	take(e event) bool
}

// timeLimited is a consumer that ignores old calls and results, and can tell them without decoding a line.
type timeLimited interface{ tooOld(line []byte) bool }

// mayHold returns the wanted kinds of event that a search of a line's bytes cannot rule out. It always looks for calls.
// Each search text ends in an unescaped quote, which text inside a JSON string cannot have, and none depends on the
// spacing or the order of keys.
func mayHold(line []byte, wanted eventKinds) eventKinds {
	may, failed := blocksIn(line)
	has := func(text string) bool { return bytes.Contains(line, []byte(text)) }
	// Most failures are those of commands that ran.
	if failed && (has(`Kind"`) || has(`"reject"`) || has(deniedFile)) {
		may |= denied
	}
	if may == called && wanted&said != 0 && has(`"text"`) {
		may |= said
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
	kind eventKinds
	text string
}{
	{started, `-started"`}, {modeSet, `Mode"`}, {named, `Title"`}, {requested, `"user"`},
	{requested, `"queued_command"`}, {said, `"assistant"`}, {hookAllowed, `"hook_success"`},
}

// blocksIn looks for "tool_use", "tool_result" and "is_error": true in one pass. It goes from underscore to underscore,
// which is fast since they are rare.
func blocksIn(line []byte) (may eventKinds, failed bool) {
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
func (t *transcript) events(line []byte, at span, wanted eventKinds, yield func(event)) {
	r := parseRow(line)
	r.at = at
	if r.mode != "" {
		yield(event{kind: modeSet, row: &r, from: t})
	}
	switch {
	case r.role == "call-started":
		yield(event{kind: started, row: &r, block: block{id: r.startedID}, from: t})
	case r.title != "":
		yield(event{kind: named, row: &r, from: t})
	}
	if wanted&requested != 0 && t.agent == "" {
		if words := r.request(); words != "" {
			yield(event{kind: requested, row: &r, words: words, from: t})
		}
	}
	if wanted&said != 0 && r.role == "assistant" {
		if words := r.prose(); words != "" {
			yield(event{kind: said, row: &r, words: words, from: t})
		}
	}
	if wanted&hookAllowed != 0 {
		if id, reason := r.hookAllow(); id != "" {
			yield(event{kind: hookAllowed, row: &r, block: block{id: id}, words: reason, from: t})
		}
	}
	for _, call := range r.calls() {
		yield(event{kind: called, row: &r, block: call, from: t})
	}
	results := r.results()
	for _, result := range results {
		// If a row holds several results, its denial fields are about the failed ones.
		if kind := r.kindOf(result); kind == "" || len(results) > 1 && !result.failed() {
			yield(event{kind: finished, row: &r, block: result, from: t})
		} else if json.Valid(line) {
			yield(event{kind: denied, row: &r, block: result, denial: kind, from: t})
		}
	}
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
