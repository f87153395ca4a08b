// Package historytest writes transcripts and session files as Claude Code does, for tests and benchmarks.
package historytest

import (
	"os"
	"path/filepath"
	"time"

	"permtui/model"
	"permtui/store/internal/simulate"
)

// Reporter is told of a write that fails. A testing.TB is one.
type Reporter interface{ Fatal(args ...any) }

// Session is a pretend session that fails its test if a write does. Its fields may be changed between rows.
type Session struct {
	*simulate.Session
	t Reporter
}

// New starts a session in cwd.
func New(t Reporter, configDir, id, cwd string) *Session {
	s := &Session{t: t}
	s.Session = simulate.New(configDir, id, cwd, s.check)
	return s
}

func (s *Session) check(err error) {
	if err != nil {
		s.t.Fatal(err)
	}
}

// Prompt writes a user's message, sent in a mode.
func (s *Session) Prompt(mode model.Mode) {
	s.Mode = mode
	s.Request("Carry on.")
}

// Rename writes a name that the user gives the session.
func (s *Session) Rename(name string) {
	s.Row(map[string]any{"type": "custom-title", "customTitle": name})
}

// Move does what the command /cd does: it moves the transcript to the folder for a directory, and records that.
func (s *Session) Move(cwd string) {
	path := filepath.Join(s.ConfigDir, "projects", model.FolderName(cwd), s.ID+".jsonl")
	s.check(os.MkdirAll(filepath.Dir(path), 0o700))
	s.check(os.Rename(s.Path, path))
	s.Cwd, s.Path = cwd, path
	s.Row(map[string]any{"type": "relocated", "relocatedCwd": cwd})
}

// Finish writes the result of a call that ran, with no record of what let it.
func (s *Session) Finish(id, output string) { s.End(id, Result{Text: output}) }

// Block writes the result of a call that the classifier blocked.
func (s *Session) Block(id, reason string) { s.End(id, Blocked(reason)) }

// DenyByRule writes the result of a call that a deny rule of the user's stopped.
func (s *Session) DenyByRule(id string) { s.End(id, DeniedByRule("userSettings")) }

// Ask says that the session, in a process, has come to a permission prompt.
func (s *Session) Ask(pid int, more ...any) {
	waiting := []any{"waitingFor", "permission prompt", "statusUpdatedAt", time.Now().UnixMilli()}
	s.RunIn(pid, "waiting", append(waiting, more...)...)
}

// Subagent starts a subagent of the session.
func (s *Session) Subagent(agent string) *Session {
	sub := New(s.t, s.ConfigDir, s.ID, s.Cwd)
	sub.Path = filepath.Join(filepath.Dir(s.Path), s.ID, "subagents", "agent-"+agent+".jsonl")
	sub.Agent, sub.Time, sub.Version, sub.Mode, sub.Branch = agent, s.Time, s.Version, s.Mode, s.Branch
	return sub
}
