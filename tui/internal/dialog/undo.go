package dialog

import (
	"errors"

	"permtui/store/ops"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

// AskToUndo shows what undo would revert, and asks.
func AskToUndo(v *ui.View) ui.Action {
	return ui.Job{Label: "Reading the journal…", Run: func(w ui.Work) ui.Later {
		plan, err := w.Ops.PlanUndo()
		return func() ui.Action {
			if errors.Is(err, ops.ErrNothingToUndo) {
				return ui.Tell("There is nothing to undo.")
			} else if err != nil {
				return ui.Fail(err)
			}
			return ui.Open{Dialog: undoQuestion(v, plan)}
		}
	}}
}

func undoQuestion(v *ui.View, plan ops.Plan) ui.Dialog {
	title := "Undo this change?"
	if plan.Stuck {
		title = "This change cannot be undone. Skip it?"
	}
	return Ask(v, title, func(d *text.Doc) {
		d.Say(theme.Strong, plan.Summary)
		WriteNotes(d, plan.Notes)
		WriteDiffs(v, d, plan)
	}, ui.Write{
		Run:  func(w ui.Work) (ops.Plan, error) { return w.Ops.Undo(plan.ID) },
		Then: func(ops.Plan) ui.Action { return ui.Steps{ui.Close{}, ui.Done("Undone: " + plan.Summary)} },
	})
}
