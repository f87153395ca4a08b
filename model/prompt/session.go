// Package prompt describes the sessions that run and the permission prompts that they wait at: which can be answered
// from outside, what must be confirmed first, and what became of an answer.
package prompt

import (
	"time"

	"permtui/model"
)

// Status is what a session is doing. Its value is the name that users and scripts see.
type Status string

// The statuses.
const (
	Busy    Status = "busy"
	Idle    Status = "idle"
	Waiting Status = "waiting"
)

// Session is a Claude Code session that runs. All its text is untrusted.
type Session struct {
	ID, Name string
	// Cwd is the folder that it works in.
	Cwd    string
	Status Status
	// Started is when its process began, and Since when it took on its status.
	Started, Since time.Time
	// Asks is what it waits at. It is empty unless that is a prompt: an open menu waits too, but needs nobody.
	Asks Kind
	// Pane is its place in tmux, as session:@window.%pane. It is empty outside tmux.
	Pane string
	// Entrypoint says how it was started, such as "cli" or "claude-vscode".
	Entrypoint string
	PID        int
}

// Kind says what a prompt asks for.
type Kind string

// The kinds of prompt.
const (
	Permission Kind = "permission"
	Question   Kind = "question"
	Plan       Kind = "plan"
)

// KindOf returns the kind of a prompt for a call.
func KindOf(c model.Call) Kind {
	switch c.Tool {
	case "AskUserQuestion":
		return Question
	case "ExitPlanMode":
		return Plan
	}
	return Permission
}
