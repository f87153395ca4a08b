// Package flaw finds the reasons, visible in its text alone, for which a rule does not do what it seems to.
package flaw

import (
	"fmt"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/internal/pattern"
	"permtui/model/internal/wordlist"
)

// Kind sorts flaws. Its values are the codes of the findings that report them.
type Kind string

// The kinds of flaw.
const (
	UnknownTool Kind = "unknown-tool"
	Inert       Kind = "inert"
	Fragment    Kind = "fragment"
	Wildcard    Kind = "misplaced-wildcard"
	Anchor      Kind = "single-slash"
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
	Kind   Kind
	Effect Effect
	// Short names the flaw in a few words, and Cause explains it in sentences.
	Short, Cause string
	// Instead is the rule that was most likely meant, or empty.
	Instead string
}

func newFlaw(kind Kind, effect Effect, short, cause string, args ...any) *Flaw {
	return &Flaw{Kind: kind, Effect: effect, Short: short, Cause: fmt.Sprintf(cause, args...)}
}

func inert(short, cause string, args ...any) *Flaw {
	return newFlaw(Inert, Dead, short, cause, args...)
}

func (f *Flaw) instead(tool, specifier string) *Flaw {
	f.Instead = model.Rule{Tool: tool, Specifier: specifier}.String()
	return f
}

// Of returns the gravest flaw of a rule of the list, or nil if it has none.
func Of(l model.List, r model.Rule) *Flaw {
	if f := ofName(l, r); f != nil || r.Bare() {
		return f
	}
	if strings.HasPrefix(r.Tool, model.MCPPrefix) {
		return ofMCP(l, r)
	}
	if _, ok := Param(l, r); ok || r.Specifier == "*" {
		return nil
	}
	if f := ofParam(r); f != nil {
		return f
	}
	switch r.Tool {
	case "Bash", "PowerShell":
		return ofCommand(l, r)
	case "Read", "Edit":
		return ofPath(l, r)
	case "Write", "NotebookEdit":
		return pathIgnored(r, "Edit")
	case "Glob", "Grep", "LSP":
		return pathIgnored(r, "Read")
	case "WebFetch":
		return ofDomain(r)
	case "WebSearch":
		return inert("WebSearch takes no pattern", "WebSearch is allowed or denied only as a whole.").instead(r.Tool, "")
	case "Agent", "Task":
		return ofAgent(l, r)
	}
	return nil
}

// fields lists the inputs, beside the main one, of the tools whose own specifiers can hold a colon.
func fields(tool string) []string {
	switch tool {
	case "Bash", "PowerShell":
		return []string{"timeout", "description", "run_in_background", "dangerouslyDisableSandbox"}
	case "Read", "Edit", "Write", "NotebookEdit":
		return strings.Fields(`offset limit pages old_string new_string replace_all content
			cell_id cell_type edit_mode new_source`)
	case "WebFetch":
		return []string{"prompt"}
	case "Skill":
		return []string{"args"}
	case "Agent", "Task":
		return strings.Fields("subagent_type model isolation description prompt run_in_background name mode team_name")
	}
	return nil
}

// Param returns the parameter that a deny or ask rule compares, if it names one that the tool can have.
func Param(l model.List, r model.Rule) (pattern.Param, bool) {
	p, ok := pattern.NewParam(r.Specifier)
	known := fields(r.Tool)
	return p, ok && l != model.Allow && (slices.Contains(known, p.Field) || known == nil && !namesMainField(r.Tool, p))
}

// namesMainField reports whether p names the input that Claude Code refuses to compare as a parameter.
func namesMainField(tool string, p pattern.Param) bool {
	return p.Field == model.MainField(tool) && wordlist.Has("command file_path notebook_path path url", p.Field)
}

func ofParam(r model.Rule) *Flaw {
	p, ok := pattern.NewParam(r.Specifier)
	_, value, _ := strings.Cut(r.Specifier, ":")
	// Bash(command:*) is a prefix rule for the shell's "command".
	if !ok || !namesMainField(r.Tool, p) || value == "*" && p.Field == "command" {
		return nil
	}
	f := inert(p.Field+": is ignored", "A rule cannot name %s, the tool's main input, as a parameter.", p.Field)
	if r.Tool == "WebFetch" {
		return withHost(f, value)
	}
	return f.instead(r.Tool, strings.TrimSpace(value))
}

func ofMCP(l model.List, r model.Rule) *Flaw {
	if _, ok := Param(l, r); ok {
		return nil
	}
	return inert("MCP rules take no parentheses",
		"Claude Code ignores an MCP rule with parentheses, unless it is a deny or ask rule with field:value in them.").
		instead(r.Tool, "")
}

func ofAgent(l model.List, r model.Rule) *Flaw {
	switch {
	case l != model.Deny:
		return inert("works only in deny", "Only a deny rule can name one subagent.")
	case strings.Contains(r.Specifier, "*"):
		return newFlaw(Wildcard, Misses, "* is literal here", "A subagent's name is compared exactly, star and all.").
			instead(r.Tool, "subagent_type:"+r.Specifier)
	}
	return nil
}

func ofDomain(r model.Rule) *Flaw {
	d, ok := pattern.NewDomain(r.Specifier)
	switch {
	case !ok:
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
