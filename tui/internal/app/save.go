package app

import (
	"strings"

	"permtui/model"
	"permtui/store"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/ui"
)

// save turns a change into the writing of it, and its report.
func (a *App) save(s ui.Save) ui.Action {
	if len(s.Change.Edits) == 0 {
		return ui.Steps{ui.Tell(nothingToChange), s.Then}
	}
	return ui.Write{
		Run: func(w ui.Work) (store.Plan, error) { return w.Store.Save(s.Change) },
		Then: func(plan store.Plan) ui.Action {
			a.tab().ClearMarks()
			if e := a.written(s.Change); e != nil {
				a.tab().Reveal(ui.Show{Entry: e})
			}
			return ui.Steps{ui.Done(s.Lead + a.savedText(plan)), s.Then}
		},
	}
}

const nothingToChange = "Nothing to change: it is already so."

// write runs an operation that writes settings, and reads them again before anything else happens.
func (a *App) write(op ui.Write) ui.Action {
	type result struct {
		plan  store.Plan
		after reading
	}
	return ui.Await("Saving…", func(w ui.Work) (result, error) {
		plan, err := op.Run(w)
		return result{plan, readSettings(w.Store)}, err
	}, func(r result) ui.Action {
		// A reading that began before the save must not land after it.
		return ui.Steps{a.adopt(r.after), a.loadSettings(), op.Then(r.plan)}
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

func (a *App) savedText(plan store.Plan) string {
	if len(plan.Files) == 0 {
		return nothingToChange
	}
	var paths []string
	for _, f := range plan.Files {
		paths = append(paths, a.view.PathOf(f.Path, f.RealPath))
	}
	return "Saved " + strings.Join(paths, " and ") + " · " + a.view.Keys.Key(keys.Undo) + " to undo"
}
