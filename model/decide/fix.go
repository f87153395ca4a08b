package decide

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/internal/pattern"
	"permtui/model/internal/rule"
)

// Drafts returns allow rules that would each make the call run in the mode, from the narrowest to a sensible general
// form. If no one rule would, it returns the rules that would together, as in Decision.Fix.
func (e *Engine) Drafts(call model.Call, mode model.Mode) []string {
	j := e.judgement(e.request(call), mode)
	if j.verdict(j.decide()) == model.VerdictAllow {
		return nil
	}
	var drafts []string
	for _, text := range slices.Concat(j.lineRule(), slices.Concat(j.needs()...)) {
		if !slices.Contains(drafts, text) && !wholeProgram(text) && j.runsWith([]string{text}) {
			drafts = append(drafts, text)
		}
	}
	if fix := j.fix(); len(drafts) == 0 {
		return fix
	} else if len(fix) == 1 && len(j.req.parts) > 1 && drafts[0] != fix[0] {
		return drafts[1:] // A rule for the one part that needs it is more use than one for the whole line.
	}
	return drafts
}

// wholeProgram reports whether a rule allows an installed program with any arguments, which is no narrow rule. A
// script, named by its path, does one job.
func wholeProgram(text string) bool {
	_, specifier, _ := strings.Cut(text, "(")
	words := skipAssignments(strings.Fields(specifier))
	return len(words) == 2 && words[1] == "*)" && !strings.Contains(words[0], "/")
}

// fix returns the narrowest rules that make the call run, or nil.
func (j *judgement) fix() []string {
	var rules []string
	for _, choices := range j.needs() {
		usable := func(text string) bool {
			r, err := model.ParseRule(model.Allow, text)
			return err == nil && (!j.auto || suspension(r, j.classifyAll) == "")
		}
		if i := slices.IndexFunc(choices, usable); i >= 0 && !slices.Contains(rules, choices[i]) {
			rules = append(rules, choices[i])
		}
	}
	for _, candidate := range [][]string{rules, j.lineRule()} {
		if len(candidate) > 0 && j.runsWith(candidate) {
			return candidate
		}
	}
	return nil
}

func (j *judgement) runsWith(rules []string) bool {
	wider := j.with(rules).judgement(j.req, j.mode)
	return !j.settings.On(model.ManagedRulesOnly) && wider.verdict(wider.decide()) == model.VerdictAllow
}

func (j *judgement) noFix(r ruling) string {
	if r.rule != nil {
		entry := r.rule.Entry
		text := "No allow rule overrides the " + entry.List.Noun() + " " + entry.Text + ". "
		return text + cmp.Or(entry.Scope.WhyReadOnly(), "Narrow or delete it.")
	}
	switch {
	case j.settings.On(model.ManagedRulesOnly):
		return "The managed policy allows only its own rules. Ask an administrator."
	case r.remedy != "":
		return r.remedy
	case j.auto && j.classifyAll:
		return "With classifyAllShell, auto mode suspends every shell allow rule. A soft allow rule can guide the " +
			"classifier."
	}
	for i := range j.req.parts {
		if other, _ := j.obstacle(&j.req.parts[i]); other.remedy != "" {
			return other.remedy
		}
	}
	if j.auto {
		return "Auto mode would suspend an allow rule for this call. A soft allow rule can guide the classifier."
	}
	return "No narrow allow rule matches this call."
}

// lineRule returns the rule that spells out a whole shell line, if one can.
func (j *judgement) lineRule() []string {
	text := strings.TrimSpace(j.req.subject)
	if j.req.line == nil || j.req.line.Invalid || strings.ContainsAny(text, "*\n") || text == "" {
		return nil
	}
	return []string{specific(toolBash, text)}
}

func specific(tool, specifier string) string { return tool + "(" + pattern.Escape(specifier) + ")" }

// needs returns, for each thing in the call that lacks a rule, the rules that could supply it, the narrowest first.
func (j *judgement) needs() [][]string {
	req := j.req
	switch {
	case req.line != nil:
		return j.lineNeeds()
	case req.file != nil:
		return j.pathNeeds(req.file)
	case req.tool == toolPowerShell:
		var needs [][]string
		for _, command := range j.unallowedPowerShell() {
			needs = append(needs, commandChoices(toolPowerShell, command))
		}
		return needs
	case req.tool == toolWebFetch:
		return [][]string{{specific(toolWebFetch, "domain:"+pattern.Host(req.subject))}}
	case req.tool == toolSkill:
		return [][]string{{specific(toolSkill, req.subject)}}
	}
	return [][]string{{req.tool}}
}

func (j *judgement) lineNeeds() [][]string {
	var needs [][]string
	for i := range j.req.parts {
		p := &j.req.parts[i]
		if forms := p.AllowForms(); len(forms) > 0 && j.decideCommand(p).verdict != model.VerdictAllow {
			plainest := forms[len(forms)-1]
			if plainest.Inexact {
				plainest = forms[len(forms)-2]
			}
			needs = append(needs, commandChoices(toolBash, j.withHome(plainest.Text)))
		}
		for _, a := range p.accesses {
			if !j.reaches(p, &a) {
				needs = append(needs, j.pathNeeds(&a)...)
			}
		}
	}
	return needs
}

// commandChoices returns the exact rule for a command, then rules for its leading words with any arguments.
func commandChoices(tool, text string) []string {
	var choices []string
	odd := strings.IndexAny(text, "*\n\x00")
	if odd < 0 {
		choices = append(choices, specific(tool, text))
	} else if end := strings.LastIndexByte(text[:odd], ' '); end > 0 {
		choices = append(choices, specific(tool, text[:end]+" *"))
	}
	words := strings.Fields(text)
	program := len(words) - len(skipAssignments(words))
	end := min(program+1, len(words))
	for end < min(program+3, len(words)) && isSubcommand(words[end]) {
		end++
	}
	for ; end > program && !strings.ContainsAny(words[end-1], "*\x00"); end-- {
		choices = append(choices, specific(tool, strings.Join(words[:end], " ")+" *"))
		if end <= program+2 {
			break
		}
	}
	return choices
}

func isSubcommand(word string) bool {
	return word[0] >= 'a' && strings.Trim(word, "abcdefghijklmnopqrstuvwxyz-:_") == ""
}

// pathNeeds returns, for each spelling of a path, the rules for the file and for its folder.
func (j *judgement) pathNeeds(a *access) [][]string {
	var needs [][]string
	for _, path := range a.paths {
		choices := []string{specific(a.pathTool(), j.anchored(path))}
		if dir := filepath.Dir(path); dir != j.settings.Places.Home && dir != filepath.Dir(dir) {
			choices = append(choices, specific(a.pathTool(), j.anchored(dir)+"/**"))
		}
		needs = append(needs, choices)
	}
	return needs
}

// anchored writes a path as a pattern that means the same in every scope.
func (j *judgement) anchored(path string) string {
	if rest, ok := model.Below(j.settings.Places.Home, path); ok && rest != "." {
		return "~/" + pattern.EscapePath(filepath.ToSlash(rest))
	}
	return "/" + pattern.EscapePath(rule.Posix(path))
}
