package lint

import (
	"strings"

	"permtui/model"
	"permtui/model/internal/flaw"
	"permtui/model/internal/pattern"
	"permtui/model/internal/shell"
	"permtui/model/internal/wordlist"
)

// anything stands for what a wildcard matches. No pattern spells it out, so one that matches a text with anything in
// it does so by a wildcard of its own, and matches the text with any other filling too. That is how the matchers of
// single calls decide whether one pattern includes another. A miss proves nothing, and yields no finding.
const anything = "\uffff"

// replaces reports whether wide, a rule of the same list, has every effect that r has, in every mode and project.
func (set *ruleSet) replaces(wide, r *rule) bool {
	var included bool
	switch {
	case r.Tool == "Cd":
		included = wide.Rule == r.Rule
	case wide.kind == toolRule:
		included = toolReplaces(wide, r)
	case wide.Tool != r.Tool || wide.kind != r.kind:
	case r.kind == pathRule:
		included = set.sameEverywhere(wide, r) && set.pathIncludes(wide, r)
	default:
		included = specifierIncludes(wide, r)
	}
	return included && (r.List != model.Allow || wide.suspension() == "" || r.suspension() != "")
}

// overrules reports whether wide, a deny or ask rule, matches every call that r does in this project.
func (set *ruleSet) overrules(wide, r *rule) bool {
	sameTool := wide.Tool == r.Tool || wide.List == model.Deny && wide.Tool == "Read" && r.Tool == "Edit"
	switch {
	case wide.kind == toolRule && r.kind == pathRule:
		// A path rule for Edit also serves Write, which a bare Edit rule leaves alone.
		return wide.Tool == "*" || sameTool && wide.Tool == "Read"
	case wide.kind == toolRule:
		return namesInclude(wide, r) && r.Tool != "EndConversation"
	case wide.kind != r.kind:
		return false
	case r.kind == pathRule:
		return sameTool && set.pathIncludes(wide, r)
	}
	return wide.Tool == r.Tool && specifierIncludes(wide, r)
}

// namesInclude reports whether wide, a rule for whole tools, names every tool that r does.
func namesInclude(wide, r *rule) bool {
	if wide.Tool == r.Tool || !strings.ContainsAny(wide.Tool, "*_") {
		return wide.Tool == r.Tool
	}
	name := strings.ReplaceAll(r.Tool, "*", anything)
	if server := pattern.NewTool(r.Tool).Server; server != "" {
		name = model.MCPPrefix + server + "__" + anything
	}
	return pattern.NewTool(wide.Tool).Match(name)
}

// toolReplaces is replaces for a wide rule that matches whole tools. Several rules reach beyond their own tool.
func toolReplaces(wide, r *rule) bool {
	switch {
	case !namesInclude(wide, r) || r.kind == pathRule: // Only a path rule guards or admits the files of a command.
		return false
	case r.Tool == "Bash" && r.kind != toolRule: // Only a pattern allows the commands of Monitor.
		return wide.Tool == r.Tool && r.List != model.Allow
	case wordlist.Has("Bash Read Edit Write NotebookEdit", r.Tool):
		return wide.Tool == r.Tool && (r.List != model.Allow || r.Tool == "Bash" || wide.Bare() || !r.Bare())
	}
	return true
}

func specifierIncludes(wide, r *rule) bool {
	switch {
	case wide.Specifier == r.Specifier:
		return true
	case r.kind == commandRule:
		return commandIncludes(wide, r)
	case r.kind == domainRule:
		host := strings.ReplaceAll(r.domain.Host, "*", anything)
		return wide.domain.Match(host) && (!strings.HasPrefix(r.domain.Host, "*.") || wide.domain.Match(anything+"."+host))
	}
	return false
}

func commandIncludes(wide, r *rule) bool {
	w, c := wide.command, r.command
	text := c.Literals[0]
	stem, hasStem := c.Stem()
	switch {
	case w.Kind == pattern.Exact:
		return c.Kind == pattern.Exact && w.Literals[0] == text
	case hasStem && (!w.Match(stem) || !w.Match(stem+" "+anything)):
		return false
	case !hasStem && !w.Match(strings.Join(c.Literals, anything)):
		return false
	case c.Kind == pattern.Wildcard:
		return true
	}
	// An exact or prefix rule also matches a whole line that equals it, even one that Claude Code cannot take apart.
	line := shell.Parse(text)
	return flaw.Sees(wide.List, w, line) && (wide.List != model.Allow || line.Opaque == "" && len(line.Parts) == 1)
}
