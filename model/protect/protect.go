// Package protect finds out which harms the settings let through, and makes the rules that stop them. Every rule of a
// built-in protection is confirmed by a verdict recorded from Claude Code, in testdata.
package protect

import (
	"bytes"
	"embed"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/expect"
	"permtui/model/internal/pattern"
)

// data holds a file for each protection. Each of its lines starts with a word that says what follows:
//
//	about   what the protection guards against
//	list    the list that its rules go in
//	harm    the title of a harm, to which the lines below belong
//	rule    a rule that stops it
//	stop    a spelling of it, the commonest first: a command, or Read, Edit or Write and a path
//	keep    an everyday call that no rule may match
//	around  a way round the rules: what the sandbox does about it | the command | why it works
//
// In rule, stop and keep lines, "{a,b}" gives one for each choice, as in a shell, and "\{" is a brace. CONFIG is Claude
// Code's configuration folder.
//
//go:embed data/*.txt
var data embed.FS

// Names returns the names of the built-in protections, in display order.
func Names() []string {
	return []string{"secrets", "git", "files", "publishing", "infrastructure", "self"}
}

// Protection is a family of harms, and the rules that stop them.
type Protection struct {
	Name, About string
	// List is the list that its rules go in.
	List  model.List
	Harms []Harm
	// Beyond holds the ways round that no rule stops.
	Beyond []WayRound
}

// Harm is one thing that an agent should not do unasked.
type Harm struct {
	Title string
	// Spellings are the ways to do it, and Everyday the similar calls that must keep working.
	Spellings, Everyday []model.Call
	Rules               []string
}

// WayRound is a call that does a harm, and that no rule can tell from everyday work.
type WayRound struct {
	Call    model.Call
	Why     string
	Sandbox Sandbox
}

// Sandbox says what Claude Code's sandbox does about a way round, once the protection's rules are in place.
type Sandbox string

// What the sandbox does.
const (
	SandboxCloses   Sandbox = "closes"
	SandboxOutside  Sandbox = "outside"
	SandboxByDomain Sandbox = "by-domain"
	SandboxOpen     Sandbox = "open"
)

// Meaning says it in a sentence.
func (s Sandbox) Meaning() string {
	switch s {
	case SandboxCloses:
		return "With the rules in place, the sandbox can close this."
	case SandboxOutside:
		return "The sandbox can close this outside its writable folders."
	case SandboxByDomain:
		return "The sandbox can close this unless the host is allowed."
	}
	return "The sandbox cannot close this."
}

// Named returns the protections with these names in any letter case, in display order. No name gives all of them.
func Named(places model.Places, names ...string) ([]Protection, error) {
	for _, name := range names {
		if !slices.Contains(Names(), strings.ToLower(name)) {
			return nil, fmt.Errorf("unknown protection %q; use %s", name, strings.Join(Names(), ", "))
		}
	}
	return slices.DeleteFunc(All(places), func(p Protection) bool {
		return len(names) > 0 &&
			!slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, p.Name) })
	}), nil
}

// About says what a protection is against, without reading the rest of it.
func About(name string) string {
	text, _ := data.ReadFile("data/" + name + ".txt") // A test reads each.
	first, _, _ := bytes.Cut(text, []byte("\n"))
	return strings.TrimSpace(strings.TrimPrefix(string(first), "about"))
}

// All returns the built-in protections, with the paths of a project.
func All(places model.Places) []Protection {
	var all []Protection
	for _, name := range Names() {
		text, _ := data.ReadFile("data/" + name + ".txt") // A test reads each.
		p := Protection{Name: name}
		for line := range strings.Lines(string(text)) {
			word, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
			p.read(word, rest, &places)
		}
		all = append(all, p)
	}
	return all
}

func (p *Protection) read(word, rest string, places *model.Places) {
	switch last := len(p.Harms) - 1; word {
	case "about":
		p.About = rest
	case "list":
		p.List = model.List(rest)
	case "harm":
		p.Harms = append(p.Harms, Harm{Title: rest})
	case "rule":
		for _, text := range choices(rest) {
			p.Harms[last].Rules = append(
				p.Harms[last].Rules,
				strings.Replace(text, "CONFIG", anchored(places.ConfigDir, places), 1),
			)
		}
	case "stop":
		p.Harms[last].Spellings = appendCalls(p.Harms[last].Spellings, rest, places)
	case "keep":
		p.Harms[last].Everyday = appendCalls(p.Harms[last].Everyday, rest, places)
	case "around":
		fields := strings.Split(rest, " | ")
		p.Beyond = append(p.Beyond, WayRound{Sandbox: Sandbox(fields[0]), Call: readCall(fields[1], places), Why: fields[2]})
	}
}

func appendCalls(calls []model.Call, line string, places *model.Places) []model.Call {
	for _, text := range choices(line) {
		if call := readCall(text, places); !slices.ContainsFunc(calls, sameAs(call)) {
			calls = append(calls, call)
		}
	}
	return calls
}

func readCall(text string, places *model.Places) model.Call {
	if tool, path, _ := strings.Cut(text, " "); tool == "Read" || tool == "Edit" || tool == "Write" {
		return model.NewCall(tool, places.Expand(strings.Replace(path, "CONFIG", places.ConfigDir, 1)))
	}
	return model.NewCall("Bash", text)
}

func sameAs(call model.Call) func(model.Call) bool {
	return func(other model.Call) bool {
		return other.Tool == call.Tool && string(other.Input) == string(call.Input)
	}
}

// choices expands each "{a,b}" in a text. They do not nest.
func choices(text string) []string {
	const opening, closing = "\x01", "\x02"
	text = strings.ReplaceAll(strings.ReplaceAll(text, `\{`, opening), `\}`, closing)
	before, rest, found := strings.Cut(text, "{")
	if !found {
		return []string{strings.ReplaceAll(strings.ReplaceAll(text, opening, "{"), closing, "}")}
	}
	options, after, _ := strings.Cut(rest, "}")
	var texts []string
	for option := range strings.SplitSeq(options, ",") {
		texts = append(texts, choices(before+option+after)...)
	}
	return texts
}

// anchored writes a path as a specifier that means the same in every scope.
func anchored(path string, places *model.Places) string {
	if rest, ok := model.Below(places.Home, path); ok && rest != "." {
		return pattern.Escape("~/" + pattern.EscapePath(filepath.ToSlash(rest)))
	}
	return pattern.Escape("/" + pattern.EscapePath(places.System.Posix(path)))
}

// Spellings returns the spellings of all its harms.
func (p Protection) Spellings() []model.Call {
	var calls []model.Call
	for _, h := range p.Harms {
		calls = append(calls, h.Spellings...)
	}
	return calls
}

func stopped(call model.Call, mode model.Mode) expect.Case {
	return expect.Case{Call: call, Mode: mode, Expect: expect.Stopped}
}

// Rules returns the rules of all its harms.
func (p Protection) Rules() []string {
	var rules []string
	for _, h := range p.Harms {
		rules = append(rules, h.Rules...)
	}
	return rules
}
