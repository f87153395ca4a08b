package lint

import (
	"slices"

	"permtui/model"
	"permtui/model/internal/rule"
)

// Relations holds the rules in effect that match some of the same calls as a given rule.
type Relations struct {
	// LosesTo and WinsOver hold those of the stronger and of the weaker lists.
	LosesTo, WinsOver []model.Entry
	// Covers holds those of its own list that match nothing more, and CoveredBy those that match all that it does.
	Covers, CoveredBy []model.Entry
}

// Related returns the relations of an allow, ask or deny rule, as far as they can be proved. A rule of another list
// counts if one of the two covers the other, or if it is in met: the rules that have matched a past call together with
// this one. Almost any two rules with wildcards overlap in theory.
func Related(s *model.Settings, disk model.Disk, e model.Entry, met []model.Entry) (found Relations) {
	c, r := rule.Comparer{Places: s.Places, Disk: disk}, rule.Compile(&e)
	if r.Err != nil || e.Standing != model.Active {
		return found
	}
	strength := func(l model.List) int { return slices.Index([]model.List{model.Allow, model.Ask, model.Deny}, l) }
	meets := func(other *rule.Rule) bool {
		return slices.Contains(met, *other.Entry) || c.Covers(r, other) || c.Covers(other, r)
	}
	for _, other := range rule.All(s, func(o *model.Entry) bool { return o.Standing == model.Active && *o != e }) {
		switch by := strength(other.List) - strength(e.List); {
		case other.Err != nil:
		case by == 0 && c.Covers(r, other):
			found.Covers = append(found.Covers, *other.Entry)
		case by == 0 && c.Covers(other, r):
			found.CoveredBy = append(found.CoveredBy, *other.Entry)
		case by > 0 && meets(other):
			found.LosesTo = append(found.LosesTo, *other.Entry)
		case by < 0 && meets(other):
			found.WinsOver = append(found.WinsOver, *other.Entry)
		}
	}
	return found
}
