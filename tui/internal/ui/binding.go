package ui

import (
	tea "github.com/charmbracelet/bubbletea"

	"permtui/model"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/text"
)

// Binding says what an action's keys do now. If an action has several bindings, the first one that is not Off is used.
type Binding struct {
	Action keys.Action
	// Label is a word or two for the footer. A binding without one is not shown there. Adjacent bindings may share a
	// label.
	Label string
	Do    func(tea.KeyMsg) Action
	// Off reports that the keys do not work now. If there is a Reason, pressing one shows it.
	Off    bool
	Reason string
	// IgnoresRepeats is set by Deliberately.
	IgnoresRepeats bool
}

// Adjust makes a binding that changes a part's own state, and refreshes it.
func Adjust(p Part, a keys.Action, label string, change func()) Binding {
	return Bind(a, label, func() Action {
		change()
		return p.Refresh()
	})
}

// Bind makes a binding that works.
func Bind(a keys.Action, label string, do func() Action) Binding {
	return Binding{Action: a, Label: label, Do: func(tea.KeyMsg) Action { return do() }}
}

// Set makes a binding that calls do, and returns no action.
func Set(a keys.Action, label string, do func()) Binding {
	return Bind(a, label, func() Action {
		do()
		return nil
	})
}

// Give makes a binding that returns a fixed action.
func Give(a keys.Action, label string, action Action) Binding {
	return Bind(a, label, func() Action { return action })
}

// OpenFile makes the binding that opens a settings file in the user's editor, at its mistake if it is invalid.
func OpenFile(f *model.File) Binding {
	if f == nil {
		return Binding{Action: keys.OpenFile, Off: true}
	}
	at := EditFile{File: f.Path}
	if f.Invalid != nil {
		at.Line = f.Invalid.Line
	}
	return Give(keys.OpenFile, "", at).Refuse(ReadOnly(f.Scope)).RefuseIf(!f.Exists, "That file does not exist yet.")
}

// If switches a binding off, without a message, unless the condition holds.
func (b Binding) If(condition bool) Binding {
	b.Off = b.Off || !condition
	return b
}

// Refuse switches a binding off for a reason, unless that is empty or the binding is off already.
func (b Binding) Refuse(reason string) Binding {
	if reason != "" && !b.Off {
		b.Off, b.Reason = true, reason
	}
	return b
}

// RefuseIf switches a binding off for a reason, if the condition holds.
func (b Binding) RefuseIf(condition bool, reason string) Binding {
	if condition {
		return b.Refuse(reason)
	}
	return b
}

// LabelIf gives a binding another label, if the condition holds.
func (b Binding) LabelIf(condition bool, label string) Binding {
	if condition {
		b.Label = label
	}
	return b
}

// Decide returns the binding to use among those of the wanted actions: the first that is not Off, or else the first
// with a Reason, or else the first.
func Decide(bindings []Binding, wanted func(keys.Action) bool) (found Binding, ok bool) {
	for _, b := range bindings {
		switch {
		case !wanted(b.Action):
		case !b.Off:
			return b, true
		case !ok || found.Reason == "" && b.Reason != "":
			found, ok = b, true
		}
	}
	return found, ok
}

// Scrolling returns the keys that move through a text.
func Scrolling(s *text.Scroll) []Binding {
	by := func(a keys.Action, label string, lines int) Binding {
		return Set(a, "", func() { s.By(lines) }).LabelIf(s.Hidden() != "", label)
	}
	return []Binding{
		by(keys.Up, "scroll", -1), by(keys.Down, "scroll", 1), by(keys.PageUp, "page", -s.Page()),
		by(keys.PageDown, "page", s.Page()), by(keys.DetailUp, "", -s.Page()), by(keys.DetailDown, "", s.Page()),
		by(keys.Top, "", -s.Total()), by(keys.Bottom, "", s.Total()),
	}
}

// Arrows returns the keys that move through a text while a text field is open.
func Arrows(s *text.Scroll) Binding {
	return Binding{Action: keys.Arrows, Do: func(k tea.KeyMsg) Action {
		s.By(ArrowDistance(k, s.Page()))
		return nil
	}}.LabelIf(s.Hidden() != "", "scroll")
}

// ArrowDistance returns how far one of the keys of keys.Arrows moves.
func ArrowDistance(k tea.KeyMsg, page int) int {
	return map[tea.KeyType]int{tea.KeyUp: -1, tea.KeyDown: 1, tea.KeyPgUp: -page, tea.KeyPgDown: page}[k.Type]
}
