// Package meaning says in plain words what an entry of a settings list does.
package meaning

import (
	"errors"
	"fmt"
	"strings"

	"permtui/model"
	"permtui/model/display"
	"permtui/model/internal/flaw"
	"permtui/model/internal/pattern"
	"permtui/model/internal/rule"
)

// Of returns, in a sentence or two, what text does as an entry of the list in the scope. It takes any text, and
// quotes from it as it is: make the result safe with the display package before showing it.
func Of(l model.List, text string, scope model.Scope, places model.Places) string {
	effect, cause := Split(l, text, scope, places)
	if cause == "" {
		return effect
	}
	return effect + " " + cause
}

// Split returns the text of Of in two parts: what the entry does and, for a rule that a mistake keeps from matching,
// the explanation of that mistake. cause is empty for any other entry.
func Split(l model.List, text string, scope model.Scope, places model.Places) (effect, cause string) {
	if !l.IsRule() || model.IsKindText(l, text) {
		return nonRule(l, text, places), ""
	}
	r := rule.New(l, text, scope)
	if mistake, ok := errors.AsType[*model.RuleError](r.Err); ok {
		return "Claude Code skips this rule: " + mistake.Cause + ".", ""
	}
	switch f := flaw.Of(r); {
	case f == nil:
	case f.Effect == flaw.Dead || f.Code == flaw.UnknownTool:
		return "Matches nothing.", f.Cause
	case f.Effect == flaw.Misses && !model.TakesPath(r.Tool):
		// Describing the pattern would suggest that it matches calls that it does not.
		return "Matches next to nothing.", f.Cause
	}
	if r.Kind == rule.Path {
		return pathRule(r, places), ""
	}
	return verb(l) + " " + calls(r) + ".", ""
}

// nonRule describes an entry that is not a permission rule, such as a kind or a directory.
func nonRule(l model.List, text string, places model.Places) string {
	switch {
	case model.IsKindText(l, text):
		return model.KindMeaning(l, text)
	case l == model.Directory:
		return fmt.Sprintf("Adds %s to the workspace: Claude reads there freely, and edits as in the working directory.",
			places.Tilde(places.Expand(text)))
	case l.IsAuto():
		return sentence(l, text)
	}
	return l.Title() + ": " + text + ". " + l.Meaning()
}

func sentence(l model.List, text string) string {
	switch {
	case text == model.DefaultsMarker:
		return fmt.Sprintf("Stands for the built-in %s rules, and keeps them in effect.", strings.ToLower(l.Title()))
	case l == model.SoftAllow:
		return "In auto mode the classifier allows this, even where a soft deny rule would block it."
	case l == model.SoftDeny:
		return "In auto mode the classifier blocks this, unless a soft allow rule applies or you ask for that exact action."
	case l == model.HardDeny:
		return "In auto mode the classifier blocks this, whatever you ask."
	}
	return "In auto mode the classifier takes this as a fact about your machine or your organisation."
}

func verb(l model.List) string {
	switch l {
	case model.Allow:
		return "Allows"
	case model.Ask:
		return "Asks before"
	}
	return "Denies"
}

func quote(text string) string { return `"` + text + `"` }

// calls describes what a rule without a path matches, as the object of a verb.
func calls(r *rule.Rule) string {
	switch {
	case r.Kind == rule.Tool:
		return wholeTool(r.List, r.Rule)
	case r.IsParam() && r.Tool == "Bash" && strings.HasSuffix(r.Specifier, ":*"):
		return parameter(r.Tool, r.Param) + ", and " + commands(r, "command")
	case r.IsParam():
		return parameter(r.Tool, r.Param)
	}
	switch r.Tool {
	case "Bash":
		return commands(r, "command")
	case "PowerShell":
		return commands(r, "PowerShell command") + ", in any case and under any alias"
	case "WebFetch":
		return "fetching from " + hosts(r.Domain)
	case "Agent":
		return "starting the subagent " + quote(r.Specifier)
	case "Skill":
		return skills(r)
	}
	return fmt.Sprintf("the calls of %s that match %s", r.Tool, quote(r.Specifier))
}

