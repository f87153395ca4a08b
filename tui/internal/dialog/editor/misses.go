package editor

import (
	"fmt"

	"permtui/model/display"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

func (e *Editor) spellingsBinding() ui.Binding {
	offered, label := len(e.addition.Value.Missed.Rules) > 0, ""
	if offered && e.spellings {
		label = "this rule only"
	} else if offered {
		label = "other spellings too"
	}
	return ui.Adjust(e, keys.Spellings, label, func() { e.spellings = !e.spellings }).If(offered || e.addition.Running)
}

func (e *Editor) writeMisses(d *text.Doc) {
	missed := e.addition.Value.Missed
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
