package activity

import (
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/activity"
	"permtui/model/secret"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/look"
	"permtui/tui/internal/table"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

var callColumns = []table.Column{
	{Title: "Call"}, {Title: "Kind"}, {Title: "Session", Optional: true},
	{Title: "When", Right: true, Optional: true}, {Title: "Allowed by"},
}

func callKey(r activity.Row) string { return r.Session + "/" + r.Subagent + "/" + r.ID }

func (d *dialog) setCallRows() {
	var rows []table.Row[activity.Row]
	for _, r := range d.shown.rows {
		if !d.query.filter.Accepts(r) { // The reading for a new filter may still be on its way.
			continue
		}
		session := ""
		if d.query.filter.Session == "" {
			session = secret.Mask(r.SessionLabel())
			if d.shown.all {
				session = r.Where.Project() + " · " + session
			}
		}
		cells := []table.Cell{
			d.callCell(r),
			table.Of(mainKinds(r)),
			{Text: session, Tone: theme.Faint},
			{Text: look.Age(d.Now().Sub(r.Time())), Tone: theme.Faint},
			{Text: r.Cause(), Tone: causeTone(r)},
		}
		rows = append(rows, table.Row[activity.Row]{
			Key: callKey(r), Item: r, Keywords: look.Kinds(r.Report.Kinds()).Text, Cells: cells,
		})
	}
	followsNewest := d.calls.AtTop() && !d.calls.Filtered()
	d.calls.SetRows(rows)
	if d.wantedKey != "" && d.calls.Select(d.wantedKey) {
		d.wantedKey = ""
	} else if followsNewest && len(rows) > 0 {
		d.calls.Select(rows[0].Key)
	}
}

// callCell shows the part of a call that matters, after a mark if the call failed.
func (d *dialog) callCell(r activity.Row) table.Cell {
	const omitted = "… "
	places := d.Settings.Places
	places.Cwd = r.Start
	gist := r.Gist(secret.Mask)
	if model.MainField(r.Tool) == "" {
		gist = r.Tool + "(" + gist + ")"
	} else {
		gist = look.CallText(model.NewCall(r.Tool, gist), places)
	}
	var marks []text.Span
	if r.Outcome == activity.Failed {
		marks = append(marks, text.In(theme.Bad, "failed: "))
	}
	if rest, cut := strings.CutPrefix(gist, omitted); cut {
		marks, gist = append(marks, text.In(theme.Faint, omitted)), rest
	}
	return table.Cell{
		Text:  table.Of(marks...).Text + gist,
		Style: func(string) []text.Span { return slices.Concat(marks, look.Call(r.Tool)(gist)) },
	}
}

func mainKinds(r activity.Row) text.Span { return look.Kinds(look.MainKinds(r.Report)) }

func causeTone(r activity.Row) theme.Tone {
	switch {
	case !r.Ran():
		return theme.Bad
	case r.By == activity.Person:
		return theme.Strong
	case r.By == activity.Rule, r.AllowedKinds != "":
		return theme.Good
	case r.By == activity.Classifier:
		return theme.Classifier
	case r.By == activity.Unknown:
		return theme.Faint
	}
	return theme.Plain
}

// openCalls goes down from the digest to the calls of its selected line.
func (d *dialog) openCalls(line digestLine) {
	d.inCalls = true
	d.calls.ClearFilter()
	d.calls.SetRows(nil) // The list starts at its top.
	if line.digest != nil {
		d.query.filter.Session = line.digest.ID
		d.sessionLabel = line.digest.Where.Project() + " · " + secret.Mask(line.digest.Label())
	}
	if line.call.Call != nil {
		d.wantedKey = callKey(line.call)
	}
	d.setCallRows()
}

func (d *dialog) closeCalls() {
	d.inCalls, d.wantedKey = false, ""
	d.query.filter = activity.Filter{WithDenied: true, Risky: d.query.filter.Risky}
}

func (d *dialog) callBindings() []ui.Binding {
	r, selected := d.calls.Selected()
	filter := &d.query.filter
	onlySession := func() {
		filter.Session, d.sessionLabel = r.Session, r.Where.Project()+" · "+secret.Mask(r.SessionLabel())
	}
	back := []ui.Binding{ui.Adjust(d, keys.Back, "digest", d.closeCalls)}
	return d.calls.With(slices.Concat(back, d.scopeBindings(), d.draftBindings(r), []ui.Binding{
		ui.Adjust(d, keys.ByCause, "cause", func() { filter.By = ui.Next(append(activity.Causes(), ""), filter.By, 1) }),
		ui.Adjust(d, keys.BySession, "any session", func() { filter.Session = "" }).If(filter.Session != ""),
		ui.Adjust(d, keys.BySession, "session", onlySession).If(selected),
		ui.Adjust(d, keys.ByTool, "any tool", func() { filter.Tool = "" }).If(filter.Tool != ""),
		ui.Adjust(d, keys.ByTool, "tool", func() { filter.Tool = r.Tool }).If(selected),
	})...)
}

func (d *dialog) describeCall(r activity.Row, doc *text.Doc) {
	doc.Hang([]text.Span{text.In(theme.Accent, r.Tool+"  ")}, look.Command(secret.Mask(r.Subject()))...)
	doc.Gap()
	if r.Outcome == activity.Failed {
		doc.Flag(theme.Bad, "It ran, and failed.")
	}
	if r.Report.IsHarmful() {
		doc.Flag(theme.Warn, secret.Mask(r.Report.Does()))
	} else {
		doc.Say(theme.Plain, secret.Mask(r.Report.Does()))
	}
	doc.Say(theme.Plain, r.Detail())
	if r.Denial != nil && !r.Refused() {
		doc.Brief(theme.Plain, secret.Mask(r.Denial.Reason))
	}
	if phrase := r.Guess.Phrase(); phrase != "" {
		doc.Say(theme.Faint, "By today's settings: "+secret.Mask(phrase)+".")
	}
	doc.Gap()
	session := secret.Mask(r.SessionLabel())
	if r.Subagent != "" {
		session += ", from a subagent"
	}
	doc.Say(theme.Faint, r.Time().Local().Format("2 Jan 15:04:05")+" · "+session+" · "+d.Settings.Places.Tilde(r.Cwd))
}
