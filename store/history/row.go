package history

import (
	"encoding/json"
	"strings"
	"time"
	"unique"

	"github.com/tidwall/gjson"
)

// row is the top-level fields of a line that matter here. Its strings share the memory of the whole line, so one that
// is kept must be cloned.
type row struct {
	role, cwd, session, agent, timestamp, mode, version string
	title, startedID, branch, movedTo                   string
	// origin says who wrote a user row, and generated reports that Claude Code marks the row as its own.
	origin    string
	generated bool
	// message and attachment are raw JSON.
	message, attachment string

	denialKind, ended string
	byPerson          bool
	// decision and refusal are raw JSON objects.
	decision, refusal string

	// at is the place of the line, where the caller has set it.
	at span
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
		case "version":
			r.version = value.Str
		case "customTitle", "aiTitle":
			r.title = value.Str
		case "toolUseId":
			r.startedID = value.Str
		case "gitBranch":
			r.branch = value.Str
		case "relocatedCwd":
			r.movedTo = value.Str
		case "origin":
			r.origin = value.Get("kind").Str
		case "isMeta", "isCompactSummary", "isSidechain":
			r.generated = r.generated || value.Bool()
		case "message":
			r.message = value.Raw
		case "attachment":
			r.attachment = value.Raw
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

// shared returns a copy of a text that many calls have in common, such as a tool's name.
func shared(text string) string { return unique.Make(text).Value() }

// time returns when the row was written, or the zero time.
func (r *row) time() time.Time {
	t, _ := time.Parse(time.RFC3339, r.timestamp)
	return t
}

// decided returns a field of the row's permission decision.
func (r *row) decided(field string) string { return gjson.Get(r.decision, field).Str }

// block is a call or a result.
type block struct {
	id string
	// tool and input, which is raw JSON, are a call's.
	tool, input string
	// raw is a result's whole JSON, whose content is decoded only when it is needed.
	raw string
	at  place
}

// place is where a block is: its line, and its index among the calls or results of that line.
type place struct {
	span
	index int
}

func (r *row) calls() []block {
	return r.blocks("assistant", "tool_use", func(item gjson.Result) block {
		return block{id: item.Get("id").Str, tool: item.Get("name").Str, input: item.Get("input").Raw}
	})
}

func (r *row) results() []block {
	return r.blocks("user", "tool_result", func(item gjson.Result) block {
		return block{id: item.Get("tool_use_id").Str, raw: item.Raw}
	})
}

func (r *row) blocks(role, kind string, parse func(gjson.Result) block) []block {
	if r.role != role {
		return nil
	}
	var blocks []block
	gjson.Get(r.message, "content").ForEach(func(_, item gjson.Result) bool {
		if item.Get("type").Str == kind {
			if b := parse(item); b.id != "" {
				b.at = place{r.at, len(blocks)}
				blocks = append(blocks, b)
			}
		}
		return true
	})
	return blocks
}

// whole reports whether a call names its tool and has an object as its input, which a call in a damaged line may lack.
func (b block) whole() bool {
	return b.tool != "" && strings.HasPrefix(b.input, "{") && json.Valid([]byte(b.input))
}

func (b block) failed() bool { return gjson.Get(b.raw, "is_error").Bool() }

// text returns a result's content, which is a string or a list of text blocks.
func (b block) text() string {
	content := gjson.Get(b.raw, "content")
	if !content.IsArray() {
		return content.Str
	}
	var parts []string
	for _, item := range content.Array() {
		parts = append(parts, item.Get("text").Str)
	}
	return strings.Join(parts, "\n")
}
