package editor

import (
	"fmt"

	"permtui/model"
	"permtui/model/display"
	"permtui/model/protect"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

// findMisses returns the work of finding the spellings that the typed rule misses.
func (e *Editor) findMisses() func(ui.Work) (protect.Missed, error) {
	s, list, draft, scope := e.Settings, e.list, e.text(), e.scope
	all, _, _ := e.texts()
	if e.original != nil {
		s = s.With(model.Change{Edits: []model.Edit{e.original.Removal()}})
	}
	return func(w ui.Work) (protect.Missed, error) {
		return protect.Misses(s, w.Ops.Disk(), list, draft, scope, all...), nil
	}
}

// changeWith is change with the rules for the missed spellings, if the user has asked for them.
func (e *Editor) changeWith(missed protect.Missed) (model.Change, error) {
	change, err := e.change()
	if err != nil || !e.spellings {
		return change, err
	}
	return missed.Extend(e.Settings, change, e.list, e.scope)
}

func (e *Editor) spellingsBinding() ui.Binding {
	offered := len(e.misses.Value.Rules) > 0
	return ui.Bind(keys.Spellings, ui.Either(offered, ui.Either(e.spellings, "this rule only", "other spellings too"), ""), func() ui.Action {
		e.spellings = !e.spellings
		return e.Refresh()
	}).If(offered || e.misses.Running)
}

func (e *Editor) writeMisses(d *text.Doc) {
	missed := e.misses.Value
	says := missed.Sentence(e.Settings.Places)
	switch rules := display.Count(len(missed.Rules), "more rule"); {
	case len(missed.Rules) == 0:
		d.Flag(theme.Warn, says)
	case e.spellings:
		d.Flag(theme.Good, fmt.Sprintf("Saves %s for other spellings, as the diff shows.", rules))
	default:
		d.Flag(theme.Warn, fmt.Sprintf("%s Press %s to add %s for them.", says, e.Keys.Key(keys.Spellings), rules))
	}
}
