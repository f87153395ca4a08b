package inspect

import (
	"cmp"
	"encoding/json"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"permtui/model"
	"permtui/model/kind"
)

// toolInput holds the fields of a call that say what it acts on.
type toolInput struct{ Command, FilePath, Path, Pattern, Glob, URL, Query string }

// readInput reads the fields by their exact names, as Claude Code does. A field of another type counts as missing.
func readInput(call model.Call) toolInput {
	var fields map[string]json.RawMessage
	_ = json.Unmarshal(call.Input, &fields) // An input that is no object has no fields.
	text := func(name string) (value string) {
		if raw, ok := fields[name]; ok {
			_ = json.Unmarshal(raw, &value)
		}
		return value
	}
	return toolInput{
		Command: text("command"), FilePath: cmp.Or(text("file_path"), text("notebook_path")), Path: text("path"),
		Pattern: text("pattern"), Glob: text("glob"), URL: text("url"), Query: cmp.Or(text("query"), text("sql")),
	}
}

// tool judges a call of any tool. The tree may hold its Bash line, parsed.
func (s *scope) tool(call model.Call, tree *syntax.File) {
	tool := model.ToolNamed(call.Tool)
	isInert := tool.Kind == model.ToolFree || tool.Kind == model.ToolClassified || tool.Kind == model.ToolForPerson
	if isInert {
		return
	}
	input := readInput(call)
	if tool.Kind == model.ToolShell && tool.Name != "PowerShell" {
		s.bash(input.Command, tree)
		return
	}
	s.budget = budgetFor(input.Command)
	subject := cmp.Or(input.Command, input.FilePath, input.URL, input.Path, input.Query, input.Pattern, call.Tool)
	c := s.newCommand(s.newDraft(subject, 0, 0), stream{})
	c.name(call.Tool)
	switch {
	case tool.Name == "PowerShell":
		c.powerShell(input.Command)
	case tool.Kind == model.ToolReads:
		c.readTool(tool.Name, input)
	case tool.Kind == model.ToolEdits:
		c.change(word{text: cmp.Or(input.FilePath, gap)}, overwrites)
	case tool.Name == "WebFetch":
		c.reach(hostOf(input.URL))
	case tool.Name == "WebSearch":
		c.part.add(kind.Fetch, "searches the web")
	case model.ServerOf(call.Tool) != "":
		c.mcpTool(call.Tool, input)
	default:
		c.part.doubt("uses " + brief(call.Tool) + ", a tool whose effects permtui does not know")
	}
	c.out.show()
}

func (s *scope) bash(line string, tree *syntax.File) {
	s.budget = budgetFor(line)
	s.line(line, tree, stream{}).show()
	if len(s.drafts) == 0 {
		s.newDraft(line, 0, 0).doubt("runs no command that permtui can see")
	}
}

func (c *command) powerShell(line string) {
	translated := asBash(word{text: line})
	if translated.inexact || strings.ContainsFunc(line, isControl) || strings.TrimSpace(line) == "" {
		c.part.doubt("uses PowerShell syntax that permtui does not follow")
	}
	c.part.End = len(line)
	c.evaluate(c.shell, translated, stream{})
}

func (c *command) readTool(name string, input toolInput) {
	folder := word{text: cmp.Or(input.Path, ".")}
	switch name {
	case "Glob":
		c.look(folder)
		if prefix, _, _ := strings.Cut(input.Pattern, "*"); hasStem("/ ~ ..", prefix) {
			c.look(word{text: prefix})
		}
	case "Grep":
		c.search(folder)
		c.include(word{text: input.Glob})
	default:
		c.show(word{text: cmp.Or(input.FilePath, gap)})
	}
}
