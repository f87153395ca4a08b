package app

import (
	"permtui/model"
	"permtui/store"
	"permtui/tui/internal/dialog"
	"permtui/tui/internal/text"
	"permtui/tui/internal/ui"
)

// save writes a change, and reports that. It asks first if the change deletes a secret for good,
// writes outside the project, or breaks a test, and the user has not been told.
func (a *App) save(s ui.Save) ui.Action {
	if len(s.Change.Edits) == 0 {
		return ui.Steps{ui.Tell(a.view.SavedText(store.Plan{})), s.Then}
	}
	st := a.store
	return ui.Await("Saving…", func(ui.Work) (plan store.Plan, err error) {
		plan, s.Change, err = st.PlanOutside(s.Change)
		return plan, err
	}, func(plan store.Plan) ui.Action {
		if !plan.Surprises(s.Seen) {
			return a.commit(s)
		}
		return ui.Steps{ui.DropKeys{}, ui.Open{Dialog: dialog.Ask(a.view, "Save anyway?", func(d *text.Doc) {
			dialog.WriteNotes(d, plan.Notes)
			dialog.WriteDiffs(a.view, d, plan)
		}, ui.Steps{ui.Close{}, a.commit(s)})}}
	})
}

func (a *App) commit(s ui.Save) ui.Action {
	st := a.store
	return ui.Write{
		Run: func(ui.Work) (store.Plan, error) { return st.Save(s.Change) },
		Then: func(plan store.Plan) ui.Action {
			a.tab().ClearMarks()
			if e := a.written(s.Change); e != nil {
				a.tab().Reveal(ui.Show{Entry: e})
			}
			return ui.Steps{ui.Done(s.Lead + a.view.SavedText(plan)), s.Then}
		},
	}
}

// write runs an operation that writes settings, and reads them again before anything else happens.
func (a *App) write(op ui.Write) ui.Action {
	type result struct {
		plan  store.Plan
		after reading
	}
	st, past := a.store, a.view.Past()
	return ui.Await("Saving…", func(w ui.Work) (result, error) {
		plan, err := op.Run(w)
		return result{plan, readSettings(st, past)}, err
	}, func(r result) ui.Action {
		// A reading that began before the save must not land after it.
		return ui.Steps{a.showSettings(r.after), a.loadSettings(), op.Then(r.plan)}
	})
}

// written returns the last entry that a saved change added or rewrote.
func (a *App) written(c model.Change) *model.Entry {
	var last *model.Entry
	for _, edit := range c.Edits {
		wanted := map[model.Op]string{model.OpAdd: edit.Text, model.OpReplace: edit.NewText}[edit.Op]
		if wanted == "" {
			continue
		}
		for _, e := range a.view.Settings.Find(edit.List, wanted) {
			if e.Scope == edit.Scope {
				last = &e
			}
		}
	}
	return last
}
