package expect

import (
	"fmt"
	"strings"

	"permtui/model"
)

// Hedge returns what to write after a verdict that is not certain, or "".
func (r Result) Hedge() string {
	if r.Certain() || r.Verdict == model.VerdictClassifier && !r.Expect.Accepts(r.Verdict) {
		return ""
	}
	return " (not certain)"
}

// Failure says in a phrase how a result differs from what was expected.
func (r Result) Failure(places model.Places) string {
	return fmt.Sprintf("%s: expected %s, got %s%s in %s mode",
		Label(r.Call, places), r.Expectation(), r.Verdict, r.Hedge(), r.Mode)
}

// Expectation writes Expect, and says so if it applies in every mode.
func (c Case) Expectation() string {
	if c.EveryMode {
		return string(c.Expect) + " in every mode"
	}
	return string(c.Expect)
}

// ModeText names the modes that the case applies in, as "auto mode" or "every mode".
func (c Case) ModeText() string {
	if c.EveryMode {
		return "every mode"
	}
	return string(c.Mode) + " mode"
}

// Reason is Why, with the place of the rule if one decided.
func (r Result) Reason(places model.Places) string {
	if r.Rule == nil {
		return r.Why
	}
	return fmt.Sprintf("%s (%s).", strings.TrimSuffix(r.Why, "."), places.Where(r.Rule.Origin))
}
