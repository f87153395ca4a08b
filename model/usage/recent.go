package usage

import (
	"context"
	"slices"

	"permtui/model"
	"permtui/model/decide"
)

// Recent returns the latest calls that a rule matches, at most so many. It stops early if ctx ends.
func Recent(ctx context.Context, engine *decide.Engine, h model.History, e model.Entry, most int) []model.PastCall {
	var found []model.PastCall
	same := func(other model.Entry) bool {
		return other.File == e.File && other.List == e.List && other.Text == e.Text
	}
	for i := 0; i < len(h.Calls) && len(found) < most && ctx.Err() == nil; i++ {
		if slices.ContainsFunc(engine.Matches(h.Calls[i].Call), same) {
			found = append(found, h.Calls[i])
		}
	}
	return found
}
