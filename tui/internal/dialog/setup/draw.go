package setup

import (
	"fmt"

	"permtui/model"
	"permtui/model/display"
	"permtui/store/ops"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

// indent is as wide as the cursor and the switch, and lines up a feature's text after them.
const indent = "    "

// words is what the dialog says about a feature.
type words struct{ title, meaning, howToRemove string }

func wordsFor(f ops.FeatureStatus) words {
	switch f.Feature {
	case ops.FewerPrompts:
		return words{
			"Fewer prompts",
			"Allows everyday commands (@read, @build, @edit, @fetch), only in default and acceptEdits mode. " +
				"@build runs the project's own code, which in acceptEdits the agent can change first.",
			"It is on already. To switch it off, delete the kinds on the Allow tab.",
		}
	case ops.Guard:
		meaning := "Denies calls that touch credentials. Asks before force pushes, wide removals, releases, and " +
			"changes to live data, this machine or agents' own permissions."
		if f.PlainRules {
			meaning += " Without hooks it is plain rules, which stop only the commonest spellings."
		}
		return words{"A guard", meaning, "It is on already. To switch it off, delete it on the Ask and Deny tabs."}
	}
	return words{
		"One inbox",
		"Installs hooks, so that you can answer every session's prompts and approve denied calls on the Recently " +
			"denied tab.",
		"It is on already. To switch it off, remove the hooks on the Workspace tab.",
	}
}

func (s *setup) Draw(width, height int) ui.Frame {
	var from, to int
	lines := s.Fitted(width, height, func(d *text.Doc) {
		for i := range s.features {
			start := len(d.Lines)
			d.Gap()
			s.writeFeature(d, s.withoutRepeats(i), i == s.selected)
			if i == s.selected {
				from, to = start, len(d.Lines)
			}
		}
		d.Gap()
		s.writeHistory(d)
		if s.selected == len(s.features)-1 {
			to = len(d.Lines)
		}
	})
	title := "Choose what to set up"
	if !s.anyLeft() {
		title = "Nothing left to set up"
	}
	frame := ui.Frame{Title: title, Lines: s.scroll.Around(lines, height, from, to), Note: s.scroll.Hidden()}
	return frame.WorkingIf(!s.effects.Ready || s.together.Running, "Replaying your history")
}

// withoutRepeats returns a feature's status, with a short reference in place of a reason that an earlier one gives.
func (s *setup) withoutRepeats(i int) ops.FeatureStatus {
	f := s.features[i]
	for _, earlier := range s.features[:i] {
		title := wordsFor(earlier).title
		if f.Unavailable != "" && f.Unavailable == earlier.Unavailable {
			f.Unavailable = "For the same reason as " + title + "."
		}
		if f.Obstacle != "" && f.Obstacle == earlier.Obstacle {
			f.Obstacle = "It does nothing here, for the same reason as " + title + "."
		}
	}
	return f
}

func (s *setup) writeFeature(d *text.Doc, f ops.FeatureStatus, selected bool) {
	const titleWidth = 15
	cursor, titleTone, w := "  ", theme.Strong, wordsFor(f)
	if selected {
		cursor, titleTone = "▸ ", theme.Accent
	}
	sign, state := text.In(theme.Faint, "○ "), text.In(theme.Good, s.effect(f.Feature))
	switch {
	case f.Unavailable != "":
		sign, state = text.In(theme.Bad, "✗ "), text.In(theme.Plain, "not available")
	case f.On && f.Obstacle != "":
		sign, state = text.In(theme.Warn, "! "), text.In(theme.Plain, "set up, but does nothing here")
	case f.On:
		sign, state = text.In(theme.Good, "✓ "), text.In(theme.Plain, "already set up")
	case s.taken[f.Feature]:
		sign = text.In(theme.Good, "● ")
	}
	spans := []text.Span{state}
	if f.Partly && f.CanAdd() {
		if state.Text != "" {
			spans = append(spans, text.In(theme.Faint, " · "))
		}
		spans = append(spans, text.In(theme.Plain, "partly set up"))
	}
	d.Hang([]text.Span{text.In(theme.Accent, cursor), sign, text.In(titleTone, text.Pad(w.title, titleWidth))}, spans...)
	if f.Unavailable != "" {
		d.Item(theme.Plain, indent, theme.Plain, s.Tildes(f.Unavailable))
		return
	}
	d.Item(theme.Plain, indent, theme.Plain, w.meaning)
	warning := f.Obstacle
	mode := s.Start().Mode
	if warning == "" && f.Feature == ops.FewerPrompts && mode != model.ModeDefault && mode != model.ModeAcceptEdits {
		warning = "Sessions here seem to start in " + string(mode) + " mode, where it does nothing."
	}
	d.Item(theme.Warn, indent+"! ", theme.Plain, warning)
}

// effect says what a feature would have done for the past calls. It is empty until that is known, or if there are none.
func (s *setup) effect(feature ops.Feature) string {
	e := s.effects.Value
	switch {
	case !s.effects.Ready || !s.hasHistory():
		return ""
	case feature == ops.FewerPrompts:
		return fmt.Sprintf("would have spared %s in %s mode", display.Count(e.Spared, "prompt"), e.SparedIn)
	case feature == ops.Guard:
		return "would have stopped " + display.Count(e.Stopped, "call")
	}
	listed := "would have listed "
	if e.Prompts > 0 {
		listed += display.Count(e.Prompts, "prompt") + " and "
	}
	return listed + display.Count(e.Denials, "denial")
}

func (s *setup) writeHistory(d *text.Doc) {
	if !s.effects.Ready {
		return
	}
	if !s.hasHistory() {
		d.Say(theme.Faint, "Claude Code has made no calls yet, so there is no effect to show.")
		return
	}
	since := model.Earlier(s.past.Here.Since, s.past.Elsewhere.Since)
	d.Say(theme.Faint, fmt.Sprintf("From %s in the last %s, in all your projects.",
		display.Count(s.past.Here.Total+s.past.Elsewhere.Total, "call"), display.Span(s.Now().Sub(since))))
	if s.together.Ready && s.together.Err == nil {
		d.Item(theme.Faint, "↺ ", theme.Plain, "As selected: "+s.together.Value.Sentence(s.replayed.mode))
	}
}
