// Package keys maps key presses to actions, and describes them.
package keys

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
)

type binding struct {
	key.Binding
	action Action
	place  Place
}

// Map is the key table with the user's own bindings applied.
type Map struct{ bindings []binding }

// New applies overrides, from an action's name to its keys. The error names the action that is wrong.
func New(overrides map[string][]string) (*Map, error) {
	m := &Map{}
	for _, group := range table() {
		for _, s := range group.specs {
			names, overridden := overrides[string(s.action)]
			if !overridden {
				names = s.keys
			}
			if err := m.bind(s, names); err != nil {
				return nil, fmt.Errorf("keys.%s: %w", s.action, err)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(overrides)) {
		if m.find(Action(name)) == nil {
			return nil, fmt.Errorf("keys.%s: no such action; the help screen and docs/reference/keys.md name them", name)
		}
	}
	return m, nil
}

func (m *Map) bind(s spec, names []string) error {
	if len(names) == 0 {
		return fmt.Errorf("give at least one key, such as %q", s.keys[0])
	}
	var pressed, labels []string
	for _, name := range names {
		press := name
		if name == "space" {
			press = " "
		}
		switch {
		case !exists(press):
			return fmt.Errorf("%q is no key; write one character, or a name such as enter, ctrl+t or f2", name)
		case press == Interrupt && s.action != Quit || len(press) == 1 && press >= "1" && press <= "6":
			return fmt.Errorf("%q cannot be rebound", name)
		}
		for _, other := range m.bindings {
			if other.place&s.place != 0 && slices.Contains(other.Keys(), press) {
				return fmt.Errorf("%q is also the key of keys.%s", name, other.action)
			}
		}
		pressed, labels = append(pressed, press), append(labels, label(name))
	}
	b := key.NewBinding(key.WithKeys(pressed...), key.WithHelp(strings.Join(labels, ", "), s.help))
	m.bindings = append(m.bindings, binding{Binding: b, action: s.action, place: s.place})
	return nil
}

func exists(name string) bool {
	name = strings.TrimPrefix(name, "alt+")
	for t := tea.KeyF20; t <= tea.KeyBackspace; t++ {
		if name != "" && t != tea.KeyRunes && t.String() == name {
			return true
		}
	}
	return utf8.RuneCountInString(name) == 1
}

func label(name string) string {
	arrows := map[string]string{"up": "↑", "down": "↓", "left": "←", "right": "→"}
	base := name[strings.LastIndexByte(name, '+')+1:]
	if arrow, ok := arrows[base]; ok {
		return strings.TrimSuffix(name, base) + arrow
	}
	return name
}

func (m *Map) find(a Action) *binding {
	if i := slices.IndexFunc(m.bindings, func(b binding) bool { return b.action == a }); i >= 0 {
		return &m.bindings[i]
	}
	return nil
}

// Action returns what a key does in a place. It is empty if the key does nothing there.
func (m *Map) Action(place Place, press tea.KeyMsg) Action {
	for _, b := range m.bindings {
		if b.place&place != 0 && key.Matches(press, b.Binding) {
			return b.action
		}
	}
	return ""
}

// Key returns the first key of an action, as it is shown.
func (m *Map) Key(a Action) string {
	first, _, _ := strings.Cut(m.find(a).Help().Key, ", ")
	return first
}

// Hint is a key and a word or two on what it does now, for the footer.
type Hint struct{ Key, Label string }

// Hint makes the footer's entry for an action.
func (m *Map) Hint(a Action, label string) Hint { return Hint{Key: m.Key(a), Label: label} }

// Pair makes one footer entry for two opposite actions.
func (m *Map) Pair(a, b Action, label string) Hint {
	return Hint{Key: m.Key(a) + "/" + m.Key(b), Label: label}
}

// Line is one line of the key reference. Action is empty for a key that cannot be rebound.
type Line struct {
	Keys, Help string
	Action     Action
}

// Group is one section of the key reference.
type Group struct {
	Title string
	Lines []Line
}

// Reference describes every key, with the groups that apply in a place first.
func (m *Map) Reference(place Place) []Group {
	var here, elsewhere []Group
	for _, g := range table() {
		group := Group{Title: g.title}
		for _, s := range g.specs {
			help := m.find(s.action).Help()
			group.Lines = append(group.Lines, Line{Keys: help.Key, Help: help.Desc, Action: s.action})
		}
		group.Lines = append(group.Lines, g.fixed...)
		if g.place&place != 0 {
			here = append(here, group)
		} else {
			elsewhere = append(elsewhere, group)
		}
	}
	return append(here, elsewhere...)
}
