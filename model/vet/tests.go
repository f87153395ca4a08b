package vet

import (
	"fmt"
	"slices"

	"permtui/model"
	"permtui/model/expect"
	"permtui/model/lint"
)

// tests is a folder's file of permission tests.
type tests struct {
	model.Origin
	cases []expect.Case
	// err says why the file could not be read.
	err error
}

// lostTests reports the permission tests of base that head has deleted or weakened.
func (c *comparison) lostTests() []lint.Finding {
	was, is := c.base.tests, c.head.tests
	report := func(line int, message string) lint.Finding {
		return lint.Finding{
			Code: lint.Loosens, Severity: lint.Warning, Cause: causeOther, Short: "permission test", Message: message,
			Origin: model.Origin{Scope: was.Scope, File: was.File, Line: line},
		}
	}
	if len(was.cases) > 0 && is.err != nil {
		return []lint.Finding{report(0, fmt.Sprintf("The permission tests can no longer be read: %s.", is.err))}
	}
	key := func(test expect.Case) string { return test.Call.Tool + "\x00" + string(test.Call.Input) }
	byCall := map[string][]expect.Case{}
	for _, test := range is.cases {
		byCall[key(test)] = append(byCall[key(test)], test)
	}
	var findings []lint.Finding
	for _, old := range was.cases {
		subject := fmt.Sprintf("The test that %s gets %s in %s",
			quote(expect.Label(old.Call, c.places)), old.Expect, old.ModeText())
		switch kept := byCall[key(old)]; {
		case len(kept) == 0:
			findings = append(findings, report(0, subject+" is gone."))
		case !asStrict(kept, old):
			now := fmt.Sprintf(" is weaker: it now expects %s in %s.", kept[0].Expect, kept[0].ModeText())
			findings = append(findings, report(kept[0].Line, subject+now))
		}
	}
	return findings
}

// asStrict reports whether some tests of one call expect at least as strict a verdict as old, in each of its modes.
func asStrict(kept []expect.Case, old expect.Case) bool {
	loosest := func(test expect.Case) int {
		if test.Expect == expect.Stopped {
			return strictness(model.VerdictAsk)
		}
		return strictness(model.Verdict(test.Expect))
	}
	for _, mode := range old.Modes() {
		if !slices.ContainsFunc(kept, func(test expect.Case) bool {
			// What is denied in default mode is stopped in every other.
			deniedByDefault := test.Mode == model.ModeDefault && model.Verdict(test.Expect) == model.VerdictDeny
			return deniedByDefault || slices.Contains(test.Modes(), mode) && loosest(test) >= loosest(old)
		}) {
			return false
		}
	}
	return true
}
