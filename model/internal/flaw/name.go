package flaw

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"permtui/model"
	"permtui/model/internal/pattern"
	"permtui/model/internal/wordlist"
)

var tools = sync.OnceValue(model.Tools)

// Successor returns the tool that took over from one that Claude Code no longer has. It is empty if none did.
func Successor(tool string) (successor string, retired bool) {
	t := model.ToolNamed(tool)
	return t.Successor, t.Retired
}

func ofName(l model.List, r model.Rule) *Flaw {
	isGlob := strings.Contains(r.Tool, "*")
	switch name, rest, colon := strings.Cut(r.Tool, ":"); {
	case colon && slices.Contains(tools(), model.CurrentName(name)):
		return unknown("A pattern belongs in parentheses, so %s is read as the name of a tool.", r.Tool).instead(name, rest)
	case strings.HasPrefix(r.Tool, "!"):
		return newFlaw(Inert, Misses, "! makes no exception", "A ! before a rule is read as a part of the tool's name.")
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
	return cmp.Or(model.ToolShownAs(name), wordlist.Nearest(name, tools()))
}
