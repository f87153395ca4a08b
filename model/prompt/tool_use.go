package prompt

import (
	"slices"
	"time"

	"permtui/model"
	"permtui/model/denial"
)

// ToolUse is one call of a session, and how far it has come.
type ToolUse struct {
	ID   string
	Call model.Call
	// Subagent is empty for the main conversation.
	Subagent string
	// Time is when the model made the call.
	Time time.Time
	// Started reports that the call was let through. A read has only its result to show for that.
	Started bool
	Outcome denial.Outcome
	// Settled is when it started, or else ended. It is zero while the call is open.
	Settled time.Time
	// ByHook reports that a hook decided the outcome, either way.
	ByHook bool
}

// Open reports whether the call has neither started nor ended, so that a prompt can be about it.
func (s ToolUse) Open() bool { return !s.Started && s.Outcome == denial.NoResult }

// toolUseOf returns the index of the call that a request is about, or -1. A hook is told no id, and gets the input with
// paths made absolute and defaults filled in, so this goes by what the call acts on. An equal call that was settled
// before the hook began is another one.
func toolUseOf(o Request, uses []ToolUse, places model.Places) int {
	possible := func(s ToolUse) bool {
		return s.Call.Tool == o.Call.Tool && s.Subagent == o.Subagent && (s.Open() || s.Settled.After(o.Since))
	}
	places.Cwd = o.Call.Cwd
	subject := o.Call.Subject()
	if i := slices.IndexFunc(uses, func(s ToolUse) bool {
		return possible(s) && (s.Call.Subject() == subject || places.Expand(s.Call.Subject()) == subject)
	}); i >= 0 {
		return i
	}
	// Another hook may have rewritten the call. Only an open one is taken for it, since the transcript can lag.
	return slices.IndexFunc(uses, func(s ToolUse) bool {
		return possible(s) && s.Open() && s.Time.Sub(o.Since).Abs() < time.Minute
	})
}

// likeliestCall returns the call that a session most likely waits at, and whether it is the only one that it can be.
func likeliestCall(session Session, uses []ToolUse) (use ToolUse, only bool) {
	if !session.Asks.HasHook() {
		return ToolUse{}, false
	}
	open := slices.DeleteFunc(slices.Clone(uses), func(s ToolUse) bool {
		// A crash leaves calls open for good, and the session may have been resumed since.
		return !s.Open() || s.Time.Before(session.Started) || (KindOf(s.Call) == Question) != (session.Asks == Question)
	})
	// Claude Code 2.1.246 does not record that a subagent has started.
	inner := slices.DeleteFunc(slices.Clone(open), func(s ToolUse) bool { return s.Call.Tool == "Agent" })
	if len(inner) > 0 {
		open = inner
	}
	if len(open) == 0 {
		return ToolUse{}, false
	}
	return open[0], len(open) == 1
}
