package inbox

import (
	"fmt"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/model"
	"permtui/model/denial"
	"permtui/model/prompt"
	"permtui/store"
	service "permtui/store/inbox"
	"permtui/tui/internal/dialog"
	"permtui/tui/internal/field"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

func (t *tab) promptBindings(p prompt.Prompt) []ui.Binding {
	return append(t.allowBindings(p, func(a keys.Action, label string, do func() ui.Action) ui.Binding {
		return t.guarded(a, label, func() ui.Action { return t.onceSeen(item{prompt: &p}, do) })
	}),
		t.guarded(keys.Refuse, "refuse", func() ui.Action { return ui.Open{Dialog: t.newRefusal(p)} }).Refuse(p.Obstacle()),
		ui.Bind(keys.GoThere, "go there", func() ui.Action { return t.goThere(p) }))
}

// allowBindings returns the three ways to let a prompt's call run. bind adds what must come first.
func (t *tab) allowBindings(p prompt.Prompt, bind func(keys.Action, string, func() ui.Action) ui.Binding) []ui.Binding {
	bindings := []ui.Binding{
		bind(keys.Approve, "allow", func() ui.Action {
			return t.confirmed(p, func() ui.Action { return t.send(p, prompt.Answer{Allow: true}, nil) })
		}),
		bind(keys.ForSession, "session", func() ui.Action {
			return t.chooseRules(p, "Allow for the rest of this session", "Nothing is saved. The rule ends with the session.",
				func(rules []string) ui.Action {
					return t.send(p, prompt.Answer{Allow: true, Rules: rules}, nil)
				})
		}),
		bind(keys.MakeRule, "save rule", func() ui.Action {
			return t.chooseRules(p, "Save a rule, and allow", "It goes in the local settings of "+p.Where.Project()+".",
				func(rules []string) ui.Action { return t.saveAndAllow(p, rules) })
		}),
	}
	for i, b := range bindings {
		bindings[i] = b.Refuse(p.Obstacle()).Refuse(p.Review.Forbidden).RefuseIf(i > 0, p.Review.NoRule)
	}
	return bindings
}

// confirmed goes on at once, or after the user has said yes to the warnings that the session would show.
func (t *tab) confirmed(p prompt.Prompt, then func() ui.Action) ui.Action {
	if len(p.Review.Warnings) == 0 {
		return then()
	}
	return ui.Steps{ui.DropKeys{}, ui.Open{Dialog: dialog.Ask(t.View, "Allow this call anyway?", func(d *text.Doc) {
		for _, warning := range p.Review.Warnings {
			d.Flag(theme.Bad, t.masked(warning))
		}
		d.Gap()
		t.writeCall(d, item{prompt: &p})
		if p.Review.Paused {
			writeHardDeny(d, denial.HardDeny(t.Settings, t.BuiltIn))
		}
	}, ui.CloseThen(then))}}
}

func (t *tab) chooseRules(p prompt.Prompt, title, says string, then func(rules []string) ui.Action) ui.Action {
	places := t.Settings.Places
	places.Cwd = p.Session.Cwd
	menu := &dialog.Menu{View: t.View, Title: title, Write: func(d *text.Doc) {
		d.Say(theme.Plain, says)
		d.Flag(theme.Warn, p.Review.Caution)
	}}
	for _, rules := range p.Review.Choices {
		menu.Choices = append(menu.Choices, ruleChoice("", rules, places, func() ui.Action {
			return t.confirmed(p, func() ui.Action { return then(rules) })
		}))
	}
	return ui.Open{Dialog: menu}
}

func (t *tab) send(p prompt.Prompt, a prompt.Answer, then ui.Action) ui.Action {
	return t.answer(func(ui.Work) error { return t.inbox.Answer(p, a, p.Review.Warnings) }, then)
}

func (t *tab) saveAndAllow(p prompt.Prompt, rules []string) ui.Action {
	return ui.Await("Preparing…", func(ui.Work) (model.Change, error) {
		project, err := t.inbox.Project(p.Session.Cwd)
		if err != nil {
			return model.Change{}, err
		}
		return project.Settings.AddAll(model.Allow, rules, model.Local)
	}, func(change model.Change) ui.Action {
		return ui.Save{
			Change: change,
			Lead:   "Allowed. ",
			Then:   ui.Later(t.loadPrompts),
			By: func(_ ui.Work, c model.Change) (store.Plan, error) {
				return t.inbox.SaveAndAllow(p, rules, c, p.Review.Warnings)
			},
		}
	})
}

func (t *tab) goThere(p prompt.Prompt) ui.Action {
	return ui.Await(
		"Looking for the pane…",
		func(w ui.Work) (bool, error) { return service.GoTo(w, p.Session), nil },
		func(went bool) ui.Action {
			if went {
				return nil
			}
			where := fmt.Sprintf("The session runs in %s, as process %d", t.Settings.Places.Tilde(p.Session.Cwd), p.Session.PID)
			if p.Session.Pane != "" {
				return ui.Warn(where + ", in the tmux pane " + p.Session.Pane + ".")
			}
			return ui.Warn(where + ", outside tmux.")
		},
	)
}

// refusal is the dialog that refuses a prompt, with an optional message for the model.
type refusal struct {
	tab     *tab
	prompt  prompt.Prompt
	message field.Field
}

func (t *tab) newRefusal(p prompt.Prompt) *refusal {
	return &refusal{tab: t, prompt: p, message: field.Field{Placeholder: "what Claude should do instead, or nothing"}}
}

func (r *refusal) Refresh() ui.Action { return nil }

func (r *refusal) Bindings() []ui.Binding {
	return []ui.Binding{
		ui.Bind(keys.Submit, "refuse", func() ui.Action {
			return ui.Steps{ui.Close{}, r.tab.send(r.prompt, prompt.Answer{Message: r.message.Text()}, nil)}
		}),
		{Action: keys.Text, Do: func(k tea.KeyMsg) ui.Action {
			r.message.Press(k)
			return nil
		}},
		ui.Give(keys.Cancel, "cancel", ui.Close{}),
	}
}

func (r *refusal) Draw(width, height int) ui.Frame {
	d := r.tab.Doc(width)
	call := r.tab.callCell(r.prompt.Call, r.prompt.Where)
	d.Row(call.Style(call.Text)...)
	d.Gap()
	d.Say(theme.Faint, "Claude reads your message, and goes on.")
	lines := slices.Concat(d.Lines, r.message.View(r.tab.Theme, width, max(height-len(d.Lines), 1), field.NoMistake))
	return ui.Frame{Title: "Refuse this call", Lines: lines}
}
