// Package historytest writes transcripts and session files as Claude Code does, for tests.
package historytest

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"testing"
	"time"

	"permtui/model"
	"permtui/store/history"
)

type object = map[string]any

// Session appends to one transcript. Its fields may be changed between rows.
type Session struct {
	ID, Cwd string
	// Path is the transcript, which exists once it has a row.
	Path string
	// Time is that of the next row. While it is zero, rows have the time at which they are written.
	Time time.Time

	t         testing.TB
	configDir string
	agent     string
	calls     int
}

// New starts a session in cwd.
func New(t testing.TB, configDir, id, cwd string) *Session {
	path := filepath.Join(configDir, "projects", history.Folder(cwd), id+".jsonl")
	return &Session{ID: id, Cwd: cwd, Path: path, t: t, configDir: configDir}
}

// Subagent starts a subagent of the session.
func (s *Session) Subagent(agent string) *Session {
	sub := *s
	sub.Path = filepath.Join(filepath.Dir(s.Path), s.ID, "subagents", "agent-"+agent+".jsonl")
	sub.agent, sub.calls = agent, 0
	return &sub
}

// Prompt writes a user's message, sent in a mode.
func (s *Session) Prompt(mode model.Mode) { s.row("user", "Carry on.", object{"permissionMode": mode}) }

// Call writes a call, and returns its id.
func (s *Session) Call(call model.Call) string {
	s.calls++
	id := fmt.Sprintf("toolu_%s%d", s.agent, s.calls)
	s.row("assistant", []object{{"type": "tool_use", "id": id, "name": call.Tool, "input": call.Input}}, nil)
	return id
}

// Finish writes the result of a call that ran.
func (s *Session) Finish(id, output string) { s.result(id, output, false, nil) }

// Block writes the result of a call that the classifier blocked.
func (s *Session) Block(id, reason string) {
	s.result(id, "Permission for this action was denied by the Claude Code auto mode classifier. Reason: "+reason+
		". If you have other tasks, continue with them.", true, object{"toolDenialKind": "automode-blocked"})
}

// DenyByRule writes the result of a call that a deny rule stopped.
func (s *Session) DenyByRule(id string) {
	s.result(id, "Permission to use this tool has been denied.", true, object{"toolDenialKind": "permission-rule"})
}

func (s *Session) result(id, text string, failed bool, fields object) {
	s.row("user", []object{{"type": "tool_result", "tool_use_id": id, "content": text, "is_error": failed}}, fields)
}

func (s *Session) row(role string, content any, fields object) {
	when := s.Time
	if when.IsZero() {
		when = time.Now()
	}
	row := object{
		"type": role, "message": object{"role": role, "content": content}, "timestamp": when.UTC(),
		"cwd": s.Cwd, "sessionId": s.ID,
	}
	if s.agent != "" {
		row["agentId"] = s.agent
	}
	maps.Copy(row, fields)
	s.Append(s.encode(row) + "\n")
}

// Append adds any text to the transcript.
func (s *Session) Append(text string) {
	s.t.Helper()
	s.check(os.MkdirAll(filepath.Dir(s.Path), 0o700))
	file, err := os.OpenFile(s.Path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	s.check(err)
	_, err = file.WriteString(text)
	s.check(err)
	s.check(file.Close())
}

// RunIn says that the session runs in a process, with a status such as "idle" or "busy".
func (s *Session) RunIn(pid int, status string) {
	s.t.Helper()
	dir := filepath.Join(s.configDir, "sessions")
	s.check(os.MkdirAll(dir, 0o700))
	text := s.encode(object{"pid": pid, "sessionId": s.ID, "cwd": s.Cwd, "status": status})
	s.check(os.WriteFile(filepath.Join(dir, fmt.Sprint(pid, ".json")), []byte(text), 0o600))
}

// HookInput returns what a hook is told about a call of the session.
func (s *Session) HookInput(event, id string, call model.Call) string {
	return s.encode(object{
		"hook_event_name": event, "session_id": s.ID, "transcript_path": s.Path, "cwd": s.Cwd,
		"tool_name": call.Tool, "tool_input": call.Input, "tool_use_id": id,
	})
}

func (s *Session) encode(value object) string {
	s.t.Helper()
	data, err := json.Marshal(value)
	s.check(err)
	return string(data)
}

func (s *Session) check(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}
