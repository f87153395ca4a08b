package rule

import (
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/internal/pattern"
	"permtui/model/internal/shell"
	"permtui/model/internal/wordlist"
)

// Anything is a placeholder for whatever a wildcard matches. No pattern contains it, so a pattern can match a text with
// Anything in it only through a wildcard of its own, and then it also matches with any other text in that place. This
// lets the ordinary matchers decide whether one pattern includes another. A failed match proves nothing, and yields no
// finding.
const Anything = "\uffff"

// Comparer compares well-formed rules. A true result is certain; false may also mean that it cannot tell.
type Comparer struct {
	Places model.Places
	Disk   model.Disk
}

// Replaces reports whether wide, a rule of the same list, has every effect that r has, in every project. It ignores
// that auto mode may suspend one of them.
func (c *Comparer) Replaces(wide, r *Rule) bool {
	switch {
	case r.Tool == "Cd":
		return wide.Rule == r.Rule
	case wide.Kind == Tool:
		return toolReplaces(wide, r)
	case wide.Tool != r.Tool || wide.Kind != r.Kind:
		return false
	case r.Kind == Path:
		return sameEverywhere(wide, r) && c.pathIncludes(wide, r)
	}
	return specifierIncludes(wide, r)
}

// Covers reports whether wide matches every call that r does in this project.
func (c *Comparer) Covers(wide, r *Rule) bool {
	sameTool := wide.Tool == r.Tool || wide.List == model.Deny && wide.Tool == "Read" && r.Tool == "Edit"
	switch {
	case wide.Kind == Tool && r.Kind == Path:
		// A path rule for Edit also applies to Write, while a bare Edit rule does not.
		return wide.Tool == "*" || sameTool && wide.Tool == "Read"
	case wide.Kind == Tool:
		return namesInclude(wide, r) && r.Tool != "EndConversation"
	case wide.Kind != r.Kind:
		return false
	case r.Kind == Path && r.Tool != "Cd": // A Cd pattern is no gitignore pattern.
		return sameTool && c.pathIncludes(wide, r)
	}
	return wide.Tool == r.Tool && specifierIncludes(wide, r)
}

// namesInclude reports whether wide, a rule for whole tools, names every tool that r does.
func namesInclude(wide, r *Rule) bool {
	if wide.Tool == r.Tool || !strings.ContainsAny(wide.Tool, "*_") {
		return wide.Tool == r.Tool
	}
	name := strings.ReplaceAll(r.Tool, "*", Anything)
	if server := pattern.NewTool(r.Tool).Server; server != "" {
		name = model.MCPPrefix + server + "__" + Anything
	}
	return wide.Name.Match(name)
}

// toolReplaces is Replaces for a wide rule that matches whole tools. Some narrower rules also affect other tools, and
// so are not replaced.
func toolReplaces(wide, r *Rule) bool {
	switch {
	case !namesInclude(wide, r) || r.Kind == Path: // Only a path rule guards or admits the files of a command.
		return false
	case r.Tool == "Bash" && r.Kind != Tool: // Only a pattern allows the commands of Monitor.
		return wide.Tool == r.Tool && r.List != model.Allow
	case wordlist.Has("Bash Read Edit Write NotebookEdit", r.Tool):
		return wide.Tool == r.Tool && (r.List != model.Allow || r.Tool == "Bash" || wide.Bare() || !r.Bare())
	}
	return true
}

func specifierIncludes(wide, r *Rule) bool {
	switch {
	case wide.Specifier == r.Specifier:
		return true
	case r.Kind == Command:
		return commandIncludes(wide, r)
	case r.Kind == Domain:
		host := strings.ReplaceAll(r.Domain.Host, "*", Anything)
		return wide.Domain.Match(host) && (!strings.HasPrefix(r.Domain.Host, "*.") || wide.Domain.Match(Anything+"."+host))
	}
	return false
}

func commandIncludes(wide, r *Rule) bool {
	w, c := wide.Command, r.Command
	text := c.Literals[0]
	stem, hasStem := c.Stem()
	switch {
	case w.Kind == pattern.Exact:
		return c.Kind == pattern.Exact && w.Literals[0] == text
	case hasStem && (!w.Match(stem) || !w.Match(stem+" "+Anything)):
		return false
	case !hasStem && !w.Match(strings.Join(c.Literals, Anything)):
		return false
	case c.Kind == pattern.Wildcard:
		return true
	}
	// An exact or prefix rule also matches a whole line that equals it, even one that Claude Code cannot analyse.
	line := shell.Parse(text)
	return Sees(wide.List, w, line) && (wide.List != model.Allow || line.Opaque == "" && len(line.Parts) == 1)
}

// Sees reports whether a pattern of the list matches one of a line's commands as it is written, or the whole line where
// Claude Code tries every pattern on that.
func Sees(l model.List, c pattern.Command, line shell.Line) bool {
	return !line.Invalid && slices.ContainsFunc(line.Parts, func(p shell.Part) bool { return c.Match(p.Text) }) ||
		l != model.Allow && (line.Piped || line.Dynamic) && c.Match(line.Bare)
}
