// Package expect checks that calls get the verdicts that are expected of them, and reads and extends the file of
// permission tests that lists such calls.
package expect

import (
	"fmt"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/decide"
)

// Want is what is expected of a call: a verdict, or Stopped.
type Want string

// Stopped expects ask or deny.
const Stopped Want = "stopped"

// ParseWant reads an expectation, in any letter case.
func ParseWant(text string) (Want, error) {
	switch w := model.Verdict(strings.ToLower(strings.TrimSpace(text))); w {
	case model.VerdictAllow, model.VerdictAsk, model.VerdictDeny, model.VerdictClassifier, model.Verdict(Stopped):
		return Want(w), nil
	}
	return "", fmt.Errorf("unknown expectation %q; use allow, ask, deny, classifier or stopped", text)
}

// Accepts reports whether a verdict is the expected one.
func (w Want) Accepts(v model.Verdict) bool {
	return w == Want(v) || w == Stopped && (v == model.VerdictAsk || v == model.VerdictDeny)
}

// Case is a call, and what is expected of it in a mode.
type Case struct {
	Call   model.Call
	Mode   model.Mode
	Expect Want
	// EveryMode makes the expectation apply in every mode that the settings permit. Mode is then the default mode.
	EveryMode bool
	// Line is the case's line in a test file, or 0.
	Line int
}

// NewCase makes a case that names no mode. It applies in default mode, except that Stopped applies in every mode:
// default mode asks about most calls even without any settings.
func NewCase(call model.Call, want Want) Case {
	return Case{Call: call, Mode: model.ModeDefault, Expect: want, EveryMode: want == Stopped}
}

// Modes returns the modes that the case applies in, if the settings permit them.
func (c Case) Modes() []model.Mode {
	if c.EveryMode {
		return model.Modes()
	}
	return []model.Mode{c.Mode}
}

// Result is a case that has been judged. For a case with EveryMode, Mode is the first mode in which it fails, if there
// is one. The texts are sentences, and may quote untrusted text.
type Result struct {
	Case
	Verdict model.Verdict
	// Doubts says why the verdict is not certain. It is empty if it is.
	Doubts []string
	// Rule is the rule that decided, if one did. Why gives the reason in either case.
	Rule *model.Entry
	Why  string
}

// Certain reports whether the verdict depends on nothing that permtui cannot see.
func (r Result) Certain() bool { return len(r.Doubts) == 0 }

// OK reports whether the verdict is the expected one, and certain.
func (r Result) OK() bool { return r.Expect.Accepts(r.Verdict) && r.Certain() }

// Judge judges one case.
func Judge(e *decide.Engine, c Case) Result {
	return JudgeBy(c, func(mode model.Mode) decide.Decision { return e.Outcome(c.Call, mode) })
}

// JudgeBy judges a case, given the decision on its call in each mode. A wrong verdict in one mode is reported rather
// than an uncertain one in another.
func JudgeBy(c Case, decisionIn func(model.Mode) decide.Decision) Result {
	var results []Result
	for _, mode := range c.Modes() {
		c.Mode = mode
		decision := decisionIn(mode)
		if disabled := decision.Mode != mode; disabled && len(results) > 0 {
			continue
		}
		r := Judged(c, decision)
		if !c.Expect.Accepts(r.Verdict) {
			return r
		}
		results = append(results, r)
	}
	return append(Failed(results), results[0])[0]
}

// Judged compares a case with the decision on its call in c.Mode.
func Judged(c Case, d decide.Decision) Result {
	r := Result{Case: c, Verdict: d.Verdict, Doubts: slices.Clone(d.Doubts), Rule: d.Rule, Why: d.Steps[0].Text}
	if c.Expect == Want(model.VerdictClassifier) { // The case asks who decides, and not what the answer is.
		r.Doubts = slices.Clone(d.OtherDoubts)
	}
	return r
}

// Run judges the cases, in order.
func Run(e *decide.Engine, cases []Case) []Result {
	results := make([]Result, len(cases))
	for i, c := range cases {
		results[i] = Judge(e, c)
	}
	return results
}

// Failed returns the results that are not OK.
func Failed(results []Result) []Result { return slices.DeleteFunc(slices.Clone(results), Result.OK) }

// Regression is a case that passes under one set of settings, and not under another.
type Regression struct{ Before, After Result }

// Broken returns the cases that pass with one engine and fail with the other.
func Broken(before, after *decide.Engine, cases []Case) []Regression {
	var broken []Regression
	for _, is := range Failed(Run(after, cases)) {
		if was := Judge(before, is.Case); was.OK() {
			broken = append(broken, Regression{Before: was, After: is})
		}
	}
	return broken
}
