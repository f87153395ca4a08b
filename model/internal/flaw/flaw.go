// Package flaw finds the mistakes in a rule's text that keep it from doing what it seems to. Package lint reports them.
package flaw

import (
	"fmt"
	"strings"

	"permtui/model"
	"permtui/model/internal/pattern"
	"permtui/model/internal/rule"
)

// Code is the code of the finding that reports a flaw.
type Code string

// The codes.
const (
	UnknownTool Code = "unknown-tool"
	Inert       Code = "inert"
	Fragment    Code = "fragment"
	Wildcard    Code = "misplaced-wildcard"
	Anchor      Code = "single-slash"
)

// Effect says how much of a flawed rule still works.
type Effect int

// The effects.
const (
	// Misses means that the rule can match, but not the calls that it was written for.
	Misses Effect = iota
	// Partial means that the rule matches the calls that it was written for, but not all of them or not only them.
	Partial
	// Dead means that the rule matches no call that can run.
	Dead
)

// Flaw is what is wrong with a rule.
type Flaw struct {
	Code   Code
	Effect Effect
	// Short names the flaw in a few words, and Cause explains it in sentences.
	Short, Cause string
	// Instead is the rule that was most likely meant, or empty.
	Instead string
	// Also holds the other rules that were meant, if the text stands for several.
	Also []string
}

func newFlaw(code Code, effect Effect, short, cause string, args ...any) *Flaw {
	return &Flaw{Code: code, Effect: effect, Short: short, Cause: fmt.Sprintf(cause, args...)}
}

func inert(short, cause string, args ...any) *Flaw {
	return newFlaw(Inert, Dead, short, cause, args...)
}

func (f *Flaw) instead(tool, specifier string) *Flaw {
	f.Instead = model.Rule{Tool: tool, Specifier: specifier}.String()
	return f
}

// Of returns the most serious flaw of a well-formed rule, or nil if it has none.
func Of(r *rule.Rule) *Flaw {
	if f := ofName(r.List, r.Rule); f != nil || r.Kind == rule.Tool || r.IsParam() {
		return f
	}
	if strings.HasPrefix(r.Tool, model.MCPPrefix) {
		return inert("MCP rules take no parentheses",
			"Claude Code ignores an MCP rule with parentheses, unless it is a deny or ask rule with field:value in them.").
			instead(r.Tool, "")
	}
	if f := ofParam(r); f != nil {
		return f
	}
	switch r.Tool {
	case "Bash", "PowerShell":
		return ofCommand(r)
	case "Read", "Edit":
		return ofPath(r)
	case "Write", "NotebookEdit":
		return pathIgnored(r, "Edit")
	case "Glob", "Grep", "LSP":
		return pathIgnored(r, "Read")
	case "WebFetch":
		return ofDomain(r)
	case "WebSearch":
		return inert("WebSearch takes no pattern", "WebSearch is allowed or denied only as a whole.").instead(r.Tool, "")
	case "Agent":
		return ofAgent(r)
	case "Skill":
		return ofSkill(r)
	}
	return nil
}

func ofParam(r *rule.Rule) *Flaw {
	p, ok := pattern.NewParam(r.Specifier)
	_, value, _ := strings.Cut(r.Specifier, ":")
	// Bash(command:*) is a prefix rule for the shell's "command".
	if !ok || !rule.IsMainField(r.Tool, p.Field) || value == "*" && p.Field == "command" {
		return nil
	}
	f := inert(p.Field+": is ignored", "A rule cannot name %s, the tool's main input, as a parameter.", p.Field)
	if r.Tool == "WebFetch" {
		return withHost(f, value)
	}
	return f.instead(r.Tool, strings.TrimSpace(value))
}

func ofAgent(r *rule.Rule) *Flaw {
	switch {
	case r.List != model.Deny:
		return inert("works only in deny", "Only a deny rule can name one subagent.")
	case strings.Contains(r.Specifier, "*"):
		return newFlaw(Wildcard, Misses, "* is literal here", "A subagent's name is compared exactly, star and all.").
			instead(r.Tool, "subagent_type:"+r.Specifier)
	}
	return nil
}

func ofSkill(r *rule.Rule) *Flaw {
	start, open := strings.CutSuffix(r.Command.Literals[0], "*")
	switch {
	case r.List == model.Ask:
		return inert("works only in allow and deny", "An ask rule cannot name one skill; the bare Skill asks about all.")
	case open && !strings.Contains(start, "*"):
		return inert("* is literal here", `A Skill rule is not a glob: only a closing " *" matches the rest of a name.`).
			instead(r.Tool, start+" *")
	case strings.ContainsAny(r.Command.Literals[0], "* "):
		return inert("names no skill", "A Skill rule is compared with the skill's name alone, and is not a glob.")
	}
	return nil
}

func ofDomain(r *rule.Rule) *Flaw {
	switch d := r.Domain; {
	case r.Kind != rule.Domain:
		return withHost(inert("needs domain:", `A WebFetch rule is written as "domain:" and a host name.`), r.Specifier)
	case d.Host == "" || strings.ContainsAny(d.Host, "/ ") || strings.Contains(d.Host, ":") && d.Host[0] != '[':
		return withHost(inert("not a host name",
			"A domain rule is compared with the host alone: no scheme, port, path or space."), d.Host)
	}
	return nil
}

// withHost proposes the domain rule for the host that an address names.
func withHost(f *Flaw, address string) *Flaw {
	address = strings.TrimPrefix(strings.ToLower(strings.TrimSpace(address)), "domain:")
	if !strings.Contains(address, "://") {
		address = "https://" + strings.TrimSpace(address)
	}
	if host := pattern.Host(strings.TrimSuffix(address, ":*")); strings.Contains(host, ".") || host == "localhost" {
		return f.instead("WebFetch", "domain:"+host)
	}
	return f
}
