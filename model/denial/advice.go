package denial

import (
	"fmt"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Advice says in a sentence or two where the row stands and what to do next. It may hold untrusted text.
func (r Row) Advice() string {
	if r.Rechecked {
		return r.recheckAdvice()
	}
	switch r.State {
	case Approved:
		return fmt.Sprintf("Approved once, past the classifier, until %s. %s", r.until(), r.howToRetry())
	case Retrying:
		if r.Granted {
			return "Approved once, past the classifier. Claude has been told that it may retry."
		}
		return "Claude has made the call again. Waiting for its result."
	case Ran:
		return "The call ran, and the approval is used up."
	case NotRetried:
		return fmt.Sprintf("Claude did not repeat this exact call. The approval stands until %s. %s",
			r.until(), r.howToRetry())
	case DeniedAgain:
		if r.Granted {
			return "Denied again without using the approval, so permtui's hooks may not be running in that session."
		}
		return "Denied again, and the approval is used up. " + r.Remedy()
	case Expired:
		if r.Used.IsZero() {
			return "The approval expired unused. " + r.Remedy()
		}
		return "The approval was used, but the session ended without a result. " + r.Remedy()
	case Dismissed:
		return "Dismissed. " + r.Remedy()
	}
	return r.Remedy()
}

func (r Row) until() string {
	if r.Expires.YearDay() != r.Time.In(r.Expires.Location()).YearDay() {
		return r.Expires.Format("15:04 on 2 January")
	}
	return r.Expires.Format("15:04")
}

func (r Row) howToRetry() string {
	switch {
	case r.Wakeable:
		return "Retry to wake the session, or tell Claude to try again."
	case r.Running:
		return "The session cannot be woken, so tell Claude to try again."
	}
	return "The session has ended. Resume it, then tell Claude to try again: " + r.ResumeCommand()
}

// ResumeCommand returns the shell command that continues the denial's session.
func (d Denial) ResumeCommand() string {
	resume := "claude --resume " + shellWord(d.Session)
	if d.Start == "" {
		return resume
	}
	return "cd " + shellWord(d.Start) + " && " + resume
}

func shellWord(text string) string {
	// Quoting for Bash fails only on a null byte.
	word, _ := syntax.Quote(strings.ReplaceAll(text, "\x00", ""), syntax.LangBash)
	return word
}
