package ui

// Answered reports that the current key has answered a prompt or a denial. For as long as that key stays down, its
// repeats do nothing.
type Answered struct{}

func (Answered) action() {}

// Notify raises a desktop notification with this text, if the terminal lacks the focus.
type Notify string

func (Notify) action() {}

// Deliberately marks a binding that lets a call run, so that no repeat of a held key triggers it.
func (b Binding) Deliberately() Binding {
	b.IgnoresRepeats = true
	return b
}

// Timed is a Tab that counts how long its rows have been on screen. SetInView is called after every message, and says
// whether the tab is in front with nothing over it.
type Timed interface{ SetInView(inView bool) }
