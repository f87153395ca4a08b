package dialog

import (
	"fmt"
	"slices"

	"permtui/model"
	"permtui/model/display"
	"permtui/model/secret"
	"permtui/model/usage"
	"permtui/store/ops"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/look"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

// Preview shows what a change would do: its diff, and its effect on past calls. Both are worked out in the background,
// and the last ones stay on screen meanwhile, so typing neither waits nor flickers.
type Preview struct {
	*ui.View
	change model.Change
	// Refusal is why there is no change to show.
	Refusal error
	plan    ui.Task[ops.Plan]
	impact  ui.Task[usage.Impact]
}

// Show makes a change, or the reason why there is none, the subject of the preview.
func (p *Preview) Show(change model.Change, refusal error) ui.Action {
	p.change, p.Refusal = change, refusal
	if len(change.Edits) == 0 {
		p.plan.Reset()
		p.impact.Reset()
		return nil
	}
	s, past, mode := p.Settings, p.Past(), p.Start().Mode
	plan := p.plan.Start(func(w ui.Work) (ops.Plan, error) { return w.Ops.Preview(change) }, nil)

	affectsCalls := func(e model.Edit) bool { return e.List.IsRule() || e.List == model.Directory }
	if past.Here.Total+past.Elsewhere.Total == 0 || !slices.ContainsFunc(change.Edits, affectsCalls) {
		return plan
	}
	return ui.Steps{plan, p.impact.Start(func(w ui.Work) (usage.Impact, error) {
		return w.Ops.Replay(w, s, change, past, mode)
	}, nil)}
}

// Write writes the notes, the effect and the diff.
func (p *Preview) Write(d *text.Doc) {
	switch {
	case p.Refusal != nil:
		d.Flag(theme.Bad, p.Tildes(display.Sentence(p.Refusal.Error())))
	case p.plan.Err != nil:
		d.Flag(theme.Bad, p.Tildes(display.Sentence(p.plan.Err.Error())))
	case !p.plan.Ready:
		WriteNotes(d, p.change.Notes)
	default:
		WriteNotes(d, p.plan.Value.Notes)
		p.writeImpact(d)
		WriteDiffs(p.View, d, p.plan.Value)
	}
}

const replaying = "Replaying the history…"

func (p *Preview) writeImpact(d *text.Doc) {
	if !p.impact.Ready {
		if p.impact.Running {
			d.Say(theme.Faint, "↺ "+replaying)
		}
		return
	}
	tone := theme.Faint
	if p.impact.Value.Changed > 0 {
		tone = theme.Plain
	}
	d.Item(theme.Faint, "↺ ", tone, p.impact.Value.Sentence(p.Start().Mode))
}

// WriteKindsMode warns if sessions start in a mode in which the kinds in Allow do nothing.
func WriteKindsMode(v *ui.View, d *text.Doc) {
	if mode := v.Start().Mode; mode != model.ModeDefault && mode != model.ModeAcceptEdits {
		d.Flag(theme.Warn, "Sessions here seem to start in "+string(mode)+" mode, where a kind allows nothing.")
	}
}

// WriteNotes writes the notes of a change.
func WriteNotes(d *text.Doc, notes []string) {
	for _, note := range notes {
		d.Flag(theme.Warn, secret.Mask(note))
	}
}

// WriteDiffs writes what a plan does to each file.
func WriteDiffs(v *ui.View, d *text.Doc, plan ops.Plan) {
	for _, f := range plan.Files {
		d.Gap()
		d.Say(theme.Faint, v.Settings.Places.Tilde(f.Path)) // A note names the file that a symlink leads to.
		d.Diff(f.Diff)
	}
}

// Binding returns the key that lists the past calls whose verdict the change would alter.
func (p *Preview) Binding() ui.Binding {
	return ui.Bind(keys.ChangedCall, "show calls", p.changedCalls).
		RefuseIf(p.impact.Running && p.impact.Value.Changed == 0, replaying).
		RefuseIf(p.impact.Value.Changed == 0, "No past call would get a different verdict.")
}

func (p *Preview) changedCalls() ui.Action {
	if p.impact.Running {
		return ui.Tell(replaying)
	}
	impact := p.impact.Value
	return ui.Page{Title: "Past calls with a different verdict", Write: func(d *text.Doc) {
		const mostShown = 1000
		d.Say(theme.Plain, impact.Summary())
		d.Gap()
		for _, c := range impact.Changes[:min(len(impact.Changes), mostShown)] {
			label := fmt.Sprintf("%5s× %s → %s  ", display.Number(c.Count), c.Before, c.After)
			call := text.Cut(secret.Mask(look.CallText(c.Call, p.Settings.Places)), d.Width-text.Width(label))
			d.Add(p.Theme.Paint(look.VerdictTone(c.After), label) + call)
		}
		if rest := len(impact.Changes) - mostShown; rest > 0 {
			d.Say(theme.Faint, "… and "+display.Count(rest, "other call"))
		}
	}}
}
