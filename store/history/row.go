package history

import (
	"bytes"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// Most of a transcript is tool output that nothing here needs, so a line is decoded only if a byte search says that
// it may matter. Each search starts at a rare byte, which keeps it fast, and ends in a bare quote, which text quoted
// inside a string does not have. None depends on the spacing or the order of keys.

func mayHoldCall(line []byte) bool   { return bytes.Contains(line, []byte(`_use"`)) }
func mayHoldResult(line []byte) bool { return bytes.Contains(line, []byte(`_result"`)) }
func mayHoldMode(line []byte) bool   { return bytes.Contains(line, []byte(`Mode"`)) }

// mayHoldDenial looks for "toolDenialKind", and for "is_error": true, since a denied file has no kind.
func mayHoldDenial(line []byte) bool {
	for rest, found := line, true; found; {
		_, rest, found = bytes.Cut(rest, []byte(`_error"`))
		if bytes.HasPrefix(bytes.TrimLeft(rest, ": \t"), []byte("true")) {
			return true
		}
	}
	return bytes.Contains(line, []byte(`DenialKind"`))
}

// row is the top-level fields of a line that matter here. Its strings share the memory of the whole line, so one that
// is kept must be cloned.
type row struct {
	role, cwd, session, agent, timestamp, mode string
	// message is raw JSON.
	message string

	denialKind, ended string
	byPerson          bool
	// decision and refusal are raw JSON objects.
	decision, refusal string
}

// parseRow never fails: a field that is absent, or of another type, is empty.
func parseRow(line []byte) row {
	var r row
	gjson.ParseBytes(line).ForEach(func(key, value gjson.Result) bool {
		switch key.Str {
		case "type":
			r.role = value.Str
		case "cwd":
			r.cwd = value.Str
		case "sessionId":
			r.session = value.Str
		case "agentId":
			r.agent = value.Str
		case "timestamp":
			r.timestamp = value.Str
		case "permissionMode":
			r.mode = value.Str
		case "message":
			r.message = value.Raw
		case "toolDenialKind":
			r.denialKind = value.Str
		case "toolCallEnded":
			r.ended = value.Str
		case "toolDenialByPerson":
			r.byPerson = value.Bool()
		case "permissionDecision":
			r.decision = value.Raw
		case "toolRefusal":
			r.refusal = value.Raw
		}
		return true
	})
	return r
}

// time returns when the row was written, or the zero time.
func (r *row) time() time.Time {
	t, _ := time.Parse(time.RFC3339, r.timestamp)
	return t
}

// block is a call or a result.
type block struct {
	id, tool string
	// input is a call's, and content a result's. Both are raw JSON.
	input, content string
	failed         bool
}

func (r *row) calls() []block   { return r.blocks("assistant", "tool_use") }
func (r *row) results() []block { return r.blocks("user", "tool_result") }

func (r *row) blocks(role, kind string) []block {
	if r.role != role {
		return nil
	}
	var blocks []block
	gjson.Get(r.message, "content").ForEach(func(_, item gjson.Result) bool {
		if b, itsKind := parseBlock(item); itsKind == kind && b.id != "" {
			blocks = append(blocks, b)
		}
		return true
	})
	return blocks
}

func parseBlock(item gjson.Result) (b block, kind string) {
	item.ForEach(func(key, value gjson.Result) bool {
		switch key.Str {
		case "type":
			kind = value.Str
		case "id", "tool_use_id":
			b.id = value.Str
		case "name":
			b.tool = value.Str
		case "input":
			b.input = value.Raw
		case "content":
			b.content = value.Raw
		case "is_error":
			b.failed = value.Bool()
		}
		return true
	})
	return b, kind
}

// text returns a result's content, which is a string or a list of text blocks.
func (b block) text() string {
	content := gjson.Parse(b.content)
	if !content.IsArray() {
		return content.Str
	}
	var parts []string
	for _, item := range content.Array() {
		parts = append(parts, item.Get("text").Str)
	}
	return strings.Join(parts, "\n")
}
