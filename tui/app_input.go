package tui

import (
	tea "github.com/charmbracelet/bubbletea"

	"permtui/tui/internal/keys"
)

// enqueue takes a key in its turn. Fast typing arrives as one message with several characters, which are separate
// keys unless a text field takes them.
func (a *app) enqueue(k tea.KeyMsg) tea.Cmd {
	a.settled, a.keyTime = true, a.now()
	if k.String() == keys.Interrupt {
		// A save in progress finishes first. A second press does not wait for it, which the store is safe against.
		if a.waiting == nil || a.quitting {
			return tea.Quit
		}
		a.quitting = true
		return nil
	}
	a.queued = append(a.queued, k)
	return a.drain()
}

func (a *app) drain() tea.Cmd {
	var cmds []tea.Cmd
	for a.waiting == nil && len(a.queued) > 0 {
		k := a.nextKey()
		a.status = notice{}
		cmds = append(cmds, a.carryOut(a.press(k)))
	}
	if a.waiting == nil && a.quitting {
		return tea.Quit
	}
	return tea.Batch(cmds...)
}

func (a *app) nextKey() tea.KeyMsg {
	k := a.queued[0]
	switch {
	case k.Paste || a.typing() && k.Type != tea.KeyEsc:
	case k.Alt && a.keys.Action(a.place(), k) == "":
		// A terminal sends esc and a quick next key exactly as it sends that key with alt.
		a.queued[0].Alt = false
		return tea.KeyMsg{Type: tea.KeyEsc}
	case k.Type == tea.KeyRunes && len(k.Runes) > 1:
		a.queued[0].Runes = k.Runes[1:]
		return tea.KeyMsg{Type: tea.KeyRunes, Runes: k.Runes[:1]}
	}
	a.queued = a.queued[1:]
	return k
}

func (a *app) typing() bool {
	if d := a.top(); d != nil {
		return d.typing()
	}
	return a.tab().body().Typing()
}

func (a *app) place() keys.Place {
	if a.top() != nil {
		return keys.InDialog
	}
	return a.tab().place()
}

func (a *app) press(k tea.KeyMsg) intent {
	d, action := a.top(), a.keys.Action(a.place(), k)
	_, inHelp := d.(helpDialog)
	switch {
	case a.tooSmall() && action != keys.Quit:
		// Nothing is done that cannot be seen.
	case a.typing() && d == nil:
		a.tab().body().Type(k)
	case a.typing():
		return d.press(k)
	case k.Paste:
		// Pasted text is never a command.
	case action == keys.Quit:
		a.quitting, a.queued = true, nil
	case action == keys.Help && inHelp:
		return intent{close: true}
	case action == keys.Help:
		return intent{open: newHelp(a.world, a.place())}
	case d != nil:
		return d.press(k)
	case len(k.Runes) == 1 && k.Runes[0] >= '1' && int(k.Runes[0]-'1') < len(a.tabs):
		a.current = int(k.Runes[0] - '1')
	default:
		return a.act(action)
	}
	return intent{}
}

func (a *app) act(action keys.Action) intent {
	switch action {
	case keys.NextTab:
		a.current = (a.current + 1) % len(a.tabs)
	case keys.PreviousTab:
		a.current = (a.current + len(a.tabs) - 1) % len(a.tabs)
	case keys.Try:
		return intent{open: newTry(a.world)}
	case keys.Problems:
		return intent{open: newProblems(a.world, a.loadSettings)}
	case keys.Undo:
		return a.askUndo()
	default:
		if !a.tab().body().Navigate(action) {
			return a.tab().act(action)
		}
	}
	return intent{}
}

func (a *app) mouse(m tea.MouseMsg) tea.Cmd {
	if m.Action != tea.MouseActionPress || a.waiting != nil {
		return nil
	}
	a.settled = true
	wheel, isWheel := map[tea.MouseButton]tea.KeyType{
		tea.MouseButtonWheelUp: tea.KeyUp, tea.MouseButtonWheelDown: tea.KeyDown,
	}[m.Button]
	switch {
	case a.top() != nil && isWheel:
		return a.enqueue(tea.KeyMsg{Type: wheel})
	case a.top() != nil:
	case m.Y == tabsRow && m.Button == tea.MouseButtonLeft:
		for i, span := range a.tabSpans() {
			if m.X >= span.from && m.X < span.to {
				a.current = i
			}
		}
	default:
		a.tab().body().Mouse(m.Button, m.X-margin, m.Y-headHeight)
	}
	return nil
}
