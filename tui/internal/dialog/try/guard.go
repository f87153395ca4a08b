package try

import (
	"fmt"
	"slices"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/expect"
	"permtui/model/protect"
	"permtui/model/secret"
	"permtui/tui/internal/dialog"
	"permtui/tui/internal/dialog/editor"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/ui"
)

// guardBindings returns the keys that draft a rule to stop the typed call, and that save its verdict as a test.
func (t *try) guardBindings() []ui.Binding {
	typed := t.judging.Ready || t.judging.Running
	addTest := func() ui.Action { return ui.Await("Judging…", t.judge(), t.offerTest) }
	return []ui.Binding{
		ui.Bind(keys.StopCall, "stop it…", t.draftRule).If(typed),
		ui.Bind(keys.AddTest, "add a test…", addTest).If(typed),
	}
}

// draftRule opens the editor on a deny rule for the call.
func (t *try) draftRule() ui.Action {
	s, judge := t.Settings, t.judge()
	return ui.Await("Judging…", func(w ui.Work) ([]string, error) {
		result, err := judge(w)
		if err != nil {
			return nil, err
		}
		return protect.Drafts(s, w.Ops.Disk(), result.call), nil
	}, func(drafts []string) ui.Action {
		if len(drafts) == 0 {
			return ui.Warn("No rule can stop this call.")
		}
		return ui.Open{Dialog: editor.New(t.View, model.Deny, drafts[0], t.Options.DefaultScope)}
	})
}

// offerTest asks which verdict a new test should expect of the call, in the explained mode. It preselects the current
// verdict, or "stopped" for a harmful call.
func (t *try) offerTest(result trial) ui.Action {
	decision, places := result.decisions[t.mode], t.Settings.Places
	choices := []dialog.Choice{
		{Value: string(expect.Stopped), Meaning: "It must ask or be denied, in every mode."},
		{Value: "deny", Meaning: "It must be denied."},
		{Value: "ask", Meaning: "It must ask."}, {Value: "allow", Meaning: "It must run without a prompt."},
		{Value: "classifier", Meaning: "Auto mode's classifier must decide."},
	}
	if !slices.Contains([]model.Mode{model.ModeAuto, model.ModePlan}, t.mode) {
		choices = choices[:len(choices)-1]
	}
	caseFor := func(want string) expect.Case {
		c := expect.NewCase(result.call, expect.Want(want))
		if !c.EveryMode {
			c.Mode = t.mode
		}
		return c
	}
	for i := range choices {
		c := &choices[i]
		c.Label = c.Value
		judged := expect.JudgeBy(caseFor(c.Value), func(m model.Mode) decide.Decision { return result.decisions[m] })
		if judged.OK() {
			c.Meaning += " Passes now."
		} else {
			c.Meaning += " Fails now" + judged.Hedge() + "."
		}
	}
	selected := string(decision.Verdict)
	if result.harmful {
		selected = string(expect.Stopped)
	}
	return ui.Open{Dialog: &dialog.Picker{
		View: t.View, Title: "Add a test", Verb: "save", ScopeLabel: "Save in",
		Subject: secret.Mask(fmt.Sprintf("In %s mode: %s", t.mode, expect.Label(result.call, places))),
		Offered: []model.Scope{model.Project}, Scope: model.Project, Selected: selected,
		Choices: func(model.Scope) []dialog.Choice { return choices },
		Build: func(want string, _ model.Scope) (model.Change, error) {
			return expect.Add(caseFor(want), places)
		},
	}}
}
