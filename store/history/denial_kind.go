package history

import (
	"strings"

	"github.com/tidwall/gjson"

	"permtui/model/denial"
)

const (
	errorOpen, errorClose = "<tool_use_error>", "</tool_use_error>"
	// deniedFile is all that marks a denied Read or Edit in Claude Code 2.1.246.
	deniedFile = "File is in a directory that is denied by your permission settings"
	// flaggedThenChanged starts the result of a call that the classifier flagged and a hook then rewrote.
	flaggedThenChanged = "Auto mode flagged this "
)

// kindOf says how a result of the row was denied. It is empty for a call that ran, or that the user stopped while it
// ran.
func (r *row) kindOf(result block) denial.Kind {
	if r.ended == "stopped_during_run" {
		return ""
	}
	code := ""
	if r.decided("decision") == "reject" {
		code = r.decided("reasonCode")
	}
	family, _, _ := strings.Cut(code, ":")
	switch {
	case r.denialKind == "automode-blocked",
		r.denialKind == "automode-unavailable" && strings.HasPrefix(result.text(), flaggedThenChanged):
		return denial.Classifier
	case r.denialKind == "automode-unavailable" || r.denialKind == "automode-parsing-error":
		return denial.NoVerdict
	case r.byPerson || r.refusedByHost():
		return denial.User
	case code == "outsideReadsBlocked":
		return denial.ReadBlock
	case code == "outsideWritesBlocked":
		return denial.WriteBlock
	case r.denialKind == "permission-rule" && r.decided("reasonType") == "asyncAgent":
		if family == "rule" || family == "safetyCheck" {
			return denial.MustAsk
		}
		return denial.DenyInstead
	case r.denialKind == "user-rejected":
		return rejectedKind(result.text())
	case family == "rule":
		return denial.Rule
	case family == "hook":
		return denial.Hook
	case code == "mode:dontAsk":
		return denial.Mode
	case r.denialKind == "permission-rule" && code == "":
		return ruleKind(result.text())
	case r.denialKind == "permission-rule":
		return denial.Rule
	case r.decision == "" && result.failed() && strings.HasPrefix(result.text(), errorOpen+deniedFile):
		return denial.Rule
	}
	return ""
}

// refusedByHost reports whether a prompt was answered with no, in the terminal or by an app that runs the session. A
// deny rule of the user's has the same source, but also a reasonType.
func (r *row) refusedByHost() bool {
	return r.decided("decision") == "reject" && r.decided("source") == "user_reject" && r.decided("reasonType") == ""
}

// rejectedKind tells a person's refusal from a prompt that nobody could answer.
func rejectedKind(text string) denial.Kind {
	if strings.HasPrefix(text, "The user doesn't want to") {
		return denial.User
	}
	return denial.Unattended
}

// ruleKind tells rule, mode and hook apart by a result's text alone. It reads only the start, since the rest may quote
// the call. A hook chooses its own words, so any other text counts as a hook's.
func ruleKind(text string) denial.Kind {
	_, afterTool, _ := strings.Cut(strings.TrimPrefix(text, "Permission to use "), " ")
	switch {
	case strings.HasPrefix(afterTool, "has been denied because Claude Code is running in don't ask mode"):
		return denial.Mode
	case strings.HasPrefix(text, "Permission to "), strings.HasPrefix(text, errorOpen),
		strings.HasPrefix(afterTool, "denied access to "):
		return denial.Rule
	}
	return denial.Hook
}

// reason returns a denial's text without what Claude Code adds for the model. For a classifier's block that is the
// reason which its PermissionDenied hook gets.
func (r *row) reason(kind denial.Kind, result block) string {
	text := strings.TrimSuffix(strings.TrimPrefix(result.text(), errorOpen), errorClose)
	if strings.HasPrefix(text, flaggedThenChanged) {
		// The rest quotes the call, which must not pass for the classifier's label.
		text, _, _ = strings.Cut(text, " The hook produced")
	}
	advice := []string{
		gjson.Get(r.refusal, "advice").Str, " If you have other tasks", " IMPORTANT: You *may*",
		" The action was NOT performed", " Ask the user to add the directory",
	}
	for _, start := range advice {
		if at := strings.LastIndex(text, start); at > 0 {
			text = text[:at]
		}
	}
	if _, reason, found := strings.Cut(text, "Reason: "); found && kind == denial.Classifier {
		text = strings.TrimSuffix(reason, ".")
	}
	return strings.Clone(strings.TrimSpace(text))
}
