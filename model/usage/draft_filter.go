package usage

import (
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/lint"
)

// draftFilter decides which drafted rules may be suggested.
type draftFilter struct {
	engine   *decide.Engine
	settings *model.Settings
	disk     model.Disk
	records  map[string]*draftRecord
}

// draftRecord is what is known of a drafted rule.
type draftRecord struct {
	// calls counts the past calls that the rule is a draft for, and denied those of them that were denied.
	calls, denied int
	// examined is set once the rule has been examined in full, which is too slow to do for all.
	examined, refused bool
}

func newDraftFilter(s *model.Settings, disk model.Disk) *draftFilter {
	return &draftFilter{engine: decide.New(s, disk), settings: s, disk: disk, records: map[string]*draftRecord{}}
}

// needs returns what a call needs, as the rules that are worth keeping for good: none for editing, no long command,
// and for reading, a folder.
func (f *draftFilter) needs(call model.Call) []decide.Need {
	const longestExact = 130
	if !slices.Contains([]string{"Bash", "Read", "WebFetch", "WebSearch", "Skill"}, call.Tool) &&
		!strings.HasPrefix(call.Tool, model.MCPPrefix) {
		return nil
	}
	needs := f.engine.Needs(call)
	for i := range needs {
		if call.Tool == "Read" || len(needs[i].Exact) > longestExact {
			needs[i].Exact = ""
		}
	}
	return needs
}

// record counts a past call once for each rule that was drafted from it.
func (f *draftFilter) record(call model.PastCall, needs []decide.Need) {
	var counted []string
	for _, n := range needs {
		for _, rule := range []string{n.Exact, n.Wide} {
			if rule == "" || slices.Contains(counted, rule) {
				continue
			}
			r := f.records[rule]
			if r == nil {
				r = &draftRecord{}
				f.records[rule] = r
			}
			r.calls, r.denied, counted = r.calls+call.Count, r.denied+call.Denied, append(counted, rule)
		}
	}
}

// refuses reports whether a drafted rule has already been ruled out.
func (f *draftFilter) refuses(rule string) bool {
	r := f.records[rule]
	return r == nil || r.refused || r.denied*10 > r.calls || r.calls-r.denied < fewestCalls
}

// accepts examines rules that were drafted for a call in full, and reports whether all may be suggested.
func (f *draftFilter) accepts(rules []string, call model.Call) bool {
	for _, text := range rules {
		if r := f.records[text]; !r.examined {
			r.examined = true
			r.refused = decide.Concern(text) != "" || f.engine.Objection(text) != "" ||
				f.engine.MeantToStop(call) != nil ||
				slices.ContainsFunc(lint.Draft(f.settings, f.disk, model.Allow, text, model.User, nil),
					func(f lint.Finding) bool { return f.Code != lint.UnknownServer })
		}
	}
	return !slices.ContainsFunc(rules, f.refuses)
}
