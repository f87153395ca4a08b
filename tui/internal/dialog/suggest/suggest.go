// Package suggest is the dialog of the kinds, the mode and the allow rules that would remove the most prompts.
package suggest

import (
	"fmt"
	"strings"

	"permtui/model"
	"permtui/model/display"
	"permtui/model/meaning"
	"permtui/store/ops"
	"permtui/tui/internal/dialog"
	"permtui/tui/internal/dialog/editor"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/look"
	"permtui/tui/internal/table"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

// section is the part of the list that a suggestion stands in.
type section int

const (
	kinds section = iota
	mode
	rules
)

type item struct {
	ops.Suggestion
	section section
}

type suggestions struct {
	*ui.View
	*table.Table[item]
	finding ui.Task[ops.Suggestions]
	// all reports that the suggestions are those of every project.
	all bool
}

// New makes the dialog.
func New(v *ui.View) ui.Dialog {
	s := &suggestions{View: v}
	s.Table = table.New(v, table.Content[item]{
		Columns: []table.Column{{}, {}},
		Banner:  s.banner, Detail: s.describe, Empty: s.empty, DetailShare: 40,
	})
	return s
}

func (s *suggestions) Refresh() ui.Action {
	if !s.HistoryRead {
		return nil
	}
	settings, past, all := s.Settings, s.Past(), s.all
	return s.finding.Start(func(w ui.Work) (ops.Suggestions, error) {
		return w.Ops.Suggest(w, settings, past, model.ModeDefault, all)
	}, func() ui.Action {
		s.SetRows(rows(s.finding.Value))
		return nil
	})
}

func rows(found ops.Suggestions) (rows []table.Row[item]) {
	const barWidth = 8
	sections := [][]ops.Suggestion{kinds: found.Kinds, mode: nil, rules: found.Rules}
	if found.AcceptEdits != nil {
		sections[mode] = []ops.Suggestion{*found.AcceptEdits}
	}
	titles := []string{kinds: "By what a call does", mode: "Mode", rules: "Rules"}
	if len(found.Kinds) > 0 {
		titles[rules] = "Or by rules"
	}
	most := 0
	for _, members := range sections {
		if len(members) > 0 {
			most = max(most, members[0].Calls)
		}
	}
	for i, members := range sections {
		if len(members) > 0 {
			rows = append(rows, table.Section[item](titles[i]))
		}
		for _, s := range members {
			bar := text.In(theme.Good, text.Pad(look.Bar(s.Calls, most, barWidth), barWidth))
			rows = append(rows, table.Row[item]{Key: s.Rule, Item: item{s, section(i)}, Cells: []table.Cell{
				{Text: s.Rule, Style: look.Rule},
				table.Of(bar, text.In(theme.Plain, " "+display.Count(s.Calls, "prompt")+" fewer")),
			}})
		}
	}
	return rows
}

func (s *suggestions) Bindings() []ui.Binding {
	it, selected := s.Selected()
	take := ui.Bind(keys.Choose, "add…", func() ui.Action { return s.take(it) })
	everyProject := ui.Adjust(s, keys.EveryProject, "all projects", func() { s.all = !s.all })
	return s.With(take.If(selected).LabelIf(it.section == mode, "set…"), everyProject.LabelIf(s.all, "this project"))
}

func (s *suggestions) scope() model.Scope {
	if s.all {
		return model.User
	}
	return s.Options.DefaultScope
}

func (s *suggestions) take(it item) ui.Action {
	switch it.section {
	case kinds:
		names := strings.Join(append([]string{it.Rule}, it.With...), " ")
		return ui.Open{Dialog: editor.New(s.View, model.Allow, names, model.User)}
	case mode:
		scope := s.scope()
		build := func() (model.Change, error) { return s.Settings.Set(model.DefaultMode, it.Rule, scope) }
		return dialog.Confirm(s.View, "Start sessions in "+it.Rule+" mode?", build, func(d *text.Doc) {
			d.Say(theme.Plain, s.meaning(it))
		})
	}
	return ui.Open{Dialog: editor.New(s.View, model.Allow, it.Rule, s.scope())}
}

func (s *suggestions) Draw(width, height int) ui.Frame {
	title := "Suggestions"
	if s.all {
		title += " for every project"
	}
	return s.Table.Draw(width, height).Titled(title)
}

func (s *suggestions) banner(d *text.Doc) {
	if found := s.finding.Value; found.Calls > 0 {
		d.Say(theme.Faint, fmt.Sprintf("From %s in the last %s, judged in default mode.",
			display.Count(found.Calls, "call"), display.Span(s.Now().Sub(found.Since))))
	}
}

func (s *suggestions) meaning(it item) string {
	switch it.section {
	case kinds:
		return model.KindMeaning(model.Allow, it.Rule)
	case mode:
		return ops.AcceptEditsMeaning
	}
	return meaning.Of(model.Allow, it.Rule, s.scope(), s.Settings.Places)
}

func (s *suggestions) describe(it item, d *text.Doc) {
	d.Say(theme.Plain, s.meaning(it))
	d.Flag(theme.Warn, it.Caution)
	if it.section == kinds {
		dialog.WriteKindsMode(s.View, d)
	}
	if len(it.With) > 0 {
		d.Flag(theme.Faint, "Some of these calls also need "+strings.Join(it.With, " and ")+".")
	}
	d.Gap()
	d.Say(theme.Faint, "For example:")
	for _, example := range it.Examples {
		d.Add("  " + text.Cut(example, d.Width-2))
	}
	d.Gap()
	for _, folder := range it.Folders {
		d.Say(theme.Faint, "Needed in "+s.Settings.Places.Tilde(folder))
	}
}

func (s *suggestions) empty(d *text.Doc) {
	switch {
	case !s.finding.Ready:
		d.Say(theme.Faint, "Reading the history…")
	case s.finding.Value.Calls == 0:
		d.Say(theme.Plain,
			"Suggestions come from the calls that Claude Code has made in this project, and there are none yet.")
	default:
		d.Say(theme.Plain, "No kind, and no narrow and safe rule, would remove any more prompts.")
	}
}
