// Package denial describes the calls that Claude Code refused: who refused them, whether they may be approved, and
// where an approval stands.
package denial

import (
	"strings"
	"time"

	"permtui/model"
)

// Denial is one refusal of one call. All its text is untrusted.
type Denial struct {
	// ID is the call's tool use id, which is unique only within its session.
	ID   string
	Kind Kind
	// Call has the whole input, and the folder that the call was made in.
	Call model.Call
	// Reason is why it was denied, without the advice that Claude Code adds for the model.
	Reason string
	// AtPrompt reports that a hook refused the call's prompt, as permtui's does for its user.
	AtPrompt bool
	// ByApp reports that the refusal came from an app that runs the session, which may or may not have asked its user.
	ByApp bool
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
	// Context is what the session was doing when the call was denied.
	Context Context
}

// ByKind reports whether permtui's own hook stopped the call, for a kind in Ask or Deny.
func (d Denial) ByKind() bool {
	return d.Kind == Hook && strings.Contains(d.Reason, model.KindDenialPrefix)
}

// Remedy says in a sentence or two what lets the call run.
func (d Denial) Remedy() string {
	switch {
	case d.ByApp:
		return "The app that runs this session refused the call when Claude Code asked it. No deny rule is involved. " +
			"Accept the call in that app, or add an allow rule so that it is not asked."
	case d.ByKind():
		return "A kind in your lists stopped this call, and no approval overrides it. Switch that harm off to let it run."
	case d.AtPrompt:
		return "Its prompt was refused from outside the session, in permtui or by another hook. " +
			"Ask Claude to try again, and accept it then."
	}
	return d.Kind.Remedy()
}
