package model

import (
	"slices"
	"strings"
)

// MCPPrefix starts the name of every tool that an MCP server provides.
const MCPPrefix = "mcp__"

// toolNames is from https://code.claude.com/docs/en/tools-reference, with the commonest in rules first.
const toolNames = `Bash Read Edit WebFetch WebSearch Write Agent Skill PowerShell NotebookEdit Glob Grep Monitor
	Artifact AskUserQuestion Cd CronCreate CronDelete CronList EndConversation EnterPlanMode EnterWorktree ExitPlanMode
	ExitWorktree ListAgents ListMcpResourcesTool LSP PushNotification ReadMcpResourceTool RemoteTrigger ReportFindings
	ScheduleWakeup SendMessage SendUserFile ShareOnboardingGuide TaskCreate TaskGet TaskList TaskOutput TaskStop
	TaskUpdate TodoWrite ToolSearch WaitForMcpServers Workflow`

// Tools returns the names that a rule can give for Claude Code's own tools, the commonest first.
func Tools() []string { return strings.Fields(toolNames) }

// TakesPath reports whether the specifier of a rule for the tool is a path pattern that Claude Code consults.
func TakesPath(tool string) bool { return slices.Contains([]string{"Read", "Edit", "Cd"}, tool) }

// CurrentName returns the name that a tool has now. Rules that use an older name still apply to it.
func CurrentName(tool string) string {
	switch tool {
	case "Task":
		return "Agent"
	case "KillShell", "KillBash":
		return "TaskStop"
	case "BashOutput", "BashOutputTool", "AgentOutputTool":
		return "TaskOutput"
	}
	return tool
}
