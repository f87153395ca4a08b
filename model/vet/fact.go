package vet

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/internal/document"
	"permtui/model/internal/wordlist"
	"permtui/model/lint"
)

// place is an origin, with the file's path in the checkout.
type place struct {
	model.Origin
	source string
}

func (p place) on(n *document.Node) place {
	p.Line = n.Line
	return p
}

// fact is something that a file runs, opens or guards, other than through a list of entries.
type fact struct {
	place
	// id is equal for facts that mean the same.
	id   string
	code lint.Code
	// A guard is reported when it goes, and any other fact when it comes. A quiet fact is only a note.
	guard, quiet bool
	// dormant says why the fact has no effect for now.
	dormant string
	// command is the shell line that runs, if any.
	command        string
	short, message string
}

func (f *folder) runs(at place, short, id, command, message string) {
	f.facts = append(
		f.facts,
		fact{place: at, id: id, code: lint.RunsCode, command: command, short: short, message: message},
	)
}

func (f *folder) opens(at place, short, id, message string) {
	f.facts = append(f.facts, fact{place: at, id: id, code: lint.Loosens, short: short, message: message})
}

func quote(text string) string { return "`" + text + "`" }

// facts reports what head has gained, and the guards that it has lost.
func (c *comparison) facts() []lint.Finding {
	// Hooks that were switched off are news when they are switched on.
	woken := c.base.settings.On(model.DisableAllHooks) && !c.head.settings.On(model.DisableAllHooks)
	had, has, gained := map[string]*fact{}, map[string]bool{}, map[string]bool{}
	for i, x := range c.base.facts {
		if !woken || !strings.HasPrefix(x.id, "hook") {
			had[x.id] = &c.base.facts[i]
		}
	}
	var findings []lint.Finding
	for _, x := range c.head.facts {
		has[x.id] = has[x.id] || x.dormant == ""
		switch old := had[x.id]; {
		case x.guard, x.quiet && !c.listing:
			continue
		case old == nil || old.dormant != "" && x.dormant == "":
		case c.changedScript(x) != "":
			x.message += fmt.Sprintf(" The command is as before, but %s has changed.", c.changedScript(x))
		default:
			continue
		}
		if x.dormant != "" {
			x.message += " For now it has no effect, since " + x.dormant + "."
		}
		gained[x.short], findings = true, append(findings, x.finding())
	}
	for _, x := range c.base.facts {
		if x.guard && x.dormant == "" && !has[x.id] && !gained[x.short] && c.head.void(x.File) == nil {
			x.Line = 0
			findings = append(findings, x.finding())
		}
	}
	return findings
}

func (x fact) finding() lint.Finding {
	f := lint.Finding{Code: x.code, Severity: lint.Warning, Origin: x.Origin, Short: x.short, Message: x.message}
	if x.quiet {
		f.Severity = lint.Note
	}
	return f
}

// changedScript returns a script of the repository that a command names, and that differs between the two sides.
func (c *comparison) changedScript(x fact) string {
	const scripts = ".sh .bash .zsh .fish .py .js .mjs .cjs .ts .mts .rb .pl .php .lua .ps1 .cmd .bat"
	// A variable in front names the project's folder, or that of the plugin or skill.
	dirs := []string{c.head.dir, path.Dir(x.source), path.Dir(path.Dir(x.source))}
	words := strings.FieldsFunc(x.command, func(r rune) bool { return strings.ContainsRune(" \t\n\"';|&()<>=", r) })
	for i, word := range words {
		program := i == 0 || strings.HasPrefix(word, "./") || strings.HasPrefix(word, "/") || strings.HasPrefix(word, "$")
		if strings.HasPrefix(word, "$") {
			_, word, _ = strings.Cut(word, "/")
		}
		if ext := path.Ext(word); !wordlist.Has(scripts, ext) && (ext != "" || !program && !strings.Contains(word, ".claude/")) {
			continue
		}
		for _, dir := range dirs {
			file := path.Join(dir, word)
			if now := c.head.Read(file); now != nil && !bytes.Equal(unixLines(now), unixLines(c.base.Read(file))) {
				return file
			}
		}
	}
	return ""
}

func unixLines(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")) }

// readHooks reads an object of events. The owner, such as " of this skill", is empty for a settings file.
func (f *folder) readHooks(at place, owner string, events *document.Node) {
	for _, event := range events.All() {
		for _, group := range event.All() {
			matchers := strings.Split(group.Find("matcher").String(), "|")
			slices.Sort(matchers)
			matcher, name := strings.Join(matchers, "|"), event.Name+" hook"
			subject := "The " + name + owner
			if matcher == "*" || matcher == ".*" {
				matcher = ""
			} else if matcher != "" {
				subject += " for " + group.Find("matcher").String()
			}
			for _, handler := range group.Find("hooks").All() {
				does, command := action(handler)
				id := strings.Join([]string{"hook" + owner, event.Name, matcher, does, details(handler)}, "\x00")
				f.runs(at.on(handler), name, id, command, subject+" "+does+".")
				if event.Name == "PreToolUse" {
					f.facts = append(f.facts, fact{place: at, id: "guard " + id, code: lint.Loosens, guard: true, quiet: true,
						short: name, message: subject + " is gone. It may have stopped some calls: it " + does + "."})
				}
			}
		}
	}
}

// readServers reads an object of MCP servers by name.
func (f *folder) readServers(at place, owner string, servers *document.Node) {
	for _, server := range servers.All() {
		does, command := action(server)
		f.runs(at.on(server), "MCP server "+server.Name, "server"+owner+"\x00"+does+details(server), command,
			fmt.Sprintf("The MCP server %s%s %s.", server.Name, owner, does))
	}
}

// readCommands finds whatever a plugin's file starts or connects to, at any depth.
func (f *folder) readCommands(at place, nodes ...*document.Node) {
	for _, n := range nodes {
		if n.Find("command") == nil && n.Find("url") == nil {
			if n != nil {
				f.readCommands(at, n.Children...)
			}
			continue
		}
		does, command := action(n)
		f.runs(at.on(n), "plugin's program", "plugin\x00"+does+details(n), command, "This plugin "+does+".")
	}
}

// action says what a hook's handler or a server does, to follow its name.
func action(n *document.Node) (phrase, command string) {
	var phrases []string
	if command = strings.TrimSpace(n.Find("command").String() + " " + n.Find("args").String()); command != "" {
		phrases = append(phrases, "runs "+quote(command))
	}
	if url := n.Find("url"); url != nil {
		phrases = append(phrases, "sends data to "+url.String())
	}
	if helper := n.Find("headersHelper"); helper != nil {
		phrases, command = append(phrases, "runs "+quote(helper.String())+" for its headers"), command+" "+helper.String()
	}
	if prompt := n.Find("prompt"); prompt != nil {
		phrases = append(phrases, "has a model act on "+quote(prompt.String()))
	}
	if tool := n.Find("tool"); tool != nil {
		phrases = append(phrases, "calls the tool "+tool.String()+" of "+n.Find("server").String())
	}
	return cmp.Or(strings.Join(phrases, " and "), "is of a kind that permtui does not know"), command
}

// details writes what else decides the effect of a handler or a server. It may hold secrets, and is never shown.
func details(n *document.Node) string {
	const incidental = "type command args url headersHelper prompt timeout statusMessage description async once"
	rest := document.Node{
		IsObject: true,
		Children: slices.DeleteFunc(slices.Clone(n.Children), func(member *document.Node) bool {
			return wordlist.Has(incidental, member.Name) || member.String() == ""
		}),
	}
	return rest.String()
}
