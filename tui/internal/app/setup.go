package app

import (
	"permtui/tui/internal/dialog/setup"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

// roomForNotice is the lowest screen that can spare a line for the setup notice.
const roomForNotice = 15

func (a *App) offersSetup() bool { return a.view.NeedsSetup && !a.setupOpened }

// setupNotice returns the line that names the setup's key to someone who has set nothing up, or no line.
func (a *App) setupNotice(width int) []string {
	key := a.keys.Key(keys.Setup)
	if !a.offersSetup() || key == "" || a.height < roomForNotice {
		return nil
	}
	purpose := " to set up fewer prompts, a guard and one inbox."
	if text.Width("Press "+key+purpose) > width {
		purpose = " to set permtui up."
	}
	return []string{text.Paint(a.theme, []text.Span{
		text.In(theme.Plain, "Press "), text.In(theme.Key, key), text.In(theme.Plain, purpose),
	}, width)}
}

// openSetup opens the dialog. That ends the notice for good, however the dialog is then left.
func (a *App) openSetup() ui.Action {
	if !a.offersSetup() {
		return setup.Open(a.view)
	}
	a.setupOpened = true
	return ui.Job{Label: "Reading the settings…", Run: func(w ui.Work) ui.Later {
		var warning ui.Action
		if err := w.Ops.MarkSetupSeen(); err != nil {
			warning = ui.Warn("The notice will be back at the next start: " + err.Error())
		}
		return func() ui.Action { return ui.Steps{setup.Open(a.view), warning} }
	}}
}
