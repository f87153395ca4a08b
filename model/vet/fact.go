package vet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/internal/wordlist"
	"permtui/model/jsontree"
	"permtui/model/lint"
)

// place is an origin, with the file's path in the checkout.
type place struct {
	model.Origin
	source string
}

// on returns the place of a node in the same file.
func (p place) on(n *jsontree.Node) place {
	p.Line = n.Line()
	return p
}

// fact is something that a file runs, opens or restricts, other than through a list of entries.
type fact struct {
	place
	// id is equal for facts that mean the same.
	id    string
	code  lint.Code
	cause lint.Cause
	// restricts marks a fact that is reported when it is removed. Any other is reported when it is added.
	restricts      bool
	isNote, isHook bool
	// inInvalidFile marks a fact that has no effect for now, because Claude Code ignores its file.
	inInvalidFile bool
	// command is the shell line that runs, if any. commandGuards reports that it can stop a call.
	command        string
	commandGuards  bool
	short, message string
}

// addRunning records something that runs without asking.
func (f *folder) addRunning(cause lint.Cause, x fact) {
	x.code, x.cause = lint.RunsCode, cause
	f.facts = append(f.facts, x)
}

func (f *folder) factsByID() map[string]*fact {
	byID := make(map[string]*fact, len(f.facts))
	for i, x := range f.facts {
		if known := byID[x.id]; known == nil || known.inInvalidFile {
			byID[x.id] = &f.facts[i]
		}
	}
	return byID
}

func quote(text string) string { return "`" + text + "`" }

// facts reports what head has added, and the restrictions that it has removed.
func (c *comparison) facts() []lint.Finding {
	hooksSwitchedOn := c.base.settings.On(model.DisableAllHooks) && !c.head.settings.On(model.DisableAllHooks)
	inBase, inHead := c.base.factsByID(), c.head.factsByID()
	var findings []lint.Finding
	reported := map[string]bool{}
	for _, x := range c.head.facts {
		old := inBase[x.id]
		isNew := old == nil || old.inInvalidFile && !x.inInvalidFile || x.isHook && hooksSwitchedOn
		if !isNew || x.restricts || x.isNote && !c.noBase {
			continue
		}
		if x.inInvalidFile {
			x.message += " For now it has no effect, since its file is invalid."
		}
		key, value, _ := strings.Cut(x.id, "\x00")
		if model.Key(key) == model.DisableAllHooks && value == "true" {
			x.message += c.userKindsLost()
		}
		reported[key] = true
		findings = append(findings, x.finding())
	}
	for _, x := range c.base.facts {
		kept := inHead[x.id] != nil && !inHead[x.id].inInvalidFile
		// A key that has changed to a loose value is reported above, and a file that has become invalid as a whole.
		if x.restricts && !x.inInvalidFile && !kept && !reported[x.id] && c.head.invalid(x.File) == nil {
			x.Line = 0
			findings = append(findings, x.finding())
		}
	}
	return findings
}

func (x fact) finding() lint.Finding {
	f := lint.Finding{
		Code: x.code, Severity: lint.Warning, Cause: x.cause, Origin: x.Origin, Short: x.short, Message: x.message,
	}
	if x.isNote {
		f.Severity = lint.Note
	}
	return f
}

// readServers reads an object of MCP servers by name.
func (f *folder) readServers(at place, owner string, servers *jsontree.Node) {
	for _, server := range servers.All() {
		does, command := action(server)
		f.addRunning(causeServer, fact{
			place: at.on(server), id: "server" + owner + "\x00" + does + details(server), command: command,
			short: "MCP server " + server.Name(), message: fmt.Sprintf("The MCP server %s%s %s.", server.Name(), owner, does),
		})
	}
}

// readCommands finds whatever a plugin's file starts or connects to, at any depth.
func (f *folder) readCommands(at place, nodes ...*jsontree.Node) {
	for _, n := range nodes {
		if n.Find("command") == nil && n.Find("url") == nil {
			f.readCommands(at, n.All()...)
			continue
		}
		does, command := action(n)
		f.addRunning(causePlugin, fact{
			place: at.on(n), id: "plugin\x00" + does + details(n), command: command,
			short: "plugin's program", message: "This plugin " + does + ".",
		})
	}
}

// action says what a hook's handler or a server does, to follow its name.
func action(n *jsontree.Node) (phrase, command string) {
	var phrases []string
	if command = strings.TrimSpace(n.Find("command").String() + " " + n.Find("args").String()); command != "" {
		phrases = append(phrases, "runs "+quote(command))
	}
	for _, word := range append([]*jsontree.Node{n.Find("command")}, n.Find("args").All()...) {
		if n.Find("args") != nil && strings.Contains(word.String(), " ") {
			command += ` "` + word.String() + `"` // Without a shell, a path with spaces needs no quotes.
		}
	}
	if url := n.Find("url"); url != nil {
		phrases = append(phrases, "sends data to "+url.String())
	}
	if helper := n.Find("headersHelper"); helper != nil {
		phrases = append(phrases, "runs "+quote(helper.String())+" for its headers")
		command += " " + helper.String()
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
func details(n *jsontree.Node) string {
	const incidental = `type command args url headersHelper prompt timeout statusMessage description async asyncRewake
		once`
	rest := slices.DeleteFunc(n.All(), func(member *jsontree.Node) bool {
		return wordlist.Has(incidental, member.Name()) || member.String() == ""
	})
	return jsontree.NewContainer(jsontree.Object, n.Line(), rest...).String()
}
