package decide

import (
	"iter"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/internal/pattern"
)

// hit is a rule that matches a call.
type hit struct {
	rule *rule
	// part is the part of a shell line that the rule matches, or nil if it matches the call as a whole.
	part *part
}

// hits yields the rules of a set that match a call or a part of it, some more than once.
func (e *Engine) hits(set *ruleSet, req *request) iter.Seq[hit] {
	return func(yield func(hit) bool) {
		if len(set.shelves) == 0 {
			return
		}
		for _, r := range e.callRules(set, req) {
			if !yield(hit{rule: r}) {
				return
			}
		}
		for i := range req.parts {
			for _, r := range e.partRules(set, req, &req.parts[i]) {
				if !yield(hit{r, &req.parts[i]}) {
					return
				}
			}
		}
	}
}

// allHits returns the first hit of each rule that matches.
func (e *Engine) allHits(set *ruleSet, req *request) []hit {
	var all []hit
	for h := range e.hits(set, req) {
		if !slices.ContainsFunc(all, func(seen hit) bool { return seen.rule == h.rule }) {
			all = append(all, h)
		}
	}
	return all
}

// callRules returns the rules of a set that match a call as a whole.
func (e *Engine) callRules(set *ruleSet, req *request) []*rule {
	found := set.forTool(req.tool)
	if req.tool == toolMonitor && set.restrictive() {
		found = append(found, set.forTool(toolBash)...)
	}
	for _, r := range set.on(byParam, req.tool) {
		if text, ok := req.field(r.param.Field); ok && r.param.Value.Match(text) {
			found = append(found, r)
		}
	}
	switch {
	case req.line != nil:
		return append(found, set.forLine(req)...)
	case req.file != nil:
		return e.fileRules(set, req, found)
	}
	for _, r := range set.on(bySpecifier, req.tool) {
		if matchesSubject(r, req) {
			found = append(found, r)
		}
	}
	return found
}

// forTool returns the rules that cover every call of a tool.
func (s *ruleSet) forTool(tool string) []*rule {
	found := slices.Clip(s.on(wholeTool, tool))
	for _, r := range s.on(manyTools, "") {
		if r.tool.Match(tool) {
			found = append(found, r)
		}
	}
	return found
}

func matchesSubject(r *rule, req *request) bool {
	switch req.tool {
	case toolWebFetch:
		domain, ok := pattern.NewDomain(r.Specifier)
		return ok && domain.Match(pattern.Host(req.subject))
	case toolAgent:
		return r.entry.List == model.Deny && r.Specifier == req.subject
	case toolSkill:
		return r.command.Match(strings.TrimPrefix(req.subject, "/"))
	case toolPowerShell:
		return slices.ContainsFunc(splitPowerShell(req.subject), r.command.Match)
	}
	return false
}

// forCommand appends the Bash rules that match one text.
func (s *ruleSet) forCommand(found []*rule, text string) []*rule {
	squeezed := pattern.Squeeze(text)
	for _, rules := range s.candidates(squeezed) {
		for _, r := range rules {
			if exact := r.command.Kind == pattern.Exact; exact && r.command.Match(text) ||
				!exact && r.command.MatchSqueezed(squeezed) {
				found = append(found, r)
			}
		}
	}
	return found
}

// equalTo appends the exact rules, and the ":*" rules if wanted, that spell out the very text.
func (s *ruleSet) equalTo(found []*rule, text string, prefixes bool) []*rule {
	squeezed := pattern.Squeeze(text)
	for _, rules := range s.candidates(squeezed) {
		for _, r := range rules {
			c := r.command
			if c.Kind == pattern.Exact && c.Match(text) || c.Kind == pattern.Prefix && prefixes && c.Literals[0] == squeezed {
				found = append(found, r)
			}
		}
	}
	return found
}

// forLine returns the Bash rules that match a whole line.
func (s *ruleSet) forLine(req *request) []*rule {
	line, text := req.line, strings.TrimSpace(req.subject)
	switch {
	case !s.restrictive() && (line.Piped || line.Grouped || line.Background):
		return nil
	case !s.restrictive() && (line.Opaque != "" || strings.Contains(line.Bare, " ; ")):
		return s.equalTo(nil, text, line.Opaque == "")
	case !s.restrictive():
		return s.equalTo(s.equalTo(nil, text, true), line.Bare, true)
	case line.Piped && !line.Dynamic:
		return s.forCommand(nil, line.Piping())
	case line.Dynamic || line.Grouped || len(req.parts) == 1 && len(req.parts[0].Words)+len(req.parts[0].Assigns) == 0:
		return s.forCommand(nil, line.Bare)
	case s.list == model.Deny:
		return s.equalTo(s.equalTo(nil, text, true), line.Bare, true)
	}
	return nil
}

// partRules returns the rules of a set that match a part of a line, or a path that it uses.
func (e *Engine) partRules(set *ruleSet, req *request, p *part) []*rule {
	found := e.commandRules(set, p)
	if set.list == model.Ask || req.line.Dynamic {
		return found
	}
	for _, a := range p.accesses {
		if set.list == model.Allow {
			found = append(found, e.allowingPaths(set, a.pathTool(), a.paths)...)
			continue
		}
		paths := slices.Concat(a.paths, a.elsewhere)
		if a.reads {
			found = append(found, e.restrictingPaths(set, toolRead, paths)...)
		}
		if a.writes {
			found = append(found, e.restrictingPaths(set, toolEdit, paths)...)
		}
	}
	return found
}

// commandRules returns the Bash rules of a set that match a part of a line.
func (e *Engine) commandRules(set *ruleSet, p *part) []*rule {
	var found []*rule
	if set.restrictive() {
		if p.denyForms == nil && !p.hidden {
			p.denyForms = p.DenyForms()
		}
		for _, text := range p.denyForms {
			found = set.forCommand(found, e.withHome(text))
		}
		return found
	}
	for _, form := range p.AllowForms() {
		for _, r := range set.forCommand(nil, e.withHome(form.Text)) {
			if !form.Inexact || r.command.Kind != pattern.Exact && !p.readsUnseen {
				found = append(found, r)
			}
		}
	}
	if p.Stage != "" {
		found = set.equalTo(found, p.Stage, true)
	}
	return found
}
