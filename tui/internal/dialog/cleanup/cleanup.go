// Package cleanup is the dialog that tidies a pile of allow rules, one step at a time.
package cleanup

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"permtui/model"
	"permtui/model/display"
	"permtui/model/tidy"
	"permtui/model/usage"
	"permtui/tui/internal/dialog"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/look"
	"permtui/tui/internal/table"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

type cleanup struct {
	*ui.View
	*table.Table[int]
	file model.File
	// stages holds the steps that have been reached. The last is on screen.
	stages []*stage
	effect ui.Task[usage.Impact]
}

// stage is one step, with what the user has chosen of it.
type stage struct {
	step      tidy.Step
	pass      *tidy.Pass
	proposals []tidy.Proposal
	taken     []bool
}

func newStage(pass *tidy.Pass, step tidy.Step) *stage {
	proposals := pass.Propose(step)
	return &stage{step, pass, proposals, slices.Repeat([]bool{step.Default()}, len(proposals))}
}

func (s *stage) chosen() (chosen []tidy.Proposal) {
	for i, p := range s.proposals {
		if s.taken[i] {
			chosen = append(chosen, p)
		}
	}
	return chosen
}

// Open begins a pass over the file of an entry, or without one over the file with the most allow rules.
func Open(v *ui.View, selected *model.Entry) ui.Action {
	file := *tidy.Largest(v.Settings)
	for _, f := range v.Settings.Files {
		if selected != nil && f.Path == selected.File && !f.Scope.ReadOnly() {
			file = f
		}
	}
	if !v.ElsewhereRead {
		return ui.Warn("The history is still being read. Try again in a moment.")
	}
	c := &cleanup{View: v, file: file}
	c.Table = table.New(v, table.Content[int]{
		Columns: []table.Column{{Title: "Rule"}, {Title: "Why"}}, Banner: c.banner, Detail: c.describe,
		Empty: func(d *text.Doc) { d.Flag(theme.Good, "Nothing to do in this step.") },
	})
	s, here, elsewhere := v.Settings, v.History, v.Elsewhere
	return ui.Await("Looking through the rules…", func(w ui.Work) (*stage, error) {
		return newStage(tidy.Start(s, w.Ops.Disk(), &file, here, elsewhere), tidy.Dead), nil
	}, func(first *stage) ui.Action {
		c.stages = []*stage{first}
		return ui.Open{Dialog: c}
	})
}

func (c *cleanup) stage() *stage { return c.stages[len(c.stages)-1] }

func (c *cleanup) Refresh() ui.Action {
	s := c.stage()
	rows := make([]table.Row[int], len(s.proposals))
	for i, p := range s.proposals {
		box, subject := text.In(theme.Faint, "[ ] "), p.Drop[0].Text
		if s.taken[i] {
			box = text.In(theme.Good, "[x] ")
		}
		if s.step == tidy.Families {
			subject = p.Add[0]
		}
		rows[i] = table.Row[int]{Key: string(s.step) + strconv.Itoa(i), Item: i, Cells: []table.Cell{
			table.Of(append([]text.Span{box}, look.Rule(subject)...)...), {Text: p.Why, Tone: theme.Faint},
		}}
	}
	c.SetRows(rows)
	change, past := s.pass.Edits(s.chosen()), c.Past()
	return c.effect.Start(func(w ui.Work) (usage.Impact, error) {
		return w.Ops.Replay(w, s.pass.Settings, change, past, model.ModeDefault)
	}, func() ui.Action {
		c.SetRows(rows)
		return nil
	})
}

func (c *cleanup) Bindings() []ui.Binding {
	s := c.stage()
	i, selected := c.Selected()
	return c.With(
		ui.Bind(keys.Choose, "review", c.next).LabelIf(len(c.stages) < len(tidy.Steps()), "next step"),
		ui.Adjust(c, keys.Toggle, "take or leave", func() { s.taken[i] = !s.taken[i] }).If(selected),
		ui.Adjust(c, keys.ToggleAll, "all", func() { s.taken = slices.Repeat([]bool{slices.Contains(s.taken, false)}, len(s.taken)) }).If(selected),
		ui.Adjust(c, keys.StepBack, "previous", func() { c.stages = c.stages[:len(c.stages)-1] }).If(len(c.stages) > 1),
	)
}

func (c *cleanup) next() ui.Action {
	s, reached := c.stage(), len(c.stages)
	chosen := s.chosen()
	if reached < len(tidy.Steps()) {
		return ui.Await("Looking through the rules…", func(ui.Work) (*stage, error) {
			return newStage(s.pass.With(chosen), tidy.Steps()[reached]), nil
		}, func(next *stage) ui.Action {
			c.stages = append(c.stages, next)
			c.ClearFilter()
			refreshed := c.Refresh()
			c.Select(string(next.step) + "0")
			return refreshed
		})
	}
	change := s.pass.With(chosen).Change()
	if len(change.Edits) == 0 {
		return ui.Steps{ui.Close{}, ui.Tell("Nothing to change.")}
	}
	return ui.Open{Dialog: dialog.AskToSave(c.View, "Save the clean-up?", dialog.Ready(change), func(d *text.Doc) {
		d.Say(theme.Strong, change.Summary+", as one step of undo.")
	}, ui.Close{})}
}

func (c *cleanup) Draw(width, height int) ui.Frame {
	return c.Table.Draw(width, height).Titled(fmt.Sprintf("Tidy %s · step %d of %d", c.Settings.Places.Short(c.file.Path), len(c.stages), len(tidy.Steps())))
}

func (c *cleanup) banner(d *text.Doc) {
	s, change := c.stage(), 0
	for _, p := range s.chosen() {
		change += len(p.Add) - len(p.Drop)
	}
	now := len(s.pass.Rules())
	d.Spans(
		text.In(theme.Strong, s.step.Title()),
		text.In(theme.Faint, fmt.Sprintf("  %s → %s", display.Number(now), display.Count(now+change, "rule"))),
	)
	if c.effect.Running {
		d.Say(theme.Faint, "↺ Replaying the history…")
	} else {
		d.Item(theme.Faint, "↺ ", theme.Plain, c.effect.Value.Summary()+", in default mode.")
	}
}

func (c *cleanup) describe(i int, d *text.Doc) {
	p := c.stage().proposals[i]
	for _, rule := range p.Add {
		d.Hang([]text.Span{text.In(theme.Good, "+ ")}, look.Rule(rule)...)
	}
	for _, e := range p.Drop {
		d.Hang([]text.Span{text.In(theme.Bad, "- ")}, look.Rule(e.Text)...)
	}
	if c.stage().step == tidy.Narrow {
		d.Gap()
		d.Say(
			theme.Faint,
			"The wide rule "+p.Why+". These cover what it let run: "+strings.ToLower(display.Count(len(p.Add), "rule"))+".",
		)
	}
}
