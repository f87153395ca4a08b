// Package denial describes the calls that Claude Code refused: their kinds, whether they may be approved, and where
// an approval stands.
package denial

import (
	"time"

	"permtui/model"
)

// Kind says what denied a call. Its value is the name that users and scripts see.
type Kind string

// The kinds of denial.
const (
	Classifier Kind = "classifier"
	NoVerdict  Kind = "no-verdict"
	Rule       Kind = "rule"
	Mode       Kind = "mode"
	Hook       Kind = "hook"
	Unattended Kind = "unattended"
	User       Kind = "user"
)

// Label says what happened, as a short phrase.
func (k Kind) Label() string {
	switch k {
	case Classifier:
		return "blocked by auto mode"
	case NoVerdict:
		return "no verdict from auto mode"
	case Rule:
		return "denied by a rule"
	case Mode:
		return "denied in dontAsk mode"
	case Hook:
		return "blocked by a hook"
	case Unattended:
		return "nobody to ask"
	}
	return "rejected by you"
}

// Remedy says in a sentence or two what lets the call run.
func (k Kind) Remedy() string {
	switch k {
	case Classifier:
		return "Approve this call once, or add a rule for calls like it."
	case NoVerdict:
		return "Auto mode could not judge this call. Approve it once, or let Claude try again later."
	case Rule:
		return "A deny rule cannot be approved away. Change the rule to let this call run."
	case Mode:
		return "dontAsk mode denies whatever would prompt. Approve this call once, or add an allow rule."
	case Hook:
		return "Another hook blocked this call, and cannot be approved away. Change that hook to let it run."
	case Unattended:
		return "The session had nobody to ask. Add an allow rule to let this call run next time."
	}
	return "You rejected this call at its prompt. Ask Claude to try again, and accept it there."
}

// Approvable reports whether a grant can get a call past this kind of denial. Approval has the last word.
func (k Kind) Approvable() bool { return k == Classifier || k == NoVerdict || k == Mode }

// Denial is one refusal of one call. All its text is untrusted.
type Denial struct {
	// ID is the call's tool use id, which is unique only within its session.
	ID   string
	Kind Kind
	// Call has the whole input, and the folder that the call was made in.
	Call model.Call
	// Reason is why it was denied, without the advice that Claude Code adds for the model.
	Reason string
	// EarlierReasons holds the other reasons for which auto mode blocked the same call in the same session. Only the
	// Denial of a Row has them.
	EarlierReasons []string
	Time           time.Time
	Session        string
	// SessionName is what the user or the model has called the session. It may be empty.
	SessionName string
	// Cwd is the folder that the call was made in, and Start the one that its session started in.
	Cwd, Start string
	// Subagent is the id of the subagent that made the call. It is empty for the main conversation.
	Subagent string
}
