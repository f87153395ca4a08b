// Package protections is the dialog that shows which harms get through, and closes the gaps.
package protections

import (
	"cmp"
	"fmt"
	"slices"

	"permtui/model"
	"permtui/model/display"
	"permtui/model/protect"
	"permtui/model/secret"
	"permtui/tui/internal/dialog"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/look"
	"permtui/tui/internal/table"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

// Status keeps the state of the protections up to date, for the dialog or for a line on a tab.
type Status struct {
	checking ui.Task[[]protect.Report]
	settings *model.Settings
	mode     model.Mode
}

// Refresh checks the protections in the background if the settings or the mode are new, and then calls then. It leaves
// the first frame alone.
func (s *Status) Refresh(v *ui.View, mode model.Mode, then func() ui.Action) ui.Action {
	if v.Engine == nil || s.settings == v.Settings && s.mode == mode {
		return nil
	}
	settings := v.Settings
	s.settings, s.mode = settings, mode
	return s.checking.Start(func(w ui.Work) ([]protect.Report, error) { return check(w, settings, mode), nil }, then)
}

func check(w ui.Work, s *model.Settings, mode model.Mode) []protect.Report {
	return protect.Check(s, w.Ops.Disk(), mode, protect.All(s.Places))
}

func withGaps(reports []protect.Report) []protect.Report {
	return slices.DeleteFunc(slices.Clone(reports), protect.Report.Holds)
}

// Summary says in a few words how many hold.
func (s *Status) Summary() (string, theme.Tone) {
	switch open := len(withGaps(s.checking.Value)); {
	case !s.checking.Ready:
		return "checking…", theme.Faint
	case open > 0:
		return fmt.Sprintf("! gaps in %d of %d", open, len(s.checking.Value)), theme.Warn
	case slices.ContainsFunc(s.checking.Value, func(r protect.Report) bool { return len(r.Doubts) > 0 }):
		return "all hold (not certain)", theme.Plain
	}
	return "all hold in " + string(s.mode) + " mode", theme.Good
}

// Describe writes a line for each protection.
func (s *Status) Describe(d *text.Doc) {
	d.Say(theme.Plain, "Each protection tries many spellings of a harm against your settings, in "+string(s.mode)+" mode.")
	var spans []text.Span
	for _, r := range s.checking.Value {
		if spans != nil {
			spans = append(spans, text.In(theme.Faint, " · "))
		}
		spans = append(spans, text.In(theme.Plain, r.Name+": "), text.In(tone(r), r.State()))
	}
	d.Spans(spans...)
}

func tone(r protect.Report) theme.Tone {
	switch {
	case !r.Holds():
		return theme.Warn
	case len(r.Caveats()) > 0:
		return theme.Plain
	}
	return theme.Good
}

type protections struct {
	*ui.View
	*table.Table[protect.Report]
	status Status
	// chosen is the mode that the user has turned to, if any.
	chosen model.Mode
}

// Open returns the binding that opens the dialog.
func Open(v *ui.View, a keys.Action, label string) ui.Binding {
	return ui.Bind(a, label, func() ui.Action {
		p := &protections{View: v}
		p.Table = table.New(v, table.Content[protect.Report]{
			Columns: []table.Column{{Title: "Protection"}, {Title: "State"}, {Title: "Against", Optional: true}},
			Banner:  p.banner, Detail: p.describe, DetailShare: 55,
		})
		return ui.Open{Dialog: p}
	})
}

func (p *protections) mode() model.Mode { return cmp.Or(p.chosen, p.Start().Mode) }

func (p *protections) Refresh() ui.Action {
	return p.status.Refresh(p.View, p.mode(), func() ui.Action {
		var rows []table.Row[protect.Report]
		for _, r := range p.status.checking.Value {
			rows = append(rows, table.Row[protect.Report]{Key: r.Name, Item: r, Cells: []table.Cell{
				{Text: r.Name}, {Text: text.Sign(tone(r)) + " " + r.State(), Tone: tone(r)}, {Text: r.About, Tone: theme.Faint},
			}})
		}
		p.SetRows(rows)
		return nil
	})
}

func (p *protections) Bindings() []ui.Binding {
	r, selected := p.Selected()
	ready := p.status.checking.Ready
	modes := slices.DeleteFunc(model.Modes(), func(m model.Mode) bool { return p.Settings.Disabling(m) != nil })
	return p.With(
		ui.Bind(keys.Choose, "close its gaps…", func() ui.Action { return p.offer(r.Name) }).
			If(selected || !ready).RefuseIf(selected && r.Holds(), "This protection has no gap that a rule can close."),
		ui.Bind(keys.CloseAll, "close all…", func() ui.Action { return p.offer("") }).
			RefuseIf(ready && len(withGaps(p.status.checking.Value)) == 0, "No gap is open."),
		ui.Bind(keys.NextMode, "mode", func() ui.Action {
			p.chosen = ui.Next(modes, p.mode(), 1)
			return p.Refresh()
		}))
}

// offer shows the change that closes the gaps of a protection, or of all.
func (p *protections) offer(name string) ui.Action {
	s, mode := p.Settings, p.mode()
	return ui.Await("Checking…", func(w ui.Work) ([]protect.Report, error) { return withGaps(check(w, s, mode)), nil }, func(open []protect.Report) ui.Action {
		open = slices.DeleteFunc(open, func(r protect.Report) bool { return name != "" && r.Name != name })
		if len(open) == 0 {
			return ui.Tell("No gap is open.")
		}
		gaps, rules := 0, 0
		for _, r := range open {
			gaps, rules = gaps+len(r.Gaps), rules+len(r.Missing)
		}
		choice := dialog.Choice{Label: cmp.Or(name, "All"), Meaning: display.Count(rules, "rule") + " for " + display.Count(gaps, "gap")}
		scopes := p.Scopes(model.WritableScopes())
		scope := model.User
		if slices.Contains(scopes, p.Options.DefaultScope) {
			scope = p.Options.DefaultScope
		}
		return ui.Open{Dialog: &dialog.Picker{
			View: p.View, Title: "Close the gaps", ScopeLabel: "Save in", Verb: "save", Offered: scopes,
			Scope:   scope,
			Choices: func(model.Scope) []dialog.Choice { return []dialog.Choice{choice} },
			Build:   func(_ string, scope model.Scope) (model.Change, error) { return protect.Close(p.Settings, open, scope) },
		}}
	})
}

func (p *protections) Draw(width, height int) ui.Frame {
	return p.Table.Draw(width, height).Titled("Protections").WorkingIf(!p.status.checking.Ready, "Checking")
}

func (p *protections) banner(d *text.Doc) {
	p.WriteVoids(d, model.Deny)
	d.Say(theme.Faint, fmt.Sprintf("Judged in %s mode. %s", p.mode(), protect.SandboxState(p.Settings)))
}

// describe leads with the first gaps and the ways round, so that a small pane shows both.
func (p *protections) describe(r protect.Report, d *text.Doc) {
	const few = 3
	first := min(len(r.Gaps), few)
	if r.Holds() {
		d.Flag(tone(r), fmt.Sprintf("All %s are stopped.", display.Count(r.Tried, "spelling")))
	}
	p.writeGaps(d, fmt.Sprintf("%d of %d spellings get through", len(r.Gaps), r.Tried), r.Gaps[:first])
	for _, caveat := range r.Caveats() {
		d.Flag(theme.Warn, secret.Mask(caveat))
	}
	d.Heading("No rule stops")
	for _, w := range r.Beyond {
		d.Hang([]text.Span{text.In(theme.Faint, "· ")}, text.In(theme.Strong, look.CallText(w.Call, p.Settings.Places)+"  "),
			text.In(theme.Faint, w.Why+" "+w.Sandbox.Meaning()))
	}
	p.writeGaps(d, "The other gaps", r.Gaps[first:])
	if !r.Holds() {
		d.Heading("To close them, " + display.Count(len(r.Missing), r.List.Noun()))
	}
	for _, rule := range r.Missing {
		d.Spans(look.Rule(rule)...)
	}
}

func (p *protections) writeGaps(d *text.Doc, heading string, gaps []protect.Gap) {
	if len(gaps) > 0 {
		d.Heading(heading)
	}
	for _, g := range gaps {
		way := g.Way()
		if g.Rule != nil {
			way += ", " + p.Where(g.Rule.Origin)
		}
		d.Hang(
			[]text.Span{text.In(theme.Warn, "! ")},
			text.In(theme.Strong, secret.Mask(look.CallText(g.Call, p.Settings.Places))+"  "),
			text.In(theme.Faint, secret.Mask(way)),
		)
	}
}
