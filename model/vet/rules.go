package vet

import (
	"fmt"
	"slices"
	"sync"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/internal/rule"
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
	deniedByDefault := make([]bool, len(calls))
	for _, mode := range []model.Mode{model.ModeDefault, model.ModeAuto, model.ModeBypass} {
		if c.base.engine().Mode(mode) != mode || head.Mode(mode) != mode {
			continue
		}
		for i, call := range calls {
			if deniedByDefault[i] { // It is denied in the other modes too.
				continue
			}
			is := head.Judge(call, mode)
			if is == model.VerdictDeny {
				deniedByDefault[i] = mode == model.ModeDefault
			} else if was := c.base.engine().Judge(call, mode); strictness(is) < strictness(was) {
				return fmt.Sprintf(" For example, %s in %s mode: %s before, %s now.%s",
					lint.Example(call, c.places), mode, was, is, c.userKindsOn(call, mode))
			}
		}
	}
	return ""
}

func loosens(e *model.Entry, short, message string) lint.Finding {
	return lint.Finding{
		Code: lint.Loosens, Severity: lint.Warning, Cause: causeOther, Origin: e.Origin,
		List: e.List, Rule: e.Text, Entry: e, Short: short, Message: message,
	}
}

// covers reports whether wide has all of r's effect.
func (c *comparison) covers(wide, r *rule.Rule) bool {
	comparer := rule.Comparer{Places: c.places, Disk: c.disk}
	if !comparer.Covers(wide, r) {
		return false
	}
	return r.List != model.Deny || !c.head.settings.On(model.SandboxEnabled) || comparer.HidesAsMuch(wide, r)
}

// coveredBy returns a test for whether one of the rules in the given lists has all of another rule's effect.
func (c *comparison) coveredBy(rules []*rule.Rule, lists ...model.List) func(*rule.Rule) bool {
	rules = slices.DeleteFunc(slices.Clone(rules), func(r *rule.Rule) bool { return !slices.Contains(lists, r.List) })
	written := make(map[model.Rule]bool, len(rules))
	for _, r := range rules {
		written[r.Rule] = true
	}
	index := sync.OnceValue(func() *rule.Index { return rule.NewIndex(rules) })
	return func(r *rule.Rule) bool {
		if written[r.Rule] {
			return true
		}
		for wide := range index().Around(r, &c.places) {
			if c.covers(wide, r) {
				return true
			}
		}
		return false
	}
}

// isException reports a path rule that starts with "!".
func isException(r *rule.Rule) bool { return r.Kind == rule.Path && r.Path.Negated }

// works reports whether a rule matches any of its own examples, here or for whoever runs Windows.
func (c *comparison) works(e *decide.Engine, r *rule.Rule) bool {
	if r.HasWindowsPath(model.Windows) {
		return true
	}
	return slices.ContainsFunc(r.Examples(&c.places), func(call model.Call) bool {
		return slices.ContainsFunc(
			e.Matches(call),
			func(match model.Entry) bool { return match.List == r.List && match.Text == r.Text },
		)
	})
}

// invalidFiles reports the settings files that Claude Code ignores in head, and did not in base.
func (c *comparison) invalidFiles() []lint.Finding {
	var findings []lint.Finding
	for _, file := range c.head.settings.InvalidFiles() {
		if file.Unread || c.base.invalid(file.Path) != nil {
			continue
		}
		f := lint.Finding{
			Code:     lint.InvalidFile,
			Severity: lint.Error,
			Origin:   model.Origin{Scope: file.Scope, File: file.Path, Line: file.Invalid.Line},
			Short:    "invalid file",
			Message:  "Claude Code ignores this whole file, deny rules included: " + file.Invalid.Cause + ".",
		}
		if !c.noBase {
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
