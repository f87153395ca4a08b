package usage

import (
	"slices"

	"permtui/model"
	"permtui/model/lint"
)

// vetter decides which drafted rules may be suggested.
type vetter struct {
	*drafter
	settings *model.Settings
	disk     model.Disk
	records  map[string]*record
}

// record is what is known of a drafted rule.
type record struct {
	// calls counts the past calls that the rule is a draft for, and denied those of them that were denied.
	calls, denied int
	// vetted is set once the rule has been examined in full, which is too slow to do for all.
	vetted, refused bool
}

func newVetter(s *model.Settings, disk model.Disk) *vetter {
	return &vetter{drafter: newDrafter(s.Places), settings: s, disk: disk, records: map[string]*record{}}
}

// record counts a past call once for each rule that was drafted from it.
func (v *vetter) record(call model.PastCall, needs []need) {
	var counted []string
	for _, n := range needs {
		for _, rule := range []string{n.exact, n.wide} {
			if rule == "" || slices.Contains(counted, rule) {
				continue
			}
			r := v.records[rule]
			if r == nil {
				r = &record{}
				v.records[rule] = r
			}
			r.calls, r.denied, counted = r.calls+call.Count, r.denied+call.Denied, append(counted, rule)
		}
	}
}

// refuses reports whether a drafted rule is already known to be no suggestion.
func (v *vetter) refuses(rule string) bool {
	r := v.records[rule]
	return r == nil || r.refused || r.denied*10 > r.calls || r.calls-r.denied < fewestCalls
}

// vet examines drafted rules in full, and reports whether all may be suggested.
func (v *vetter) vet(rules []string) bool {
	for _, text := range rules {
		r := v.records[text]
		if !r.vetted {
			rule, err := model.ParseRule(model.Allow, text)
			r.vetted, r.refused = true, err != nil || v.harmful(rule) || lint.Overlaps(v.settings, v.disk, text) ||
				len(lint.Draft(v.settings, v.disk, model.Allow, text, model.User, nil)) > 0
		}
	}
	return !slices.ContainsFunc(rules, v.refuses)
}
