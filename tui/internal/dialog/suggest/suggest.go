// Package suggest is the dialog of the allow rules that would remove the most prompts.
package suggest

import (
	"fmt"
	"strings"

	"permtui/model"
	"permtui/model/display"
	"permtui/model/meaning"
	"permtui/model/usage"
	"permtui/tui/internal/dialog/editor"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/table"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

type suggestions struct {
	*ui.View
	*table.Table[usage.Suggestion]
	finding ui.Task[[]usage.Suggestion]
}

// New makes the dialog.
func New(v *ui.View) ui.Dialog {
	s := &suggestions{View: v}
	s.Table = table.New(v, table.Content[usage.Suggestion]{
		Columns: []table.Column{{Title: "Rule"}, {Title: "Effect"}},
		Banner:  s.banner, Detail: s.describe, Empty: s.empty, DetailShare: 45,
	})
	return s
}

func (s *suggestions) Refresh() ui.Action {
	if !s.HistoryRead {
		return nil
	}
	settings, calls := s.Settings, s.History
	return s.finding.Start(func(w ui.Work) ([]usage.Suggestion, error) {
		return usage.Suggest(settings, w.Store.Disk(), calls, model.ModeDefault), nil
	}, func() ui.Action {
		var rows []table.Row[usage.Suggestion]
		for _, found := range s.finding.Value {
			rows = append(rows, table.Row[usage.Suggestion]{Key: found.Rule, Item: found, Cells: []table.Cell{
				{Text: found.Rule}, {Text: display.Count(found.Calls, "prompt") + " fewer"},
			}})
		}
		s.SetRows(rows)
		return nil
	})
}

func (s *suggestions) Bindings() []ui.Binding {
	found, selected := s.Selected()
	return s.With(ui.Bind(keys.Choose, "add…", func() ui.Action {
		return ui.Open{Dialog: editor.New(s.View, model.Allow, found.Rule, s.Options.DefaultScope)}
	}).If(selected))
}

func (s *suggestions) Draw(width, height int) ui.Frame {
	return s.Table.Draw(width, height).Titled("Suggestions")
}

func (s *suggestions) banner(d *text.Doc) {
	if s.History.Total > 0 {
		d.Say(theme.Faint, fmt.Sprintf("From %s in the last %s, judged in default mode.",
			display.Count(s.History.Total, "call"), display.Span(s.Now().Sub(s.History.Since))))
	}
}

func (s *suggestions) describe(suggestion usage.Suggestion, d *text.Doc) {
	d.Say(theme.Plain, meaning.Of(model.Allow, suggestion.Rule, s.Options.DefaultScope, s.Settings.Places))
	if len(suggestion.With) > 0 {
		d.Flag(theme.Faint, "These calls also need "+strings.Join(suggestion.With, " and ")+".")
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
