package lint

import (
	"cmp"
	"iter"
	"slices"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/internal/flaw"
	"permtui/model/internal/pattern"
	"permtui/model/internal/rule"
	"permtui/model/internal/wordlist"
)

// checkedRule is a rule with what the checks have found out about it.
type checkedRule struct {
	*rule.Rule
	textFacts
	probed   bool
	exposure *decide.Exposure
	// coveredBy is a rule that makes this one redundant. These links form no cycle.
	coveredBy *checkedRule
}

// works reports whether other rules may rely on this one.
func (r *checkedRule) works() bool { return r.flaw() == nil || r.flaw().Effect == flaw.Partial }

// survivor returns the rule that does r's job once the redundant rules are gone, which may be r.
func (r *checkedRule) survivor() *checkedRule {
	for r.coveredBy != nil {
		r = r.coveredBy
	}
	return r
}

// ruleSet holds the rules of the settings, and finds among them those that cover another.
type ruleSet struct {
	settings *model.Settings
	rule.Comparer
	all []*checkedRule
	// byList holds the well-formed rules, and indexes narrows them down once index has been called.
	byList  map[model.List][]*rule.Rule
	indexes map[model.List]*rule.Index
	// systemPaths holds the files in which some single-slash pattern starts with a folder of the system.
	systemPaths map[string]bool
}

// newRuleSet compiles the rules for which keep, if there is one, returns true.
func (c *checker) newRuleSet(keep func(*model.Entry) bool) *ruleSet {
	s := c.settings
	set := &ruleSet{
		settings:    s,
		Comparer:    rule.Comparer{Places: s.Places, Disk: c.disk},
		byList:      map[model.List][]*rule.Rule{},
		systemPaths: map[string]bool{},
	}
	for _, r := range rule.All(s, keep) {
		set.add(c.cache.checked(r))
	}
	return set
}

func (set *ruleSet) add(r *checkedRule) {
	set.all = append(set.all, r)
	if r.Err != nil {
		return
	}
	set.byList[r.List] = append(set.byList[r.List], r.Rule)
	if r.Kind != rule.Path {
		return
	}
	fixed := r.Path.Fixed()
	if r.Path.Anchor == pattern.AtSettings && len(fixed) > 0 && wordlist.Has(systemFolders, fixed[0]) &&
		!set.Disk.Exists(set.Places.System.Join(r.Start(&set.Places), fixed[0])) {
		set.systemPaths[r.File] = true
	}
}

// index builds the search indexes, which is worth it only if most of the rules will be looked up.
func (set *ruleSet) index() {
	set.indexes = map[model.List]*rule.Index{}
	for l, rules := range set.byList {
		set.indexes[l] = rule.NewIndex(rules)
	}
}

// candidates yields the rules of a list that might cover r, and perhaps others.
func (set *ruleSet) candidates(l model.List, r *checkedRule) iter.Seq[*rule.Rule] {
	if index := set.indexes[l]; index != nil {
		return index.Around(r.Rule, &set.Places)
	}
	return slices.Values(set.byList[l])
}

// markRedundant looks for a rule that makes r redundant, and is not redundant itself so far.
func (set *ruleSet) markRedundant(r *checkedRule) {
	if r.Err == nil && r.works() {
		r.coveredBy = set.covering(r)
	}
}

// covering returns a rule of r's list, not marked as redundant, that makes r redundant in every project and mode. It
// prefers one that r may be deleted for.
func (set *ruleSet) covering(r *checkedRule) (elsewhere *checkedRule) {
	for candidate := range set.candidates(r.List, r) {
		if other := set.all[candidate.Order]; other != r && other.coveredBy == nil && set.Replaces(candidate, r.Rule) &&
			(r.Restrictive() || other.suspension() == "" || r.suspension() != "") &&
			appliesWherever(set.settings, other.Entry, r.Entry) && other.works() && set.HidesAsMuch(candidate, r.Rule) {
			if canReplace(other.Entry, r.Entry) {
				return other
			}
			elsewhere = cmp.Or(elsewhere, other)
		}
	}
	return elsewhere
}

// shadowing returns a rule of a stronger list that matches all of r's calls, at best one that applies wherever r does.
func (set *ruleSet) shadowing(r *checkedRule) (found *checkedRule) {
	for _, l := range []model.List{model.Deny, model.Ask} {
		if l == r.List {
			break
		}
		for candidate := range set.candidates(l, r) {
			switch other := set.all[candidate.Order]; {
			case other.Standing != model.Active || !set.Covers(candidate, r.Rule) || !other.works():
			case appliesWherever(set.settings, other.Entry, r.Entry):
				return other
			case found == nil:
				found = other
			}
		}
	}
	return found
}
