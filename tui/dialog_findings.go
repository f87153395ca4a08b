package tui

import (
	"fmt"

	"permtui/model/display"
	"permtui/model/lint"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/pane"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
)

// findingList is a dialog's list of findings, each of which can be gone to or fixed.
type findingList struct {
	listDialog
	shown []lint.Finding
}

func (l *findingList) row(i int) pane.Row {
	f := l.shown[i]
	subject := f.Rule
	if subject == "" {
		subject = l.settings.Places.Short(f.File)
	}
	tone := severityTone(f.Severity)
	return pane.Row{Key: fmt.Sprint(f.Code, f.File, f.List, f.Rule, f.Short, nth(f)), Item: i, Text: subject,
		Tag: string(f.Scope), Note: text.Sign(tone) + " " + string(f.Code), NoteTone: tone}
}

func nth(f lint.Finding) int {
	if f.Entry == nil {
		return f.Line
	}
	return f.Entry.Nth
}

func (l *findingList) selected() *lint.Finding {
	if item := l.pane.Item(); item != pane.None {
		return &l.shown[item]
	}
	return nil
}

func (l *findingList) describe(f lint.Finding, d *text.Doc) {
	d.Say(theme.Strong, f.Rule)
	d.Item(severityTone(f.Severity), display.Capital(string(f.Severity))+": ", theme.Plain, f.Message)
	d.Gap()
	if f.Fix != nil {
		d.Item(theme.Good, "Fix: ", theme.Plain, f.Fix.Summary)
		d.Gap()
	}
	where := l.where(f.Origin)
	if f.List != "" {
		where = string(f.List) + " list · " + where
	}
	d.Say(theme.Faint, where)
}

func (l *findingList) act(a keys.Action) intent {
	switch f := l.selected(); {
	case f == nil:
	case a == keys.Choose:
		return intent{show: &target{entry: f.Entry, file: f.File}}
	case a == keys.Fix && f.Fix == nil:
		return tell("No fix is certain for this one. Go to it, and edit it yourself.")
	case a == keys.Fix:
		return confirm(l.world, "Apply this fix?", ready(f.Fix.Change), func(d *text.Doc) {
			d.Say(theme.Strong, f.Fix.Summary)
			if !f.Fix.Safe {
				d.Flag(theme.Warn, "This fix may change what is allowed or denied.")
			}
		})
	}
	return intent{}
}

func (l *findingList) ownHints() []keys.Hint {
	f := l.selected()
	if f == nil {
		return nil
	}
	hints := []keys.Hint{l.keys.Hint(keys.Choose, "go to")}
	if f.Fix != nil {
		hints = append(hints, l.keys.Hint(keys.Fix, "fix"))
	}
	return hints
}
