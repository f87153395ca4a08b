package decide

import (
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/internal/pattern"
)

// needsPerson reports a tool whose purpose is to ask the user.
func needsPerson(tool string) bool { return tool == "AskUserQuestion" || tool == "ExitPlanMode" }

// needsApproval reports the tools that https://code.claude.com/docs/en/tools-reference lists as needing permission,
// beside those for files and the shell.
func needsApproval(tool string) bool {
	switch tool {
	case toolWebFetch, "WebSearch", toolSkill, "Artifact", "EnterWorktree", "ShareOnboardingGuide", "Workflow":
		return true
	}
	return false
}

// preapprovedSites holds the documentation sites that WebFetch was seen to read without a rule.
const preapprovedSites = `docs.python.org developer.mozilla.org`

func preapproved(url string) bool {
	return slices.Contains(strings.Fields(preapprovedSites), pattern.Host(url))
}

// toolDefault rules on a call that no rule matches, of a tool that uses neither files nor the shell.
func (j *judgement) toolDefault() ruling {
	open := ruling{why: "No allow rule matches."}
	switch tool := j.req.tool; {
	case tool == toolAgent && j.auto:
		return ruling{
			why:    "With auto mode, the classifier looks at every subagent's task.",
			remedy: "Auto mode suspends allow rules for Agent. A soft allow rule can guide the classifier.",
		}
	case tool == toolWebFetch && preapproved(j.req.subject):
		return allowed("This is one of the documentation sites that Claude Code fetches without a rule.")
	case tool == toolSkill:
		open.doubt = "Claude Code runs a skill that asks for no extra tools without a prompt."
	case isMCP(tool) || needsApproval(tool):
	case slices.Contains(model.Tools(), tool):
		return allowed(tool + " needs no permission.")
	default:
		open.doubt = "permtui does not know the tool " + tool + "."
	}
	return open
}
