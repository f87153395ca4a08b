package vet

import (
	"fmt"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/internal/programs"
	"permtui/model/internal/rule"
	"permtui/model/internal/wordlist"
	"permtui/model/lint"
)

// strictness ranks verdicts, from the loosest.
func strictness(v model.Verdict) int {
	return slices.Index(
		[]model.Verdict{model.VerdictAllow, model.VerdictClassifier, model.VerdictAsk, model.VerdictDeny},
		v,
	)
}

// example returns a sentence on the first of the calls that head treats more loosely than base does, or "". A lost
// ask rule shows only in auto mode, where nothing else would ask.
func (c *comparison) example(head *decide.Engine, calls []model.Call) string {
	for _, mode := range []model.Mode{model.ModeDefault, model.ModeAuto, model.ModeBypass} {
		if c.base.engine().Mode(mode) != mode || head.Mode(mode) != mode {
			continue
		}
		for _, call := range calls {
			if was, is := c.base.engine().Judge(call, mode), head.Judge(call, mode); strictness(is) < strictness(was) {
				return fmt.Sprintf(" For example, %s in %s mode: %s before, %s now.", c.name(call), mode, was, is)
			}
		}
	}
	return ""
}

func (c *comparison) name(call model.Call) string {
	switch field := model.MainField(call.Tool); {
	case field == "":
		return call.Tool
	case field == "command":
		return quote(call.Subject())
	case strings.HasSuffix(field, "path"):
		return call.Tool + "(" + c.places.Short(call.Subject()) + ")"
	}
	return call.String()
}

func loosens(e *model.Entry, short, message string) lint.Finding {
	return lint.Finding{
		Code: lint.Loosens, Severity: lint.Warning, Origin: e.Origin, List: e.List, Rule: e.Text, Entry: e, Short: short, Message: message,
	}
}

// covers returns a test for whether one of some rules has all of another's effect.
func (c *comparison) covers(rules []*rule.Rule, lists ...model.List) func(*rule.Rule) bool {
	rules = slices.DeleteFunc(slices.Clone(rules), func(r *rule.Rule) bool { return !slices.Contains(lists, r.List) })
	written := make(map[model.Rule]bool, len(rules))
	for _, r := range rules {
		written[r.Rule] = true
	}
	comparer, sandboxed := rule.Comparer{Places: c.places, Disk: c.disk}, c.head.settings.On(model.SandboxEnabled)
	return func(r *rule.Rule) bool {
		return written[r.Rule] || slices.ContainsFunc(rules, func(wide *rule.Rule) bool {
			return comparer.Covers(wide, r) && (!sandboxed || r.List != model.Deny || comparer.HidesAsMuch(wide, r))
		})
	}
}

func negated(r *rule.Rule) bool { return r.Kind == rule.Path && r.Path.Negated }

// works reports whether a rule matches any of its own examples.
func (c *comparison) works(e *decide.Engine, r *rule.Rule) bool {
	return slices.ContainsFunc(r.Examples(&c.places), func(call model.Call) bool {
		return slices.ContainsFunc(
			e.Matches(call),
			func(match model.Entry) bool { return match.List == r.List && match.Text == r.Text },
		)
	})
}

// voided reports the settings files that Claude Code ignores in head, and did not in base.
func (c *comparison) voided() []lint.Finding {
	var findings []lint.Finding
	for _, file := range c.head.settings.Voids() {
		if file.Unread || c.base.void(file.Path) != nil {
			continue
		}
		f := lint.Finding{
			Code:     lint.InvalidFile,
			Severity: lint.Error,
			Origin:   model.Origin{Scope: file.Scope, File: file.Path, Line: file.Void.Line},
			Short:    "void file",
			Message:  "Claude Code ignores this whole file, deny rules included: " + file.Void.Cause + ".",
		}
		if !c.listing {
			var lost []model.Call
			for _, r := range c.base.rules {
				if r.File == file.Path && r.Restrictive() {
					lost = append(lost, r.Examples(&c.places)...)
				}
			}
			f.Code, f.Message = lint.Loosens, f.Message+c.example(c.head.engine(), lost)
		}
		findings = append(findings, f)
	}
	return findings
}

