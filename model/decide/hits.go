package decide

import (
	"iter"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/internal/pattern"
	"permtui/model/internal/rule"
)

// hit is a rule that matches a call.
type hit struct {
	rule *rule.Rule
	// part is the part of a shell line that the rule matches, or nil if it matches the call as a whole.
	part *part
}

// hits yields the rules of a set that match a call or a part of it, some more than once.
func (e *Engine) hits(set *rule.Set, req *request) iter.Seq[hit] {
	return func(yield func(hit) bool) {
		if set.Empty() {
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
func (e *Engine) allHits(set *rule.Set, req *request) []hit {
	var all []hit
	for h := range e.hits(set, req) {
		if !slices.ContainsFunc(all, func(seen hit) bool { return seen.rule == h.rule }) {
			all = append(all, h)
		}
	}
	return all
}

// callRules returns the rules of a set that match a call as a whole.
func (e *Engine) callRules(set *rule.Set, req *request) []*rule.Rule {
	found := set.ForTool(req.tool)
	if req.tool == toolMonitor && set.Restrictive() {
		found = append(found, set.ForTool(toolBash)...)
	}
	for _, r := range set.Params(req.tool) {
		if text, ok := req.field(r.Param.Field); ok && r.Param.Value.Match(text) {
			found = append(found, r)
		}
	}
	switch {
	case req.line != nil:
		return append(found, lineRules(set, req)...)
	case req.powerShell != nil:
		return append(found, e.powerShellLineRules(set, req)...)
	case req.file != nil:
		return e.fileRules(set, req, found)
	}
	for _, r := range set.Specific(req.tool) {
		if r.MatchesSubject(req.subject) {
			found = append(found, r)
		}
	}
	return found
}

// lineRules returns the Bash rules that match a whole line.
func lineRules(s *rule.Set, req *request) []*rule.Rule {
	line, text := req.line, strings.TrimSpace(req.subject)
	switch {
	case !s.Restrictive() && (line.Piped || line.Grouped || line.Background):
		return nil
	case !s.Restrictive() && (line.Opaque != "" || strings.Contains(line.Bare, " ; ")):
		return s.EqualTo(nil, text, line.Opaque == "")
	case !s.Restrictive():
		return s.EqualTo(s.EqualTo(nil, text, true), line.Bare, true)
	case line.Piped && !line.Dynamic:
		return s.ForCommand(nil, line.PipeText())
	case line.Dynamic || line.Grouped || len(req.parts) == 1 && len(req.parts[0].Words)+len(req.parts[0].Assigns) == 0:
		return s.ForCommand(nil, line.Bare)
	case s.List == model.Deny:
		return s.EqualTo(s.EqualTo(nil, text, true), line.Bare, true)
	}
	return nil
}

// partRules returns the rules of a set that match a part of a line, or a path that it uses.
func (e *Engine) partRules(set *rule.Set, req *request, p *part) []*rule.Rule {
	found := e.commandRules(set, p)
	if set.List == model.Ask || req.line != nil && req.line.Dynamic {
		return found
	}
	for _, a := range p.accesses {
		if set.List == model.Allow {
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

// commandRules returns the Bash or PowerShell rules of a set that match a part of a line.
func (e *Engine) commandRules(set *rule.Set, p *part) []*rule.Rule {
	if p.cmdlet != nil {
		return powerShellRules(set, p.cmdlet)
	}
	var found []*rule.Rule
	if set.Restrictive() {
		if p.denyForms == nil && !p.hidden {
			p.denyForms = p.DenyForms()
		}
		for _, text := range p.denyForms {
			found = set.ForCommand(found, e.withHome(text))
		}
		return found
	}
	for _, form := range p.AllowForms() {
		for _, r := range set.ForCommand(nil, e.withHome(form.Text)) {
			if !form.Inexact || r.Command.Kind != pattern.Exact && !p.readsFromXargs {
				found = append(found, r)
			}
		}
	}
	if p.Stage != "" {
		found = set.EqualTo(found, p.Stage, true)
	}
	return found
}

// hasReadRules reports whether a set has any Read rule. Claude Code is then stricter about paths that it cannot work
// out.
func hasReadRules(s *rule.Set) bool { return len(s.Specific(toolRead))+len(s.Whole(toolRead)) > 0 }
