// Package ui is the contract between package app and the tabs and dialogs. Each of those reads a View, lists its
// Bindings, and answers with an Action. None imports another or does I/O, except in background work, which gets a Work.
package ui

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"
)

// Part is a tab or a dialog.
type Part interface {
	// Refresh is called at the start, and whenever the View has changed.
	Refresh() Action
	// Bindings lists the keys, the most useful first. The footer, the help and the key handling all use it.
	Bindings() []Binding
	// Draw returns at most height lines.
	Draw(width, height int) Frame
}

// Dialog takes every key while it is on top of the stack. The root adds the keys that close it, quit and open the help.
type Dialog = Part

// Tab is one of the six tabs. An embedded table gives it Draw, Mouse and ClearMarks.
type Tab interface {
	Part
	Clickable
	Title() Title
	// Reveal selects the row of a target, and reports whether this tab has it.
	Reveal(Show) bool
	ClearMarks()
}

// Clickable is a Part that takes the mouse, at a position within its lines.
type Clickable interface {
	Mouse(button tea.MouseButton, x, y int)
}

// Sized is a Dialog that fills the room that it is drawn in, as a table does, and so says how much it needs. Any other
// dialog is as large as its lines. Neither shrinks while it is open, so that nothing jumps.
type Sized interface {
	Size(mostWidth, mostHeight int) (width, height int)
}

// Watcher is a Tab that sleeps until its own files change. Watch runs in the background until the work ends. Calling
// wake, from any goroutine, leads to Poll.
type Watcher interface {
	Poller
	Watch(w Work, wake func())
}

// Follower is a Tab that works something out for its selected row. Follow is called whenever that may have changed.
type Follower interface{ Follow() Action }

// Poller is a Part that follows something besides the View. Poll is called when that may have changed.
type Poller interface{ Poll() Action }

// Title is what the head of the screen says about a tab.
type Title struct {
	// Short is the name on a narrow screen.
	Name, Short, Count string
	// Pressing keeps the count visible at any width, and colours it.
	Pressing bool
	// Alert, such as "2 waiting", stands in the header and in the terminal's title, whichever tab is open.
	Alert string
}

// Frame is a drawn Part.
type Frame struct {
	// Title heads a dialog. It is raw text.
	Title string
	// Lines are safe and styled.
	Lines []string
	// Foot holds the lines that stay at the bottom of a dialog, such as its answers.
	Foot []string
	// Note says what is out of sight, on the line below. Cut reports that the text continues past the last line.
	Note string
	Cut  bool
	// Busy names work that is going on, beside a spinner. With a Total, a bar shows how much is Done.
	Busy        string
	Done, Total int
}

// Working returns the frame with a spinner, and with a bar if total is above zero. An empty label shows neither.
func (f Frame) Working(label string, done, total int) Frame {
	f.Busy, f.Done, f.Total = label, done, total
	return f
}

// WorkingIf returns the frame with a spinner, if the condition holds.
func (f Frame) WorkingIf(condition bool, label string) Frame {
	if condition {
		f.Busy = label
	}
	return f
}

// Titled returns the frame under a title.
func (f Frame) Titled(title string) Frame {
	f.Title = title
	return f
}

// Next returns the value after or before current, going round at the ends.
func Next[T comparable](values []T, current T, direction int) T {
	return values[(slices.Index(values, current)+direction+len(values))%len(values)]
}
