package vet

import (
	"fmt"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/internal/rule"
	"permtui/model/lint"
)

// newRules reports the allow rules, of the settings and of skills, that let something new run.
func (c *comparison) newRules() []lint.Finding {
	var findings []lint.Finding
	allowed := c.coveredBy(c.base.rules, model.Allow)
	stopped := c.coveredBy(c.head.rules, model.Deny, model.Ask)
	for _, r := range c.head.rules {
		if r.List == model.Allow && !allowed(r) && !stopped(r) {
			findings = append(findings, c.newRule(r, c.head.engine(), "This")...)
		}
	}
	for _, skill := range c.head.skills {
		had := c.coveredBy(c.formerRules(skill.Path), model.Allow)
		for i := range skill.Entries {
			if r := rule.Compile(&skill.Entries[i]); r.Err == nil && !had(r) && !allowed(r) && !stopped(r) {
				const subject = "While this skill or command runs, its allowed-tools"
				findings = append(findings, c.newRule(r, c.head.withSkills(), subject)...)
			}
		}
	}
	return findings
}

// formerRules returns what base allowed to the skill at a path, or else to the skills that it may have been renamed
// from.
func (c *comparison) formerRules(path string) []*rule.Rule {
	find := func(f *folder, path string) int {
		return slices.IndexFunc(f.skills, func(skill model.File) bool { return skill.Path == path })
	}
	var rules []*rule.Rule
	known := find(c.base, path)
	for i, skill := range c.base.skills {
		if i == known || known < 0 && find(c.head, skill.Path) < 0 {
			rules = append(rules, rule.All(&model.Settings{Files: []model.File{skill}}, nil)...)
		}
	}
	return slices.DeleteFunc(rules, func(r *rule.Rule) bool { return r.Err != nil })
}

// newRule reports an allow rule that base did not have. The subject starts the finding's sentence.
func (c *comparison) newRule(r *rule.Rule, head *decide.Engine, subject string) []lint.Finding {
	f := loosens(r.Entry, "allows calls", subject+" lets matching calls run without asking.")
	calls := r.Examples(&c.places)
	exposure := head.Exposure(r.Entry)
	switch outside := c.outsidePath(r); {
	case exposure.DeservesWarning():
		harm := exposure.Danger.Phrase()
		f.Short, f.Message = "can "+harm, fmt.Sprintf("%s lets an agent %s without asking.", subject, harm)
		f.Cause = harmCause(exposure.Danger)
		if c.noBase {
			f.Message += " For example: " + exposure.Example() + "."
		}
		calls = slices.Insert(calls, 0, exposure.Call)
	case outside != "":
		verb := "read"
		if r.Tool == "Edit" {
			verb = "read and change"
		}
		f.Short, f.Cause = "leaves the project", causeOutsidePath
		f.Message = fmt.Sprintf("%s lets an agent %s files in %s, outside the project, without asking.",
			subject, verb, c.places.Tilde(outside))
	case c.noBase:
		f.Severity, f.Cause = lint.Note, causeOtherRule
	case exposure != nil:
		calls = append(calls, exposure.Call)
	}
	if c.noBase {
		if f.Cause.Rank == rankRunsAnyCode {
			f.Code = lint.RunsCode
		}
		return []lint.Finding{f}
	}
	example := c.example(head, calls)
	// Without an example the rule is dead, or is for calls that need no rule. But if base needed a rule to allow the
	// examples, that rule is narrower than this one, and other calls would show the difference.
	byRule := func(call model.Call) bool { return c.base.engine().Outcome(call, model.ModeDefault).Rule != nil }
	if example == "" && !r.HasWindowsPath(model.Windows) && (!c.works(head, r) || !slices.ContainsFunc(calls, byRule)) {
		return nil
	}
	f.Message += example
	return []lint.Finding{f}
}

// outsidePath returns the fixed start of a Read or Edit rule, if that lies outside the repository, or "".
func (c *comparison) outsidePath(r *rule.Rule) string {
	if r.Kind != rule.Path || isException(r) || r.Tool != "Read" && r.Tool != "Edit" ||
		slices.Contains(r.Path.Segments, "..") {
		return ""
	}
	start := c.places.System.Join(r.Start(&c.places), strings.Join(r.Path.Fixed(), "/"))
	if _, inside := c.places.System.Below(c.places.Root, start); inside {
		return ""
	}
	return start
}
