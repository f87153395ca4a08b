// Package protections is the dialog that shows which protections hold, and switches them on.
package protections

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/kind"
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

// Refresh checks the protections in the background if the settings or the mode have changed, and then calls then. It
// does not delay the first frame.
func (s *Status) Refresh(v *ui.View, mode model.Mode, then func() ui.Action) ui.Action {
	if v.Engine == nil || s.settings == v.Settings && s.mode == mode {
		return nil
	}
	settings := v.Settings
	s.settings, s.mode = settings, mode
	return s.checking.Start(func(w ui.Work) ([]protect.Report, error) {
		return protect.Check(settings, w.Ops.Disk(), mode, kind.Protections()), nil
	}, then)
}

// isOn reports whether a protection holds whatever the mode.
func isOn(r protect.Report) bool { return r.Holds() && r.Basis != protect.ByMode }

// Summary says in a few words how many hold.
func (s *Status) Summary() (string, theme.Tone) {
	reports := s.checking.Value
	switch off := len(slices.DeleteFunc(slices.Clone(reports), isOn)); {
	case !s.checking.Ready:
		return "checking…", theme.Faint
	case off > 0:
		return fmt.Sprintf("! %d of %d are on", len(reports)-off, len(reports)), theme.Warn
	case slices.ContainsFunc(reports, func(r protect.Report) bool { return len(r.Doubts) > 0 }):
		return "all hold (not certain)", theme.Plain
	}
	return "all hold", theme.Good
}

// Describe writes a line for each protection.
func (s *Status) Describe(d *text.Doc) {
	d.Say(theme.Plain, "A protection stops a family of harmful calls, however they are spelled. In "+
		string(s.mode)+" mode:")
	var spans []text.Span
	for _, r := range s.checking.Value {
		if spans != nil {
			spans = append(spans, text.In(theme.Faint, " · "))
		}
		spans = append(spans, text.In(theme.Plain, string(r.Kind)+": "), text.In(tone(r), r.State()))
	}
	d.Spans(spans...)
}

