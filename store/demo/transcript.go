package demo

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"permtui/model"
	"permtui/store/history"
)

// row is one line of a transcript, with the fields that Claude Code 2.1.358 writes and permtui reads.
type row struct {
	Type           string     `json:"type"`
	Message        message    `json:"message"`
	Timestamp      time.Time  `json:"timestamp"`
	PermissionMode model.Mode `json:"permissionMode,omitempty"`
	DenialKind     string     `json:"toolDenialKind,omitempty"`
	ByPerson       bool       `json:"toolDenialByPerson,omitempty"`
	Decision       *decision  `json:"permissionDecision,omitempty"`
	Entrypoint     string     `json:"entrypoint"`
	Cwd            string     `json:"cwd"`
	SessionID      string     `json:"sessionId"`
}

type message struct {
	Role    string  `json:"role"`
	Content []block `json:"content"`
}

type block struct {
	Type      string          `json:"type"`
	Text      string          `json:"text,omitempty"`
	ID        string          `json:"id,omitempty"`
	Name      string          `json:"name,omitempty"`
	Input     json.RawMessage `json:"input,omitempty"`
	Content   string          `json:"content,omitempty"`
	IsError   bool            `json:"is_error,omitempty"`
	ToolUseID string          `json:"tool_use_id,omitempty"`
}

type decision struct {
	Decision   string `json:"decision"`
	ReasonCode string `json:"reasonCode"`
}

// outcome is how a call ends. Its zero value is a call that ran.
type outcome struct {
	kind, code, text string
	// hooked reports that the denial starts the PermissionDenied hook, as only auto mode's do.
	hooked bool
}

func blocked(reason string) outcome {
	const lead = "Permission for this action was denied by the Claude Code auto mode classifier. Reason: "
	return outcome{"automode-blocked", "classifier:auto-mode", lead + reason, true}
}

func noVerdict() outcome {
	const text = "The auto mode classifier gave no verdict (error)."
	return outcome{"automode-unavailable", "classifier:auto-mode:unavailable", text, true}
}

func deniedByRule(source string) outcome {
	return outcome{kind: "permission-rule", code: "rule:" + source, text: "Permission to use Bash has been denied."}
}

func deniedByMode() outcome {
	return outcome{kind: "permission-rule", code: "mode:dontAsk", text: "Claude Code is running in don't ask mode."}
}

func deniedByHook(text string) outcome {
	return outcome{kind: "permission-rule", code: "hook:PreToolUse", text: "PreToolUse:Bash hook error: " + text}
}

func rejected() outcome { return outcome{kind: "user-rejected", text: "User rejected tool use"} }

// transcript collects the rows of one session until they are flushed to its file.
type transcript struct {
	id, cwd, path string
	calls         int
	pending       []row
}

func (s *Sandbox) newTranscript(id string, mode model.Mode, at time.Time) *transcript {
	folder := history.Folder(s.project())
	t := &transcript{id: id, cwd: s.project(), path: filepath.Join(s.configDir(), "projects", folder, id+".jsonl")}
	t.add(row{Type: "user", Timestamp: at, PermissionMode: mode}, block{Type: "text", Text: "Carry on with the shop."})
	return t
}

func (t *transcript) add(r row, content block) {
	r.Message = message{Role: r.Type, Content: []block{content}}
	r.Timestamp, r.Entrypoint, r.Cwd, r.SessionID = r.Timestamp.UTC(), "cli", t.cwd, t.id
	t.pending = append(t.pending, r)
}

// use adds a call, and returns its id.
func (t *transcript) use(call model.Call, at time.Time) string {
	t.calls++
	id := fmt.Sprintf("toolu_%s%04d", t.id[:4], t.calls)
	t.add(row{Type: "assistant", Timestamp: at}, block{Type: "tool_use", ID: id, Name: call.Tool, Input: call.Input})
	return id
}

// end adds the result of the call that has this id.
func (t *transcript) end(id string, o outcome, at time.Time) {
	r := row{Type: "user", Timestamp: at, DenialKind: o.kind, ByPerson: o == rejected()}
	if o.code != "" {
		r.Decision = &decision{Decision: "reject", ReasonCode: o.code}
	}
	t.add(r, block{Type: "tool_result", ToolUseID: id, Content: o.text, IsError: o.kind != ""})
}

func (t *transcript) flush() error {
	var lines bytes.Buffer
	for _, r := range t.pending {
		if err := json.NewEncoder(&lines).Encode(r); err != nil {
			return err
		}
	}
	t.pending = nil
	if err := os.MkdirAll(filepath.Dir(t.path), 0o700); err != nil {
		return err
	}
	f, err := os.OpenFile(t.path, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	_, err = lines.WriteTo(f)
	return errors.Join(err, f.Close())
}
