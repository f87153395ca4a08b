package tui

import (
	"slices"
	"strconv"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/model"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
)

// choice is one option of a menu or a picker.
type choice struct {
	label, meaning string
	// value is what a picker builds its change from, and saved what it then adds to the status line.
	value, saved string
	// pick is what choosing it does, in a menu.
	pick func() intent
}

// writeChoices lists options, with each meaning beside its label, or below it if they are numbered. It returns the
// lines that the selected one takes.
func writeChoices(d *text.Doc, choices []choice, selected int, numbered bool) (from, to int) {
	longest := 0
	for _, c := range choices {
		longest = max(longest, text.Width(c.label))
	}
	for i, c := range choices {
		lead, tone, start := "  ", theme.Plain, len(d.Lines)
		if i == selected {
			lead, tone = "▸ ", theme.Accent
		}
		if numbered {
			d.Item(tone, lead+strconv.Itoa(i+1)+"  ", tone, c.label)
			d.Item(tone, "     ", theme.Faint, c.meaning)
		} else if label := lead + text.Pad(c.label, longest+2); i == selected {
			d.Item(tone, label, theme.Plain, c.meaning)
		} else {
			d.Add(label + d.Theme.Paint(theme.Faint, text.Cut(c.meaning, d.Width-text.Width(label))))
		}
		if i == selected {
			from, to = start, len(d.Lines)
		}
	}
	return from, to
}

// menu is a dialog that asks for one of a few options.
type menu struct {
	*world
	title    string
	choices  []choice
	selected int
	scroll   text.Scroll
}

func (m *menu) refresh() tea.Cmd { return nil }
func (m *menu) typing() bool     { return false }

func (m *menu) press(k tea.KeyMsg) intent {
	action := m.keys.Action(keys.InDialog, k)
	if n, err := strconv.Atoi(k.String()); err == nil && n >= 1 && n <= len(m.choices) {
		m.selected, action = n-1, keys.Choose
	}
	switch action {
	case keys.Back:
		return intent{close: true}
	case keys.Choose:
		in := m.choices[m.selected].pick()
		in.close = true
		return in
	}
	m.selected = step(m.selected, len(m.choices), action)
	return intent{}
}

// step moves a selection among count options.
func step(selected, count int, a keys.Action) int {
	by := map[keys.Action]int{keys.Up: -1, keys.Down: 1, keys.Top: -count, keys.Bottom: count}[a]
	return max(min(selected+by, count-1), 0)
}

func (m *menu) view(width, height int) (string, []string, string) {
	d := m.doc(width)
	from, to := writeChoices(d, m.choices, m.selected, true)
	lines := m.scroll.Around(d.Lines, height, from, to)
	return m.title, lines, m.scroll.Hidden()
}

func (m *menu) hints() []keys.Hint {
	return []keys.Hint{m.keys.Pair(keys.Up, keys.Down, "select"), m.keys.Hint(keys.Choose, "choose"),
		m.keys.Hint(keys.Back, "cancel")}
}

// picker is a dialog that makes a change from an option and a scope, and shows its diff.
type picker struct {
	*world
	title, subject string
	// scopeLabel stands before the scopes, and verb beside the key that saves.
	scopeLabel, verb string
	scopes           []model.Scope
	scope            model.Scope
	// choices returns the options that a scope offers. selected is the value of one.
	choices  func(model.Scope) []choice
	selected string
	build    func(value string, scope model.Scope) (model.Change, error)

	preview        preview
	list, overflow text.Scroll
}

func (p *picker) index() int {
	return max(slices.IndexFunc(p.choices(p.scope), func(c choice) bool { return c.value == p.selected }), 0)
}

func (p *picker) change() (model.Change, error) {
	return p.build(p.choices(p.scope)[p.index()].value, p.scope)
}

func (p *picker) refresh() tea.Cmd {
	p.preview.world = p.world
	return p.preview.show(p.change())
}

func (p *picker) typing() bool { return false }

func (p *picker) press(k tea.KeyMsg) intent {
	switch action := p.keys.Action(keys.InDialog, k); {
	case action == keys.Back:
		return intent{close: true}
	case action == keys.Choose:
		change, err := p.change()
		if err != nil {
			return fail(err)
		}
		return intent{close: true, save: &change, say: notice{text: p.choices(p.scope)[p.index()].saved}}
	case action == keys.ChangedCall:
		return p.preview.changedCalls()
	case k.Type == tea.KeyShiftTab || k.Type == tea.KeyTab || k.Type == tea.KeyRight:
		p.scope = next(p.scopes, p.scope, 1)
	case k.Type == tea.KeyLeft:
		p.scope = next(p.scopes, p.scope, -1)
	case slices.Contains([]keys.Action{keys.Up, keys.Down, keys.Top, keys.Bottom}, action):
		choices := p.choices(p.scope)
		p.selected = choices[step(p.index(), len(choices), action)].value
	default:
		scrollBy(&p.overflow, action)
		return intent{}
	}
	return intent{cmd: p.refresh()}
}

func (p *picker) view(width, height int) (string, []string, string) {
	height = min(height, tallestForm)
	var lines []string
	if p.subject != "" {
		lines = append(lines, p.theme.Paint(theme.Strong, text.Cut(p.subject, width)))
	}
	d := p.doc(width)
	from, to := writeChoices(d, p.choices(p.scope), p.index(), false)
	lines = append(lines, p.list.Around(d.Lines, min(len(d.Lines), height/2), from, to)...)
	foot := p.scopeLine(p.scopeLabel, p.scopes, p.scope, width)
	lines = append(lines, text.Rule(p.theme, width, p.list.Hidden()))
	room := height - len(lines) - len(foot)
	body := p.fitted(width, room, func(d *text.Doc) {
		if p.preview.write(d); p.preview.refusal == nil && len(p.preview.change.Edits) == 0 {
			d.Say(theme.Faint, "No change: it is so now.")
		}
	})
	lines = append(lines, text.Fill(p.overflow.Window(body, room), room)...)
	return p.title, append(lines, foot...), p.overflow.Hidden()
}

func (p *picker) hints() []keys.Hint {
	hints := []keys.Hint{p.keys.Hint(keys.Choose, p.verb)}
	if len(p.choices(p.scope)) > 1 {
		hints = append(hints, p.keys.Pair(keys.Up, keys.Down, "select"))
	}
	if len(p.scopes) > 1 {
		hints = append(hints, keys.Hint{Key: keys.NextScope, Label: "scope"})
	}
	hints = append(hints, p.preview.hints()...)
	if p.overflow.Hidden() != "" {
		hints = append(hints, p.keys.Pair(keys.DetailDown, keys.DetailUp, "scroll"))
	}
	return append(hints, p.keys.Hint(keys.Back, "cancel"))
}
