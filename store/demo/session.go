package demo

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"time"

	"permtui/model"
	"permtui/store/approval"
	"permtui/store/history"
	"permtui/store/internal/process"
)

const (
	liveSessionID = "7c1e52b4-9d3a-4f60-8b27-e05a41c9d6f3"
	// thinkingTime leaves a moment in which to see that a call is being retried.
	thinkingTime = 800 * time.Millisecond
)

// session plays a running Claude Code. It uses the real hooks, in this process, and runs no command: a retried call
// only gains a result in the transcript.
type session struct {
	configDir string

	mu         sync.Mutex
	transcript *transcript
}

func (s *Sandbox) startSession(ctx context.Context, now time.Time) error {
	events := liveEvents()
	t, ids := s.play(liveSessionID, model.ModeAuto, events, now)
	live := history.Live{ID: process.Of(os.Getpid()), Session: liveSessionID, Status: "idle"}
	if err := writeJSON(filepath.Join(s.configDir(), "sessions", strconv.Itoa(live.PID)+".json"), live); err != nil {
		return err
	}
	if err := t.flush(); err != nil {
		return err
	}
	pretend := &session{configDir: s.configDir(), transcript: t}
	for i, e := range events {
		if e.outcome.hooked {
			// If the session fails, the row says that nothing retried it, which is true.
			s.waiters.Go(func() { _ = pretend.answerRetries(ctx, e, ids[i]) })
		}
	}
	return nil
}

// answerRetries makes a denied call again each time that the user wakes the session, until it runs or ctx ends.
func (s *session) answerRetries(ctx context.Context, e event, id string) error {
	call := model.NewCall("Bash", e.command)
	for id != "" {
		message, err := approval.Denied(ctx, s.configDir, s.hookInput(call, id))
		if message == "" {
			return err
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(thinkingTime):
		}
		if id, err = s.retry(call, e.outcome); err != nil {
			return err
		}
	}
	return nil
}

// retry makes the call, which meets the same denial unless a grant stands. It returns the new id if it was denied.
func (s *session) retry(call model.Call, denial outcome) (deniedID string, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	id := s.transcript.use(call, time.Now())
	decision, err := approval.Pre(s.configDir, s.hookInput(call, id))
	if err != nil {
		return "", err
	}
	if decision == "" {
		s.transcript.end(id, denial, time.Now())
		return id, s.transcript.flush()
	}
	s.transcript.end(id, outcome{}, time.Now())
	return "", s.transcript.flush()
}

func (s *session) hookInput(call model.Call, id string) io.Reader {
	data, _ := json.Marshal(map[string]any{ // Strings and a call's input always encode.
		"session_id": s.transcript.id, "cwd": s.transcript.cwd,
		"tool_name": call.Tool, "tool_input": call.Input, "tool_use_id": id,
	})
	return bytes.NewReader(data)
}
