// Package suggest is the dialog of the allow rules that would remove the most prompts.
package suggest

import (
	"fmt"
	"strings"

	"permtui/model"
	"permtui/model/display"
	"permtui/model/meaning"
	"permtui/store/ops"
	"permtui/tui/internal/dialog/editor"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/look"
	"permtui/tui/internal/table"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

type suggestions struct {
	*ui.View
	*table.Table[ops.SuggestedRule]
	finding ui.Task[ops.Suggestions]
	// all reports that the suggestions are those of every project.
	all bool
}

// New makes the dialog.
func New(v *ui.View) ui.Dialog {
	s := &suggestions{View: v}
	s.Table = table.New(v, table.Content[ops.SuggestedRule]{
		Columns: []table.Column{{Title: "Rule"}, {Title: "Effect"}},
		Banner:  s.banner, Detail: s.describe, Empty: s.empty, DetailShare: 45,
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
		var rows []table.Row[ops.SuggestedRule]
		for _, found := range s.finding.Value.Rules {
			bar := text.Pad(look.Bar(found.Calls, s.finding.Value.Rules[0].Calls, 8), 8)
			rows = append(rows, table.Row[ops.SuggestedRule]{Key: found.Rule, Item: found, Cells: []table.Cell{
				{Text: found.Rule, Style: look.Rule},
				table.Of(text.In(theme.Good, bar), text.In(theme.Plain, " "+display.Count(found.Calls, "prompt")+" fewer")),
			}})
		}
		s.SetRows(rows)
		return nil
	})
}

func (s *suggestions) Bindings() []ui.Binding {
	found, selected := s.Selected()
	return s.With(ui.Bind(keys.Choose, "add…", func() ui.Action {
		scope := s.Options.DefaultScope
		if s.all {
			scope = model.User
		}
		return ui.Open{Dialog: editor.New(s.View, model.Allow, found.Rule, scope)}
	}).If(selected), ui.Bind(keys.EveryProject, "all projects", func() ui.Action {
		s.all = !s.all
		return s.Refresh()
	}).LabelIf(s.all, "this project"))
}

func (s *suggestions) Draw(width, height int) ui.Frame {
	title := "Suggestions"
	if s.all {
		title = "Suggestions for every project"
	}
	return s.Table.Draw(width, height).Titled(title)
}

func (s *suggestions) banner(d *text.Doc) {
	total, since := s.History.Total, s.History.Since
	if s.all {
		both := model.History{Total: total, Since: since}.Plus(model.History{Total: s.Elsewhere.Total, Since: s.Elsewhere.Since})
		total, since = both.Total, both.Since
	}
	if total > 0 {
		d.Say(theme.Faint, fmt.Sprintf("From %s in the last %s, judged in default mode.",
			display.Count(total, "call"), display.Span(s.Now().Sub(since))))
	}
}

func (s *suggestions) describe(suggestion ops.SuggestedRule, d *text.Doc) {
	d.Say(theme.Plain, meaning.Of(model.Allow, suggestion.Rule, s.Options.DefaultScope, s.Settings.Places))
	if len(suggestion.With) > 0 {
		d.Flag(theme.Faint, "These calls also need "+strings.Join(suggestion.With, " and ")+".")
	}
	for _, folder := range suggestion.Folders {
		d.Say(theme.Faint, "Needed in "+s.Settings.Places.Tilde(folder))
	}
	d.Gap()
	d.Say(theme.Faint, "For example:")
	for _, example := range suggestion.Examples {
		d.Add("  " + text.Cut(example, d.Width-2))
	}
}

func (s *suggestions) empty(d *text.Doc) {
	switch {
	case !s.finding.Ready:
		d.Say(theme.Faint, "Reading the history…")
	case s.History.Total == 0:
		d.Say(theme.Plain,
			"Suggestions come from the calls that Claude Code has made in this project, and there are none yet.")
	default:
		d.Say(theme.Plain, "No narrow, safe rule would remove any more prompts.")
	}
}
