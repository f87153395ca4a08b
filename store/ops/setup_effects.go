package ops

import (
	"cmp"
	"context"
	"slices"

	"permtui/model"
	"permtui/model/kind"
	"permtui/model/protect"
)

// SetupEffects is what each feature would have done for the past calls of all projects. Its counts include repeats.
type SetupEffects struct {
	// Spared counts the prompts that FewerPrompts would have spared in SparedIn: the mode that sessions start in, or
	// default if kinds allow nothing in that one.
	Spared   int
	SparedIn model.Mode
	// Stopped counts the calls that Guard would have denied or asked about.
	Stopped int
	// Prompts and Denials count what OneInbox would have listed.
	Prompts, Denials int
}

// SetupEffects works out the effect of each feature alone, for sessions that start in a mode. The only error is that of
// ctx.
func (p *Project) SetupEffects(
	ctx context.Context, s *model.Settings, past Past, mode model.Mode,
) (SetupEffects, error) {
	effects := SetupEffects{SparedIn: model.ModeDefault}
	if mode == model.ModeAcceptEdits {
		effects.SparedIn = mode
	}
	// A feature that cannot be added has an empty change, which changes no verdict.
	allow, _ := allowEveryday(s)
	impact, err := p.Replay(ctx, s, allow, past, effects.SparedIn)
	effects.Spared = -impact.PromptChange()
	if err == nil && mode != effects.SparedIn {
		impact, err = p.Replay(ctx, s, model.Change{}, past, mode)
	}
	if err != nil {
		return SetupEffects{}, err
	}
	effects.Prompts = impact.Before[model.VerdictAsk]
	for _, h := range []model.History{past.Here, past.Elsewhere} {
		for _, call := range h.Calls {
			effects.Denials += call.Denied
		}
	}
	effects.Stopped, err = p.countStopped(ctx, s, past, mode)
	return effects, err
}

// countStopped counts harmful calls rather than changed verdicts, since a mode may prompt for one already. Plain rules
// match only some harmful calls, so with them a call counts only if its verdict becomes ask or deny.
func (p *Project) countStopped(ctx context.Context, s *model.Settings, past Past, mode model.Mode) (int, error) {
	calls := slices.Concat(past.Here.Calls, past.Elsewhere.Calls)
	if !protect.UsesHook(s, model.User) {
		rules, _ := protect.Apply(s, p.Disk(), kind.Protections(), model.User) // Without rules, nothing is stopped.
		impact, err := p.Replay(ctx, s, rules, past, mode)
		if err != nil {
			return 0, err
		}
		calls = nil
		for _, c := range impact.Changes {
			if c.After == model.VerdictAsk || c.After == model.VerdictDeny {
				calls = append(calls, model.PastCall{Call: c.Call, Start: c.Call.Cwd, Count: c.Count})
			}
		}
	}
	stopped, explainer := 0, p.NewExplainer()
	for _, call := range calls {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		if explainer.Inspect(call.Call, cmp.Or(call.Start, s.Places.Cwd)).IsHarmful() {
			stopped += call.Count
		}
	}
	return stopped, nil
}
