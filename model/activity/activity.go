// Package activity describes the calls that sessions made, and what let each one run. It keeps what a transcript
// records (Call) apart from what permtui works out today (Explanation), and sums up a period (Summary, Digest).
package activity

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strings"
	"time"

	"permtui/model"
	"permtui/model/denial"
)

// Call is one call of a session, and what became of it. All its text is untrusted.
type Call struct {
	model.Call
	Record
	// ID is unique only within the session. Subagent is empty for the main conversation.
	ID, Session, SessionName, Subagent string
	// Start is the folder that the session started in, which says whose settings judge the call.
	Start string
	// Mode is the one that the call's turn began in. It is empty if that is not recorded.
	Mode model.Mode
	// Made is when the model asked for the call, Started when it was let through, and Ended when its result was
	// written. Each is zero if it is not recorded; a read never has a start.
	Made, Started, Ended time.Time
	Outcome              Outcome
	// Denial is nil unless the Outcome is Denied.
	Denial *denial.Denial
}

// Outcome says how far a call has come.
type Outcome int

// The outcomes.
const (
	// Pending is a call that has neither started nor ended.
	Pending Outcome = iota
	Running
	Succeeded
	// Failed is a call that ran and reported an error.
	Failed
	Denied
	// Invalid is a call whose input Claude Code rejected before it checked any permission.
	Invalid
)

// Time returns when the call started, or else when it ended. It is zero for a pending call.
func (c *Call) Time() time.Time { return cmp.Or(c.Started, c.Ended) }

// Ran reports whether the call was let through, whatever its result.
func (c *Call) Ran() bool {
	return c.Outcome == Running || c.Outcome == Succeeded || c.Outcome == Failed
}

// Refused reports whether the call's prompt was answered with no.
func (c *Call) Refused() bool { return c.Outcome == Denied && c.Prompt != "" }

// Approved reports whether the person allowed the call, in its session or in permtui.
func (c *Call) Approved() bool { return c.Ran() && c.By == Person }

// ReachedClassifier reports whether auto mode allowed the call, blocked it, or gave no verdict on it.
func (c *Call) ReachedClassifier() bool {
	if c.Denial != nil && (c.Denial.Kind == denial.Classifier || c.Denial.Kind == denial.NoVerdict) {
		return true
	}
	return c.By == Classifier || c.Prompt == AutoPause
}

// Since returns the calls from a time on, of a list that has the newest first.
func Since(calls []*Call, t time.Time) []*Call {
	return slices.Clip(calls[:sort.Search(len(calls), func(i int) bool { return calls[i].Time().Before(t) })])
}

// TimesApproved counts how often since a time the person has allowed a call with the same tool and subject, in any
// project. calls has the newest first.
func TimesApproved(calls []*Call, call model.Call, since time.Time) int {
	count, subject := 0, call.Subject()
	for _, c := range Since(calls, since) {
		if c.Approved() && c.Tool == call.Tool && c.Subject() == subject {
			count++
		}
	}
	return count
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
	return "", fmt.Errorf("unknown cause %q; use person, rule, read-only, mode, classifier, hook or unknown", name)
}

// Meaning says in a phrase which calls have the cause.
func (b By) Meaning() string {
	return map[By]string{
		Person: "you, in the session or in permtui", Rule: "an allow rule", ReadOnly: "reading, which needs no rule",
		Mode: "the permission mode", Classifier: "auto mode's classifier", Hook: "a hook, or a kind in Allow",
		Unknown: "the transcript does not say",
	}[b]
}

// SessionLabel returns the name of the call's session, or else the start of its id.
func (c *Call) SessionLabel() string { return Session{ID: c.Session, Name: c.SessionName}.Label() }
