package ops

import (
	"context"
	"slices"

	"permtui/model"
	"permtui/model/tidy"
	"permtui/model/usage"
)

// Tidy reviews the allow rules of a file, or with nil those of the file that has the most. It returns a
// *model.InvalidFileError for an invalid file, and also if it chose the file itself, has nothing to change there, and
// could not read another.
func (p *Project) Tidy(s *model.Settings, file *model.File, past Past) (*tidy.Review, error) {
	var unread []model.File
	if file == nil {
		file = tidy.Largest(s)
		unread = slices.DeleteFunc(s.InvalidFiles(), func(f model.File) bool { return f.Scope.ReadOnly() })
	}
	if file.Invalid != nil {
		return nil, &model.InvalidFileError{File: *file}
	}
	// If the silences cannot be read, the review lists a rule that it might have kept.
	silences, _ := p.store.Silences()
	review := tidy.New(tidy.Input{
		Settings: s, Disk: p.Disk(), File: file, Here: past.Here, Elsewhere: past.Elsewhere, Silences: silences,
	})
	if len(unread) > 0 && len(review.Change().Edits) == 0 {
		return nil, &model.InvalidFileError{File: unread[0]}
	}
	return review, nil
}

// TidyEffects is what a review would have done to past calls, in default mode.
type TidyEffects struct {
	// Whole is the effect of all that is taken.
	Whole usage.Impact
	// ByStage has the effect of what is taken of each group, or of the whole group if none of it is.
	ByStage map[tidy.Stage]usage.Impact
}

// ReplayTidy works out the effects of a review. The only error is that of ctx.
func (p *Project) ReplayTidy(ctx context.Context, r *tidy.Review) (TidyEffects, error) {
	past := Past{Here: r.Here, Elsewhere: r.Elsewhere}
	whole, err := p.Replay(ctx, r.Settings, r.Change(), past, model.ModeDefault)
	if err != nil {
		return TidyEffects{}, err
	}
	effects := TidyEffects{Whole: whole, ByStage: map[tidy.Stage]usage.Impact{}}
	for _, g := range r.Groups {
		proposals := g.Taken()
		if len(proposals) == 0 {
			proposals = g.Open()
		}
		if len(proposals) == 0 {
			effects.ByStage[g.Stage] = usage.Impact{Calls: whole.Calls}
			continue
		}
		effects.ByStage[g.Stage], err = p.Replay(ctx, g.Settings, r.ChangeOf(proposals), past, model.ModeDefault)
		if err != nil {
			return TidyEffects{}, err
		}
	}
	return effects, nil
}
