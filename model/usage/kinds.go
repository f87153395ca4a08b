package usage

import (
	"slices"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/kind"
	"permtui/model/parallel"
)

// Everyday is what would have spared the prompts for everyday work.
type Everyday struct {
	// Kinds holds a suggestion for each everyday kind, the best first. Its Rule is the kind's entry, such as "@build".
	// A call that needs several kinds counts for the last of them in kind.Everyday, which has the others in With.
	Kinds []Suggestion
	// Edits counts the prompts for edits that acceptEdits mode would have spared. Its Rule is empty.
	Edits Suggestion
	// Remaining counts the prompts that the kinds would have left, those for edits included.
	Remaining int
}

// MostlyEdits reports whether edits are most of the prompts that the kinds would have left.
func (e Everyday) MostlyEdits() bool {
	return e.Edits.Calls >= fewestCalls && 2*e.Edits.Calls > e.Remaining
}

// kindTrials judges calls with the everyday kinds that are not yet in Allow.
type kindTrials struct {
	mode         model.Mode
	now, withAll *decide.Engine
	// without has, for each of those kinds, an engine with all the others.
	without map[kind.Kind]*decide.Engine
}

func newKindTrials(s *model.Settings, disk model.Disk, mode model.Mode) kindTrials {
	// A kind that the user has put in Ask or Deny is not suggested either.
	missing := slices.DeleteFunc(kind.Everyday(), func(k kind.Kind) bool {
		return slices.ContainsFunc(s.AllKinds(), func(e model.Entry) bool { return e.Text == k.Entry() })
	})
	withAllBut := func(except kind.Kind) *decide.Engine {
		var change model.Change
		for _, k := range missing {
			if k != except {
				edit := model.Edit{Op: model.OpAdd, Scope: model.User, List: model.Allow, Text: k.Entry()}
				change.Edits = append(change.Edits, edit)
			}
		}
		return decide.New(s.With(change), disk)
	}
	t := kindTrials{mode, decide.New(s, disk), withAllBut(""), map[kind.Kind]*decide.Engine{}}
	for _, k := range missing {
		t.without[k] = withAllBut(k)
	}
	return t
}

// trial is what would have become of one past call.
type trial struct {
	// kinds holds those that would have spared its prompt. If there are none, prompts says whether it has one.
	kinds           []kind.Kind
	prompts, isEdit bool
	// runs reports that the settings allow the call as they are.
	runs bool
}

func (t kindTrials) try(call model.Call) trial {
	judged := t.now.TryKinds(call, t.mode)
	if verdict := judged.Judge(t.now); verdict != model.VerdictAsk {
		return trial{runs: verdict == model.VerdictAllow}
	}
	if judged.Judge(t.withAll) != model.VerdictAllow {
		isEdit := model.MainField(call.Tool) != "command" && t.mode == model.ModeDefault &&
			t.now.Judge(call, model.ModeAcceptEdits) == model.VerdictAllow
		return trial{prompts: true, isEdit: isEdit}
	}
	kinds := slices.DeleteFunc(judged.Kinds(), func(k kind.Kind) bool { return t.without[k] == nil })
	if len(kinds) > 1 {
		kinds = slices.DeleteFunc(kinds, func(k kind.Kind) bool {
			return judged.Judge(t.without[k]) == model.VerdictAllow
		})
	}
	return trial{kinds: kinds}
}

// tryKinds returns a trial for each past call. It leaves out the calls that were always denied.
func tryKinds(s *model.Settings, disk model.Disk, h model.History, mode model.Mode) []trial {
	trials, results := newKindTrials(s, disk, mode), make([]trial, len(h.Calls))
	parallel.All(len(h.Calls), func(i int) {
		if h.Calls[i].Count > h.Calls[i].Denied {
			results[i] = trials.try(h.Calls[i].Call)
		}
	})
	return results
}

// everyday counts the past prompts that the everyday kinds, and then acceptEdits mode, would have spared.
func everyday(h model.History, results []trial) Everyday {
	calls, byFrequency := h.Calls, make([]int, len(h.Calls))
	for i := range byFrequency {
		byFrequency[i] = i
	}
	slices.SortStableFunc(byFrequency, func(a, b int) int { return calls[b].Count - calls[a].Count })
	var found Everyday
	byKind := map[kind.Kind]*Suggestion{}
	for _, k := range kind.Everyday() {
		byKind[k] = &Suggestion{Rule: k.Entry()}
	}
	for _, i := range byFrequency {
		result := results[i]
		if result.prompts {
			found.Remaining += calls[i].Count - calls[i].Denied
		}
		if result.isEdit {
			found.Edits.count(calls[i])
		}
		if last := len(result.kinds) - 1; last >= 0 {
			suggestion := byKind[result.kinds[last]]
			suggestion.count(calls[i])
			for _, other := range result.kinds[:last] {
				suggestion.Add(Suggestion{With: []string{other.Entry()}})
			}
		}
	}
	for _, k := range kind.Everyday() {
		if byKind[k].Calls > 0 {
			found.Kinds = append(found.Kinds, *byKind[k])
		}
	}
	slices.SortStableFunc(found.Kinds, func(a, b Suggestion) int { return b.Calls - a.Calls })
	return found
}

func (s *Suggestion) count(call model.PastCall) {
	s.Calls += call.Count - call.Denied
	if len(s.Examples) < mostExamples {
		s.Examples = appendExample(s.Examples, call.Call)
	}
}

// Add counts the calls of the same suggestion for another history.
func (s *Suggestion) Add(other Suggestion) {
	s.Calls += other.Calls
	s.With = slices.Compact(slices.Sorted(slices.Values(slices.Concat(s.With, other.With))))
	if len(s.Examples) == 0 {
		s.Examples = other.Examples
	}
}
