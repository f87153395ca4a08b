// Package prompt describes the sessions that run and the permission prompts that they wait at: which can be answered
// from outside, what must be confirmed first, and what became of an answer.
package prompt

import (
	"time"

	"permtui/model"
	"permtui/model/denial"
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
	Where  denial.Where
	Status Status
	// Started is when its process began, and Since when it took on its status.
	Started, Since time.Time
	// Asks is what it waits at. It is empty unless that is a prompt: the status is also Waiting in an open menu.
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
	// Sandbox is a sandboxed command's request to reach a host, and Worker a teammate's request to its lead.
	Sandbox Kind = "sandbox"
	Worker  Kind = "worker"
)

// HasHook reports whether Claude Code runs the PermissionRequest hook for this kind of prompt.
func (k Kind) HasHook() bool { return k == Permission || k == Question || k == Plan }

// Noun names a prompt of this kind, with its article.
func (k Kind) Noun() string {
	switch k {
	case Question:
		return "a question"
	case Plan:
		return "a plan"
	case Sandbox, Worker:
		return "a " + string(k) + " request"
	}
	return "a permission prompt"
}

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
