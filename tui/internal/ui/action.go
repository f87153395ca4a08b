package ui

import (
	"permtui/model"
	"permtui/model/display"
	"permtui/store/ops"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
)

// Action is what a tab or a dialog asks of the root model. Nil asks for nothing.
type Action interface{ action() }

type (
	// Steps is several actions, in order.
	Steps []Action
	// Later is an action that is worked out when its turn comes.
	Later func() Action
	// Open puts a dialog on top.
	Open struct{ Dialog Dialog }
	// Close takes the top dialog away.
	Close struct{}
	// Page opens a text that scrolls.
	Page struct {
		Title string
		Write func(d *text.Doc)
	}
	// Say puts a message in the status line until the next key.
	Say struct {
		Tone theme.Tone
		Text string
	}
	// Save writes a change, and reports it in the status line after the text Lead. Then runs only if the save
	// succeeded, so a dialog that closes in Then keeps what was typed after a failure.
	Save struct {
		Change model.Change
		Lead   string
		Then   Action
		// Seen is the plan that the user has agreed to, if any. A warning that was not in that plan is shown before
		// saving.
		Seen ops.Plan
	}
	// Write runs any other operation that writes settings, and reads them again before Then and the next key.
	Write struct {
		Run  func(Work) (ops.Plan, error)
		Then func(ops.Plan) Action
	}
	// Show closes every dialog, and selects an entry, or else a file.
	Show struct {
		Entry *model.Entry
		File  string
	}
	// Raise brings a tab to the front, unless the user has already chosen a tab or pressed a key.
	Raise struct{ Tab Tab }
	// SwitchProject turns the whole screen to the project in another folder.
	SwitchProject struct{ Folder string }
	// PreferScope has the add dialog start on a scope from now on.
	PreferScope model.Scope
	// Reload reads the settings again.
	Reload struct{}
	// AwaitBuiltIn runs Then once the attempt to read auto mode's built-in rules has ended.
	AwaitBuiltIn struct{ Then Action }
	// Copy puts Text on the clipboard. What names it in the message that follows, as in "the call".
	Copy struct{ Text, What string }
	// EditFile opens a file at a line in the user's editor.
	EditFile model.Origin
	// StepAside is a function that gets the terminal to itself while it runs, such as an editor.
	StepAside func() error
	// Send writes a control sequence to the terminal.
	Send string
	// DropKeys discards the keys typed ahead, which were meant for another screen. An error also discards them.
	DropKeys struct{}
	// Unchanged reports that background work found nothing new, so the screen is not drawn again. Then may start more.
	Unchanged struct{ Then Action }
	// Redraw reports that something on screen has changed. See Steps.OrUnchanged.
	Redraw struct{}
	// Job is background work, whose result runs in Update. If it has a label, key presses are queued until it ends. See
	// Await and Task.
	Job struct {
		Label string
		Run   func(Work) Later
	}
)

func (Steps) action()         {}
func (Later) action()         {}
func (Open) action()          {}
func (Close) action()         {}
func (Page) action()          {}
func (Say) action()           {}
func (Save) action()          {}
func (Write) action()         {}
func (Show) action()          {}
func (Raise) action()         {}
func (SwitchProject) action() {}
func (PreferScope) action()   {}
func (Reload) action()        {}
func (AwaitBuiltIn) action()  {}
func (Copy) action()          {}
func (EditFile) action()      {}
func (StepAside) action()     {}
func (Send) action()          {}
func (DropKeys) action()      {}
func (Unchanged) action()     {}
func (Redraw) action()        {}
func (Job) action()           {}

// OrUnchanged returns steps that skip the redrawing if all they do is start background work.
func (s Steps) OrUnchanged() Action {
	for _, step := range s {
		if job, ok := step.(Job); step != nil && (!ok || job.Label != "") {
			return s
		}
	}
	return Unchanged{Then: s}
}

// Tell shows a neutral message in the status line.
func Tell(message string) Action { return Say{theme.Faint, message} }

// Done reports a success.
func Done(message string) Action { return Say{theme.Good, message} }

// Warn says why something was not done, or not wholly.
func Warn(message string) Action { return Say{theme.Warn, message} }

// Fail reports an error.
func Fail(err error) Action { return Say{theme.Bad, display.Sentence(err.Error())} }

// CloseThen closes the top dialog, and goes on.
func CloseThen(next func() Action) Action { return Steps{Close{}, Later(next)} }
