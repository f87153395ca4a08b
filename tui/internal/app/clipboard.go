package app

import (
	"github.com/charmbracelet/x/ansi"

	"permtui/tui/internal/ui"
)

// copyText gives a text to the terminal (OSC 52) and to the system's clipboard. Only the second reports success, so
// without it the message says no more than that the terminal was asked.
func (a *App) copyText(c ui.Copy) ui.Action {
	write := a.config.Clipboard
	return ui.Steps{ui.Send(ansi.SetSystemClipboard(c.Text)), ui.Job{Run: func(ui.Work) ui.Later {
		result := ui.Tell("Asked the terminal to copy " + c.What + ". Some terminals ignore that.")
		if write != nil && write(c.Text) == nil {
			result = ui.Done("Copied " + c.What + ".")
		}
		return func() ui.Action { return result }
	}}}
}
