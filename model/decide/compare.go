package decide

import (
	"slices"

	"permtui/model"
)

// JudgeBoth returns the verdicts of two engines on one disk for a call. Where they have the same folders it takes the
// call apart only once, which is most of the work.
func JudgeBoth(a, b *Engine, call model.Call, mode model.Mode) (byA, byB model.Verdict) {
	if a.settings.Places != b.settings.Places || !slices.Equal(a.folders.Workspace, b.folders.Workspace) {
		return a.Judge(call, mode), b.Judge(call, mode)
	}
	req := a.request(call)
	first, second := a.judgement(req, mode), b.judgement(req, mode)
	return first.verdict(first.decide()), second.verdict(second.decide())
}
