package approval

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"permtui/model"
	"permtui/store/history"
	"permtui/store/internal/process"
)

const (
	maxInputBytes = 64 << 20
	// longestWait is the timeout that the hook is installed with.
	longestWait = 24 * time.Hour
	wakePoll    = 100 * time.Millisecond
)

// hookInput is what Claude Code tells both hooks: https://code.claude.com/docs/en/hooks#hook-input-and-output
type hookInput struct {
	Event   string          `json:"hook_event_name"`
	Session string          `json:"session_id"`
	Cwd     string          `json:"cwd"`
	Tool    string          `json:"tool_name"`
	Input   json.RawMessage `json:"tool_input"`
	CallID  string          `json:"tool_use_id"`
	Agent   string          `json:"agent_id"`
}

func (in hookInput) call() model.Call { return model.Call{Tool: in.Tool, Input: in.Input, Cwd: in.Cwd} }

// readInput returns a hook's input and the key of its call.
func readInput(r io.Reader, event string) (hookInput, string, error) {
	var in hookInput
	data, err := io.ReadAll(io.LimitReader(r, maxInputBytes+1))
	switch {
	case err != nil:
		return in, "", err
	case len(data) > maxInputBytes:
		return in, "", fmt.Errorf("the hook's input is over the limit of %d MiB", maxInputBytes>>20)
	}
	if data, err = model.Decode(data); err != nil {
		return in, "", err
	}
	if err := json.Unmarshal(data, &in); err != nil {
		return in, "", fmt.Errorf("the hook's input is not what Claude Code sends: %w", err)
	}
	if in.Session == "" || in.Tool == "" || in.Event != event && in.Event != "" {
		return in, "", fmt.Errorf("the hook's input is not that of a %s event", event)
	}
	key, err := keyOf(in.Session, in.call())
	return in, key, err
}

const allowDecision = `{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"allow",` +
	`"permissionDecisionReason":"Approved once in permtui"}}`

// Pre is the PreToolUse hook. If a grant stands for the call in input, it consumes the grant and returns the decision
// to print. Otherwise the decision is empty, and Claude Code goes on as if there were no hook.
func Pre(configDir string, input io.Reader) (decision string, err error) {
	in, key, err := readInput(input, "PreToolUse")
	if err != nil {
		return "", err
	}
	if err := (ledger{configDir}).consume(key, in.CallID); errors.Is(err, errNoGrant) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	waiters{configDir}.release(key)
	return allowDecision, nil
}

// Denied is the PermissionDenied hook. It waits until the user retries the call in input, and returns the message that
// wakes the session. The message is empty if the wait ends otherwise: the session or ctx ended, the denial was
// dismissed, or the call was made again.
func Denied(ctx context.Context, configDir string, input io.Reader) (message string, err error) {
	parent := process.Of(os.Getppid())
	in, key, err := readInput(input, "PermissionDenied")
	if err != nil {
		return "", err
	}
	source := history.Source{ConfigDir: configDir}
	host, found := findHost(source, in.Session, parent)
	if !found {
		return "", nil
	}
	files, me := waiters{configDir}, waiter{ID: process.Of(os.Getpid()), Denial: in.CallID}
	if err := files.enter(key, me); err != nil {
		return "", err
	}
	defer files.leave(key, me)
	ctx, cancel := context.WithTimeout(ctx, longestWait)
	defer cancel()
	// A crashed Claude Code leaves its hooks running, and /clear starts another session in the same process.
	lasts := func() bool {
		now := source.SessionOf(host.PID)
		return parent.Running() && host.Running() && (now == "" || now == in.Session)
	}
	if !files.await(ctx, key, me, lasts) {
		return "", nil
	}
	return wakeMessage(in), nil
}

// findHost returns the Claude Code process that a session runs in. Where no file says, it is the hook's parent. There is
// none if Claude Code crashed before the hook had started.
func findHost(source history.Source, session string, parent process.ID) (process.ID, bool) {
	if source.SessionOf(parent.PID) == session {
		return parent, true
	}
	crashed := parent.PID == 1
	for _, live := range source.Claimed() {
		if live.Session == session && live.Running() {
			return live.ID, true
		}
		crashed = crashed || live.Session == session
	}
	return parent, !crashed
}

// await reports whether the waiter was woken while its session lasts.
func (w waiters) await(ctx context.Context, key string, me waiter, lasts func() bool) bool {
	const pollsPerCheck = 5
	ticker := time.NewTicker(wakePoll)
	defer ticker.Stop()
	for polls := 0; w.read(key, waiting) == me; polls++ {
		if polls%pollsPerCheck == 0 && !lasts() {
			return false
		}
		select {
		case <-ctx.Done():
			return false
		case <-ticker.C:
		}
	}
	return w.read(key, woken) == me && lasts()
}

// wakeMessage is read by the model as a hook's output. It states a fact, and does not speak for the user.
func wakeMessage(in hookInput) string {
	const longestQuote = 4 << 10
	whose := "the blocked call " + in.CallID
	if in.Agent != "" {
		whose += " of subagent " + in.Agent
	}
	message := fmt.Sprintf("permtui: a one-time allowance now exists for %s. If the task still needs it, "+
		"you may retry it unchanged, from the same folder: %s", whose, in.Tool)
	if len(in.Input) <= longestQuote {
		// JSON allows line ends only as spacing.
		message += " " + strings.NewReplacer("\n", "", "\r", "").Replace(string(in.Input))
	}
	return message
}
