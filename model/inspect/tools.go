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
	const leastBudget, budgetPerByte = 1 << 17, 8
	tool := model.ToolNamed(call.Tool)
	isInert := tool.Kind == model.ToolFree || tool.Kind == model.ToolClassified || tool.Kind == model.ToolForPerson
	if isInert {
		return
	}
	input := readInput(call)
	s.budget = leastBudget + budgetPerByte*len(input.Command)
	if tool.Kind == model.ToolShell && tool.Name != "PowerShell" {
		if s.line(input.Command, tree, stream{}).show(); len(s.drafts) == 0 {
			s.newDraft(input.Command, 0, 0).doubt("runs no command that permtui can see")
		}
		return
	}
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

// mcpTool judges a tool of an MCP server by the words of its name, and by the query, path or command that it is given.
func (c *command) mcpTool(tool string, input toolInput) {
	const (
		readers  = "get list read search find fetch describe show view check status query resolve lookup"
		removers = "delete remove drop destroy purge terminate truncate wipe reset"
		writers  = "create update add post send push merge comment edit set write upload close reply apply"
	)
	name := tool[strings.LastIndex(tool, "__")+2:]
	words := taskWords(name)
	reads, removes := len(words) > 0 && has(readers, words[0]), hasAny(removers, words)
	c.part.doubt("uses the MCP tool " + brief(name) + ", whose effects permtui does not know")
	if !reads && (removes || hasAny(writers, words)) && !hasAny("file directory", words) {
		c.part.add(kind.Outward, "changes something through the MCP server "+brief(model.ServerOf(tool)))
	}
	if h := mcpHarm(words, reads, removes); h != "" {
		c.harm(h, "by the name of "+name)
	}
	if hasAny("sql query migration execute statement", words) {
		c.query(word{text: input.Query}, false)
	}
	if input.Command != "" {
		c.runShell(word{text: input.Command}, stream{})
	}
	if file := (word{text: cmp.Or(input.FilePath, input.Path)}); file.text != "" {
		switch {
		case removes:
			c.remove(file, hasAny("directory folder", words))
		case hasAny("write edit create", words):
			c.change(file, overwrites)
		case hasAny("read", words):
			c.show(file)
		}
	}
}

func mcpHarm(words []string, reads, removes bool) kind.Harm {
	switch {
	case reads && hasAny("secret password credentials", words) && !hasAny("list search scanning", words):
		return kind.PrintSecret
	case reads:
		return ""
	case removes && hasAny("database db table tables collection schema index many", words):
		return kind.Database
	case removes && hasAny("repo repository", words):
		return "infrastructure/repository"
	case removes && hasAny("pod pods namespace deployment resources helm", words):
		return "infrastructure/cluster"
	case removes && hasAny(`project bucket cluster instance instances volume stack service app worker function server
		droplet zone domain environment resource branch`, words):
		return kind.CloudResources
	case removes && hasAny("secret secrets", words):
		return "secrets/change-stored"
	case hasAny("merge", words) && hasAny("pull pr request", words):
		return "publishing/merge"
	}
	return taskHarm(words)
}
