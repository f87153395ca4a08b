package app

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/tui/internal/dialog/help"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/ui"
)

// Bindings returns every key of the screen as it is now, in the footer's order. The last with a label closes or quits.
func (a *App) Bindings() []ui.Binding {
	quit := ui.Set(keys.Quit, "quit", func() { a.quitting, a.queued = true, nil })
	pause := ui.Give(keys.Suspend, "", ui.StepAside(suspend))
	if a.tooSmall() {
		// No key may act on what the user cannot see.
		return []ui.Binding{quit, pause}
	}
	d := a.top()
	var all []ui.Binding
	if d == nil {
		all = a.tab().Bindings()
	} else {
		all = d.Bindings()
	}
	typing := takesText(all)
	switch {
	case typing:
		all = append(all, ui.Give(keys.Cancel, "back", ui.Close{}))
	case d != nil:
		quit.Label = ""
		all = append(all, ui.Give(keys.Back, "back", ui.Close{}), quit, ui.Bind(keys.Help, "", a.help))
	default:
		all = slices.Concat(a.tabBindings(), all, openers(a.view),
			[]ui.Binding{ui.Bind(keys.Setup, "", a.openSetup), quit, ui.Bind(keys.Help, "help", a.help)})
		// The footer drops keys from its end, and must not drop the one to the problems that the header counts.
		if errs, warnings := a.view.Problems(); errs+warnings > 0 {
			at := slices.IndexFunc(all, func(b ui.Binding) bool { return b.Action == keys.Problems })
			problems := all[at]
			all = slices.Delete(all, at, at+1)
			all = slices.Insert(all, len(all)-1, problems)
		}
	}
	// An action may have lost its keys to the user's own, or to the text field.
	return slices.DeleteFunc(append(all, pause), func(b ui.Binding) bool {
		return a.keys.Key(b.Action) == "" || typing && a.keys.Typed(b.Action)
	})
}

func takesText(bindings []ui.Binding) bool {
	return slices.ContainsFunc(bindings, func(b ui.Binding) bool { return b.Action == keys.Text })
}

func (a *App) tabBindings() []ui.Binding {
	by := func(action keys.Action, step int) ui.Binding {
		return ui.Set(action, "tabs", func() { a.current = (a.current + len(a.tabs) + step) % len(a.tabs) })
	}
	return []ui.Binding{
		by(keys.PreviousTab, -1),
		by(keys.NextTab, 1),
		{Action: keys.GoToTab, Do: func(k tea.KeyMsg) ui.Action {
			a.current = int(k.Runes[0] - '1')
			return nil
		}},
	}
}

func (a *App) help() ui.Action { return ui.Open{Dialog: help.New(a.view, a.Bindings())} }

// noteInView tells the tabs which of them can be seen. None can unless the program has the terminal.
func (a *App) noteInView() {
	uncovered := a.top() == nil && !a.tooSmall() && !a.handedOver
	for i, tab := range a.tabs {
		if timed, ok := tab.(ui.Timed); ok {
			timed.SetInView(uncovered && i == a.current)
		}
	}
}

// enqueue adds a key to the queue, and handles the queued keys unless a job holds them up.
func (a *App) enqueue(k tea.KeyMsg) tea.Cmd {
	a.userActed, a.keyTime = true, a.config.Now()
	if a.focus == unfocused {
		a.focus = focusUnknown // The terminal has failed to report that the focus came back.
	}
	if !k.Paste && a.keys.Matches(keys.Interrupt, k) {
		// A save in progress finishes first. A second press does not wait for it, which the store is safe against.
		if a.blocking == nil || a.quitting {
			return tea.Quit
		}
		a.quitting = true
		return nil
	}
	a.queued = append(a.queued, keyEvent{KeyMsg: k, arrived: a.keyTime})
	return a.drain()
}

func (a *App) drain() tea.Cmd {
	var cmds []tea.Cmd
	for a.blocking == nil && len(a.queued) > 0 {
		a.status, a.drawn = ui.Say{}, ""
		cmds = append(cmds, a.perform(a.pressNext()))
	}
	if a.blocking == nil && a.quitting {
		return tea.Quit
	}
	return tea.Batch(cmds...)
}

// pressNext gives the next key of the queue to its binding.
func (a *App) pressNext() ui.Action {
	bindings := a.Bindings()
	k := a.nextKey(bindings)
	b, bound := a.bindingOf(k.KeyMsg, bindings)
	if !bound {
		b, bound = ui.Decide(bindings, func(action keys.Action) bool { return action == keys.Text })
	}
	if instead := a.holdBack(k, b); instead != nil {
		return instead
	}
	switch {
	case bound && !b.Off:
		return b.Do(k.KeyMsg)
	case b.Reason != "":
		return ui.Warn(b.Reason)
	}
	return nil
}

func (a *App) bindingOf(k tea.KeyMsg, bindings []ui.Binding) (ui.Binding, bool) {
	// Pasted text is never a command, nor are letters that spell a key's name, nor any that a text field takes.
	if k.Paste || len(k.Runes) > 1 || len(k.Runes) == 1 && !k.Alt && takesText(bindings) {
		return ui.Binding{}, false
	}
	return ui.Decide(bindings, func(action keys.Action) bool { return a.keys.Matches(action, k) })
}

// nextKey takes one key off the queue. Fast typing arrives as one message with several characters, which are separate
// keys unless a text field takes them.
func (a *App) nextKey(bindings []ui.Binding) keyEvent {
	k := a.queued[0]
	_, bound := a.bindingOf(k.KeyMsg, bindings)
	switch {
	case k.Paste || takesText(bindings) && k.Type != tea.KeyEsc:
	case k.Alt && !bound:
		// A terminal sends esc and a quick next key exactly as it sends that key with alt.
		a.queued[0].Alt = false
		return keyEvent{KeyMsg: tea.KeyMsg{Type: tea.KeyEsc}, arrived: k.arrived}
	case k.Type == tea.KeyRunes && len(k.Runes) > 1:
		a.queued[0].Runes = k.Runes[1:]
		k.Runes = k.Runes[:1]
		return k
	}
	a.queued = a.queued[1:]
	return k
}

func (a *App) mouse(m tea.MouseMsg) tea.Cmd {
	if m.Action != tea.MouseActionPress || a.blocking != nil {
		return nil
	}
	a.userActed = true
	wheel, isWheel := map[tea.MouseButton]tea.KeyType{
		tea.MouseButtonWheelUp: tea.KeyUp, tea.MouseButtonWheelDown: tea.KeyDown,
	}[m.Button]
	switch {
	case a.top() != nil && isWheel:
		return a.enqueue(tea.KeyMsg{Type: wheel})
	case a.top() != nil:
		if list, ok := a.top().(ui.Clickable); ok {
			w := a.dialogs[len(a.dialogs)-1]
			list.Mouse(m.Button, m.X-w.left, m.Y-w.top)
		}
	case m.Y == tabsRow && m.Button == tea.MouseButtonLeft:
		for i, span := range a.tabSpans() {
			if m.X >= span.from && m.X < span.to {
				a.current = i
			}
		}
	default:
		a.tab().Mouse(m.Button, m.X-margin, m.Y-headHeight)
	}
	return nil
}
