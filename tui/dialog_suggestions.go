package tui

import (
	"context"
	"fmt"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/model"
	"permtui/model/display"
	"permtui/model/meaning"
	"permtui/model/usage"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/pane"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
)

// suggestions is the dialog of the allow rules that would remove the most prompts.
type suggestions struct {
	listDialog
	finding task[[]usage.Suggestion]
}

func newSuggestions(w *world) *suggestions {
	s := &suggestions{}
	s.listDialog = newListDialog(w, s)
	return s
}

func (s *suggestions) refresh() tea.Cmd {
	if !s.historyRead {
		return nil
	}
	settings, st, calls := s.settings, s.store, s.history
	return s.finding.start(s.ctx, func(context.Context) []usage.Suggestion {
		return usage.Suggest(settings, st.Disk(), calls, model.ModeDefault)
	}, func() intent {
		rows := make([]pane.Row, len(s.finding.value))
		for i, suggestion := range s.finding.value {
			rows[i] = pane.Row{
				Key:  suggestion.Rule,
				Item: i,
				Text: suggestion.Rule,
				Note: display.Count(suggestion.Calls, "prompt") + " fewer",
			}
		}
		s.pane.SetRows(rows)
		return intent{}
	})
}

func (s *suggestions) Banner(d *text.Doc) {
	if s.history.Total > 0 {
		d.Say(theme.Faint, fmt.Sprintf("From %s in the last %s, judged in default mode.",
			display.Count(s.history.Total, "call"), display.Span(s.now().Sub(s.history.Since))))
	}
}

func (s *suggestions) Describe(item int, d *text.Doc) {
	switch {
	case item != pane.None:
		suggestion := s.finding.value[item]
		d.Say(theme.Plain, meaning.Of(model.Allow, suggestion.Rule, s.options.DefaultScope, s.settings.Places))
		if len(suggestion.With) > 0 {
			d.Flag(theme.Faint, "These calls also need "+strings.Join(suggestion.With, " and ")+".")
		}
		d.Gap()
		d.Say(theme.Faint, "For example:")
		for _, example := range suggestion.Examples {
			d.Add("  " + text.Cut(example, d.Width-2))
		}
	case !s.finding.ready:
		d.Say(theme.Faint, "Reading the history…")
	case s.history.Total == 0:
		d.Say(theme.Plain,
			"Suggestions come from the calls that Claude Code has made in this project, and there are none yet.")
	default:
		d.Say(theme.Plain, "No narrow, safe rule would remove any more prompts.")
	}
}

func (s *suggestions) press(k tea.KeyMsg) intent {
	return s.route(k, func(a keys.Action) intent {
		if item := s.pane.Item(); a == keys.Choose && item != pane.None {
			return intent{open: newEditor(s.world, model.Allow, s.finding.value[item].Rule, s.options.DefaultScope)}
		}
		return intent{}
	})
}

func (s *suggestions) view(width, height int) (string, []string, string) {
	return s.frame("Suggestions", width, height)
}

func (s *suggestions) hints() []keys.Hint {
	if s.pane.Item() == pane.None {
		return s.withHints()
	}
	return s.withHints(s.keys.Hint(keys.Choose, "add…"))
}
