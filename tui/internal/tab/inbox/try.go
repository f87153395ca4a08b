package inbox

import (
	"permtui/model"
	"permtui/model/decide"
	"permtui/model/prompt"
	"permtui/store/ops"
	"permtui/tui/internal/dialog/try"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/ui"
)

// tryBinding returns the key that opens the Try dialog on a row's call, in the row's mode and project.
func (t *tab) tryBinding(it item) ui.Binding {
	c := it.call()
	return ui.Bind(keys.Try, "try", func() ui.Action {
		details := t.details(it)
		if details.HasSecret && !t.revealed {
			return ui.Warn("Trying this call would show its secret. Press " + t.Keys.Key(keys.Reveal) + " to reveal it first.")
		}
		var start string
		var mode model.Mode
		if it.prompt != nil {
			start, mode = it.prompt.Session.Cwd, it.prompt.Mode
		} else {
			start, mode = it.denial.Start, it.denial.Kind.Mode()
		}
		typed := typedForm(c, t.Settings.Places)
		if start == t.Settings.Places.Cwd {
			return ui.Open{Dialog: try.NewWith(t.View, typed, mode)}
		}
		open := func(w ui.Work) (ops.SessionProject, error) { return w.Ops.SessionProject(start) }
		return ui.Await("Opening its project…", open, func(project ops.SessionProject) ui.Action {
			view := *t.View
			view.Snapshot = &ui.Snapshot{Settings: project.Settings, Engine: project.Engine, Hooks: t.Hooks}
			return ui.Open{Dialog: trialElsewhere{try.NewWith(&view, typed, mode), it.where().Project(), t.Keys}}
		})
	}).If(c.Tool != "" && prompt.KindOf(c) == prompt.Permission && !t.details(it).Truncated)
}

// typedForm writes a call as a person would type it into the Try dialog.
func typedForm(c model.Call, places model.Places) string {
	if model.MainField(c.Tool) == "" {
		return c.Tool + " " + string(c.Input)
	}
	if parsed, err := decide.ParseCall(c.Subject(), places); err == nil && parsed.String() == c.String() {
		return c.Subject()
	}
	return c.String()
}

// trialElsewhere is the Try dialog on another project's settings. Its keys that save would act on the project on
// screen, so they are off.
type trialElsewhere struct {
	ui.Dialog
	project string
	keys    *keys.Map
}

func (e trialElsewhere) Bindings() []ui.Binding {
	bindings := e.Dialog.Bindings()
	for i, b := range bindings {
		saves := b.Action == keys.Submit || b.Action == keys.StopCall || b.Action == keys.AddTest
		bindings[i] = b.RefuseIf(saves, "To change "+e.project+", open it with "+e.keys.Key(keys.Projects)+" first.")
	}
	return bindings
}

func (e trialElsewhere) Draw(width, height int) ui.Frame {
	frame := e.Dialog.Draw(width, height)
	return frame.Titled(frame.Title + ", in " + e.project)
}
