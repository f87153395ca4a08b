package dialog

import (
	"permtui/model"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

// Question is a dialog that takes yes or no. It starts on No.
type Question struct {
	*ui.View
	// Write explains what is at stake. It may be nil.
	Write func(d *text.Doc)
	// No is the action for the answer No. By default it only closes the dialog.
	No    ui.Action
	title string
	yes   ui.Action
	// build makes the change that yes saves, if it saves one, and preview shows it.
	build   Builder
	preview *Preview
	onYes   bool
	scroll  text.Scroll
}

// Ask makes a question. It stays open after a yes, unless the action for yes closes it.
func Ask(v *ui.View, title string, write func(d *text.Doc), yes ui.Action) *Question {
	return &Question{View: v, title: title, Write: write, yes: yes, No: ui.Close{}}
}

// Builder makes a change from the settings as they are when it is called.
type Builder func() (model.Change, error)

// Ready is the Builder of a change that does not depend on the settings.
func Ready(c model.Change) Builder { return func() (model.Change, error) { return c, nil } }

// AskToSave makes the question that shows a change's diff, and saves it on yes. The action then, if not nil, runs after
// the save.
func AskToSave(v *ui.View, title string, build Builder, write func(d *text.Doc), then ui.Action) *Question {
	preview := &Preview{View: v}
	q := Ask(v, title, write, ui.Later(func() ui.Action {
		change, err := build()
		if err != nil {
			return ui.Fail(err)
		}
		return ui.Save{Change: change, Then: ui.Steps{ui.Close{}, then}, Seen: preview.plan.Value}
	}))
	q.build, q.preview = build, preview
	return q
}

// Confirm opens AskToSave's question, or says why there is no change to make.
func Confirm(v *ui.View, title string, build Builder, write func(d *text.Doc)) ui.Action {
	if _, err := build(); err != nil {
		return ui.Fail(err)
	}
	return ui.Open{Dialog: AskToSave(v, title, build, write, nil)}
}

// Bindings implements ui.Part.
func (q *Question) Bindings() []ui.Binding {
	bindings := []ui.Binding{
		ui.Give(keys.Yes, "yes", q.yes), ui.Give(keys.No, "no", q.No),
		ui.Set(keys.OtherAnswer, "choose", func() { q.onYes = !q.onYes }),
		ui.Bind(keys.Choose, "", func() ui.Action {
			if q.onYes {
				return q.yes
			}
			return q.No
		}),
	}
	if q.preview != nil {
		bindings = append(bindings, q.preview.Binding())
	}
	return append(append(bindings, ui.Scrolling(&q.scroll)...), ui.Give(keys.Back, "cancel", ui.Close{}))
}

// Refresh implements ui.Part.
func (q *Question) Refresh() ui.Action {
	if q.preview == nil {
		return nil
	}
	return q.preview.Show(q.build())
}

// Draw implements ui.Dialog.
func (q *Question) Draw(width, height int) ui.Frame {
	body := q.Fitted(width, height-2, func(d *text.Doc) {
		if q.Write != nil {
			q.Write(d)
		}
		if q.preview != nil {
			d.Gap()
			q.preview.Write(d)
		}
	})
	foot := []string{"", q.answer("No", !q.onYes) + "  " + q.answer("Yes", q.onYes)}
	return ui.Frame{Title: q.title, Lines: q.scroll.Window(body, height-2), Foot: foot, Note: q.scroll.Hidden()}
}

func (q *Question) answer(label string, chosen bool) string {
	if chosen {
		return q.Theme.Selected().Paint(theme.Accent, " ▸ "+label+"  ")
	}
	return "   " + label + "  "
}
