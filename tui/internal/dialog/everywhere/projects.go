// Package everywhere holds the dialogs about all projects: their list, and their rules.
package everywhere

import (
	"cmp"
	"fmt"

	"permtui/model"
	"permtui/model/display"
	"permtui/model/lint"
	"permtui/store/projects"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/look"
	"permtui/tui/internal/table"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

// list is the dialog of every project. It opens on their names, and fills in as each is checked.
type list struct {
	*ui.View
	*table.Table[projects.Report]
	survey projects.Survey
	task   ui.Task[projects.Survey]
	done   int
	// surveyed is the settings that the latest survey began with.
	surveyed *ui.Snapshot
}

// Projects makes the dialog of every project.
func Projects(v *ui.View) ui.Dialog {
	l := &list{View: v}
	l.Table = table.New(v, table.Content[projects.Report]{
		Columns: []table.Column{
			{
				Title: "Project",
			},
			{Title: "Rules", Right: true},
			{Title: "Errors", Right: true},
			{Title: "Warnings", Right: true, Optional: true},
			{Title: "Running", Right: true, Optional: true},
			{Title: "Used", Right: true, Optional: true},
		},
		Detail: l.describe, Empty: l.empty,
		Banner: func(d *text.Doc) {
			if l.task.Err != nil {
				d.Flag(theme.Warn, display.Sentence(l.task.Err.Error()))
			}
		},
	})
	return l
}

func (l *list) Refresh() ui.Action {
	if l.surveyed == l.Snapshot {
		return nil
	}
	l.surveyed = l.Snapshot
	return l.task.Start(l.check, func() ui.Action {
		if l.task.Value != nil {
			l.show(l.task.Value)
		}
		return nil
	})
}

// check runs in the background.
func (l *list) check(w ui.Work) (projects.Survey, error) {
	const reportsPerFrame = 10
	post := func(survey projects.Survey, done int) {
		shown := append(projects.Survey{}, survey...)
		w.Post(func() ui.Action {
			l.done = done
			l.show(shown)
			return nil
		})
	}
	unread := func(folders []projects.Folder) (survey projects.Survey) {
		for _, f := range folders {
			survey = append(survey, projects.Report{Folder: f})
		}
		post(survey, 0)
		return survey
	}
	unread(w.Ops.TrustedProjects())
	folders, unlisted := w.Ops.Projects(w)
	survey := unread(folders)
	checked, err := w.Ops.CheckProjects(w, folders, func(r projects.Report, i, done, _ int) {
		survey[i] = r
		if done%reportsPerFrame == 0 {
			post(survey, done)
		}
	})
	return checked, cmp.Or(err, unlisted)
}

func (l *list) show(survey projects.Survey) {
	first := l.survey == nil
	l.survey = survey
	var rows []table.Row[projects.Report]
	for i, r := range survey {
		if r.Gone && (i == 0 || !survey[i-1].Gone) {
			rows = append(rows, table.Section[projects.Report]("Gone"))
		}
		rows = append(rows, l.row(r))
	}
	l.SetRows(rows)
	if first {
		l.Select(l.Settings.Places.Cwd)
	}
}

func (l *list) row(r projects.Report) table.Row[projects.Report] {
	count := func(n int, tone theme.Tone) table.Cell {
		if n == 0 {
			return table.Cell{Text: "–", Tone: theme.Faint}
		}
		return table.Cell{Text: display.Number(n), Tone: tone}
	}
	c, name := r.Counts(l.Silences), table.Cell{Text: r.Name(l.Settings.Places), Tone: theme.Plain}
	indent := 0
	if r.Gone {
		name.Tone = theme.Faint
	} else if r.Repository != "" {
		indent = 2
	}
	cells := []table.Cell{
		name, count(c.Rules, theme.Plain), count(c.Errors, theme.Bad),
		count(c.Warnings, theme.Warn), count(r.Sessions, theme.Good), {Tone: theme.Faint},
	}
	if !r.LastUsed.IsZero() {
		cells[5].Text = look.Age(l.Now().Sub(r.LastUsed))
	}
	if r.Err != nil {
		cells[0].Text, cells[0].Tone = name.Text+" (unreadable)", theme.Bad
	} else if r.Own == nil {
		cells[1].Text, cells[2].Text, cells[3].Text = "", "", ""
	}
	return table.Row[projects.Report]{Key: r.Path, Item: r, Cells: cells, Indent: indent}
}

func (l *list) Bindings() []ui.Binding {
	r, selected := l.Selected()
	return l.With(ui.Give(keys.Choose, "switch to it", ui.SwitchProject{Folder: r.Path}).If(selected).
		RefuseIf(r.Gone, "That folder no longer exists.").RefuseIf(r.Err != nil, r.Trouble()))
}

func (l *list) Draw(width, height int) ui.Frame {
	frame := l.Table.Draw(width, height).Titled("Projects")
	if l.task.Running {
		return frame.Working("Checking…", l.done, len(l.survey))
	}
	return frame
}

func (l *list) empty(d *text.Doc) {
	if !l.task.Running {
		d.Say(theme.Plain, "Claude Code knows no project yet. A folder is listed once a session has run in it.")
	}
}

func (l *list) describe(r projects.Report, d *text.Doc) {
	places := l.Settings.Places
	d.Say(theme.Strong, places.Tilde(r.Path))
	switch {
	case r.Gone:
		d.Say(theme.Faint, "Claude Code knows this folder, but it no longer exists.")
	case r.Repository != "":
		lead := "A folder with its own settings, in "
		if r.Worktree {
			lead = "A worktree of "
		}
		d.Say(theme.Faint, lead+places.Tilde(r.Repository)+".")
	}
	d.Flag(theme.Bad, r.Trouble())
	findings, _ := lint.Filter(r.Findings, l.Silences)
	const mostShown = 20
	for _, f := range findings[:min(len(findings), mostShown)] {
		if f.Severity != lint.Note {
			d.Flag(look.SeverityTone(f.Severity), cmp.Or(f.Rule, places.Tilde(f.File))+": "+f.Short)
		}
	}
	if r.Own != nil {
		d.Say(theme.Faint, fmt.Sprintf("Its own files have %d allow, %d ask and %d deny rules.",
			len(r.Own.Entries(model.Allow)), len(r.Own.Entries(model.Ask)), len(r.Own.Entries(model.Deny))))
	}
}
