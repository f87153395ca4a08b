package decide

import (
	"regexp"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/internal/rule"
)

// enabledHooks returns the hooks of the settings and plugins that can decide some call, other than permtui's own.
func (e *Engine) enabledHooks() []model.Hook {
	hooks, _ := e.pluginHooks()
	hooks = slices.Clone(hooks)
	for _, f := range e.settings.Files {
		if len(f.Hooks) > 0 && !f.Superseded && e.settings.HooksOff(f.Scope) == nil {
			hooks = append(hooks, f.Hooks...)
		}
	}
	return slices.DeleteFunc(hooks, func(h model.Hook) bool {
		return h.Event != model.EventPreToolUse && h.Event != model.EventPermissionRequest || h.Async || e.isOwnHook(h)
	})
}

// hooks returns the hooks that run for the call and can change its verdict.
func (j *judgement) hooks(verdict model.Verdict) []model.Hook {
	return slices.DeleteFunc(j.enabledHooks(), func(h model.Hook) bool {
		return h.Event == model.EventPermissionRequest && verdict == model.VerdictAllow ||
			!hookMatches(h.Matcher, j.req.tool) || j.filtersOut(h.If)
	})
}

// filtersOut reports whether a hook's "if" field is sure to keep the hook from running for the call. Claude Code runs
// the hook anyway for a line that it cannot check. See https://code.claude.com/docs/en/hooks#bash-if-matching.
func (j *judgement) filtersOut(condition string) bool {
	line := j.req.line
	if !strings.HasPrefix(condition, toolBash+"(") || line == nil || line.Opaque != "" ||
		strings.ContainsAny(j.req.subject, "$`") {
		return false
	}
	return rule.New(model.Deny, condition, model.Local).Err == nil && !j.matchesAsRule(condition, model.Local)
}

// matchesAsRule reports whether a text would match the call if it were a deny rule.
func (j *judgement) matchesAsRule(text string, scope model.Scope) bool {
	set := rule.NewSet(model.Deny, []*rule.Rule{rule.New(model.Deny, text, scope)})
	return len(j.allHits(set, j.req)) > 0
}

// hookMisses adds a near miss for each hook that does not run because its matcher is written as a permission rule.
func (j *judgement) hookMisses(m *misses) {
	for _, h := range j.enabledHooks() {
		tool, _, hasPattern := strings.Cut(h.Matcher, "(")
		if hasPattern && !hookMatches(h.Matcher, j.req.tool) && j.matchesAsRule(h.Matcher, h.Scope) {
			m.addText("The " + h.Event + " hook at " + j.settings.Places.Where(h.Origin) + " does not run, because a matcher " +
				"is compared with the tool's name alone. Make the matcher " + tool + ", and put " + h.Matcher +
				` in the hook's "if" field.`)
		}
	}
}

// hookMatches reports whether a hook's matcher matches a tool. A pattern that Go cannot compile is assumed to match.
// See https://code.claude.com/docs/en/hooks#matcher-patterns.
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
