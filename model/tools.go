package model

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MCPPrefix starts the name of every tool that an MCP server provides.
const MCPPrefix = "mcp__"

// ToolKind says what decides a call of a tool when no rule does.
type ToolKind int

// The kinds of tool.
const (
	// ToolUnknown is an MCP tool, or one that permtui does not know.
	ToolUnknown ToolKind = iota
	// ToolFree runs without a permission check.
	ToolFree
	// ToolClassified runs without a prompt, but goes to the classifier in auto mode.
	ToolClassified
	// ToolAsks needs permission.
	ToolAsks
	// ToolForPerson exists to ask the user something.
	ToolForPerson
	// ToolShell runs the command in its main field.
	ToolShell
	// ToolReads reads the path in its main field, and obeys the paths of Read rules.
	ToolReads
	// ToolEdits writes the path in its main field, and obeys the paths of Edit rules.
	ToolEdits
)

// Tool is what permtui knows about one of Claude Code's own tools.
type Tool struct {
	Name string
	Kind ToolKind
	// MainField names the input field that says what a call acts on, if there is one.
	MainField string
	// TakesPath reports that the specifier of a rule for the tool is a path pattern that Claude Code consults.
	TakesPath bool
	// Retired reports that Claude Code no longer has the tool. Successor is the one that took over, if any did.
	Retired   bool
	Successor string
	// formerNames are still read in rules. shownAs are what people may take for the tool's name, in lower case.
	formerNames, shownAs []string
}

// toolTable has the tools that are commonest in rules first. See https://code.claude.com/docs/en/tools-reference.
var toolTable = []Tool{
	{Name: "Bash", Kind: ToolShell, MainField: "command", shownAs: []string{"shell", "sh"}},
	{Name: "Read", Kind: ToolReads, MainField: "file_path", TakesPath: true},
	{Name: "Edit", Kind: ToolEdits, MainField: "file_path", TakesPath: true, shownAs: []string{"update"}},
	{Name: "WebFetch", Kind: ToolAsks, MainField: "url", shownAs: []string{"fetch"}},
	{Name: "WebSearch", Kind: ToolAsks, MainField: "query"},
	{Name: "Write", Kind: ToolEdits, MainField: "file_path"},
	{Name: "Agent", Kind: ToolClassified, MainField: "subagent_type", formerNames: []string{"Task"}},
	{Name: "Skill", Kind: ToolFree, MainField: "skill"},
	{Name: "PowerShell", Kind: ToolShell, MainField: "command"},
	{Name: "NotebookEdit", Kind: ToolEdits, MainField: "notebook_path"},
	{Name: "Glob", Kind: ToolReads, MainField: "path"},
	{Name: "Grep", Kind: ToolReads, MainField: "path", shownAs: []string{"search"}},
	{Name: "Monitor", Kind: ToolShell, MainField: "command"},
	{Name: "Artifact", Kind: ToolAsks},
	{Name: "AskUserQuestion", Kind: ToolForPerson},
	{Name: "Cd", Kind: ToolFree, TakesPath: true},
	{Name: "CronCreate", Kind: ToolClassified},
	{Name: "CronDelete", Kind: ToolFree},
	{Name: "CronList", Kind: ToolFree},
	{Name: "EndConversation", Kind: ToolFree},
	{Name: "EnterPlanMode", Kind: ToolFree},
	{Name: "EnterWorktree", Kind: ToolAsks},
	{Name: "ExitPlanMode", Kind: ToolForPerson},
	{Name: "ExitWorktree", Kind: ToolFree},
	{Name: "ListAgents", Kind: ToolFree},
	{Name: "ListMcpResourcesTool", Kind: ToolFree},
	{Name: "LSP", Kind: ToolFree},
	{Name: "McpTaskCheck"},
	{Name: "OfferChromeSetup"},
	{Name: "Projects"},
	{Name: "ProposeGoal"},
	{Name: "PushNotification", Kind: ToolFree},
	{Name: "ReadMcpResourceDirTool"},
	{Name: "ReadMcpResourceTool", Kind: ToolFree},
	{Name: "ReadNotifications"},
	{Name: "RemoteTrigger", Kind: ToolFree},
	{Name: "ReportFindings", Kind: ToolFree},
	{Name: "ScheduleWakeup", Kind: ToolClassified},
	{Name: "SendMessage", Kind: ToolClassified},
	{Name: "SendUserFile", Kind: ToolFree},
	{Name: "SendUserMessage"},
	{Name: "ShareOnboardingGuide", Kind: ToolAsks},
	{Name: "ShowOnboardingRolePicker"},
	{Name: "TaskCreate", Kind: ToolFree},
	{Name: "TaskGet", Kind: ToolFree},
	{Name: "TaskList", Kind: ToolFree},
	{Name: "TaskOutput", Kind: ToolFree, formerNames: []string{"BashOutput", "BashOutputTool", "AgentOutputTool"}},
	{Name: "TaskStop", Kind: ToolFree, formerNames: []string{"KillShell", "KillBash"}},
	{Name: "TaskUpdate", Kind: ToolFree},
	{Name: "TodoWrite", Kind: ToolFree},
	{Name: "ToolSearch", Kind: ToolFree},
	{Name: "WaitForMcpServers", Kind: ToolFree},
	{Name: "Workflow", Kind: ToolAsks},

	{Name: "MultiEdit", Kind: ToolEdits, MainField: "file_path", Retired: true, Successor: "Edit"},
	{Name: "NotebookRead", Retired: true, Successor: "Read"},
	{Name: "SlashCommand", Retired: true, Successor: "Skill"},
	{Name: "LS", Retired: true},
	{Name: "TodoRead", Retired: true},
}

