package lint

import (
	"fmt"
	"slices"

	"permtui/model/display"
)

// Cause is what several findings have in common, so that Fold can report them as one.
type Cause struct {
	// Rank orders the causes of one severity, lowest first.
	Rank int
	// Noun and Effect make the sentence for a group: "3 hooks" and "run without asking". Findings without a Noun are
	// never folded.
	Noun, Effect string
	// ListAll is set if a reader must see every member of the group, such as each command that runs by itself.
	ListAll bool
}

const (
	// fewestFolded is the size of the smallest group that Fold joins.
	fewestFolded = 3
	// mostListed is how many members of a group Listed returns, unless the cause asks for all.
	mostListed = 5
)

// Fold replaces each group of findings that have the same cause, code and severity with one finding, which stands where
// the group's first member did and holds them all in Folded.
func Fold(findings []Finding) []Finding {
	type key struct {
		Cause
		Code
		Severity
	}
	groups := map[key][]Finding{}
	for _, f := range findings {
		k := key{f.Cause, f.Code, f.Severity}
		groups[k] = append(groups[k], f)
	}
	var folded []Finding
	done := map[key]bool{}
	for _, f := range findings {
		k := key{f.Cause, f.Code, f.Severity}
		switch members := groups[k]; {
		case k.Noun == "" || len(members) < fewestFolded:
			folded = append(folded, f)
		case !done[k]:
			done[k] = true
			folded = append(folded, Finding{
				Code: f.Code, Severity: f.Severity, Origin: f.Origin, Cause: f.Cause, Short: k.Effect, Folded: members,
				Message: fmt.Sprintf("%s %s.", display.Count(len(members), k.Noun), k.Effect),
			})
		}
	}
	return folded
}

// Listed returns the members of a folded finding that a report should name, and how many it leaves out.
func (f Finding) Listed() (members []Finding, more int) {
	if f.Cause.ListAll || len(f.Folded) <= mostListed+1 {
		return f.Folded, 0
	}
	return slices.Clip(f.Folded[:mostListed]), len(f.Folded) - mostListed
}
