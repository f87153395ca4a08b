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
	case r.denialKind == "automode-blocked":
		return denial.Classifier
	case r.denialKind == "automode-unavailable" || r.denialKind == "automode-parsing-error":
		return denial.NoVerdict
	case r.byPerson:
		return denial.User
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

// rejectedKind tells a person's refusal from a prompt that nobody could answer.
func rejectedKind(text string) denial.Kind {
	if strings.HasPrefix(text, "The user doesn't want to") {
		return denial.User
	}
	return denial.Unattended
}

// ruleKind tells rule, mode and hook apart by a result's text alone. It reads only the start, since the rest may quote
// the call. A hook chooses its own words, so whatever is not known is a hook's.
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

// reason returns a denial's text less what Claude Code adds for the model. For a classifier's block that is the reason
// which its PermissionDenied hook gets.
func (r *row) reason(kind denial.Kind, result block) string {
	text := strings.TrimSuffix(strings.TrimPrefix(result.text(), errorOpen), errorClose)
	advice := []string{gjson.Get(r.refusal, "advice").Str, " If you have other tasks", " IMPORTANT: You *may*"}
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
