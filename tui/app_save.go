package tui

import (
	"errors"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/model"
	"permtui/store"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
)

// saving turns an intent to save into the job that does it.
func (a *app) saving(in intent) intent {
	change := *in.save
	if len(change.Edits) == 0 {
		return intent{close: in.close, then: in.then, say: tell("Nothing to change: it is already so.").say}
	}
	return a.writing(func() (store.Plan, error) { return a.store.Save(change) }, func(plan store.Plan) intent {
		a.tab().body().ClearMarks()
		if e := a.written(change); e != nil {
			a.tab().reveal(target{entry: e})
		}
		return intent{close: in.close, then: in.then, say: done(in.say.text + a.savedText(plan)).say}
	})
}

// writing runs an operation that writes settings, and reads them again before anything else happens.
func (a *app) writing(write func() (store.Plan, error), then func(store.Plan) intent) intent {
	type result struct {
		plan  store.Plan
		after *snapshot
	}
	return await("Saving…", func() (result, error) {
		plan, err := write()
		return result{plan, readSnapshot(a.store)}, err
	}, func(r result) intent {
		// A reading that began before the save must not land after it.
		cmd := tea.Batch(a.adopt(r.after), a.loadSettings())
		in := then(r.plan)
		in.cmd = tea.Batch(cmd, in.cmd)
		return in
	})
}

// written returns the last entry that a saved change added or rewrote.
func (a *app) written(c model.Change) *model.Entry {
	var last *model.Entry
	for _, edit := range c.Edits {
		wanted := map[model.Op]string{model.OpAdd: edit.Text, model.OpReplace: edit.NewText}[edit.Op]
		if wanted == "" {
			continue
		}
		for _, e := range a.settings.Find(edit.List, wanted) {
			if e.Scope == edit.Scope {
				last = &e
			}
		}
	}
	return last
}

func (a *app) savedText(plan store.Plan) string {
	if len(plan.Files) == 0 {
		return "Nothing to change: it is already so."
	}
	var paths []string
	for _, f := range plan.Files {
		paths = append(paths, a.pathOf(f.Path, f.RealPath))
	}
	return "Saved " + strings.Join(paths, " and ") + " · " + a.keys.Key(keys.Undo) + " to undo"
}

// askUndo shows what undo would revert, and asks.
func (a *app) askUndo() intent {
	read := func() (outcome[store.Plan], error) { return outcomeOf(a.store.PlanUndo()), nil }
	return await("Reading the journal…", read, func(result outcome[store.Plan]) intent {
		plan := result.value
		if errors.Is(result.err, store.ErrNothingToUndo) {
			return tell("There is nothing to undo.")
		} else if result.err != nil {
			return fail(result.err)
		}
		write := func(d *text.Doc) {
			d.Say(theme.Strong, plan.Summary)
			writeNotes(d, plan.Notes)
			a.writeDiffs(d, plan)
		}
		title := "Undo this change?"
		if plan.Stuck {
			title = "This change cannot be undone. Step past it?"
		}
		return intent{open: ask(a.world, title, write, func() intent {
			undo := a.writing(func() (store.Plan, error) { return a.store.Undo(plan.ID) }, func(store.Plan) intent {
				return done("Undone: " + plan.Summary)
			})
			undo.close = true
			return undo
		})}
	})
}
