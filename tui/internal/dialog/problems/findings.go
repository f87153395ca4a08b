package problems

import (
	"cmp"
	"fmt"
	"slices"

	"permtui/model"
	"permtui/model/display"
	"permtui/model/lint"
	"permtui/tui/internal/dialog"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/look"
	"permtui/tui/internal/table"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

// findings is a list of findings, each of which can be gone to or fixed.
type findings struct {
	*ui.View
	*table.Table[finding]
}

type finding struct {
	lint.Finding
	silenced bool
}

func newFindings(v *ui.View, banner, empty func(d *text.Doc)) findings {
	l := findings{View: v}
	l.Table = table.New(v, table.Content[finding]{
		Columns: []table.Column{{Title: "Rule or file"}, {Title: "Scope", Optional: true}, {Title: "Problem"}},
		Banner:  banner, Empty: empty, Detail: l.describe, DetailShare: 45,
	})
	return l
}

func (l findings) row(f finding) table.Row[finding] {
	subject, tone := table.Cell{Text: cmp.Or(f.Rule, l.Settings.Places.Short(f.File))}, look.SeverityTone(f.Severity)
	sign, nth := text.Sign(tone), f.Line
	if f.silenced {
		subject.Tone, tone = theme.Faint, theme.Faint
	}
	if f.List.IsRule() && f.Rule != "" && !f.silenced {
		subject.Style = look.Rule
	}
	if f.Entry != nil {
		nth = f.Entry.Nth
	}
	return table.Row[finding]{
		Key:  fmt.Sprint(f.silenced, f.Code, f.File, f.List, f.Rule, f.Short, nth),
		Item: f,
		Cells: []table.Cell{
			subject, table.Of(look.Scope(f.Scope)), {Text: sign + " " + f.Short, Tone: tone},
		},
	}
}

func (l findings) describe(f finding, d *text.Doc) {
	d.Say(theme.Strong, f.Rule)
	d.Item(look.SeverityTone(f.Severity), display.Capital(string(f.Severity))+": ", theme.Plain, f.Message)
	d.Gap()
	if f.Fix != nil {
		d.Item(theme.Good, "Fix: ", theme.Plain, f.Fix.Summary)
		d.Gap()
	}
	where := l.Where(f.Origin)
	if f.List != "" {
		where = string(f.List) + " list · " + where
	}
	d.Say(theme.Faint, where)
}

// bindings adds the keys of any list of findings to a dialog's own.
func (l findings) bindings(own ...ui.Binding) []ui.Binding {
	f, selected := l.Selected()
	return l.With(append([]ui.Binding{
		ui.Give(keys.Choose, "go to", ui.Show{Entry: f.Entry, File: f.File}).If(selected).
			RefuseIf(!slices.ContainsFunc(l.Settings.Files, func(file model.File) bool { return file.Path == f.File }),
				"That is in another project. "+l.Keys.Key(keys.OpenFile)+" opens its file, and "+
					l.Keys.Key(keys.Projects)+" lists the projects."),
		ui.Bind(keys.Fix, "fix", func() ui.Action { return l.askFix(f.Fix) }).If(selected).
			RefuseIf(f.Fix == nil, "There is no automatic fix for this one. Go to it, and edit it yourself."),
		ui.Give(keys.OpenFile, "", ui.EditFile(f.Origin)).If(selected).Refuse(ui.ReadOnly(f.Scope)),
	}, own...)...)
}

func (l findings) askFix(fix *lint.Fix) ui.Action {
	return dialog.Confirm(l.View, "Apply this fix?", dialog.Ready(fix.Change), func(d *text.Doc) {
		d.Say(theme.Strong, fix.Summary)
		if !fix.Safe {
			d.Flag(theme.Warn, "This fix may change what is allowed or denied.")
		}
	})
}
