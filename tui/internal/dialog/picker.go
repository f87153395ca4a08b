package dialog

import (
	"slices"

	"permtui/model"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

// Picker is a dialog that makes a change from an option and a scope, and shows its diff.
type Picker struct {
	*ui.View
	Title, Subject string
	// ScopeLabel is shown before the scopes, and Verb beside the key that saves.
	ScopeLabel, Verb string
	Offered          []model.Scope
	Scope            model.Scope
	// Choices returns the options that a scope offers. Selected is the value of one.
	Choices  func(model.Scope) []Choice
	Selected string
	Build    func(value string, scope model.Scope) (model.Change, error)

	preview        Preview
	list, overflow text.Scroll
}

func (p *Picker) index() int {
	return max(slices.IndexFunc(p.Choices(p.Scope), func(c Choice) bool { return c.Value == p.Selected }), 0)
}

func (p *Picker) change() (model.Change, error) {
	return p.Build(p.Choices(p.Scope)[p.index()].Value, p.Scope)
}

// Refresh implements ui.Part.
func (p *Picker) Refresh() ui.Action {
	p.preview.View = p.View
	return p.preview.Show(p.change())
}

// Draw implements ui.Dialog.
func (p *Picker) Draw(width, height int) ui.Frame {
	height = min(height, TallestForm)
	var lines []string
	if p.Subject != "" {
		lines = append(lines, p.Theme.Paint(theme.Strong, text.Cut(p.Subject, width)))
	}
	d := p.Doc(width)
	from, to := writeChoices(d, p.Choices(p.Scope), p.index(), false)
	lines = append(lines, p.list.Around(d.Lines, min(len(d.Lines), height/2), from, to)...)
	foot := ScopeLine(p.View, p.ScopeLabel, p.Offered, p.Scope, width)
	lines = append(lines, text.Rule(p.Theme, width, p.list.Hidden()))
	room := height - len(lines) - len(foot)
	body := p.Fitted(width, room, func(d *text.Doc) {
		p.preview.Write(d)
		if p.preview.Refusal == nil && len(p.preview.change.Edits) == 0 {
			d.Say(theme.Faint, "There is nothing to change.")
		}
	})
	lines = append(lines, p.overflow.Window(body, room)...)
	return ui.Frame{Title: p.Title, Lines: lines, Foot: foot, Note: p.overflow.Hidden()}
}

// Bindings implements ui.Part.
func (p *Picker) Bindings() []ui.Binding {
	choices := p.Choices(p.Scope)
	scope := func(a keys.Action, label string, direction int) ui.Binding {
		return ui.Bind(a, label, func() ui.Action {
			p.Scope = ui.Next(p.Offered, p.Scope, direction)
			return p.Refresh()
		}).If(len(p.Offered) > 1)
	}
	return slices.Concat(
		[]ui.Binding{ui.Bind(keys.Choose, p.Verb, p.save)},
		selecting(p.index(), len(choices), func(i int) ui.Action {
			p.Selected = choices[i].Value
			return p.Refresh()
		}),
		[]ui.Binding{scope(keys.NextScope, "scope", 1), scope(keys.PreviousScope, "", -1), p.preview.Binding()},
		ui.Scrolling(&p.overflow), []ui.Binding{ui.Give(keys.Back, "cancel", ui.Close{})})
}

func (p *Picker) save() ui.Action {
	change, err := p.change()
	if err != nil {
		return ui.Fail(err)
	}
	return ui.Save{Change: change, Lead: p.Choices(p.Scope)[p.index()].Saved, Then: ui.Close{}}
}

// TallestForm bounds a dialog that keeps one height while its content changes.
const TallestForm = 26

// ScopeLine draws the choice of scope.
func ScopeLine(v *ui.View, label string, scopes []model.Scope, chosen model.Scope, width int) []string {
	line := v.Theme.Paint(theme.Faint, label+" ")
	for _, s := range scopes {
		if s == chosen {
			line += v.Theme.Paint(theme.Accent, "["+string(s)+"]")
		} else {
			line += " " + string(s) + " "
		}
	}
	if reach := "  for " + chosen.Reach(); text.Width(line+reach) <= width {
		line += v.Theme.Paint(theme.Faint, reach)
	}
	return []string{line}
}
