// Package rule compiles the entries of the allow, ask and deny lists, matches them with calls, and compares them with
// each other. What a match means for the verdict is left to decide.
// See https://code.claude.com/docs/en/permissions#permission-rule-syntax.
package rule

import (
	"math"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/internal/pattern"
)

// Kind says which of a rule's patterns is in use.
type Kind int

// The kinds of rule.
const (
	// Other is compared only as text: a parameter, a skill, a subagent, or a specifier that Claude Code ignores.
	Other Kind = iota
	// Tool is a bare rule, or one for "*".
	Tool
	Command
	Path
	Domain
)

// Rule is a compiled entry. Its Tool is the tool's current name, even if the entry uses an older one. It is safe for
// concurrent use.
type Rule struct {
	*model.Entry
	model.Rule
	// Err says why Claude Code skips the entry. Nothing else is compiled then.
	Err  error
	Kind Kind
	// Order is the rule's place among those that All returned. A rule compiled by itself comes after all of them.
	Order int

	Name    pattern.Tool
	Command pattern.Command
	Path    *PathPattern
	Domain  pattern.Domain
	// Param is set wherever Claude Code compares a field of the input, even one that the tool lacks. See IsParam.
	Param *pattern.Param
}

// New compiles text as a rule of the list in the scope.
func New(l model.List, text string, scope model.Scope) *Rule {
	return Compile(&model.Entry{Origin: model.Origin{Scope: scope}, List: l, Text: text})
}

// Compile compiles an entry of the allow, ask or deny list.
func Compile(e *model.Entry) *Rule {
	r := &Rule{Entry: e, Order: math.MaxInt}
	if r.Rule, r.Err = model.ParseRule(e.List, e.Text); r.Err != nil {
		return r
	}
	r.Tool = model.CurrentName(r.Tool)
	if r.Restrictive() {
		if p, ok := pattern.NewParam(r.Specifier); ok && !IsMainField(r.Tool, p.Field) {
			r.Param = new(p)
		}
	}
	kind := Other
	switch {
	case r.Bare() || r.Specifier == "*" && !strings.HasPrefix(r.Tool, model.MCPPrefix) ||
		r.Tool == "WebFetch" && r.Specifier == "domain:*":
		r.Kind, r.Name = Tool, pattern.NewTool(r.Tool)
		return r
	case r.Tool == "Bash" || r.Tool == "PowerShell":
		kind, r.Command = Command, pattern.NewCommand(r.Specifier)
	case r.Tool == "Skill":
		r.Command = skillPattern(r.Specifier)
	case model.TakesPath(r.Tool):
		kind, r.Path = Path, &PathPattern{Path: pattern.NewPath(r.Specifier, r.Restrictive())}
	case r.Tool == "WebFetch":
		if d, ok := pattern.NewDomain(r.Specifier); ok {
			kind, r.Domain = Domain, d
		}
	}
	if !r.IsParam() {
		r.Kind = kind
	}
	return r
}

// All compiles, in order, the allow, ask and deny entries for which keep returns true. A nil keep takes every one.
func All(s *model.Settings, keep func(*model.Entry) bool) []*Rule {
	var rules, unmarked []*Rule
	for _, f := range s.Files {
		for i := range f.Entries {
			if e := &f.Entries[i]; e.List.IsRule() && (keep == nil || keep(e)) {
				r := Compile(e)
				r.Order, rules = len(rules), append(rules, r)
				if r.Kind == Path && r.Path.Negated {
					unmarked = slices.DeleteFunc(unmarked, func(earlier *Rule) bool {
						earlier.Path.beforeNegation = earlier.List == r.List && earlier.Scope == r.Scope
						return earlier.Path.beforeNegation
					})
				} else if r.Kind == Path {
					unmarked = append(unmarked, r)
				}
			}
		}
	}
	return rules
}

// Restrictive reports whether the rule is a deny or an ask rule.
func (r *Rule) Restrictive() bool { return r.List != model.Allow }

// IsParam reports whether the rule compares a parameter that its tool can have.
func (r *Rule) IsParam() bool {
	if r.Param == nil {
		return false
	}
	known := fields(r.Tool)
	return known == nil || slices.Contains(known, r.Param.Field)
}

// IsMainField reports whether a field is the input that the tool's ordinary specifier matches. A parameter rule never
// matches that field.
func IsMainField(tool, field string) bool {
	return field == model.MainField(tool) && tool != "Agent" && tool != "Skill"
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
		return []string{"skill", "args"}
	case "Agent":
		return strings.Fields("subagent_type model isolation description prompt run_in_background name mode team_name")
	}
	return nil
}

// MatchesSubject reports whether the rule's specifier matches a URL, a subagent, a skill, or one PowerShell command as
// pattern.PowerShell writes it. Bash commands and paths are matched through a Set.
func (r *Rule) MatchesSubject(subject string) bool {
	switch r.Tool {
	case "WebFetch":
		return r.Kind == Domain && r.Domain.Match(pattern.Host(subject))
	case "Agent":
		return r.List == model.Deny && r.Specifier == subject
	case "Skill":
		return r.List != model.Ask && r.Command.Match(strings.TrimPrefix(subject, "/"))
	case "PowerShell":
		return pattern.NewCommand(pattern.PowerShell(r.Specifier)).Match(subject)
	}
	return false
}

// skillPattern parses the specifier of a Skill rule. It is not a glob, but a name, or the start of a name followed by "
// *" or ":*".
func skillPattern(specifier string) pattern.Command {
	name := strings.TrimPrefix(specifier, "/")
	for _, open := range []string{" *", ":*"} {
		if start, ok := strings.CutSuffix(name, open); ok {
			return pattern.Command{Kind: pattern.Wildcard, Literals: []string{start, ""}}
		}
	}
	return pattern.Command{Kind: pattern.Exact, Literals: []string{name}}
}

// MatchesAnyDepth reports a path rule that matches at any depth without saying so, as Read(.env) does. The sandbox
// takes it for the working directory alone.
func (r *Rule) MatchesAnyDepth() bool {
	return r.Kind == Path && len(r.Path.Segments) > 1 && r.Path.Segments[0] == pattern.AnyFolders &&
		r.Path.Anchor == pattern.AtCwd && !strings.HasPrefix(strings.TrimPrefix(r.Specifier, "./"), pattern.AnyFolders)
}

// HidesAsMuch reports whether the sandbox hides, under the deny rule wide, every file that it hides under r.
func (c *Comparer) HidesAsMuch(wide, r *Rule) bool {
	if wide.List != model.Deny || !wide.MatchesAnyDepth() || r.MatchesAnyDepth() {
		return true
	}
	return c.Covers(New(wide.List, wide.Tool+"(/"+strings.TrimPrefix(wide.Specifier, "./")+")", model.Local), r)
}