func tone(r protect.Report) theme.Tone {
	switch {
	case r.Problem() != "":
		return theme.Bad
	case !isOn(r):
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
	// chosen is the mode that the user has selected, if any.
	chosen model.Mode
}

// Open returns the binding that opens the dialog.
func Open(v *ui.View, a keys.Action, label string) ui.Binding {
	return ui.Bind(a, label, func() ui.Action {
		p := &protections{View: v}
		p.Table = table.New(v, table.Content[protect.Report]{
			Columns: []table.Column{{Title: "Protection"}, {Title: "State"}, {Title: "Against", Optional: true}},
			Banner:  p.banner, Detail: p.describe, DetailShare: 45,
		})
		return ui.Open{Dialog: p}
	})
}

func (p *protections) mode() model.Mode { return cmp.Or(p.chosen, p.Start().Mode) }

func (p *protections) Refresh() ui.Action {
	return p.status.Refresh(p.View, p.mode(), func() ui.Action {
		var rows []table.Row[protect.Report]
		for _, r := range p.status.checking.Value {
			rows = append(rows, table.Row[protect.Report]{Key: string(r.Kind), Item: r, Cells: []table.Cell{
				{Text: r.Kind.Entry()},
				{Text: text.Sign(tone(r)) + " " + r.State(), Tone: tone(r)},
				{Text: r.Kind.Title(), Tone: theme.Faint},
			}})
		}
		p.SetRows(rows)
		return nil
	})
}

func (p *protections) Bindings() []ui.Binding {
	r, _ := p.Selected()
	selected := cmp.Or(r.Kind, kind.Protections()[0]) // The first row, while the rows are not there yet.
	modes := slices.DeleteFunc(model.Modes(), func(m model.Mode) bool { return p.Settings.Disabling(m) != nil })
	choose := ui.Bind(keys.Choose, "switch on…", func() ui.Action { return p.offer([]kind.Kind{selected}) })
	if entry := p.Settings.FindKind(r.List, selected.Entry()); entry != nil && r.Basis == protect.ByKind {
		choose = ui.Give(keys.Choose, "go to it", ui.Show{Entry: entry})
	}
	return p.With(
		ui.Bind(keys.CloseAll, "switch all on…", func() ui.Action { return p.offer(kind.Protections()) }),
		choose,
		ui.Bind(keys.NextMode, "mode", func() ui.Action {
			p.chosen = ui.Next(modes, p.mode(), 1)
			return p.Refresh()
		}))
}

// offer shows the change that switches protections on, in a scope of the user's choice.
func (p *protections) offer(kinds []kind.Kind) ui.Action {
	label := "All seven"
	if len(kinds) == 1 {
		label = kinds[0].Entry()
	}
	return ui.Open{Dialog: &dialog.Picker{
		View: p.View, Title: "Switch on", ScopeLabel: "Save in", Verb: "save",
		Offered: p.Scopes(model.WritableScopes()), Scope: model.User,
		Choices: func(scope model.Scope) []dialog.Choice {
			return []dialog.Choice{{Label: label, Meaning: p.effect(kinds, scope)}}
		},
		// The picker calls Build in Update, where no I/O is allowed, so the samples' paths are judged by their text
		// alone.
		Build: func(_ string, scope model.Scope) (model.Change, error) {
			return protect.Apply(p.Settings, model.EmptyDisk{}, kinds, scope)
		},
	}}
}

func (p *protections) effect(kinds []kind.Kind, scope model.Scope) string {
	switch {
	case !protect.UsesHook(p.Settings, scope):
		return "Plain rules, which stop only the commonest spellings."
	case len(kinds) > 1:
		byList := map[model.List][]string{}
		for _, k := range kinds {
			byList[protect.ListOf(k)] = append(byList[protect.ListOf(k)], k.Entry())
		}
		return "Denies " + strings.Join(byList[model.Deny], ", ") + ". Asks before " +
			strings.Join(byList[model.Ask], ", ") + "."
	}
	return model.KindMeaning(protect.ListOf(kinds[0]), kinds[0].Entry())
}

func (p *protections) Draw(width, height int) ui.Frame {
	checking := &p.status.checking
	return p.Table.Draw(width, height).Titled("Protections").WorkingIf(!checking.Ready || checking.Running, "Checking")
}

func (p *protections) banner(d *text.Doc) {
	p.WriteInvalidFiles(d, model.Deny)
	d.Say(theme.Faint, fmt.Sprintf("Judged in %s mode. %s", p.mode(), protect.SandboxState(p.Settings)))
}

// describe leads with the first gaps and the bypasses, so that a small pane shows both.
func (p *protections) describe(r protect.Report, d *text.Doc) {
	const few = 3
	first := min(len(r.Gaps), few)
	d.Flag(theme.Bad, r.Problem())
	if r.Basis == protect.ByKind && r.List != "" {
		d.Flag(theme.Good, "In "+r.List.Title()+". "+model.KindMeaning(r.List, r.Kind.Entry()))
	}
	for _, caveat := range r.Caveats() {
		d.Flag(theme.Warn, secret.Mask(caveat))
	}
	p.writeGaps(d, fmt.Sprintf("%d of %d sample calls get through", len(r.Gaps), r.Samples), r.Gaps[:first])
	d.Heading("It cannot stop")
	for _, b := range r.Bypasses {
		d.Hang([]text.Span{text.In(theme.Faint, "· ")},
			text.In(theme.Strong, look.CallText(b.Call, p.Settings.Places)+"  "),
			text.In(theme.Faint, b.Why+" "+b.Sandbox.Meaning()))
	}
	d.Gap()
	d.Say(theme.Faint, strings.Join(protect.Limits(), " "))
	p.writeGaps(d, "The other gaps", r.Gaps[first:])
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
