package activity

import (
	"cmp"

	"permtui/model"
)

// Record is what a transcript says of how a call came to run.
type Record struct {
	By By
	// Gap says why By is Unknown.
	Gap Gap
	// Scope holds the rule that allowed the call, or that made it ask. The rule itself is never recorded.
	Scope model.Scope
	// Prompt says why the user was asked. It is empty if no prompt opened.
	Prompt Reason
	// Lasts is how long a person's permission lasts.
	Lasts Duration
	// ByHook reports that a hook gave the decision. If By is Person, it passed on an answer given in permtui.
	ByHook bool
	// AllowedKinds names the kinds for which permtui's hook allowed the call, as in "@read, @build".
	AllowedKinds string
	// ByOtherHook reports that a PreToolUse hook other than permtui's allowed the call.
	ByOtherHook bool
}

// The scopes of rules that are in no settings file.
const (
	SessionScope     model.Scope = "session"
	CommandLineScope model.Scope = "command line"
)

// Gap is the reason why a transcript gives no cause.
type Gap int

// The gaps.
const (
	// Unrecorded is a result with no decision that permtui knows, as all are in Claude Code 2.1.246.
	Unrecorded Gap = iota
	// EachPartPassed is a shell line whose parts wildcard rules, the read-only list or the mode let through.
	EachPartPassed
	// NotNeeded is a call that needed no permission.
	NotNeeded
	// NoResult is a call that has started and not ended.
	NoResult
)

// Reason is why a prompt opened. Its value is a phrase that users and scripts see.
type Reason string

// The reasons.
const (
	AskRule     Reason = "an ask rule"
	SafetyCheck Reason = "a safety check"
	Outside     Reason = "a path outside the workspace"
	AutoPause   Reason = "auto mode's pause"
	TooComplex  Reason = "a line too complex for rules"
	HookAsked   Reason = "a hook"
	NoRule      Reason = "no allow rule"
	Unstated    Reason = "no stated reason"
)

// Duration is how long a person's permission lasts. It is empty if that is not recorded.
type Duration string

// The durations.
const (
	Once       Duration = "once"
	ForSession Duration = "for the session"
	Always     Duration = "always, with a new rule"
)

// Detail says in whole sentences what the transcript records, and no more.
func (c *Call) Detail() string {
	switch c.Prompt {
	case "", Unstated:
		return c.cause()
	case AskRule:
		return c.cause() + " It asked because of an ask rule" + c.place() + "."
	case NoRule:
		return c.cause() + " It asked because no allow rule matched."
	}
	return c.cause() + " It asked because of " + string(c.Prompt) + "."
}

func (c *Call) cause() string {
	if c.Denial != nil {
		if c.By == Person {
			return "You refused it in permtui."
		}
		return "It did not run: " + c.Denial.Kind.Label() + "."
	}
	switch c.By {
	case Person:
		if c.ByHook {
			return "You allowed it in permtui."
		}
		return "You allowed it " + cmp.Or(string(c.Lasts), "at its prompt") + "."
	case Rule:
		return "An allow rule" + c.place() + " let it run."
	case ReadOnly:
		return "It only reads, and needed no rule."
	case Mode:
		// Any other mode allows nothing by itself, so the person must have changed it during the turn.
		if c.Mode == model.ModeAcceptEdits || c.Mode == model.ModeBypass || c.Mode == model.ModeAuto {
			return "The permission mode let it run. Its turn began in " + string(c.Mode) + "."
		}
		return "The permission mode let it run."
	case Classifier:
		return "Auto mode let it run."
	case Hook:
		if c.AllowedKinds != "" {
			return "permtui's hook let it run, because Allow had " + c.AllowedKinds + "."
		}
		if c.Prompt != "" {
			return "A hook answered its prompt."
		}
		if c.ByOtherHook {
			return "A PreToolUse hook other than permtui's allowed it."
		}
		return "A PreToolUse hook allowed it."
	}
	return map[Gap]string{
		Unrecorded: "The transcript does not say what let it run.",
		EachPartPassed: "It ran without a prompt. " +
			"The transcript does not say whether by a rule, as read-only or by the mode.",
		NotNeeded: "Claude Code needed no permission for it.",
		NoResult:  "It has started. What let it run is recorded when it ends.",
	}[c.Gap]
}

func (r Record) place() string {
	switch r.Scope {
	case "":
		return ""
	case SessionScope:
		return " for that session"
	case CommandLineScope:
		return " from the command line"
	}
	return " in " + string(r.Scope) + " settings"
}