func wholeTool(l model.List, r model.Rule) string {
	where := ", anywhere"
	if l == model.Allow && !r.Bare() {
		where = " in the workspace"
	}
	switch r.Tool {
	case "Bash":
		return "every shell command"
	case "PowerShell":
		return "every PowerShell command"
	case "Read":
		if l == model.Deny {
			return "the Read, Edit and Write tools, anywhere. Commands such as cat still read files"
		}
		return "the Read tool on any file" + where
	case "Edit", "Write", "NotebookEdit":
		return fmt.Sprintf("the %s tool on any file%s, but not the other tools that change files", r.Tool, where)
	case "WebFetch":
		return "fetching from any site"
	case "WebSearch":
		return "every web search"
	case "Agent":
		return "starting any subagent"
	case "Skill":
		return "using any skill"
	case "Cd":
		return "moving the session with /cd"
	}
	return toolNames(r.Tool)
}

func toolNames(name string) string {
	tool := pattern.NewTool(name)
	rest, isMCP := strings.CutPrefix(name, model.MCPPrefix)
	server, own, _ := strings.Cut(rest, "__")
	switch {
	case name == "*":
		return "every tool but EndConversation"
	case name == model.MCPPrefix+"*":
		return "every tool of every MCP server"
	case tool.Server != "":
		return "every tool of the MCP server " + quote(tool.Server)
	case isMCP && len(tool.Name) == 1:
		return fmt.Sprintf("the tool %s of the MCP server %s", quote(own), quote(server))
	case isMCP && !strings.Contains(server, "*"):
		return fmt.Sprintf("each tool of the MCP server %s whose name %s", quote(server), shape(pattern.NewGlob(own)))
	case len(tool.Name) > 1:
		return "every tool whose name " + shape(tool.Name)
	}
	return "every use of the " + name + " tool"
}

func commands(r *rule.Rule, noun string) string {
	c := r.Command
	if stem, ok := c.Stem(); ok {
		return fmt.Sprintf("%s, and any %s that starts with %s", quote(stem), noun, quote(stem+" "))
	} else if c.Kind == pattern.Exact {
		return fmt.Sprintf("the exact %s %s, with no further arguments", noun, quote(c.Literals[0]))
	}
	return fmt.Sprintf("any %s that %s", noun, shape(c.Literals))
}

// shape describes the text that a glob matches, as a verb phrase.
func shape(g pattern.Glob) string {
	if len(g) == 1 {
		return "is " + quote(g[0])
	}
	var clauses []string
	for i, literal := range g {
		switch {
		case literal == "":
		case i == 0:
			clauses = append(clauses, "starts with "+quote(literal))
		case i == len(g)-1:
			clauses = append(clauses, "ends with "+quote(literal))
		case len(clauses) > 0:
			clauses = append(clauses, "later holds "+quote(literal))
		default:
			clauses = append(clauses, "holds "+quote(literal))
		}
	}
	if len(clauses) == 0 {
		return "holds anything"
	}
	return display.List(clauses)
}

func parameter(tool string, p *pattern.Param) string {
	if strings.Join(p.Value, "") == "" {
		return fmt.Sprintf("any %s call that sets %s", tool, p.Field)
	}
	return fmt.Sprintf("any %s call whose %s %s", tool, p.Field, shape(p.Value))
}

func hosts(d pattern.Domain) string {
	parent, below := strings.CutPrefix(d.Host, "*.")
	switch {
	case d.Host == "*":
		return "any site"
	case strings.Contains(parent, "*"):
		return "hosts that match " + quote(d.Host) + ", where only a leading * can match a dot"
	case below:
		return fmt.Sprintf("any subdomain of %s, but not from %[1]s itself", parent)
	}
	return d.Host + ", but not from its subdomains"
}

func skills(r *rule.Rule) string {
	if r.Command.Kind == pattern.Exact {
		return "the skill " + quote(r.Command.Literals[0])
	}
	return "any skill whose name starts with " + quote(r.Command.Literals[0])
}
