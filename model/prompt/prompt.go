package prompt

import (
	"time"

	"permtui/model"
	"permtui/model/denial"
)

// Request is a prompt as the hook that waits for its answer describes it.
type Request struct {
	// ID names the hook's run. An answer is addressed to it, so it can reach no other prompt.
	ID   string
	Call model.Call
	Mode model.Mode
	// Subagent is empty for the main conversation.
	Subagent string
	// Since is when the hook began.
	Since time.Time
	// Suggests reports that Claude Code proposed a rule or a mode, which it does not where none would help.
	Suggests bool
	// Forced reports that the hook's input has no "permission_suggestions" key, not even an empty one. That is the only
	// sign that an ask rule or a PreToolUse hook opened the prompt. A few other prompts lack the key too.
	Forced bool
}

// Prompt is one thing that a session waits at, or did a moment ago.
type Prompt struct {
	// Key stays the same for as long as the prompt is listed.
	Key     string
	Session Session
	// Request has no ID while no hook waits. The rest of it then comes from the transcript, and its Call may be empty.
	Request
	// Guessed reports that the Call is only the likeliest of several.
	Guessed bool
	State   State
	// CallID is the id of the call in the transcript, once that is known.
	CallID string
	// The Tracker leaves Context and Review empty, since they take I/O.
	Context denial.Context
	Review  Review

	// answer is what was sent at the time answered. changed is when State was last set.
	answer            Answer
	answered, changed time.Time
}

// State says what became of an answer. Each but Open reads as a short label.
type State string

// The states.
const (
	Open State = ""
	// Sent is an answer of which the transcript says nothing yet, and Ignored one that the session did not take.
	Sent    State = "sent"
	Ignored State = "not taken"
	// Allowed is a call that has started, and Ran one that has its result.
	Allowed State = "allowed"
	Ran     State = "ran"
	Refused State = "refused"
	// Overtaken is an answer that came after the opposite one, and Unconfirmed one that the transcript never showed.
	Overtaken   State = "answered there first"
	Unconfirmed State = "not confirmed"
	// Gone is a prompt that was answered in its session, or whose session ended, while it was being looked at.
	Gone State = "gone"
)

// Waits reports whether the prompt still needs the user.
func (p Prompt) Waits() bool { return p.State == Open || p.State == Ignored }

// Kind says what the prompt asks for.
func (p Prompt) Kind() Kind {
	if p.Call.Tool == "" {
		return p.Session.Asks
	}
	return KindOf(p.Call)
}

// Obstacle says why the prompt cannot be answered from outside. It is empty if it can.
func (p Prompt) Obstacle() string {
	switch {
	case p.State == Ignored:
		return "The session did not take the answer, so this one must be answered there."
	case p.State != Open:
		return "This prompt has been answered."
	case !p.Kind().HasHook():
		return "No hook can answer this, so it is answered in its session."
	case p.ID == "" && p.Subagent != "":
		return "A background subagent's prompt is answered in its session."
	case p.ID == "":
		return "permtui's hook is not running for this prompt, so it is answered in its session."
	}
	return ""
}

// Outcome says in a sentence what became of the answer. It is empty while there is none.
func (p Prompt) Outcome() string {
	return map[State]string{
		Sent:        "The answer is sent. Waiting for the transcript to confirm it.",
		Ignored:     p.Obstacle(),
		Gone:        "This prompt is no longer waiting.",
		Allowed:     "Allowed, and the call has started.",
		Ran:         "Allowed, and the call ran.",
		Refused:     "Refused, and the call did not run.",
		Overtaken:   "It had been answered in its session first, and that answer counts.",
		Unconfirmed: "The answer was sent, but the transcript does not confirm it. Look at the session.",
	}[p.State]
}

// Count returns how many of the prompts need the user.
func Count(prompts []Prompt) int {
	count := 0
	for _, p := range prompts {
		if p.Waits() {
			count++
		}
	}
	return count
}
