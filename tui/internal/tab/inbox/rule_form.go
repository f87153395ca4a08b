package inbox

import (
	"fmt"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/model"
	"permtui/model/display"
	"permtui/model/meaning"
	"permtui/model/prompt"
	service "permtui/store/inbox"
	"permtui/store/ops"
	"permtui/tui/internal/dialog"
	"permtui/tui/internal/field"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/look"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

// ruleForm is the dialog that saves an allow rule or a kind in a prompt's own project, and allows its call.
type ruleForm struct {
	tab        *tab
	prompt     prompt.Prompt
	project    ops.SessionProject
	candidates []prompt.Candidate
	// candidate is the index of the one that the text started from.
	candidate int
	input     field.Field
	// ruleScope is where a rule goes. A kind always goes in user settings.
	ruleScope model.Scope
	preview   ui.Task[rulePreview]

	list, scroll text.Scroll
}

type rulePreview struct {
	ops.AllowRule
	coversCall bool
}

func (t *tab) openRuleForm(p prompt.Prompt) ui.Action {
	recent := t.repeats.Value.calls
	return ui.Await("Looking for rules…", func(w ui.Work) (*ruleForm, error) {
		project, err := w.Ops.SessionProject(p.Session.Cwd)
		if err != nil {
			return nil, err
		}
		return &ruleForm{tab: t, prompt: p, project: project, candidates: project.Candidates(p, recent)}, nil
	}, func(f *ruleForm) ui.Action {
		if len(f.candidates) == 0 {
			return ui.Warn(p.Review.NoRule)
		}
		f.ruleScope = model.Local
		f.choose(prompt.Best(f.candidates))
		return ui.Open{Dialog: f}
	})
}

func (f *ruleForm) choose(candidate int) {
	f.candidate, f.scroll = max(min(candidate, len(f.candidates)-1), 0), text.Scroll{}
	f.input.Set(strings.Join(f.candidates[f.candidate].Entries, "\n"))
}

func (f *ruleForm) text() string { return strings.TrimSpace(f.input.Text()) }

func (f *ruleForm) scopes() []model.Scope {
	if first, _, _ := strings.Cut(f.text(), "\n"); model.IsKindText(model.Allow, first) {
		return []model.Scope{model.User}
	}
	// In the home folder, the project's file is the user's.
	isAlias := func(s model.Scope) bool { return f.project.Settings.File(s).Scope != s }
	return slices.DeleteFunc(model.Allow.Scopes(), isAlias)
}

func (f *ruleForm) scope() model.Scope {
	if !slices.Contains(f.scopes(), f.ruleScope) {
		return model.User
	}
	return f.ruleScope
}

func (f *ruleForm) Refresh() ui.Action {
	typed, scope := f.text(), f.scope()
	return f.preview.Start(func(ui.Work) (rulePreview, error) {
		rule, err := f.project.PlanAllow(typed, scope)
		return rulePreview{rule, err == nil && f.project.WouldAllow(rule, f.prompt.Call, f.prompt.Mode)}, err
	}, nil)
}

func (f *ruleForm) Bindings() []ui.Binding {
	edit := func(k tea.KeyMsg) ui.Action {
		if !f.input.Press(k) {
			return nil
		}
		return f.Refresh()
	}
	save := func() ui.Action { return f.save(ops.Plan{}) }
	return []ui.Binding{
		ui.Bind(keys.Submit, "save and allow", func() ui.Action { return f.tab.confirmed(f.prompt, save) }).Deliberately(),
		ui.Binding{Action: keys.Arrows, Do: func(k tea.KeyMsg) ui.Action {
			if k.Type != tea.KeyPgUp && k.Type != tea.KeyPgDown && f.input.MoveByLine(k) {
				return nil
			}
			next := f.candidate + ui.ArrowDistance(k, 0)
			if next == f.candidate || next < 0 || next >= len(f.candidates) {
				f.scroll.By(ui.ArrowDistance(k, f.scroll.Page()))
				return nil
			}
			f.choose(next)
			return f.Refresh()
		}}.LabelIf(f.scroll.Hidden() != "", "scroll").LabelIf(len(f.candidates) > 1, "other rules"),
		ui.Adjust(f, keys.Cycle, "scope", func() { f.ruleScope = ui.Next(f.scopes(), f.scope(), 1) }).If(len(f.scopes()) > 1),
		{Action: keys.NewLine, Do: edit}, {Action: keys.Text, Do: edit},
		ui.Give(keys.Cancel, "cancel", ui.Close{}),
	}
}

// save plans the rule, saves it and allows the call, all in one job. If the plan holds a surprise that the agreed one
// does not, such as a broken test, it saves nothing and asks.
func (f *ruleForm) save(agreed ops.Plan) ui.Action {
	t, typed, scope := f.tab, f.text(), f.scope()
	var saved bool
	var after service.Waiting
	return ui.Steps{ui.Answered{}, ui.Write{
		Run: func(ui.Work) (ops.Plan, error) {
			rule, err := f.project.PlanAllow(typed, scope)
			if err != nil || rule.Plan.Surprises(agreed) {
				return rule.Plan, err
			}
			plan, err := t.inbox.SaveAndAllow(f.prompt, rule.Change)
			saved, after = true, t.inbox.Waiting()
			return plan, err
		},
		Then: func(plan ops.Plan) ui.Action {
			if !saved {
				return t.askToSave("Save anyway?", plan, func() ui.Action { return f.save(plan) })
			}
			covered := newlyCovered(t.Prompts, after.Prompts)
			return ui.Steps{
				ui.Close{}, t.showAnswered(after, f.prompt.Key), ui.Done("Allowed. " + t.SavedText(plan)),
				t.offerToAllow(covered),
			}
		},
	}}
}

// askToSave shows a plan, and goes on if the user agrees to it.
func (t *tab) askToSave(title string, plan ops.Plan, then func() ui.Action) ui.Action {
	return t.askFirst(title, nil, func(d *text.Doc) {
		dialog.WriteNotes(d, plan.Notes)
		dialog.WriteDiffs(t.View, d, plan)
	}, then)
}

func (f *ruleForm) Draw(width, height int) ui.Frame {
	t := f.tab
	lines := append(f.input.View(t.Theme, width, max(height/3, 1), field.NoMistake), "")
	foot := append([]string{""}, dialog.ScopeLine(t.View, "Save in", f.scopes(), f.scope(), width)...)
	if choices := f.candidateLines(width); choices != nil {
		lines = append(lines, f.list.Around(choices, max(height/4, 1), f.candidate, f.candidate+1)...)
		lines = append(lines, text.Rule(t.Theme, width, f.list.Hidden()))
	}
	room := height - len(lines) - len(foot)
	body := f.scroll.Window(t.Fitted(width, room, f.write), room)
	return ui.Frame{
		Title: "Save a rule, and allow the call in " + f.prompt.Session.Where.Project(), Foot: foot,
		Lines: append(lines, body...), Note: f.scroll.Hidden(),
	}
}

// candidateLines lists what the text can start from. It returns nil if that would only repeat the text.
func (f *ruleForm) candidateLines(width int) []string {
	t := f.tab
	if len(f.candidates) == 1 && f.candidates[0].Spared == 0 {
		return nil
	}
	names, longest := make([]string, len(f.candidates)), 0
	for i, c := range f.candidates {
		names[i] = text.Cut(t.masked(strings.Join(c.Entries, " and ")), width*3/5)
		longest = max(longest, text.Width(names[i]))
	}
	d := t.Doc(width)
	for i, c := range f.candidates {
		lead, tone, spared := "  ", theme.Plain, ""
		if i == f.candidate {
			lead, tone = "▸ ", theme.Accent
		}
		if c.Spared > 0 {
			spared = "  would have spared " + display.Count(c.Spared, "prompt") + " this week"
		}
		if c.Spared > 0 && text.Width(lead)+longest+len(spared) > width {
			spared = "  " + display.Count(c.Spared, "prompt") + " fewer"
		}
		d.Row(text.In(tone, lead+text.Pad(names[i], longest)), text.In(theme.Faint, spared))
	}
	return d.Lines
}

func (f *ruleForm) write(d *text.Doc) {
	t, preview := f.tab, f.preview.Value
	if f.preview.Err != nil {
		d.Flag(theme.Bad, t.masked(t.Tildes(display.Sentence(f.preview.Err.Error()))))
	} else if f.preview.Ready {
		dialog.WriteNotes(d, preview.Plan.Notes)
		if !preview.coversCall {
			d.Flag(theme.Warn, "This does not cover the waiting call, which would ask again next time.")
		}
		d.Flag(theme.Warn, f.prompt.Review.Caution)
		for _, finding := range preview.Findings {
			d.Flag(look.SeverityTone(finding.Severity), t.masked(finding.Message))
		}
		for _, edit := range preview.Change.Edits {
			says := meaning.Of(model.Allow, edit.Text, edit.Scope, f.project.Settings.Places)
			if edit.AddsKind() {
				d.Item(theme.Accent, edit.Text+"  ", theme.Plain, says)
			} else {
				d.Brief(theme.Plain, t.masked(says))
			}
		}
	}
	d.Gap()
	for _, file := range preview.Plan.Files {
		d.Say(theme.Faint, "It goes in "+t.Settings.Places.Tilde(file.Path))
	}
}

// newlyCovered returns the waiting prompts that a save has come to cover, and that need no confirmation.
func newlyCovered(before, after []prompt.Prompt) []prompt.Prompt {
	return slices.DeleteFunc(slices.Clone(after), func(p prompt.Prompt) bool {
		uncovered := func(old prompt.Prompt) bool { return old.Key == p.Key && !old.Review.Covered }
		r := p.Review
		return !slices.ContainsFunc(before, uncovered) || !r.Covered || p.Obstacle() != "" || len(r.Warnings) > 0 ||
			r.MaskHidesMeaning
	})
}

// offerToAllow asks whether to allow the other prompts that a new rule covers. Claude Code leaves them open.
func (t *tab) offerToAllow(covered []prompt.Prompt) ui.Action {
	if len(covered) == 0 {
		return nil
	}
	title := fmt.Sprintf("It covers %s. Allow too?", display.Count(len(covered), "other waiting prompt"))
	return t.askFirst(title, nil, func(d *text.Doc) {
		for _, p := range covered {
			d.Gap()
			d.Say(theme.Faint, t.masked(p.Session.Where.String()))
			t.writeCall(d, item{prompt: &p}, inPane)
		}
	}, func() ui.Action { return t.send(prompt.Answer{Allow: true}, covered...) })
}
