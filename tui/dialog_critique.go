package tui

import (
	"context"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/model/display"
	"permtui/model/lint"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/pane"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
)

// critique is the dialog of the findings on auto mode's rules.
type critique struct {
	findingList
	checking task[[]lint.Finding]
}

func newCritique(w *world) *critique {
	c := &critique{}
	c.listDialog = newListDialog(w, c)
	return c
}

func (c *critique) refresh() tea.Cmd {
	s, builtIn := c.settings, c.builtIn()
	return c.checking.start(c.ctx, func(context.Context) []lint.Finding { return lint.Critique(s, builtIn) }, func() intent {
		c.shown = c.checking.value
		rows := make([]pane.Row, len(c.shown))
		for i := range rows {
			rows[i] = c.row(i)
		}
		c.pane.SetRows(rows)
		return intent{}
	})
}

func (c *critique) Banner(*text.Doc) {}

func (c *critique) Describe(item int, d *text.Doc) {
	switch {
	case item != pane.None:
		c.describe(c.shown[item], d)
	case c.checking.ready:
		d.Flag(theme.Good, "The offline critique finds nothing wrong with your auto mode rules.")
		d.Gap()
		d.Say(theme.Faint, c.keys.Key(keys.AskClaude)+" asks Claude Code's own model for a critique, on your account.")
	}
}

func (c *critique) press(k tea.KeyMsg) intent {
	return c.route(k, func(a keys.Action) intent {
		if a != keys.AskClaude {
			return c.act(a)
		}
		return intent{open: ask(c.world, "Run Claude Code's own critique?", func(d *text.Doc) {
			d.Say(theme.Plain,
				`This runs "claude auto-mode critique", which sends your auto mode rules to a model and uses your account.`)
		}, c.askClaude)}
	})
}

func (c *critique) askClaude() intent {
	var answer task[outcome[string]]
	p := newPager(c.world, "Claude Code's critique", func(d *text.Doc) {
		switch {
		case !answer.ready:
			d.Say(theme.Faint, "Waiting for the model…")
		case answer.value.err != nil:
			d.Flag(theme.Bad, display.Sentence(answer.value.err.Error()))
		default:
			d.Say(theme.Plain, answer.value.value)
		}
	})
	st := c.store
	cmd := answer.start(c.ctx, func(ctx context.Context) outcome[string] { return outcomeOf(st.Critique(ctx)) },
		func() intent { return intent{cmd: p.refresh()} })
	return intent{close: true, open: p, cmd: cmd}
}

func (c *critique) view(width, height int) (string, []string, string) {
	return c.frame("Auto mode critique", width, height)
}

func (c *critique) hints() []keys.Hint {
	return c.withHints(append(c.ownHints(), c.keys.Hint(keys.AskClaude, "ask Claude"))...)
}
