// Package activity is the dialog of what the agents ran, and what let each call run.
package activity

import (
	"fmt"
	"path/filepath"
	"strings"

	"permtui/model"
	calls "permtui/model/activity"
	"permtui/model/display"
	"permtui/model/protect"
	"permtui/model/secret"
	"permtui/tui/internal/dialog/editor"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/look"
	"permtui/tui/internal/table"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

// entry is a call, and what today's rules make of it.
type entry struct {
	*calls.Call
	guess calls.Guess
}

type log struct {
	*ui.View
	*table.Table[entry]
	reader *reader
	task   ui.Task[reading]
	shown  reading
	filter calls.Filter
	// session is the label of the one that the filter takes.
	session string
	all     bool
}

// New makes the dialog.
func New(v *ui.View) ui.Dialog {
	l := &log{View: v, reader: &reader{}}
	l.Table = table.New(v, table.Content[entry]{
		Columns: []table.Column{{Title: "Call"}, {Title: "Session", Optional: true}, {Title: "When", Right: true}, {Title: "Let run by"}},
		Banner:  l.banner, Detail: l.describe, Empty: l.empty,
	})
	return l
}

func (l *log) Refresh() ui.Action {
	asked, now := question{l.filter, l.all, l.Settings}, l.Now()
	return l.task.Start(func(w ui.Work) (reading, error) { return l.reader.read(w, asked, now) }, func() ui.Action {
		l.shown = l.task.Value
		l.makeRows()
		return nil
	})
}

// Poll implements ui.Poller.
func (l *log) Poll() ui.Action {
	if l.task.Running {
		return nil
	}
	return l.Refresh()
}

func (l *log) makeRows() {
	const longestRead = 1000
	rows, top := make([]table.Row[entry], len(l.shown.entries)), l.AtTop()
	for i, e := range l.shown.entries {
		places := l.Settings.Places
		places.Cwd = e.Start
		call, session := look.CallText(e.Call.Call, places), e.SessionLabel()
		if l.all {
			session = filepath.Base(e.Start) + " · " + session
		}
		rows[i] = table.Row[entry]{Key: e.Session + e.Subagent + e.ID, Item: e, Cells: []table.Cell{
			{
				Text:  secret.Mask(call[:min(len(call), longestRead)]),
				Style: look.Call(e.Tool),
			},
			{Text: session, Tone: theme.Faint},
			{Text: look.Age(l.Now().Sub(e.Time())), Tone: theme.Faint},
			{Text: e.guess.Label(e.Call), Tone: causeTone(e.By)},
		}}
	}
	if l.SetRows(rows); top && len(rows) > 0 && !l.Filtered() {
		l.Select(rows[0].Key) // The newest call stays in sight.
	}
}

func causeTone(by calls.By) theme.Tone {
	return map[calls.By]theme.Tone{
		calls.Person: theme.Warn, calls.Rule: theme.Good, calls.Classifier: theme.Classifier, calls.Hook: theme.Accent,
		calls.Mode: theme.Plain, calls.ReadOnly: theme.Plain, calls.Unknown: theme.Faint,
	}[by]
}

func (l *log) Bindings() []ui.Binding {
	e, selected := l.Selected()
	return l.With(
		ui.Bind(keys.DraftAsk, "ask rule", func() ui.Action { return l.draft(e, model.Ask) }).If(selected),
		ui.Bind(keys.DraftDeny, "deny rule", func() ui.Action { return l.draft(e, model.Deny) }).If(selected),
		ui.Adjust(l, keys.ByCause, "cause", func() { l.filter.By = ui.Next(append(calls.Causes(), ""), l.filter.By, 1) }),
		ui.Adjust(l, keys.BySession, "any session", func() { l.filter.Session = "" }).If(l.filter.Session != ""),
		ui.Adjust(l, keys.BySession, "session", func() { l.filter.Session, l.session = e.Session, e.SessionLabel() }).If(selected),
		ui.Adjust(l, keys.ByTool, "any tool", func() { l.filter.Tool = "" }).If(l.filter.Tool != ""),
		ui.Adjust(l, keys.ByTool, "tool", func() { l.filter.Tool = e.Tool }).If(selected),
		ui.Adjust(l, keys.EveryProject, "all projects", func() { l.all = !l.all }).LabelIf(l.all, "this project"),
	)
}

func (l *log) draft(e entry, list model.List) ui.Action {
	s := l.Settings
	return ui.Await(
		"Drafting…",
		func(w ui.Work) ([]string, error) { return protect.Drafts(s, w.Ops.Disk(), e.Call.Call), nil },
		func(drafts []string) ui.Action {
			if len(drafts) == 0 {
				return ui.Warn("No rule can stop this call.")
			}
			// This project's own files do nothing for a call in another.
			_, here := model.Below(s.Places.Root, e.Start)
			scope := model.User
			if here {
				scope = l.Options.DefaultScope
			}
			return ui.Open{Dialog: editor.New(l.View, list, drafts[0], scope)}
		},
	)
}

// Size implements ui.Sized. The list grows by itself, so the dialog takes all the room from the start.
func (l *log) Size(mostWidth, mostHeight int) (width, height int) { return mostWidth, mostHeight }

func (l *log) Draw(width, height int) ui.Frame {
	parts := []string{"Activity"}
	var projects, session, by string
	if l.all {
		projects = "all projects"
	}
	if l.filter.Session != "" {
		session = l.session
	}
	if l.filter.By != "" {
		by = "by " + string(l.filter.By)
	}
	for _, part := range []string{projects, session, l.filter.Tool, by} {
		if part != "" {
			parts = append(parts, part)
		}
	}
	return l.Table.Draw(width, height).Titled(strings.Join(parts, " · ")).
		WorkingIf(!l.task.Ready, "Reading the transcripts…")
}

func (l *log) banner(d *text.Doc) {
	const mostTopics = 5
	if l.task.Err != nil {
		d.Flag(theme.Bad, display.Sentence(l.task.Err.Error()))
	}
	s := l.shown.summary
	if s.Calls+s.Asked == 0 {
		return
	}
	d.Say(theme.Strong, s.Headline("in the last 7 days"))
	if s.Asked > 0 {
		d.Row(text.In(theme.Faint, "For "), text.In(theme.Plain, s.Mostly(mostTopics)))
	}
	d.Row(chart(s.Days, d.Width)...)
}

// chart draws the calls of each day as a column beside the day's name, and with their number where there is room.
func chart(days []calls.Day, width int) (spans []text.Span) {
	const roomForNumbers = 70
	levels, most := []rune("▁▂▃▄▅▆▇█"), 1
	for _, day := range days {
		most = max(most, day.Calls)
	}
	for _, day := range days {
		bar := text.In(theme.Faint, "··")
		if day.Calls > 0 {
			bar = text.In(theme.Accent, strings.Repeat(string(levels[(day.Calls*len(levels)-1)/most]), 2))
		}
		spans = append(spans, text.In(theme.Faint, day.Start.Format("Mon")[:2]+" "), bar)
		count := " "
		if width >= roomForNumbers {
			count = fmt.Sprintf(" %-4d", day.Calls)
		}
		spans = append(spans, text.In(theme.Plain, count))
	}
	return spans
}

func (l *log) describe(e entry, d *text.Doc) {
	d.Hang([]text.Span{text.In(theme.Accent, e.Tool+"  ")}, look.Command(secret.Mask(e.Subject()))...)
	d.Gap()
	d.Say(theme.Plain, e.Detail())
	if phrase := e.guess.Phrase(); phrase != "" {
		d.Say(theme.Faint, "By today's settings: "+secret.Mask(phrase)+".")
	}
	d.Gap()
	subagent := ""
	if e.Subagent != "" {
		subagent = ", from a subagent"
	}
	d.Say(theme.Faint, fmt.Sprintf("%s · %s%s · %s", e.Time().Local().Format("2 Jan 15:04:05"), e.SessionLabel(),
		subagent, l.Settings.Places.Tilde(e.Cwd)))
}

func (l *log) empty(d *text.Doc) {
	switch {
	case !l.task.Ready:
	case l.filter != calls.Filter{}:
		d.Say(theme.Plain, "No call is of that kind.")
	default:
		d.Say(theme.Plain, "No call has run yet. Each appears here as it runs, with what let it.")
	}
}
