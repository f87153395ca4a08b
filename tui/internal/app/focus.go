package app

import (
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

// assumeAway is how long after the last key or report of focus the user is taken to be elsewhere, in a terminal that
// does not say when it loses the focus.
const assumeAway = 30 * time.Second

// focus is whether the terminal has the keyboard, as far as it has said.
type focus int

const (
	focusUnknown focus = iota
	focused
	unfocused
)

// notify raises a desktop notification, unless the user is looking at the screen.
func (a *App) notify(text string) tea.Cmd {
	now, claimsFocus := a.config.Now(), a.focus == focused
	justHere := now.Sub(a.keyTime) < assumeAway || now.Sub(a.focusTime) < assumeAway
	if a.config.Notify == nil || justHere && a.focus != unfocused {
		return nil
	}
	return func() tea.Msg {
		a.config.Notify(text, claimsFocus)
		return nil
	}
}
