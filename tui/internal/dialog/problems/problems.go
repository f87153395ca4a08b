// Package problems holds the dialogs that list findings: all of them, and the critique of the auto mode rules.
package problems

import (
	"fmt"
	"slices"

	"permtui/model"
	"permtui/model/display"
	"permtui/model/lint"
	"permtui/store/ops"
	"permtui/tui/internal/dialog"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/table"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

// problems is the dialog of all findings, by code and the worst first. The silenced ones stand last.
type problems struct {
	findings
	// all reports that it lists those of every project, which allProjects holds.
	all         bool
	allProjects ui.Task[ops.Findings]
	// checkedSnapshot is the settings that the latest check of all projects began with.
	checkedSnapshot *ui.Snapshot
	shown           []lint.Finding
}

// New makes the dialog of all findings.
func New(v *ui.View) ui.Dialog {
	return &problems{findings: newFindings(v, func(d *text.Doc) {
		if v.SilenceErr != nil {
			d.Flag(theme.Bad, display.Sentence(v.SilenceErr.Error()))
		}
	}, func(d *text.Doc) {
		if v.Engine == nil {
			d.Say(theme.Faint, "Checking…")
		} else {
			d.Flag(theme.Good, "No problems. Every file is read, and every rule can do what it says.")
		}
	})}
}

func (p *problems) Refresh() ui.Action {
	if !p.all {
		p.allProjects.Stop()
		p.checkedSnapshot = nil
		p.show(p.Findings, p.Silenced)
		return nil
	} else if p.checkedSnapshot == p.Snapshot {
		return nil
	}
	return p.checkAllProjects()
}

func (p *problems) checkAllProjects() ui.Action {
	s, past := p.Settings, p.Past()
	p.checkedSnapshot = p.Snapshot
	return p.allProjects.Start(func(w ui.Work) (ops.Findings, error) {
		return w.Ops.Findings(w, s, ops.FindingsQuery{All: true, Past: func() ops.Past { return past }})
	}, func() ui.Action {
		p.show(p.allProjects.Value.Shown, p.allProjects.Value.Silenced)
		if gaps := p.allProjects.Value.Gaps; len(gaps) > 0 {
			return ui.Warn(p.Tildes(display.Sentence(gaps[0].Error())))
		}
		return nil
	})
}

func (p *problems) show(shown, silenced []lint.Finding) {
	p.shown = shown
	var rows []table.Row[finding]
	for _, group := range lint.ByCode(shown) {
		count, code := display.Count(len(group), string(group[0].Severity)), group[0].Code
		rows = append(rows, table.Section[finding](fmt.Sprintf("%s · %s: %s", count, code, code.Meaning())))
		for _, f := range group {
			rows = append(rows, p.row(finding{Finding: f}))
		}
	}
	if len(silenced) > 0 {
		rows = append(rows, table.Section[finding]("Silenced"))
	}
	for _, f := range silenced {
		rows = append(rows, p.row(finding{f, true}))
	}
	p.SetRows(rows)
}

func (p *problems) Bindings() []ui.Binding {
	f, selected := p.Selected()
	fixAll := ui.Bind(keys.FixAll, "fix all", p.fixAll)
	if !slices.ContainsFunc(p.shown, func(f lint.Finding) bool { return f.Fix != nil && f.Fix.Safe }) {
		fixAll = fixAll.Refuse(p.noSafeFix())
	}
	return p.bindings(fixAll,
		ui.Bind(keys.Silence, "unsilence", func() ui.Action { return p.unsilence(f.Finding) }).If(f.silenced),
		ui.Bind(keys.Silence, "silence", func() ui.Action { return p.askSilence(f.Finding) }).If(selected),
		ui.Bind(keys.EveryProject, "all projects", func() ui.Action {
			p.all = !p.all
			return p.Refresh()
		}).LabelIf(p.all, "this project"))
}

func (p *problems) noSafeFix() string {
	return fmt.Sprintf("Every fix here needs your review. Press %s on a problem to see its fix.", p.Keys.Key(keys.Fix))
}

func (p *problems) fixAll() ui.Action {
	s, findings := p.Settings, p.shown
	gather := func(ui.Work) (model.Change, error) { return lint.FixAll(s, findings), nil }
	return ui.Await("Preparing the fixes…", gather, func(c model.Change) ui.Action {
		if len(c.Edits) == 0 {
			return ui.Warn(p.noSafeFix())
		}
		return dialog.Confirm(p.View, "Apply every safe fix?", dialog.Ready(c), func(d *text.Doc) {
			d.Say(theme.Plain, c.Summary+". None allows more, or protects less, than before.")
		})
	})
}

func (p *problems) askSilence(f lint.Finding) ui.Action {
	option := func(label, says string, s lint.Silence) dialog.Choice {
		return dialog.Choice{Label: label, Meaning: says, Pick: func() ui.Action {
			return saveSilence("Silenced.", func(w ui.Work) error { return w.Ops.Silence(s) })
		}}
	}
	var choices []dialog.Choice
	if one := f.Silence(); one.Rule != "" {
		choices = append(choices, option("Only here", fmt.Sprintf("No more %s findings on %s.", f.Code, one.Rule), one))
	}
	choices = append(
		choices,
		option("Everywhere", fmt.Sprintf("No more %s findings at all.", f.Code), lint.Silence{Code: f.Code}),
	)
	return ui.Open{Dialog: &dialog.Menu{View: p.View, Title: "Silence " + string(f.Code), Choices: choices}}
}

func (p *problems) Draw(width, height int) ui.Frame {
	counts := map[lint.Severity]int{}
	for _, f := range p.shown {
		counts[f.Severity]++
	}
	title := "Problems"
	if p.all {
		title = "Problems of every project"
	}
	if tally := lint.Tally(counts); tally != "" {
		title += ": " + tally
	}
	return p.Table.Draw(width, height).Titled(title).WorkingIf(p.allProjects.Running, "Checking every project…")
}

func (p *problems) unsilence(f lint.Finding) ui.Action {
	silences := p.Silences
	return saveSilence("No longer silenced.", func(w ui.Work) error {
		for _, s := range silences {
			if s.Hides(f) {
				if err := w.Ops.Unsilence(s); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

func saveSilence(message string, write func(ui.Work) error) ui.Action {
	return ui.Await("Saving…", func(w ui.Work) (string, error) { return message, write(w) }, func(string) ui.Action {
		return ui.Steps{ui.Reload{}, ui.Done(message)}
	})
}
