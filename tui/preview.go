package tui

import (
	"context"
	"fmt"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/model"
	"permtui/model/display"
	"permtui/model/usage"
	"permtui/store"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
)

// preview shows what a change would do: its diff, and its effect on past calls. Both are worked out in the background,
// and the last ones stay on screen meanwhile, so typing neither waits nor flickers.
type preview struct {
	*world
	change model.Change
	// refusal is why there is no change to show.
	refusal error
	plan    task[outcome[store.Plan]]
	impact  task[usage.Impact]
}

// show makes a change, or the reason why there is none, the subject of the preview.
func (p *preview) show(change model.Change, refusal error) tea.Cmd {
	p.change, p.refusal = change, refusal
	if len(change.Edits) == 0 {
		p.plan.reset()
		p.impact.reset()
		return nil
	}
	s, history, mode, st := p.settings, p.history, p.start().Mode, p.store
	plan := p.plan.start(p.ctx, func(context.Context) outcome[store.Plan] { return outcomeOf(st.Plan(change)) }, nil)
	affectsCalls := func(e model.Edit) bool { return e.List.IsRule() || e.List == model.Directory }
	if history.Total == 0 || !slices.ContainsFunc(change.Edits, affectsCalls) {
		return plan
	}
	return tea.Batch(plan, p.impact.start(p.ctx, func(ctx context.Context) usage.Impact {
		impact, _ := usage.Replay(ctx, s, s.With(change), st.Disk(), history, mode) // It fails only when abandoned.
		return impact
	}, nil))
}

func (p *preview) write(d *text.Doc) {
	switch {
	case p.refusal != nil:
		d.Flag(theme.Bad, p.tildes(display.Sentence(p.refusal.Error())))
	case p.plan.value.err != nil:
		d.Flag(theme.Bad, p.tildes(display.Sentence(p.plan.value.err.Error())))
	case !p.plan.ready:
		writeNotes(d, p.change.Notes)
	default:
		writeNotes(d, p.plan.value.value.Notes)
		p.writeImpact(d)
		p.writeDiffs(d, p.plan.value.value)
	}
}

const replaying = "Replaying the history…"

func (p *preview) writeImpact(d *text.Doc) {
	if !p.impact.ready {
		if p.impact.running {
			d.Say(theme.Faint, "↺ "+replaying)
		}
		return
	}
	tone := theme.Faint
	if p.impact.value.Changed > 0 {
		tone = theme.Plain
	}
	d.Item(theme.Faint, "↺ ", tone, fmt.Sprintf("%s, in %s mode.", p.impact.value.Summary(), p.start().Mode))
}

func writeNotes(d *text.Doc, notes []string) {
	for _, note := range notes {
		d.Flag(theme.Warn, display.Mask(note))
	}
}

func (w *world) writeDiffs(d *text.Doc, plan store.Plan) {
	for _, f := range plan.Files {
		d.Gap()
		d.Say(theme.Faint, w.pathOf(f.Path, f.RealPath))
		d.Diff(f.Diff)
	}
}

func (p *preview) hints() []keys.Hint {
	if p.impact.value.Changed == 0 {
		return nil
	}
	return []keys.Hint{p.keys.Hint(keys.ChangedCall, "show calls")}
}

// changedCalls opens the list of the past calls whose verdict the change would alter.
func (p *preview) changedCalls() intent {
	impact := p.impact.value
	if p.impact.running {
		return tell(replaying)
	}
	if impact.Changed == 0 {
		return tell("No past call would get another verdict.")
	}
	return intent{open: newPager(p.world, "Past calls with another verdict", func(d *text.Doc) {
		const mostShown = 1000
		d.Say(theme.Plain, impact.Summary())
		d.Gap()
		for _, c := range impact.Changes[:min(len(impact.Changes), mostShown)] {
			label := fmt.Sprintf("%5s× %s → %s  ", display.Number(c.Count), c.Before, c.After)
			call := text.Cut(display.Mask(callText(c.Call, p.settings.Places)), d.Width-text.Width(label))
			d.Add(p.theme.Paint(verdictTone(c.After), label) + call)
		}
		if rest := len(impact.Changes) - mostShown; rest > 0 {
			d.Say(theme.Faint, "… and "+display.Count(rest, "other call"))
		}
	})}
}
