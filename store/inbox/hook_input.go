package inbox

import (
	"encoding/json"
	"fmt"
	"io"

	"permtui/model"
)

const maxInputBytes = 64 << 20

// hookInput is what Claude Code tells a hook: https://code.claude.com/docs/en/hooks#hook-input-and-output
type hookInput struct {
	Event   string          `json:"hook_event_name"`
	Session string          `json:"session_id"`
	Cwd     string          `json:"cwd"`
	Tool    string          `json:"tool_name"`
	Input   json.RawMessage `json:"tool_input"`
	CallID  string          `json:"tool_use_id"`
	Agent   string          `json:"agent_id"`
	Mode    model.Mode      `json:"permission_mode"`
	// Transcript is the path of the session's transcript.
	Transcript string `json:"transcript_path"`
	// Suggestions are the rules and modes that Claude Code would offer at its prompt. It is nil if the key is absent.
	Suggestions []json.RawMessage `json:"permission_suggestions"`
}

func (in hookInput) call() model.Call { return model.Call{Tool: in.Tool, Input: in.Input, Cwd: in.Cwd} }

// readInput returns a hook's input and the key of its call. With an error, the input holds the fields that could be
// read.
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
