package demo

import (
	"context"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"permtui/model"
	"permtui/store/inbox"
	"permtui/store/internal/simulate"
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
	transcript *simulate.Session
}

func (s *Sandbox) startSession(ctx context.Context, now time.Time) {
	events := liveEvents()
	t, ids := s.play(opening{
		id: liveSessionID, folder: "shop", branch: "fix-checkout", mode: model.ModeAuto,
		title: "Release the checkout fix", request: "Fix the double charge at checkout, and get it ready for release.",
	}, events, now)
	t.Say("The fix is built and tested. I could not restart the web service: auto mode blocked it.")
	t.RunIn(os.Getpid(), "idle", "name", "Release the checkout fix", "statusUpdatedAt", now.Add(-time.Minute).UnixMilli())
	pretend := &session{configDir: s.configDir(), transcript: t}
	for i, e := range events {
		if strings.HasPrefix(e.result.DenialKind, "automode") { // Only auto mode's denials start the hook.
			// If the session fails, the row says that nothing retried it, which is true.
			s.waiters.Go(func() { _ = pretend.answerRetries(ctx, e, ids[i]) })
		}
	}
}

// answerRetries makes a denied call again each time that the user wakes the session, until it runs or ctx ends.
func (s *session) answerRetries(ctx context.Context, e event, id string) error {
	call := model.NewCall("Bash", e.command)
	for id != "" {
		message, err := inbox.Denied(ctx, s.configDir, s.hookInput(call, id))
		if message == "" {
			return err
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(thinkingTime):
		}
		if id, err = s.retry(call, e.result); err != nil {
			return err
		}
	}
	return nil
}

// retry makes the call, which meets the same denial unless a grant stands. It returns the new id if it was denied.
func (s *session) retry(call model.Call, denial simulate.Result) (deniedID string, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	id := s.transcript.Call(call)
	decision, err := inbox.PreHook{ConfigDir: s.configDir}.Answer(s.hookInput(call, id))
	if err != nil {
		return "", err
	}
	if decision == "" {
		s.transcript.End(id, denial)
		return id, nil
	}
	s.transcript.End(id, simulate.RanByGrant)
	return "", nil
}

func (s *session) hookInput(call model.Call, id string) io.Reader {
	return strings.NewReader(s.transcript.HookInput("", id, call))
}
