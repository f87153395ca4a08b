package flaw

import (
	"slices"
	"strings"
	"sync"

	"permtui/model"
	"permtui/model/internal/pattern"
)

var tools = sync.OnceValue(model.Tools)

// Successor returns the tool that took over from one that Claude Code no longer has. It is empty if none did.
func Successor(tool string) (successor string, retired bool) {
	switch tool {
	case "MultiEdit":
		return "Edit", true
	case "NotebookRead":
		return "Read", true
	case "SlashCommand":
		return "Skill", true
	case "LS", "TodoRead":
		return "", true
	}
	return "", false
}

func ofName(l model.List, r model.Rule) *Flaw {
	isGlob := strings.Contains(r.Tool, "*")
	switch name, rest, colon := strings.Cut(r.Tool, ":"); {
	case colon && slices.Contains(tools(), model.CurrentName(name)):
		return unknown("A pattern belongs in parentheses, so %s is read as the name of a tool.", r.Tool).instead(name, rest)
	// Web*(*) acts as the bare Web*, though mcp__*(*) does not.
	case isGlob && !r.Bare() && (r.Specifier != "*" || strings.HasPrefix(r.Tool, model.MCPPrefix)):
		return inert("* in the tool name", "A tool name can hold * only in a rule without parentheses.")
	case strings.HasPrefix(r.Tool, model.MCPPrefix):
		return ofMCPName(r)
	case isGlob:
		return ofGlob(r.Tool)
	case r.Tool == "EndConversation" && l != model.Allow:
		return newFlaw(Inert, Misses, "exempt from rules", "Deny and ask rules do not stop EndConversation.")
	case slices.Contains(tools(), model.CurrentName(r.Tool)):
		return nil
	}
	return ofUnknown(r)
}

func unknown(cause string, args ...any) *Flaw {
	return newFlaw(UnknownTool, Misses, "unknown tool", cause, args...)
}

func ofMCPName(r model.Rule) *Flaw {
	switch server, tool, named := strings.Cut(strings.TrimPrefix(r.Tool, model.MCPPrefix), "__"); {
	case server == "":
		return inert("names no server", "An MCP rule needs the name of a server after mcp__.")
	case named && tool == "":
		return inert("names no tool", "A tool's name or * must follow the server's.").instead(r.Tool+"*", r.Specifier)
	}
	return nil
}

func ofGlob(name string) *Flaw {
	glob := pattern.NewGlob(name)
	mayBeMCP := glob.Match(model.MCPPrefix + strings.Join(glob[1:], ""))
	if mayBeMCP || slices.ContainsFunc(tools(), glob.Match) {
		return nil
	}
	return unknown("No tool of Claude Code has a name that matches %s.", name)
}

func ofUnknown(r model.Rule) *Flaw {
	if successor, retired := Successor(r.Tool); retired {
		f := newFlaw(UnknownTool, Dead, "removed tool", "Claude Code no longer has the %s tool.", r.Tool)
		switch successor {
		case "":
			return f
		case "Skill":
			r.Specifier = strings.TrimPrefix(r.Specifier, "/")
		}
		return f.instead(successor, r.Specifier)
	}
	f := unknown("Claude Code has no tool named %s.", r.Tool)
	if rest, ok := strings.CutPrefix(strings.ToLower(r.Tool), "mcp"); ok && strings.HasPrefix(rest, "_") {
		f.Cause += " The names of MCP tools are written mcp__server__tool."
	} else if meant := Nearest(r.Tool); meant != "" {
		f.Short = "did you mean " + meant + "?"
		f.instead(meant, r.Specifier)
	}
	return f
}

// Nearest returns the tool that a name most likely stands for, or "" if none is close.
func Nearest(name string) string {
	lower := strings.ToLower(name)
	// Claude Code shows some calls under another name than their tool's.
	switch lower {
	case "search":
		return "Grep"
	case "update":
		return "Edit"
	case "fetch":
		return "WebFetch"
	case "shell", "sh":
		return "Bash"
	}
	nearest, least := "", min(len(name)/4, 2)+1
	for _, tool := range tools() {
		if gap := len(tool) - len(name); gap < least && -gap < least {
			if d := distance(lower, strings.ToLower(tool)); d < least {
				nearest, least = tool, d
			}
		}
	}
	return nearest
}

// distance counts the insertions, deletions, replacements and swaps of neighbours that turn a into b.
func distance(a, b string) int {
	d := make([][]int, len(a)+1)
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			switch {
			case i == 0 || j == 0:
				d[i][j] = i + j
			case a[i-1] == b[j-1]:
				d[i][j] = d[i-1][j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				d[i][j] = 1 + min(d[i-1][j], d[i][j-1], d[i-2][j-2])
			default:
				d[i][j] = 1 + min(d[i-1][j], d[i][j-1], d[i-1][j-1])
			}
		}
	}
	return d[len(a)][len(b)]
}
