// Package activity describes the calls that ran, and what let each one run. It keeps what a transcript records apart
// from what today's rules make likely.
package activity

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"permtui/model"
)

// Call is one call that ran, or whose prompt was refused. All its text is untrusted.
type Call struct {
	model.Call
	Record
	// ID is unique only within the session. Subagent is empty for the main conversation.
	ID, Session, SessionName, Subagent string
	// Start is the folder that the session started in, which says whose settings judge the call.
	Start string
	// Time is when the call started, or else when it ended.
	Time time.Time
	// Mode is the one that the call's turn began in. It is empty if that is not recorded.
	Mode model.Mode
	// Refused reports that the call did not run. It counts only as a time that the user was asked.
	Refused bool
}

// By says what let a call run. Its value is the name that users and scripts see.
type By string

// The causes.
const (
	Person     By = "person"
	Rule       By = "rule"
	ReadOnly   By = "read-only"
	Mode       By = "mode"
	Classifier By = "classifier"
	Hook       By = "hook"
	Unknown    By = "unknown"
)

// Causes returns every By.
func Causes() []By { return []By{Person, Rule, ReadOnly, Mode, Classifier, Hook, Unknown} }

// ParseBy reads the name of a cause.
func ParseBy(name string) (By, error) {
	fold := strings.NewReplacer("-", "", "_", "", " ", "").Replace
	for _, by := range Causes() {
		if strings.EqualFold(fold(name), fold(string(by))) {
			return by, nil
		}
	}
	return "", fmt.Errorf("unknown source %q; use person, rule, read-only, mode, classifier, hook or unknown", name)
}

// Meaning says in a phrase which calls have the cause.
func (b By) Meaning() string {
	return map[By]string{
		Person: "you, at a prompt", Rule: "an allow rule", ReadOnly: "reading, which needs no rule",
		Mode: "the permission mode", Classifier: "auto mode's classifier", Hook: "a hook, such as permtui's",
		Unknown: "the transcript does not say",
	}[b]
}

// Filter chooses among the calls that ran. An empty field takes any.
type Filter struct {
	// Session is the start of a session's id, or its whole name.
	Session, Tool string
	By            By
}

// Takes reports whether a call ran, and passes the filter. Letter case does not count.
func (f Filter) Takes(c *Call) bool {
	return !c.Refused && (f.By == "" || f.By == c.By) &&
		(f.Tool == "" || strings.EqualFold(model.CurrentName(f.Tool), model.CurrentName(c.Tool))) &&
		(strings.EqualFold(f.Session, c.Session[:min(len(f.Session), len(c.Session))]) ||
			strings.EqualFold(f.Session, c.SessionName))
}

// Of returns the calls that the filter takes.
func (f Filter) Of(calls []*Call) []*Call {
	return slices.DeleteFunc(slices.Clone(calls), func(c *Call) bool { return !f.Takes(c) })
}

// SessionLabel returns the session's name, or else the start of its id.
func (c *Call) SessionLabel() string {
	const idLength = 8
	if c.SessionName != "" {
		return c.SessionName
	}
	return c.Session[:min(idLength, len(c.Session))]
}
