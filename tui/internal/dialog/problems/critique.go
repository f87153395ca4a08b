package problems

import (
	"permtui/model/display"
	"permtui/model/lint"
	"permtui/tui/internal/dialog"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/table"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

// critique is the dialog of the findings on auto mode's rules.
type critique struct {
	findings
	checking ui.Task[[]lint.Finding]
}

// NewCritique makes the dialog of the findings on auto mode's rules.
func NewCritique(v *ui.View) ui.Dialog {
	c := &critique{}
	c.findings = newFindings(v, nil, func(d *text.Doc) {
		if c.checking.Ready {
			d.Flag(theme.Good, "The offline critique finds nothing wrong with your auto mode rules.")
			d.Gap()
			d.Say(theme.Faint, v.Keys.Key(keys.AskClaude)+" asks Claude Code's own model for a critique, on your account.")
		}
	})
	return c
}

func (c *critique) Refresh() ui.Action {
	s, builtIn := c.Settings, c.BuiltIn
	check := func(ui.Work) ([]lint.Finding, error) { return lint.Critique(s, builtIn), nil }
	return c.checking.Start(check, func() ui.Action {
		var rows []table.Row[finding]
		for _, f := range c.checking.Value {
			rows = append(rows, c.row(finding{Finding: f}))
		}
		c.SetRows(rows)
		return nil
	})
}

func (c *critique) Bindings() []ui.Binding {
	return c.bindings(ui.Bind(keys.AskClaude, "ask Claude", func() ui.Action {
		return ui.Open{Dialog: dialog.Ask(c.View, "Run Claude Code's own critique?", func(d *text.Doc) {
			d.Say(theme.Plain,
				`This runs "claude auto-mode critique", which sends your auto mode rules to a model and uses your account.`)
		}, ui.CloseThen(c.askClaude))}
	}))
}

func (c *critique) askClaude() ui.Action {
	var answer ui.Task[string]
	p := dialog.NewPager(c.View, "Claude Code's critique", func(d *text.Doc) {
		switch {
		case !answer.Ready:
			d.Say(theme.Faint, "Waiting for the model…")
		case answer.Err != nil:
			d.Flag(theme.Bad, display.Sentence(answer.Err.Error()))
		default:
			d.Say(theme.Plain, answer.Value)
		}
	})
	return ui.Steps{
		ui.Open{Dialog: p},
		answer.Start(func(w ui.Work) (string, error) { return w.Ops.Critique(w) }, p.Refresh),
	}
}

func (c *critique) Draw(width, height int) ui.Frame {
	return c.Table.Draw(width, height).Titled("Auto mode critique")
}
