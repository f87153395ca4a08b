// Package dialog holds the dialogs that serve any feature: a pager, a question, a menu and a picker, and the parts of a
// form. A feature's own dialogs are packages below it.
package dialog

import (
	"permtui/tui/internal/keys"
	"permtui/tui/internal/text"
	"permtui/tui/internal/ui"
)

// Pager is a dialog that scrolls through a text.
type Pager struct {
	*ui.View
	Scroll text.Scroll
	title  string
	write  func(d *text.Doc)
	page   *text.Doc
}

// NewPager makes a pager, which writes its text again whenever it is refreshed.
func NewPager(v *ui.View, title string, write func(d *text.Doc)) *Pager {
	return &Pager{View: v, title: title, write: write}
}

// Refresh implements ui.Part.
func (p *Pager) Refresh() ui.Action {
	p.page = nil
	return nil
}

// Bindings implements ui.Part.
func (p *Pager) Bindings() []ui.Binding {
	return append(ui.Scrolling(&p.Scroll), ui.Give(keys.Choose, "", ui.Close{}), ui.Give(keys.View, "", ui.Close{}))
}

// Draw implements ui.Part.
func (p *Pager) Draw(width, height int) ui.Frame {
	if p.page == nil || p.page.Width != width {
		p.page = p.Doc(width)
		p.write(p.page)
	}
	return ui.Frame{Title: p.title, Lines: p.Scroll.Window(p.page.Lines, height), Note: p.Scroll.Hidden()}
}
