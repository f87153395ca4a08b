package tui

import (
	tea "github.com/charmbracelet/bubbletea"

	"permtui/tui/internal/keys"
	"permtui/tui/internal/pane"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
)

// pager is a dialog that scrolls through a text.
type pager struct {
	*world
	title  string
	write  func(d *text.Doc)
	page   *text.Doc
	scroll text.Scroll
}

func newPager(w *world, title string, write func(d *text.Doc)) *pager {
	return &pager{world: w, title: title, write: write}
}

func (p *pager) refresh() tea.Cmd {
	p.page = nil
	return nil
}

func (p *pager) typing() bool { return false }

func (p *pager) press(k tea.KeyMsg) intent {
	switch action := p.keys.Action(keys.InDialog, k); action {
	case keys.Back, keys.Choose, keys.View:
		return intent{close: true}
	default:
		scrollBy(&p.scroll, action)
		return intent{}
	}
}

// scrollBy moves through a text as the action would move through a list.
func scrollBy(s *text.Scroll, a keys.Action) {
	s.By(map[keys.Action]int{
		keys.Up: -1, keys.Down: 1, keys.PageUp: -s.Page(), keys.PageDown: s.Page(), keys.DetailUp: -s.Page(),
		keys.DetailDown: s.Page(), keys.Top: -s.Total(), keys.Bottom: s.Total(),
	}[a])
}

func (p *pager) view(width, height int) (string, []string, string) {
	if p.page == nil || p.page.Width != width {
		p.page = p.doc(width)
		p.write(p.page)
	}
	lines := p.scroll.Window(p.page.Lines, height)
	return p.title, lines, p.scroll.Hidden()
}

func (p *pager) hints() []keys.Hint {
	back := p.keys.Hint(keys.Back, "back")
	if p.scroll.Hidden() == "" {
		return []keys.Hint{back}
	}
	return []keys.Hint{p.keys.Pair(keys.Up, keys.Down, "scroll"), p.keys.Pair(keys.PageUp, keys.PageDown, "page"), back}
}

// helpDialog is the key reference.
type helpDialog struct{ *pager }

func newHelp(w *world, place keys.Place) helpDialog {
	return helpDialog{newPager(w, "Help", func(d *text.Doc) {
		keyWidth := min(d.Width/3, 24)
		for _, group := range w.keys.Reference(place) {
			d.Gap()
			d.Say(theme.Accent, group.Title)
			for _, line := range group.Lines {
				if text.Width(line.Keys) >= keyWidth {
					d.Say(theme.Strong, line.Keys)
					line.Keys = ""
				}
				d.Item(theme.Strong, text.Pad(text.Cut(line.Keys, keyWidth), keyWidth), theme.Plain, line.Help)
			}
		}
		d.Gap()
		d.Say(theme.Faint, "permtui "+w.options.Version+" · independent of Anthropic")
	})}
}

// viewInFull opens the selected row's detail over the whole screen.
func viewInFull(w *world, p *pane.Pane, c pane.Content) intent {
	item := p.Item()
	if item == pane.None {
		return intent{}
	}
	// The rows may change while the pager is open, so the detail is written only as long as its row is selected.
	key := p.Key()
	return intent{open: newPager(w, "In full", func(d *text.Doc) {
		if p.Key() == key {
			c.Describe(p.Item(), d)
		}
	})}
}
