// Package keys maps key presses to actions, and describes them.
package keys

import (
	"cmp"
	"errors"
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
	row
	// own reports that the keys come from the user's configuration.
	own bool
}

// Map is the key table with the user's own bindings applied.
type Map struct {
	bindings map[Action]*binding
	order    []*binding
	// Dropped has a sentence for each of the user's keys that was left out.
	Dropped []string
}

// clash is one of the user's keys that another action needs in the same place.
type clash struct {
	action Action
	// index is the key's place among the action's own.
	index int
	other *binding
}

// New applies overrides, which map an action's name to its keys. A key that would do two things in one place is dropped
// and reported, since a configuration may be older than the other action. An action that loses all its keys gets its
// default keys back. An unknown action or key is an error, which names the action.
func New(overrides map[string][]string) (*Map, error) {
	overrides = maps.Clone(overrides)
	var dropped []string
	for {
		m, c, err := build(overrides)
		if err != nil {
			return nil, err
		} else if c == nil {
			m.Dropped = dropped
			return m, nil
		}
		name := string(c.action)
		dropped = append(dropped, fmt.Sprintf("Your key %q for keys.%s is ignored, since it is the key for %q.",
			overrides[name][c.index], name, c.other.help))
		overrides[name] = slices.Delete(slices.Clone(overrides[name]), c.index, c.index+1)
		if len(overrides[name]) == 0 {
			delete(overrides, name)
		}
	}
}

// build applies overrides, and stops at the first clash.
func build(overrides map[string][]string) (*Map, *clash, error) {
	m := &Map{bindings: map[Action]*binding{}}
	for _, g := range table() {
		for _, r := range g.rows {
			b := &binding{row: r}
			names, shown, _ := strings.Cut(r.keys, " as ")
			b.set(strings.Fields(names), shown)
			m.bindings[r.action], m.order = b, append(m.order, b)
		}
	}
	names := slices.Sorted(maps.Keys(overrides))
	for _, name := range names {
		if err := m.override(Action(name), overrides[name]); err != nil {
			return nil, nil, fmt.Errorf("keys.%s: %w", name, err)
		}
	}
	for _, name := range names {
		if c := m.claim(m.bindings[Action(name)]); c != nil {
			return nil, c, nil
		}
	}
	return m, nil, nil
}

func (b *binding) set(names []string, shown string) {
	pressed, labels := make([]string, len(names)), make([]string, len(names))
	for i, name := range names {
		pressed[i], labels[i] = strings.Replace(name, "space", " ", 1), label(name)
		if strings.HasSuffix(name, "backspace") {
			pressed[i] = name
		}
	}
	b.Binding = key.NewBinding(key.WithKeys(pressed...), key.WithHelp(cmp.Or(shown, strings.Join(labels, ", ")), b.help))
}

func (m *Map) override(a Action, names []string) error {
	b := m.bindings[a]
	switch {
	case b == nil || b.kind == fixed:
		return errors.New("no such action; docs/reference/keys.md names them")
	case len(names) == 0:
		return fmt.Errorf("give at least one key, such as %q", strings.Fields(b.keys)[0])
	}
	b.own = true
	b.set(names, "")
	for i, press := range b.Keys() {
		if _, ok := Parse(press); !ok {
			return fmt.Errorf("%q is not a key; write one character, or a name such as enter, ctrl+t or f2", names[i])
		}
	}
	return nil
}

// claim takes the keys that the user gave to an action away from the other actions that yield, and returns any clash
// that remains.
func (m *Map) claim(b *binding) *clash {
	for _, other := range m.order {
		if other == b || other.place&b.place == 0 || b.action == Quit && other.action == Interrupt {
			continue
		}
		taken := func(press string) bool { return slices.Contains(b.Keys(), press) }
		i := slices.IndexFunc(other.Keys(), taken)
		switch {
		case i < 0:
		case other.own || other.kind != yielding:
			return &clash{b.action, slices.Index(b.Keys(), other.Keys()[i]), other}
		default:
			other.set(slices.DeleteFunc(other.Keys(), taken), "")
		}
	}
	return nil
}

// Parse returns the key press that has a name, such as "a", "enter" or "alt+up".
func Parse(name string) (k tea.KeyMsg, ok bool) {
	name, k.Alt = strings.CutPrefix(name, "alt+")
	for t := tea.KeyF20; t <= tea.KeyBackspace; t++ {
		if name != "" && t != tea.KeyRunes && t.String() == name {
			k.Type = t
			return k, true
		}
	}
	k.Type, k.Runes = tea.KeyRunes, []rune(name)
	return k, len(k.Runes) == 1
}

func label(name string) string {
	signs := map[string]string{"up": "↑", "down": "↓", "left": "←", "right": "→", " ": "space"}
	base := name[strings.LastIndexByte(name, '+')+1:]
	return strings.TrimSuffix(name, base) + cmp.Or(signs[base], base)
}

// Matches reports whether a press is one of an action's keys.
func (m *Map) Matches(a Action, press tea.KeyMsg) bool {
	return key.Matches(press, m.bindings[a].Binding)
}

// Key returns the first key of an action, as it is shown. It is empty if the user has taken all its keys.
func (m *Map) Key(a Action) string {
	first, _, _ := strings.Cut(m.bindings[a].Help().Key, ", ")
	return first
}

// Typed reports whether an action's first key is a character, which a text field would take.
func (m *Map) Typed(a Action) bool {
	return len(m.bindings[a].Keys()) > 0 && utf8.RuneCountInString(m.bindings[a].Keys()[0]) == 1
}

// Together reports whether some Place has all these actions. If none does, New would miss a clash between their keys.
func (m *Map) Together(actions []Action) bool {
	shared := ^Place(0)
	for _, a := range actions {
		shared &= m.bindings[a].place
	}
	return shared != 0
}

// Line is one line of the key reference.
type Line struct {
	Action     Action
	Keys, Help string
	Fixed      bool
}

// Group is one section of the key reference.
type Group struct {
	Title string
	Lines []Line
}

// Reference describes every action.
func (m *Map) Reference() []Group {
	var groups []Group
	for _, g := range table() {
		section := Group{Title: g.title}
		for _, r := range g.rows {
			section.Lines = append(section.Lines, Line{r.action, m.bindings[r.action].Help().Key, r.help, r.kind == fixed})
		}
		groups = append(groups, section)
	}
	return groups
}
