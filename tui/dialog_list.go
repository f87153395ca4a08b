package tui

import (
	tea "github.com/charmbracelet/bubbletea"

	"permtui/tui/internal/keys"
	"permtui/tui/internal/pane"
)

// listDialog is what the dialogs that hold a list and its detail share.
type listDialog struct {
	*world
	pane    *pane.Pane
	content pane.Content
}

func newListDialog(w *world, content pane.Content) listDialog {
	const detailShare = 45
	p := pane.New(w.theme, w.keys, content)
	p.DetailShare = detailShare
	return listDialog{world: w, pane: p, content: content}
}

func (l *listDialog) typing() bool { return l.pane.Typing() }

// route handles the keys of any list, and gives the actions that remain to act.
func (l *listDialog) route(k tea.KeyMsg, act func(keys.Action) intent) intent {
	if l.pane.Typing() {
		l.pane.Type(k)
		return intent{}
	}
	switch a := l.keys.Action(keys.InDialog, k); {
	case l.pane.Navigate(a):
		return intent{}
	case a == keys.Back:
		return intent{close: true}
	case a == keys.View:
		return viewInFull(l.world, l.pane, l.content)
	default:
		return act(a)
	}
}

// frame draws the list under a title.
func (l *listDialog) frame(title string, width, height int) (string, []string, string) {
	lines := l.pane.View(width, height)
	return title, lines, l.pane.Note()
}

// withHints adds the keys of any list to a dialog's own.
func (l *listDialog) withHints(own ...keys.Hint) []keys.Hint {
	if l.pane.Typing() {
		return pane.TypingHints()
	}
	if l.pane.Item() != pane.None {
		own = append(own, l.keys.Hint(keys.Filter, "filter"))
	}
	return append(own, l.keys.Hint(keys.Back, "back"))
}
