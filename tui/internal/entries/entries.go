// Package entries holds what the tabs that list entries share: the row, the detail, the order and the keys.
package entries

import (
	"fmt"
	"slices"

	"permtui/model"
	"permtui/model/display"
	"permtui/model/lint"
	"permtui/tui/internal/dialog/editor"
	"permtui/tui/internal/look"
	"permtui/tui/internal/table"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

// Columns returns the columns of Row, the first under a title.
func Columns(title string) []table.Column {
	return []table.Column{{Title: title}, {Title: "Scope"}, {Title: "Status"}}
}

// Row makes the row of an entry of any list.
func Row[T any](v *ui.View, e model.Entry, item T) table.Row[T] {
	key, subject := ui.EntryKey(e), table.Cell{Text: e.Text}
	if e.Standing != model.Active {
		subject.Tone = theme.Faint
	} else if e.List.IsRule() {
		subject.Style = look.Rule
	}
	return table.Row[T]{
		Key:   key,
		Item:  item,
		Cells: []table.Cell{subject, table.Of(look.Scope(e.Scope)), status(v, e, key)},
	}
}

// status returns the most pressing thing to know about an entry.
func status(v *ui.View, e model.Entry, key string) table.Cell {
	flagged := func(tone theme.Tone, note string) table.Cell {
		return table.Cell{Text: text.Sign(tone) + " " + note, Tone: tone}
	}
	switch findings, suspended := v.FindingsOf[key], v.Suspensions[key] != ""; {
	case e.Standing != model.Active:
		return flagged(theme.Warn, string(e.Standing))
	case len(findings) > 0:
		lead := ""
		if suspended && findings[0].Code != lint.Suspended {
			lead = "suspended in auto mode; "
		}
		return flagged(look.SeverityTone(findings[0].Severity), lead+findings[0].Short)
	case suspended:
		return flagged(theme.Faint, "suspended in auto mode")
	case e.Scope.ReadOnly():
		return table.Cell{Text: "read-only", Tone: theme.Faint}
	}
	return table.Cell{Text: useCount(v, e), Tone: theme.Faint}
}

// AddUsageBars draws a bar beside each count of uses in the rows of some entries.
func AddUsageBars[T any](v *ui.View, all []model.Entry, rows []table.Row[T]) {
	const cells, leastCountWidth = 6, 9
	if v.Uses == nil {
		return
	}
	most := 0
	for _, e := range all {
		most = max(most, v.Uses.Of(e).Matches)
	}
	countWidth := max(leastCountWidth, text.Width(display.Count(most, "use")))
	for i, e := range all {
		if status, uses := &rows[i].Cells[2], v.Uses.Of(e).Matches; uses > 0 && status.Text == useCount(v, e) {
			*status = table.Of(
				text.In(theme.Faint, text.Pad(status.Text, countWidth)+" "),
				text.In(theme.Good, look.Bar(uses, most, cells)),
			)
		}
	}
}

func useCount(v *ui.View, e model.Entry) string {
	if v.Uses == nil || !e.List.IsRule() || v.Uses.Of(e).Since.IsZero() {
		return ""
	}
	if count := v.Uses.Of(e).Matches; count > 0 {
		return display.Count(count, "use")
	}
	return "unused"
}

// Describe writes what an entry means, what is wrong with it, and where it is.
func Describe(v *ui.View, e model.Entry, d *text.Doc) {
	findings := v.FindingsOf[ui.EntryKey(e)]
	if e.List.IsAuto() {
		d.Say(theme.Plain, e.Text)
	} else {
		// Where room is short, a text that surely fits its row is not repeated.
		if !d.Tight || len(e.Text) > d.Width/3 {
			d.Spans(look.Rule(e.Text)...)
		}
		d.Say(theme.Plain, editor.MeaningBeside(v, findings, e.List, e.Text, e.Scope))
	}
	d.Gap()
	has := func(code lint.Code) bool {
		return slices.ContainsFunc(findings, func(f lint.Finding) bool { return f.Code == code })
	}
	for _, f := range findings {
		d.Flag(look.SeverityTone(f.Severity), f.Message)
	}
	if !has(lint.IgnoredHere) {
		d.Flag(theme.Warn, e.Standing.Meaning())
	}
	if !has(lint.Suspended) {
		d.Flag(theme.Faint, v.Suspensions[ui.EntryKey(e)])
	}
	if e.Scope.ReadOnly() {
		d.Flag(theme.Faint, "Read-only. "+e.Scope.WhyReadOnly())
	}
	d.Gap()
	d.Say(theme.Faint, v.Where(e.Origin)+useText(v, e))
}

func useText(v *ui.View, e model.Entry) string {
	if useCount(v, e) == "" {
		return ""
	}
	use := v.Uses.Of(e)
	span := display.Span(v.Now().Sub(use.Since))
	if use.Matches == 0 {
		return " · no use in " + span + " of history"
	}
	return fmt.Sprintf(" · last used %s · %s in %s of history",
		display.Ago(use.Last, v.Now()), display.Count(use.Matches, "use"), span)
}

// WritePolicyHelper warns that a policyHelper program, if one is set, may replace the managed policy shown.
func WritePolicyHelper(v *ui.View, d *text.Doc) {
	if v.Settings.On(model.PolicyHelper) {
		d.Flag(theme.Warn, "A policyHelper program can replace the managed policy. permtui does not run it, so "+
			"this view may be incomplete.")
	}
}
