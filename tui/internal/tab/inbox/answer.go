package inbox

import (
	"fmt"
	"slices"

	"permtui/model"
	"permtui/model/denial"
	"permtui/model/kind"
	"permtui/model/prompt"
	service "permtui/store/inbox"
	"permtui/tui/internal/dialog"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

func (t *tab) promptBindings(p prompt.Prompt) []ui.Binding {
	allow := t.allowBindings(p, func(a keys.Action, label string, do func() ui.Action) ui.Binding {
		if p.Kind() == prompt.Question { // Its own dialog shows it.
			return t.guarded(a, label, do)
		}
		return t.guarded(a, label, func() ui.Action { return t.onceSeen(item{prompt: &p}, do) })
	})
	refuse := func() ui.Action { return ui.Open{Dialog: t.newRefusal(p)} }
	return append(allow,
		t.guarded(keys.Refuse, refuseLabel(p), refuse).Refuse(p.Obstacle()),
		ui.Bind(keys.GoThere, "go there", func() ui.Action { return t.goToSession(p.Session) }),
		t.goToRuleBinding(keys.GoToRule, p.Review.Rule, p.Session.Where))
}

// allowBindings returns the ways to say yes to a prompt. bind adds the checks that come first.
func (t *tab) allowBindings(p prompt.Prompt, bind func(keys.Action, string, func() ui.Action) ui.Binding) []ui.Binding {
	r := p.Review
	offer := func(a keys.Action, label string, do func(prompt.Prompt) ui.Action) ui.Binding {
		return bind(a, label, func() ui.Action { return do(p) }).Refuse(p.Obstacle()).Refuse(r.Forbidden)
	}
	switch p.Kind() {
	case prompt.Question:
		return []ui.Binding{offer(keys.Approve, "answer", t.openQuestions)}
	case prompt.Plan:
		return []ui.Binding{offer(keys.Approve, "accept", t.acceptPlan)}
	}
	kindMayHelp := slices.ContainsFunc(r.Report.Kinds(), kind.Kind.IsEveryday) && r.Rule == nil
	return []ui.Binding{
		offer(keys.Approve, "allow", func(p prompt.Prompt) ui.Action { return t.allow(p, prompt.Answer{Allow: true}) }),
		offer(keys.ForSession, "session", t.allowForSession).RefuseIf(len(r.Modes) == 0, r.NoRule),
		offer(keys.MakeRule, "save rule", t.openRuleForm).RefuseIf(!kindMayHelp, r.NoRule),
	}
}

func (t *tab) allow(p prompt.Prompt, a prompt.Answer) ui.Action {
	return t.confirmed(p, func() ui.Action { return t.send(a, p) })
}

// confirmed goes on at once, or after the user has said yes to the prompt's warnings. The call itself has been seen.
func (t *tab) confirmed(p prompt.Prompt, then func() ui.Action) ui.Action {
	if len(p.Review.Warnings) == 0 {
		return then()
	}
	var skipped []string
	if p.Review.Paused {
		skipped = denial.HardDeny(t.Settings, t.BuiltIn)
	}
	return t.askFirst("Allow this call anyway?", skipped, func(d *text.Doc) {
		t.writeWarnings(d, item{prompt: &p})
		d.Gap()
		t.writeBrief(d, item{prompt: &p})
	}, then)
}

// writeBrief reminds the user of a call in a few lines.
func (t *tab) writeBrief(d *text.Doc, it item) {
	if it.prompt != nil {
		d.Brief(theme.Strong, t.promptCell(*it.prompt).Text)
	} else {
		d.Brief(theme.Strong, t.callCell(t.shown(t.details(it)).Brief, it.where()).Text)
	}
	d.Say(theme.Faint, t.masked(it.where().String()))
}

func (t *tab) allowForSession(p prompt.Prompt) ui.Action {
	places := t.Settings.Places
	places.Cwd = p.Session.Cwd
	menu := &dialog.Menu{View: t.View, Title: "Allow for the rest of this session", Write: func(d *text.Doc) {
		d.Say(theme.Plain, "Nothing is saved. This ends with the session.")
		d.Flag(theme.Warn, p.Review.Caution)
	}}
	for _, rules := range p.Review.Choices {
		menu.Choices = append(menu.Choices, t.ruleChoice("", rules, places, func() ui.Action {
			return t.allow(p, prompt.Answer{Allow: true, Rules: rules})
		}))
	}
	for _, mode := range p.Review.Modes {
		menu.Choices = append(menu.Choices, dialog.Choice{
			Label: "Accept edits for this session", Meaning: modeMeaning(mode),
			Pick: func() ui.Action { return t.allow(p, prompt.Answer{Allow: true, Mode: mode}) },
		})
	}
	return ui.Open{Dialog: deliberate{menu}}
}

func (t *tab) acceptPlan(p prompt.Prompt) ui.Action {
	menu := &dialog.Menu{View: t.View, Title: "Accept this plan, and go on in…", Write: func(d *text.Doc) {
		t.writeBrief(d, item{prompt: &p})
	}}
	for _, mode := range p.Review.Modes {
		menu.Choices = append(menu.Choices, dialog.Choice{
			Label: string(mode) + " mode", Meaning: modeMeaning(mode),
			Pick: func() ui.Action { return t.allow(p, prompt.Answer{Allow: true, Mode: mode}) },
		})
	}
	if len(menu.Choices) == 0 { // The project's settings cannot be read.
		return t.allow(p, prompt.Answer{Allow: true})
	}
	return ui.Open{Dialog: deliberate{menu}}
}

func modeMeaning(mode model.Mode) string {
	switch mode {
	case model.ModeAcceptEdits:
		return "Edits and simple file commands in the working directories run without a prompt. Other commands still ask."
	case model.ModeAuto:
		return "A classifier judges each call in your place."
	}
	return "Each edit and command asks, unless a rule allows it."
}

// deliberate is a dialog that gives an answer, and that the key which opened it must not answer by being held down.
type deliberate struct{ ui.Dialog }

func (d deliberate) Bindings() []ui.Binding {
	bindings := d.Dialog.Bindings()
	for i, b := range bindings {
		if slices.Contains([]keys.Action{keys.Choose, keys.Submit, keys.Number, keys.Yes}, b.Action) {
			bindings[i] = b.Deliberately()
		}
	}
	return bindings
}

// send gives an answer to one prompt or several, and shows what came of it before the next key is taken.
func (t *tab) send(a prompt.Answer, prompts ...prompt.Prompt) ui.Action {
	return ui.Steps{ui.Answered{}, ui.Job{Label: "Answering…", Run: func(ui.Work) ui.Later {
		var answered []string
		var failure ui.Action
		for _, p := range prompts {
			if err := t.inbox.Answer(p, a); err != nil {
				failure = ui.Fail(err)
			} else {
				answered = append(answered, p.Key)
			}
		}
		after := t.inbox.Waiting()
		return func() ui.Action { return ui.Steps{t.showAnswered(after, answered...), failure} }
	}}}
}

// showAnswered shows the reading that followed an answer to the prompts with these keys.
func (t *tab) showAnswered(after service.Waiting, promptKeys ...string) ui.Action {
	t.answeredKeys = promptKeys
	t.promptsTask.Stop()
	return ui.Steps{t.showPrompts(after), t.loadPrompts()}
}

func (t *tab) goToSession(s prompt.Session) ui.Action {
	goTo := func(w ui.Work) (bool, error) { return service.GoTo(w, s), nil }
	return ui.Await("Looking for the pane…", goTo, func(went bool) ui.Action {
		if went {
			return nil
		}
		where := fmt.Sprintf("The session runs in %s, as process %d", t.Settings.Places.Tilde(s.Cwd), s.PID)
		if s.Pane != "" {
			return ui.Warn(where + ", in the tmux pane " + s.Pane + ".")
		}
		return ui.Warn(where + ", outside tmux.")
	})
}

// goToRuleBinding returns the key that selects the rule or the harm behind a row, in its own tab.
func (t *tab) goToRuleBinding(a keys.Action, rule *model.Entry, where denial.Where) ui.Binding {
	if rule == nil {
		return ui.Binding{Action: a, Off: true}
	}
	elsewhere := rule.Scope.InRepository() && t.Settings.File(rule.Scope).Path != rule.File
	return ui.Give(a, "go to rule", ui.Show{Entry: rule}).LabelIf(rule.IsKind, "go to harm").
		RefuseIf(elsewhere, "That rule is in "+where.Project()+". Press "+t.Keys.Key(keys.Projects)+" to open that project.")
}
