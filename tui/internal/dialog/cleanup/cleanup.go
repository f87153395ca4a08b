// Package cleanup is the dialog of package tidy, which proposes how to make a file's allow rules fewer and safer.
package cleanup

import (
	"fmt"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/display"
	"permtui/model/secret"
	"permtui/model/tidy"
	"permtui/model/usage"
	"permtui/store/ops"
	"permtui/tui/internal/dialog"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/look"
	"permtui/tui/internal/table"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

const reviewing = "Looking through the rules…"

// item is what a row stands for: one proposal or, if that is nil, a whole group.
type item struct {
	stage    tidy.Stage
	proposal *tidy.Proposal
}

type cleanup struct {
	*ui.View
	*table.Table[item]
	review  *tidy.Review
	effects ui.Task[ops.TidyEffects]
	// replayed is the review whose effects are shown, or are being worked out.
	replayed *tidy.Review
}

// Open reviews the file of the selected entry or, if that is nil, the file with the most allow rules.
func Open(v *ui.View, selected *model.Entry) ui.Action {
	if !v.ElsewhereRead {
		return ui.Warn("The history is still being read. Try again in a moment.")
	}
	s, past := v.Settings, v.Past()
	var file *model.File
	for i, f := range s.Files {
		if selected != nil && !selected.IsKind && f.Path == selected.File && !f.Scope.ReadOnly() {
			file = &s.Files[i]
		}
	}
	c := &cleanup{View: v}
	c.Table = table.New(v, table.Content[item]{
		Columns: []table.Column{{}, {}}, Banner: c.banner, Detail: c.describe,
		Empty: func(d *text.Doc) { d.Say(theme.Plain, "This file has no allow rules.") },
	})
	return ui.Await(reviewing, func(w ui.Work) (*tidy.Review, error) {
		return w.Ops.Tidy(s, file, past)
	}, func(review *tidy.Review) ui.Action {
		c.review = review
		return ui.Open{Dialog: c}
	})
}

func (c *cleanup) Refresh() ui.Action {
	review := c.review
	if c.replayed == review {
		return nil
	}
	c.replayed = review
	c.effects.Reset()
	c.listRows()
	return c.effects.Start(func(w ui.Work) (ops.TidyEffects, error) {
		return w.Ops.ReplayTidy(w, review)
	}, func() ui.Action {
		c.listRows()
		return nil
	})
}

func (c *cleanup) listRows() {
	var rows []table.Row[item]
	for _, g := range c.review.Groups {
		if len(g.Proposals) == 0 {
			continue
		}
		members := make([]table.Row[item], len(g.Proposals))
		for i := range g.Proposals {
			members[i] = proposalRow(g.Stage, &g.Proposals[i])
		}
		rows = append(rows, table.Fold(c.groupRow(g), members)...)
	}
	c.SetRows(rows)
}

// checkbox shows whether all, some or none of a number of proposals are taken.
func checkbox(taken, all int) text.Span {
	switch taken {
	case 0:
		return text.In(theme.Faint, "○ ")
	case all:
		return text.In(theme.Good, "● ")
	}
	return text.In(theme.Good, "◐ ")
}

func (c *cleanup) groupRow(g tidy.Group) table.Row[item] {
	taken, open := g.Taken(), g.Open()
	summary := display.Count(droppedBy(g.Proposals), "rule")
	if len(taken) > 0 && len(taken) < len(open) {
		summary = display.Number(droppedBy(taken)) + " of " + summary
	}
	if added := addedBy(taken); added > 0 && g.Stage != tidy.Kinds {
		summary += ", adds " + display.Number(added)
	}
	if change := c.effects.Value.ByStage[g.Stage].PromptChange(); change > 0 {
		summary += ", " + display.Count(change, "prompt") + " more"
	} else if change < 0 {
		summary += ", " + display.Count(-change, "prompt") + " fewer"
	}
	return table.Row[item]{Key: string(g.Stage), Item: item{stage: g.Stage}, Command: true, Cells: []table.Cell{
		table.Of(checkbox(len(taken), len(open)), text.In(theme.Strong, g.Stage.Title())), {Text: summary},
	}}
}

func droppedBy(proposals []tidy.Proposal) (rules int) {
	for _, p := range proposals {
		rules += len(p.Drop)
	}
	return rules
}

func addedBy(proposals []tidy.Proposal) int {
	added := map[string]bool{}
	for _, p := range proposals {
		for _, rule := range p.Add {
			added[rule] = true
		}
	}
	return len(added)
}

func proposalRow(stage tidy.Stage, p *tidy.Proposal) table.Row[item] {
	box := checkbox(0, 1)
	if p.Taken {
		box = checkbox(1, 1)
	}
	subject, why := secret.Mask(p.Drop[0].Text), p.Why
	if stage.Merges() {
		subject = strings.Join(p.Add, " and ")
	}
	return table.Row[item]{Key: string(stage) + p.Key(), Item: item{stage, p}, Cells: []table.Cell{
		table.Of(append([]text.Span{box}, look.Rule(subject)...)...), {Text: why, Tone: theme.Faint},
	}}
}

func (c *cleanup) Bindings() []ui.Binding {
	it, selected := c.Selected()
	toggle := ui.Bind(keys.Toggle, "toggle", func() ui.Action { return c.toggle(it) }).If(selected)
	if it.proposal != nil && it.proposal.Locked {
		toggle = toggle.Refuse(it.proposal.Detail)
	}
	return c.With(
		toggle,
		c.FoldBinding(keys.Unfold),
		ui.Bind(keys.Choose, "save…", c.askToSave),
		ui.Bind(keys.ToggleAll, "all", c.toggleAll).If(selected),
		ui.Bind(keys.FoldUp, "", func() ui.Action {
			c.Select(string(it.stage))
			c.SetUnfolded(string(it.stage), false)
			return nil
		}).If(selected),
	)
}

func (c *cleanup) toggle(it item) ui.Action {
	review := c.review
	if p := it.proposal; p != nil {
		return c.revise(func() *tidy.Review { return review.Take(it.stage, *p, !p.Taken) })
	}
	return c.revise(func() *tidy.Review { return review.TakeAll(!isTaken(review.Group(it.stage)), it.stage) })
}

// toggleAll includes or excludes every group, except the group of rules that are kept by default.
func (c *cleanup) toggleAll() ui.Action {
	review := c.review
	stages := slices.DeleteFunc(tidy.Stages(), func(stage tidy.Stage) bool { return stage == tidy.Kept })
	someLeft := slices.ContainsFunc(stages, func(stage tidy.Stage) bool { return !isTaken(review.Group(stage)) })
	return c.revise(func() *tidy.Review { return review.TakeAll(someLeft, stages...) })
}

func isTaken(g tidy.Group) bool { return len(g.Taken()) == len(g.Open()) }

// revise replaces the review in the background, since a choice changes what the later groups hold.
func (c *cleanup) revise(revised func() *tidy.Review) ui.Action {
	return ui.Await(reviewing, func(ui.Work) (*tidy.Review, error) {
		return revised(), nil
	}, func(review *tidy.Review) ui.Action {
		c.review = review
		return c.Refresh()
	})
}

func (c *cleanup) askToSave() ui.Action {
	change, kinds := c.review.Change(), c.review.AddedKinds()
	if len(change.Edits) == 0 {
		return ui.Steps{ui.Close{}, ui.Tell("Nothing to change.")}
	}
	return ui.Open{Dialog: dialog.AskToSave(c.View, "Save the clean-up?", dialog.Ready(change), func(d *text.Doc) {
		d.Say(theme.Strong, change.Summary+", as one step of undo.")
		if len(kinds) > 0 {
			dialog.WriteKindsMode(c.View, d)
		}
		for _, name := range kinds {
			d.Item(theme.Accent, text.Pad(name, len("@build  ")), theme.Plain, model.KindMeaning(model.Allow, name))
		}
	}, ui.Close{})}
}

func (c *cleanup) Draw(width, height int) ui.Frame {
	return c.Table.Draw(width, height).Titled("Tidy " + c.Settings.Places.Short(c.review.File.Path))
}

func (c *cleanup) banner(d *text.Doc) {
	before, after := c.review.Counts()
	result := fmt.Sprintf("%s → %s", display.Number(before), display.Count(after, "rule"))
	if kinds := c.review.AddedKinds(); len(kinds) > 0 {
		result += " and " + display.Count(len(kinds), "kind")
	}
	d.Say(theme.Strong, result)
	c.writeEffect(d, c.effects.Value.Whole)
	c.WriteInvalidFiles(d, model.Allow)
}

func (c *cleanup) writeEffect(d *text.Doc, effect usage.Impact) {
	if c.effects.Ready {
		d.Item(theme.Faint, "↺ ", theme.Plain, effect.Sentence(model.ModeDefault))
	} else {
		d.Say(theme.Faint, "↺ Replaying the history…")
	}
}

func (c *cleanup) describe(it item, d *text.Doc) {
	if it.proposal == nil {
		c.describeGroup(c.review.Group(it.stage), d)
		return
	}
	if it.proposal.Detail != "" {
		d.Say(theme.Plain, it.proposal.Detail)
	}
	for _, rule := range it.proposal.Add {
		d.Hang([]text.Span{text.In(theme.Good, "+ ")}, look.Rule(rule)...)
	}
	for _, e := range it.proposal.Drop {
		d.Hang([]text.Span{text.In(theme.Bad, "- ")}, look.Rule(secret.Mask(e.Text))...)
	}
}

func (c *cleanup) describeGroup(g tidy.Group, d *text.Doc) {
	const mostShown = 5
	d.Say(theme.Plain, g.Stage.Meaning())
	if g.Stage == tidy.Kinds {
		dialog.WriteKindsMode(c.View, d)
	}
	if effect := c.effects.Value.ByStage[g.Stage]; effect.Calls > 0 {
		c.writeEffect(d, effect)
	}
	for i := range g.Proposals[:min(len(g.Proposals), mostShown)] {
		cells := proposalRow(g.Stage, &g.Proposals[i]).Cells
		d.Row(append(cells[0].Style(""), text.In(theme.Faint, "  "+cells[1].Text))...)
	}
	if rest := len(g.Proposals) - mostShown; rest > 0 {
		d.Say(theme.Faint, fmt.Sprintf("and %s more: %s lists them", display.Number(rest), c.Keys.Key(keys.Unfold)))
	}
}
