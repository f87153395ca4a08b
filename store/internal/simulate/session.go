// Package simulate writes the transcript and the session file of a pretend session, as Claude Code does. The demo's
// sessions are made with it.
package simulate

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"time"

	"permtui/model"
	"permtui/store/internal/process"
)

type object = map[string]any

// Session appends to one transcript. Its fields may be changed between rows.
type Session struct {
	ID, Cwd string
	// Path is the transcript, which exists once it has a row.
	Path string
	// Time is that of the next row. While it is zero, rows have the time at which they are written.
	Time time.Time
	// Version is that of Claude Code. It may be empty.
	Version string
	Mode    model.Mode
	// Branch is the git branch. It is "main" at first.
	Branch string
	// LiveName names the session's file in place of its process number, so that one process can play several sessions.
	LiveName string
	// ConfigDir is Claude Code's folder, and Agent the id of the subagent that writes, if one does.
	ConfigDir, Agent string

	onError     func(error)
	calls, rows int
}

// New starts a session in cwd. onError is told of each write that fails.
func New(configDir, id, cwd string, onError func(error)) *Session {
	path := filepath.Join(configDir, "projects", model.FolderName(cwd), id+".jsonl")
	return &Session{ID: id, Cwd: cwd, Path: path, Branch: "main", ConfigDir: configDir, onError: onError}
}

// Request writes a message that the person typed, in the session's Mode.
func (s *Session) Request(text string) {
	s.message("user", text, object{"permissionMode": s.Mode, "origin": object{"kind": "human"}})
}

// Say writes prose of the agent's.
func (s *Session) Say(text string) {
	s.message("assistant", []object{{"type": "text", "text": text}}, nil)
}

// Title writes the name that the model gives the session.
func (s *Session) Title(name string) { s.Row(object{"type": "ai-title", "aiTitle": name}) }

// NextID returns the id that the next call gets.
func (s *Session) NextID() string { return fmt.Sprintf("toolu_%s%d", s.Agent, s.calls+1) }

// Call writes a call, and returns its id.
func (s *Session) Call(call model.Call) string {
	id := s.NextID()
	s.calls++
	s.message("assistant", []object{{"type": "tool_use", "id": id, "name": call.Tool, "input": call.Input}}, nil)
	return id
}

// Start writes that a call was let through.
func (s *Session) Start(id string) { s.Row(object{"type": "call-started", "toolUseId": id}) }

// End writes the result of a call.
func (s *Session) End(id string, r Result) {
	s.message(
		"user",
		[]object{{"type": "tool_result", "tool_use_id": id, "content": r.Text, "is_error": r.Failed}},
		r.fields(),
	)
}

// message writes a row of the conversation. It has the ids that chain real rows, since they are much of their size.
func (s *Session) message(role string, content any, fields object) {
	s.rows++
	uuid := func(n int) string { return fmt.Sprintf("00000000-0000-4000-8000-%012x", n) }
	message := object{"role": role, "content": content}
	row := object{
		"type": role, "message": message, "uuid": uuid(s.rows), "parentUuid": uuid(s.rows - 1), "promptId": uuid(0),
		"isSidechain": s.Agent != "", "entrypoint": "cli", "cwd": s.Cwd, "version": s.Version, "gitBranch": s.Branch,
	}
	if s.Agent != "" {
		row["agentId"] = s.Agent
	}
	maps.Copy(row, fields)
	s.Row(row)
}

// Row writes a row of any type, with the time and the session's id.
func (s *Session) Row(row map[string]any) {
	when := s.Time
	if when.IsZero() {
		when = time.Now()
	}
	row["timestamp"], row["sessionId"] = when.UTC(), s.ID
	s.Append(s.encode(row) + "\n")
}

// Append adds any text to the transcript.
func (s *Session) Append(text string) { s.write(s.Path, os.O_APPEND, text) }

// RunIn says that the session runs in a process, with a status such as "idle" or "busy". more holds further fields of
// the session's file, in pairs of name and value.
func (s *Session) RunIn(pid int, status string, more ...any) {
	var file object
	// A start time, which macOS and Windows give, would make calls that are dated earlier look like leftovers.
	id := process.Of(pid)
	id.StartedAt = 0
	s.check(json.Unmarshal([]byte(s.encode(id)), &file))
	maps.Copy(file, object{"pid": pid, "sessionId": s.ID, "cwd": s.Cwd, "status": status})
	for i := 1; i < len(more); i += 2 {
		file[fmt.Sprint(more[i-1])] = more[i]
	}
	s.write(
		filepath.Join(s.ConfigDir, "sessions", cmp.Or(s.LiveName, fmt.Sprint(pid))+".json"),
		os.O_TRUNC,
		s.encode(file),
	)
}

// HookInput returns what a hook is told about a call of the session.
func (s *Session) HookInput(event, id string, call model.Call) string {
	return s.encode(object{
		"hook_event_name": event, "session_id": s.ID, "transcript_path": s.Path, "cwd": s.Cwd,
		"tool_name": call.Tool, "tool_input": call.Input, "tool_use_id": id,
		"permission_mode": s.Mode, "agent_id": s.Agent,
	})
}

func (s *Session) write(path string, flag int, text string) {
	s.check(os.MkdirAll(filepath.Dir(path), 0o700))
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|flag, 0o600)
	if err == nil {
		_, err = file.WriteString(text)
		err = errors.Join(err, file.Close())
	}
	s.check(err)
}

func (s *Session) encode(value any) string {
	data, err := json.Marshal(value)
	s.check(err)
	return string(data)
}

func (s *Session) check(err error) {
	if err != nil {
		s.onError(err)
	}
}
