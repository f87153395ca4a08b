package app

import (
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

// assumeAway is how long after the last key the user is taken to be elsewhere, in a terminal that does not report its
// focus. tmux reports none unless its focus-events option is on.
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
	looking := a.focus == focused || a.focus == focusUnknown && a.config.Now().Sub(a.keyTime) < assumeAway
	if looking || a.config.Notify == nil {
		return nil
	}
	return func() tea.Msg {
		a.config.Notify(text)
		return nil
	}
}
