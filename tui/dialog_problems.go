package tui

import (
	"fmt"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/model"
	"permtui/model/display"
	"permtui/model/lint"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/pane"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
)

// problems is the dialog of all findings. The silenced ones stand last.
type problems struct {
	findingList
	// reload reads the settings and the silences again.
	reload func() tea.Cmd
}

func newProblems(w *world, reload func() tea.Cmd) *problems {
	p := &problems{reload: reload}
	p.listDialog = newListDialog(w, p)
	return p
}

func (p *problems) refresh() tea.Cmd {
	p.shown = slices.Concat(p.findings, p.silenced)
	rows := make([]pane.Row, 0, len(p.shown)+1)
	for i := range p.shown {
		row := p.row(i)
		if i == len(p.findings) {
			rows = append(rows, pane.Row{Text: "Silenced", Heading: true})
		}
		if i >= len(p.findings) {
			row.Key, row.Tone, row.NoteTone = "silenced "+row.Key, theme.Faint, theme.Faint
		}
		rows = append(rows, row)
	}
	p.pane.SetRows(rows)
	return nil
}

func (p *problems) Banner(d *text.Doc) {
	if p.silenceErr != nil {
		d.Flag(theme.Bad, display.Sentence(p.silenceErr.Error()))
	}
}

func (p *problems) Describe(item int, d *text.Doc) {
	switch {
	case item != pane.None:
		p.describe(p.shown[item], d)
	case p.engine == nil:
		d.Say(theme.Faint, "Checking…")
	default:
		d.Flag(theme.Good, "No problems. Every file is read, and every rule can do what it says.")
	}
}

func (p *problems) press(k tea.KeyMsg) intent {
	return p.route(k, func(a keys.Action) intent {
		switch {
		case a == keys.FixAll:
			return p.fixAll()
		case a == keys.Silence && p.pane.Item() >= len(p.findings):
			return p.unsilence(*p.selected())
		case a == keys.Silence && p.selected() != nil:
			return p.askSilence(*p.selected())
		}
		return p.act(a)
	})
}

func (p *problems) fixAll() intent {
	s, findings := p.settings, p.findings
	gather := func() (model.Change, error) { return lint.FixAll(s, findings), nil }
	return await("Preparing the fixes…", gather, func(c model.Change) intent {
		if len(c.Edits) == 0 {
			return tell(
				fmt.Sprintf("No fix is safe to apply unseen. Press %s on a problem for its own.", p.keys.Key(keys.Fix)),
			)
		}
		return confirm(p.world, "Apply every safe fix?", ready(c), func(d *text.Doc) {
			d.Say(theme.Plain, c.Summary+". None allows more, or protects less, than before.")
		})
	})
}

func (p *problems) askSilence(f lint.Finding) intent {
	option := func(label, says string, s lint.Silence) choice {
		return choice{label: label, meaning: says, pick: func() intent {
			return p.record("Silenced.", func() error { return p.store.Silence(s) })
		}}
	}
	var choices []choice
	if one := f.Silence(); one.Rule != "" {
		choices = append(choices, option("Only here", fmt.Sprintf("No more %s findings on %s.", f.Code, one.Rule), one))
	}
	choices = append(
		choices,
		option("Everywhere", fmt.Sprintf("No more %s findings at all.", f.Code), lint.Silence{Code: f.Code}),
	)
	return intent{open: &menu{world: p.world, title: "Silence " + string(f.Code), choices: choices}}
}

func (p *problems) unsilence(f lint.Finding) intent {
	st, silences := p.store, p.silences
	return p.record("No longer silenced.", func() error {
		for _, s := range silences {
			if s.Hides(f) {
				if err := st.Unsilence(s); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

func (p *problems) record(message string, write func() error) intent {
	return await("Saving…", func() (string, error) { return message, write() }, func(message string) intent {
		return intent{cmd: p.reload(), say: done(message).say}
	})
}

func (p *problems) view(width, height int) (string, []string, string) {
	counts := map[lint.Severity]int{}
	for _, f := range p.findings {
		counts[f.Severity]++
	}
	title, joint := "Problems", ": "
	for _, s := range []lint.Severity{lint.Error, lint.Warning, lint.Note} {
		if counts[s] > 0 {
			title, joint = title+joint+display.Count(counts[s], string(s)), ", "
		}
	}
	return p.frame(title, width, height)
}

func (p *problems) hints() []keys.Hint {
	hints := p.ownHints()
	if slices.ContainsFunc(p.findings, func(f lint.Finding) bool { return f.Fix != nil && f.Fix.Safe }) {
		hints = append(hints, p.keys.Hint(keys.FixAll, "fix all"))
	}
	if item := p.pane.Item(); item != pane.None {
		hints = append(hints, p.keys.Hint(keys.Silence, either(item < len(p.findings), "silence", "unsilence")))
	}
	return p.withHints(hints...)
}