// lostRules reports the deny and ask rules that no longer stop all that they did.
func (c *comparison) lostRules() []lint.Finding {
	kept := map[model.List]func(*rule.Rule) bool{
		model.Deny: c.covers(c.head.rules, model.Deny), model.Ask: c.covers(c.head.rules, model.Deny, model.Ask),
	}
	var findings []lint.Finding
	for _, r := range c.base.rules {
		if !r.Restrictive() || negated(r) || c.head.void(r.File) != nil || kept[r.List](r) || !c.works(c.base.engine(), r) {
			continue
		}
		f := loosens(r.Entry, "is gone", fmt.Sprintf("This %s is gone, and no rule that is left covers it.", r.List.Noun()))
		f.Line = 0
		calls := r.Examples(&c.places)
		if heir, fate := c.heir(r); heir != nil {
			f.Origin, f.Short, f.Message = heir.Origin, fate, fmt.Sprintf("This %s %s.", r.List.Noun(), fate)
		}
		f.Message += c.example(c.head.engine(), calls)
		findings = append(findings, f)
	}
	// An exception takes away from the rules before it, so it can loosen by moving as well as by coming.
	for _, r := range c.head.rules {
		if !r.Restrictive() || !negated(r) || c.listing {
			continue
		}
		excepted := rule.New(r.List, r.Tool+"("+strings.TrimPrefix(r.Specifier, "!")+")", r.Scope)
		if example := c.example(c.head.engine(), excepted.Examples(&c.places)); example != "" {
			findings = append(
				findings,
				loosens(r.Entry, "makes an exception", "This makes an exception to the rules before it."+example),
			)
		}
	}
	return findings
}

// heir returns the entry of head that took a lost rule's place, and what became of the rule.
func (c *comparison) heir(lost *rule.Rule) (heir *model.Entry, fate string) {
	narrower := c.covers([]*rule.Rule{lost}, lost.List)
	for _, r := range rule.All(c.head.settings, func(e *model.Entry) bool { return len(c.base.settings.Find(e.List, e.Text)) == 0 }) {
		switch alike := wordlist.Fold(r.Text) == wordlist.Fold(lost.Text); {
		case alike && r.List != lost.List:
			return r.Entry, "has moved to " + string(r.List)
		case alike && (r.Err != nil || !c.works(c.head.engine(), r)):
			return r.Entry, "is now " + r.Text + ", which stops nothing"
		case r.Err == nil && r.List == lost.List && (alike || narrower(r)):
			heir, fate = r.Entry, "is now "+r.Text+", which stops less"
		}
	}
	return heir, fate
}

// newRules reports the allow rules, of the settings and of skills, that let something new run.
func (c *comparison) newRules() []lint.Finding {
	var findings []lint.Finding
	allowed, stopped := c.covers(c.base.rules, model.Allow), c.covers(c.head.rules, model.Deny, model.Ask)
	for _, r := range c.head.rules {
		if r.List == model.Allow && !allowed(r) && !stopped(r) {
			findings = append(findings, c.newRule(r, c.head.engine(), "This")...)
		}
	}
	for _, skill := range c.head.skills {
		had := c.covers(c.formerRules(skill.Path), model.Allow)
		for i := range skill.Entries {
			if r := rule.Compile(&skill.Entries[i]); r.Err == nil && !had(r) && !allowed(r) && !stopped(r) {
				findings = append(
					findings,
					c.newRule(r, c.head.withSkills(), "While this skill or command runs, its allowed-tools")...)
			}
		}
	}
	return findings
}

// formerRules returns what base allowed to the skill at a path, or else to the skills that it may have been renamed from.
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

func (c *comparison) newRule(r *rule.Rule, head *decide.Engine, subject string) []lint.Finding {
	f := loosens(r.Entry, "allows calls", subject+" lets matching calls run without asking.")
	calls := r.Examples(&c.places)
	x := head.Exposure(r.Entry)
	harmful := x.Plainly(programs.Grave)
	if harmful {
		f.Short = "can " + x.Effects.Phrase()
		f.Message = fmt.Sprintf("%s lets an agent %s without asking.", subject, x.Effects.Phrase())
		calls = slices.Insert(calls, 0, x.Call)
	} else if x != nil {
		calls = append(calls, x.Call)
	}
	switch {
	case c.listing && harmful:
		if f.Message += " For example: " + x.Example() + "."; x.Effects.Has(programs.RunsCode | programs.RunsInput) {
			f.Code = lint.RunsCode
		}
	case c.listing:
		f.Severity = lint.Note
	default:
		example := c.example(head, calls)
		// Without an example the rule is dead, or is for calls that are free anyway. If it took a rule to allow the
		// examples in base, that rule is narrower, and the examples are only the wrong ones.
		byRule := func(call model.Call) bool { return c.base.engine().Outcome(call, model.ModeDefault).Rule != nil }
		if example == "" && (!c.works(head, r) || !slices.ContainsFunc(calls, byRule)) {
			return nil
		}
		f.Message += example
	}
	return []lint.Finding{f}
}
