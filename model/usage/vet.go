package usage

import (
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/lint"
)

// vetter decides which drafted rules may be suggested.
type vetter struct {
	engine   *decide.Engine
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
	return &vetter{engine: decide.New(s, disk), settings: s, disk: disk, records: map[string]*record{}}
}

// needs returns what a call needs, as the rules that are worth keeping for good: none for editing, no long command,
// and for reading, a folder.
func (v *vetter) needs(call model.Call) []decide.Need {
	const longestExact = 130
	if !slices.Contains([]string{"Bash", "Read", "WebFetch", "WebSearch", "Skill"}, call.Tool) &&
		!strings.HasPrefix(call.Tool, model.MCPPrefix) {
		return nil
	}
	needs := v.engine.Needs(call)
	for i := range needs {
		if call.Tool == "Read" || len(needs[i].Exact) > longestExact {
			needs[i].Exact = ""
		}
	}
	return needs
}

// record counts a past call once for each rule that was drafted from it.
func (v *vetter) record(call model.PastCall, needs []decide.Need) {
	var counted []string
	for _, n := range needs {
		for _, rule := range []string{n.Exact, n.Wide} {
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

// vet examines rules that were drafted for a call in full, and reports whether all may be suggested.
func (v *vetter) vet(rules []string, call model.Call) bool {
	for _, text := range rules {
		if r := v.records[text]; !r.vetted {
			r.vetted = true
			r.refused = decide.Concern(text) != "" || v.engine.Objection(text) != "" ||
				v.engine.MeantToStop(call) != nil ||
				slices.ContainsFunc(lint.Draft(v.settings, v.disk, model.Allow, text, model.User, nil),
					func(f lint.Finding) bool { return f.Code != lint.UnknownServer })
		}
	}
	return !slices.ContainsFunc(rules, v.refuses)
}
