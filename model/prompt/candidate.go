package prompt

import (
	"cmp"
	"slices"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/kind"
)

// Candidate is a set of allow rules, or of kinds, that would have let a prompt's call run without a prompt.
type Candidate struct {
	Entries []string
	Scope   model.Scope
	// Spared counts the earlier prompts that it would have made unnecessary.
	Spared int
}

// Candidates returns what could be saved for a prompt, the narrowest first. allowed holds the calls that the user has
// recently allowed at a prompt in the same project.
func Candidates(p Prompt, s *model.Settings, disk model.Disk, allowed []model.Call) []Candidate {
	mode := cmp.Or(p.Mode, model.ModeDefault)
	// allows returns a test of whether a call would run with the candidate saved.
	allows := func(c Candidate) func(model.Call) bool {
		change, err := s.AddAll(model.Allow, c.Entries, c.Scope)
		engine := decide.New(s.With(change), disk)
		return func(call model.Call) bool { return err == nil && engine.Judge(call, mode) == model.VerdictAllow }
	}
	var candidates []Candidate
	for _, rules := range p.Review.Choices {
		candidates = append(candidates, Candidate{Entries: rules, Scope: model.Local})
	}
	current := decide.New(s, disk)
	runsNow := func(call model.Call) bool { return current.Judge(call, mode) == model.VerdictAllow }
	suffice := func(entries []string) bool {
		return len(entries) > 0 && allows(Candidate{Entries: entries, Scope: model.User})(p.Call)
	}
	if kinds := everydayKinds(p.Review.Report.Kinds()); !runsNow(p.Call) && suffice(kinds) {
		for _, name := range slices.Clone(kinds) {
			fewer := slices.DeleteFunc(slices.Clone(kinds), func(other string) bool { return other == name })
			if suffice(fewer) {
				kinds = fewer
			}
		}
		candidates = append(candidates, Candidate{Entries: kinds, Scope: model.User})
	}
	stillAsking := slices.DeleteFunc(slices.Clone(allowed), runsNow)
	for i, c := range candidates {
		wouldRun := allows(c)
		for _, call := range stillAsking {
			if wouldRun(call) {
				candidates[i].Spared++
			}
		}
	}
	return candidates
}

func everydayKinds(kinds []kind.Kind) []string {
	var entries []string
	for _, k := range kinds {
		if k.IsEveryday() {
			entries = append(entries, k.Entry())
		}
	}
	return entries
}

// Best returns the index of the candidate that spares most prompts, and of those the narrowest. One or two prompts are
// too few to propose anything wider than the first.
func Best(candidates []Candidate) int {
	const fewestToWiden = 3
	best := 0
	for i, c := range candidates {
		if c.Spared > candidates[best].Spared && c.Spared >= fewestToWiden {
			best = i
		}
	}
	return best
}