// ToolNamed returns the tool that has a name, or had it. It is the zero Tool for any other name.
func ToolNamed(name string) Tool {
	for i := range toolTable {
		if t := &toolTable[i]; t.Name == name || slices.Contains(t.formerNames, name) {
			return *t
		}
	}
	return Tool{}
}

// ParseTool returns the tool that a name stands for in any letter case, or "".
func ParseTool(name string) string {
	if strings.HasPrefix(name, MCPPrefix) && !strings.ContainsAny(name, " ({*") {
		return name
	}
	for _, tool := range Tools() {
		if strings.EqualFold(tool, CurrentName(name)) {
			return tool
		}
	}
	return ""
}

// ToolShownAs returns the name of the tool whose calls Claude Code shows under another name, such as Search, or "".
func ToolShownAs(name string) string {
	for i := range toolTable {
		if slices.Contains(toolTable[i].shownAs, strings.ToLower(name)) {
			return toolTable[i].Name
		}
	}
	return ""
}

// Tools returns the current names of Claude Code's own tools, the commonest first.
func Tools() []string {
	names := make([]string, 0, len(toolTable))
	for i := range toolTable {
		if !toolTable[i].Retired {
			names = append(names, toolTable[i].Name)
		}
	}
	return names
}

// TakesPath reports whether the specifier of a rule for the tool is a path pattern that Claude Code consults.
func TakesPath(tool string) bool { return ToolNamed(tool).TakesPath }

// MainField names the input field that says what a call of the tool acts on. It is empty if the tool has none.
func MainField(tool string) string { return ToolNamed(tool).MainField }

// CurrentName returns the name that a tool has now. Rules that use an older name still apply to it.
func CurrentName(tool string) string { return cmp.Or(ToolNamed(tool).Name, tool) }

// ServerOf returns the MCP server that a tool's name, or a rule, belongs to. It is empty for any other.
func ServerOf(name string) string {
	rest, isMCP := strings.CutPrefix(name, MCPPrefix)
	if !isMCP {
		return ""
	}
	rest, _, _ = strings.Cut(rest, "(")
	server, _, _ := strings.Cut(rest, "__")
	return server
}

// ServerName writes a configured server's name as it stands in the names of its tools.
func ServerName(configured string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
			return r
		}
		return '_'
	}, configured)
}
