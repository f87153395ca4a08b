package lint

import (
	"cmp"
	"slices"

	"permtui/model/secret"
)

// Silence hides the findings that have a code: those about one rule, or all of them if Rule is empty.
type Silence struct {
	Code Code `json:"code"`
	// Rule is an entry's text, or the path of a file for the findings that are about no entry.
	Rule string `json:"rule,omitempty"`
}

// Silence returns the silence for this finding's code and rule. It holds no secret.
func (f Finding) Silence() Silence { return Silence{Code: f.Code, Rule: cmp.Or(f.Rule, f.File)} }

// Masked returns the silence in the form that is stored and compared, which holds no secret.
func (x Silence) Masked() Silence { return Silence{Code: x.Code, Rule: secret.Mask(x.Rule)} }

// Hides reports whether the silence applies to the finding.
func (x Silence) Hides(f Finding) bool {
	return x.Code == f.Code && (x.Rule == "" || x.Masked() == f.Silence())
}

// Filter splits findings into those to show and those that a silence hides, and keeps their order. If none is hidden,
// shown is findings itself.
func Filter(findings []Finding, silences []Silence) (shown, silenced []Finding) {
	hidden := make(map[Silence]bool, len(silences))
	for _, x := range silences {
		hidden[x.Masked()] = true
	}
	isHidden := func(f Finding) bool { return hidden[Silence{Code: f.Code}] || hidden[f.Silence()] }
	if !slices.ContainsFunc(findings, isHidden) {
		return findings, nil
	}
	for _, f := range findings {
		if isHidden(f) {
			silenced = append(silenced, f)
		} else {
			shown = append(shown, f)
		}
	}
	return shown, silenced
}
