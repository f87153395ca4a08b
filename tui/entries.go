package tui

import (
	"fmt"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/display"
	"permtui/model/lint"
	"permtui/model/meaning"
	"permtui/tui/internal/pane"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
)

// entryRow makes the row of an entry of any list. Its note is the most pressing thing to know about it.
func (w *world) entryRow(e model.Entry, item int) pane.Row {
	row := pane.Row{Key: entryKey(e), Item: item, Text: e.Text, Tag: string(e.Scope), NoteTone: theme.Faint}
	if e.Standing != model.Active {
		row.Tone = theme.Faint
	}
	findings, suspended := w.findingsOf[row.Key], w.suspensions[row.Key] != ""
	switch {
	case e.Standing != model.Active:
		row.Note, row.NoteTone = text.Sign(theme.Warn)+" "+string(e.Standing), theme.Warn
	case len(findings) > 0:
		row.NoteTone = severityTone(findings[0].Severity)
		row.Note = text.Sign(row.NoteTone) + " " + findings[0].Short
		if suspended && findings[0].Code != lint.Suspended {
			row.Note = text.Sign(row.NoteTone) + " suspended in auto mode; " + findings[0].Short
		}
	case suspended:
		row.Note = text.Sign(theme.Faint) + " suspended in auto mode"
	case e.Scope.ReadOnly():
		row.Note = "read-only"
	default:
		row.Note = w.useCount(e)
	}
	return row
}

func (w *world) useCount(e model.Entry) string {
	if w.uses == nil || w.history.Total == 0 || !e.List.IsRule() {
		return ""
	}
	if count := w.uses.Of(e).Matches; count > 0 {
		return display.Count(count, "use")
	}
	return "unused"
}

// describeEntry writes what an entry means, what is wrong with it, and where it is.
func (w *world) describeEntry(e model.Entry, d *text.Doc) {
	findings := w.findingsOf[entryKey(e)]
	if e.List.IsAuto() {
		d.Say(theme.Plain, e.Text)
	} else {
		// Where room is short, a text that surely fits its row is not repeated.
		if !d.Tight || len(e.Text) > d.Width/3 {
			d.Say(theme.Strong, e.Text)
		}
		d.Say(theme.Plain, w.meaningBeside(findings, e.List, e.Text, e.Scope))
	}
	d.Gap()
	has := func(code lint.Code) bool {
		return slices.ContainsFunc(findings, func(f lint.Finding) bool { return f.Code == code })
	}
	for _, f := range findings {
		d.Flag(severityTone(f.Severity), f.Message)
	}
	if !has(lint.IgnoredHere) {
		d.Flag(theme.Warn, e.Standing.Meaning())
	}
	if !has(lint.Suspended) {
		d.Flag(theme.Faint, w.suspensions[entryKey(e)])
	}
	if e.Scope.ReadOnly() {
		d.Flag(theme.Faint, "Read-only. "+e.Scope.WhyReadOnly())
	}
	d.Gap()
	d.Say(theme.Faint, w.where(e.Origin)+w.useText(e))
}

// meaningBeside says what an entry means. If one of its findings gives the same reason, that is left to the finding.
func (w *world) meaningBeside(findings []lint.Finding, l model.List, entry string, scope model.Scope) string {
	whole := meaning.Of(l, entry, scope, w.settings.Places)
	first, reason, found := strings.Cut(whole, ". ")
	if found && slices.ContainsFunc(findings, func(f lint.Finding) bool { return strings.Contains(f.Message, reason) }) {
		return first + "."
	}
	return whole
}

func (w *world) useText(e model.Entry) string {
	if w.useCount(e) == "" {
		return ""
	}
	use, span := w.uses.Of(e), display.Span(w.now().Sub(w.history.Since))
	if use.Matches == 0 {
		return " · no use in " + span + " of history"
	}
	return fmt.Sprintf(" · last used %s · %s in %s of history",
		display.Ago(use.Last, w.now()), display.Count(use.Matches, "use"), span)
}
