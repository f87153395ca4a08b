package decide

import (
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/internal/pattern"
	"permtui/model/internal/reach"
	"permtui/model/internal/shell"
	"permtui/model/internal/wordlist"
)

// Need is one thing that must be allowed for a call to run, with candidate rules for it. Exact and Wide may each be
// empty, and neither may be offered until Engine.Objection has accepted it.
type Need struct {
	// Command is the part of a command line that the need stands for.
	Command string
	// Exact allows just that. Wide has a wildcard, after words or a folder known to be harmless.
	Exact, Wide string

	// partial is narrower than Wide, for a command that no exact rule can match. It has the words before the first one
	// that an exact rule cannot hold, and then a wildcard.
	partial string
	// refusal says why a rule is missing.
	refusal string
	// dependsOnContext reports a command that may be safe only in its folder, with its variables, on its input or after
	// the commands before it. A rule sees none of those.
	dependsOnContext bool
}

// Needs returns a need for each command of a Bash line, whether or not something allows it, or those of a call of
// another tool. It leaves out the files that commands use.
func (e *Engine) Needs(call model.Call) []Need {
	if call.Tool != toolBash {
		return e.judgement(e.request(call), model.ModeDefault).unmetNeeds()
	}
	var needs []Need
	before := e.startOfLine(call.Cwd)
	for _, p := range shell.Parse(call.Subject()).Parts {
		if len(p.Words) > 0 {
			needs = append(needs, e.partNeed(p, before))
		}
		before.add(p)
	}
	return needs
}

// unmetNeeds returns the needs of the call that no existing rule covers.
func (j *judgement) unmetNeeds() []Need {
	var needs []Need
	switch req := j.req; {
	case req.line != nil:
		before := j.startOfLine(req.cwd)
		for i := range req.parts {
			needs = append(needs, j.unmetNeedsOf(&req.parts[i], before)...)
			before.add(req.parts[i].Part)
		}
	case req.file != nil:
		return j.pathNeeds(req.file, false, req.tool == "Glob")
	case req.tool == toolPowerShell:
		for _, command := range j.unallowedPowerShell() {
			needs = append(needs, j.powerShellNeed(command))
		}
	case req.tool == toolWebFetch && pattern.Host(req.subject) == "":
	case req.tool == toolWebFetch:
		return []Need{{Exact: exactRule(toolWebFetch, "domain:"+pattern.Host(req.subject))}}
	case req.tool == toolSkill:
		return []Need{{Exact: exactRule(toolSkill, req.subject)}}
	case isMCP(req.tool) && (strings.Count(req.tool, "__") < 2 || strings.Contains(req.tool, "*")):
		return []Need{{refusal: "The name matches more than one tool."}}
	default:
		return []Need{{Exact: req.tool}}
	}
	return needs
}

func (j *judgement) unmetNeedsOf(p *part, before lineContext) []Need {
	var needs []Need
	if len(p.Words) > 0 && j.decideCommand(p).verdict != model.VerdictAllow {
		needs = append(needs, j.partNeed(p.Part, before))
	}
	for _, a := range p.accesses {
		if !j.mayAccess(p, &a) {
			whole := !a.redirect && wordlist.Has("mkdir rm rmdir", p.files.Program)
			needs = append(needs, j.pathNeeds(&a, whole, wordlist.Has("ls stat du tree find file cd pushd", p.files.Program))...)
		}
	}
	return needs
}

// partNeed returns the Need for one command, based on the simplest form of it that allow rules are matched against.
func (e *Engine) partNeed(p shell.Part, before lineContext) Need {
	forms := p.AllowForms()
	plainest := forms[len(forms)-1]
	if plainest.Inexact {
		plainest = forms[len(forms)-2]
	}
	text := e.withHome(plainest.Text)
	// A harmless prefix has no quotes, so it does not matter that Fields splits quoted words after it wrongly.
	n := commandNeed(toolBash, text, strings.Fields(text))
	n.Command = p.Text
	if n.Wide == "" {
		if why := e.whyContextMatters(p, text, before); why != "" {
			return Need{Command: p.Text, refusal: why, dependsOnContext: true}
		}
	}
	return n
}

func commandNeed(tool, text string, words []string) Need {
	n := Need{Exact: exactRule(tool, text)}
	stem := strings.Join(words[:reach.Stem(words)], " ")
	if stem != "" {
		n.Wide = tool + "(" + stem + " *)"
	}
	odd := strings.IndexAny(text, notInExactRule)
	switch {
	case odd < 0:
	case stem != "":
		start := text[:max(strings.LastIndexByte(text[:odd], ' '), 0)]
		if len(start) > len(stem) && !strings.ContainsAny(start, `"'`) {
			n.partial = tool + "(" + pattern.Escape(start) + " *)"
		}
	case text[odd] == '*':
		n.refusal = "In a rule, the * of this command would be a wildcard, and allow far more."
	default:
		n.refusal = "No exact rule can match a command with a line break or an expansion, and a wildcard would allow more."
	}
	return n
}

// notInExactRule holds the characters that an exact rule cannot contain: a wildcard, a line break, and the NUL that
// marks an expansion.
const notInExactRule = "*\n\x00"

// exactRule returns the rule that matches just this text, or "".
func exactRule(tool, text string) string {
	if text == "" || strings.ContainsAny(text, notInExactRule) {
		return ""
	}
	return tool + "(" + pattern.Escape(text) + ")"
}

// pathNeeds returns the rules for a file and for its folder, for each spelling of the path. It offers none if the call
// creates or removes a whole folder (whole) or only lists its names (lists), because a rule for a folder covers
// everything in it, which is more than the call needs.
func (j *judgement) pathNeeds(a *access, whole, lists bool) []Need {
	places, needs := j.settings.Places, []Need{}
	for _, path := range a.paths {
		if a.writes && (whole || j.disk.IsDir(path)) {
			return []Need{{refusal: "An Edit rule for " + places.Tilde(path) + " would let an agent change everything in it."}}
		}
		if !a.writes && lists && j.disk.IsDir(path) {
			return []Need{{refusal: "A Read rule for " + places.Tilde(path) +
				" would allow reading every file there, and this call reads none."}}
		}
		n := Need{Exact: a.pathTool() + "(" + places.PathPattern(path) + ")"}
		if dir := j.system.Dir(path); j.mayOfferFolder(dir, a.writes) && !j.isSensitive(path) {
			n.Wide = a.pathTool() + "(" + places.PathPattern(dir) + "/**)"
		}
		needs = append(needs, n)
	}
	return needs
}

// mayOfferFolder reports whether a rule for a whole folder may be offered. The folder must not be hidden, a system
// folder, or the whole home folder. For writing, it must be inside the project.
func (e *Engine) mayOfferFolder(dir string, writes bool) bool {
	const shallowest = 2
	places, names := e.settings.Places, namesOf(dir)
	rel, inside := places.System.Below(places.Cwd, dir)
	if writes {
		names = namesOf(rel)
		return inside && rel != "." && !slices.ContainsFunc(names, isHidden)
	}
	_, holdsHome := places.System.Below(dir, places.Home)
	_, inHome := places.System.Below(places.Home, dir)
	return !holdsHome && len(names) >= shallowest && !slices.ContainsFunc(names, isHidden) &&
		!e.isSensitive(e.system.Join(dir, "file")) &&
		(inHome || !wordlist.Has("etc proc sys dev root run", names[0]))
}

// isSensitive reports a file that a protection guards.
func (e *Engine) isSensitive(path string) bool {
	return e.Inspect(model.NewCall(toolEdit, path)).IsHarmful()
}

func isHidden(name string) bool { return name[0] == '.' }
