package decide

import (
	"regexp"
	"slices"
	"strings"

	"permtui/model"
)

// doubts lists what could make Claude Code's answer differ from a ruling.
func (j *judgement) doubts(r ruling) []string {
	var doubts []string
	add := func(applies bool, text string) {
		if applies {
			doubts = append(doubts, text)
		}
	}
	s, verdict := j.settings, j.verdict(r)
	add(r.doubt != "", r.doubt)
	add(verdict == model.VerdictClassifier, ClassifierDoubt)
	add(j.req.tool == toolPowerShell, "permtui follows the documentation for PowerShell, and reads only plain commands.")
	add(s.On(model.PolicyHelper), "A policyHelper program may replace the managed policy; permtui does not run it.")
	for _, f := range s.Voids() {
		add(f.Unread, "permtui could not read "+s.Places.Tilde(f.Path)+", which Claude Code may use.")
	}
	if line := j.req.line; line != nil {
		syntaxMatters := r.rule == nil || !r.rule.Bare() || verdict == model.VerdictAllow && !j.deny.Empty()
		add(line.Unusual != "" && syntaxMatters, "The line has "+line.Unusual+", so Claude Code may read it differently.")
		onWindows := !strings.HasPrefix(s.Places.Cwd, "/")
		add(onWindows && slices.ContainsFunc(j.req.parts, func(p part) bool { return len(p.accesses) > 0 }),
			"On Windows, Claude Code may read the paths in a Bash line differently.")
	}
	if r.verdict == model.VerdictDeny && r.rule != nil {
		return doubts // Neither a hook nor the sandbox lifts a deny rule.
	}
	add(j.req.line != nil && s.On(model.SandboxEnabled), "The sandbox is on. It may run the command without asking, "+
		"or stop what the command does.")
	for _, h := range j.hooks(verdict) {
		add(true, "The "+h.Event+" hook at "+s.Places.Where(h.Origin)+" may change the result.")
	}
	return doubts
}

// hooks returns the hooks that run for the call and can decide it.
func (j *judgement) hooks(verdict model.Verdict) []model.Hook {
	s := j.settings
	off := s.Value(model.DisableAllHooks)
	var hooks []model.Hook
	for _, f := range s.Files {
		disabled := s.On(model.DisableAllHooks) && (f.Scope != model.Managed || off.Scope == model.Managed)
		if disabled || f.Superseded || f.Scope != model.Managed && s.On(model.ManagedHooksOnly) {
			continue
		}
		for _, h := range f.Hooks {
			decides := h.Event == "PreToolUse" || h.Event == "PermissionRequest" && verdict != model.VerdictAllow
			if decides && !isOwnHook(h) && hookMatches(h.Matcher, j.req.tool) {
				hooks = append(hooks, h)
			}
		}
	}
	return hooks
}

// isOwnHook recognises permtui's hook, which speaks only for a call that the user has approved.
func isOwnHook(h model.Hook) bool {
	line := strings.Join(append([]string{h.Command}, h.Args...), " ")
	return strings.Contains(line, "permtui") && strings.Contains(line, " hook pre")
}

// hookMatches follows https://code.claude.com/docs/en/hooks#matcher-patterns. A pattern that Go cannot read may match.
func hookMatches(matcher, tool string) bool {
	if matcher == "" || matcher == "*" {
		return true
	}
	if !strings.ContainsAny(matcher, `.*+?^$()[]{}\`) {
		names := strings.FieldsFunc(matcher, func(r rune) bool { return r == '|' || r == ',' || r == ' ' })
		return slices.ContainsFunc(names, func(name string) bool { return model.CurrentName(name) == tool })
	}
	matches, err := regexp.MatchString(matcher, tool)
	return matches || err != nil
}
