package everywhere

import (
	"permtui/model"
	"permtui/model/display"
	"permtui/model/meaning"
	"permtui/model/secret"
	"permtui/store/projects"
	"permtui/tui/internal/dialog"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/look"
	"permtui/tui/internal/table"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

// projectRule is a rule, with the folders of the project that it came from.
type projectRule struct {
	model.Entry
	places model.Places
}

// rules is the dialog of one list, over every project.
type rules struct {
	*ui.View
	*table.Table[projectRule]
	list model.List
	task ui.Task[projects.Survey]
	// surveyed is the settings that the latest survey began with.
	surveyed *ui.Snapshot
}

// Rules makes the dialog of every project's entries of a list.
func Rules(v *ui.View, l model.List) ui.Dialog {
	r := &rules{View: v, list: l}
	r.Table = table.New(v, table.Content[projectRule]{
		Columns: []table.Column{{Title: "Rule"}, {Title: "Scope", Optional: true}, {Title: "Project"}},
		Detail: func(p projectRule, d *text.Doc) {
			d.Say(theme.Plain, secret.Mask(meaning.Of(p.List, p.Text, p.Scope, p.places)))
			d.Flag(theme.Warn, p.Standing.Meaning())
			d.Say(theme.Faint, p.places.Where(p.Origin))
		},
		Empty: func(d *text.Doc) {
			if !r.task.Running {
				d.Say(theme.Faint, "No project has such a rule.")
			}
		},
	})
	return r
}

func (r *rules) Refresh() ui.Action {
	if r.surveyed == r.Snapshot {
		return nil
	}
	r.surveyed = r.Snapshot
	return r.task.Start(func(w ui.Work) (projects.Survey, error) {
		survey, _, err := w.Ops.ReadProjects(w) // The list of projects says what cannot be read.
		return survey, err
	}, func() ui.Action {
		var rows []table.Row[projectRule]
		for _, s := range append([]*model.Settings{r.Settings.Shared()}, r.task.Value.Apart()...) {
			for _, e := range s.Entries(r.list) {
				project := "every project"
				if e.Scope.InRepository() {
					project = s.Places.Tilde(s.Places.Cwd)
				}
				rows = append(rows, table.Row[projectRule]{Key: ui.EntryKey(e), Item: projectRule{e, s.Places}, Cells: []table.Cell{
					{Text: secret.Mask(e.Text), Style: look.Rule}, table.Of(look.Scope(e.Scope)),
					{Text: project, Tone: theme.Faint},
				}})
			}
		}
		r.SetRows(rows)
		return nil
	})
}

func (r *rules) Bindings() []ui.Binding {
	p, selected := r.Selected()
	return r.With(
		ui.Give(keys.Choose, "switch to its project", ui.SwitchProject{Folder: p.places.Cwd}).
			If(selected && p.Scope.InRepository()),
		ui.Bind(keys.SayOnce, "move to user settings", func() ui.Action {
			return dialog.Confirm(r.View, "Move this rule to user settings?", func() (model.Change, error) {
				return r.task.Value.MoveAll(r.Settings, r.list, p.Text)
			}, nil)
		}).If(selected && p.Scope == model.Local),
	)
}

func (r *rules) Draw(width, height int) ui.Frame {
	return r.Table.Draw(width, height).Titled(display.Capital(r.list.Noun())+"s of every project").
		WorkingIf(r.task.Running, "Reading…")
}
