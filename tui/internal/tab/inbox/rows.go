package inbox

import (
	"fmt"
	"time"

	"permtui/model"
	"permtui/model/denial"
	"permtui/model/display"
	"permtui/model/prompt"
	"permtui/tui/internal/look"
	"permtui/tui/internal/table"
	"permtui/tui/internal/theme"
)

func (t *tab) makeRows() {
	if t.rulingsFor != t.Settings || t.rulingsBuiltIn != t.BuiltIn {
		t.rulings, t.rulingsFor, t.rulingsBuiltIn = map[string]denial.Ruling{}, t.Settings, t.BuiltIn
	}
	t.built = t.Now()
	denied := t.denials.Rows
	if !t.older {
		denied = denial.Recent(denied, t.built)
	}
	var rows []table.Row[item]
	for i := range t.prompts {
		if i == 0 {
			rows = append(rows, table.Section[item]("Waiting for you"))
		}
		rows = append(rows, t.promptRow(&t.prompts[i]))
	}
	for i, r := range denied {
		if i == 0 && len(t.prompts) > 0 {
			rows = append(rows, table.Section[item]("Denied"))
		}
		age := look.Age(t.built.Sub(r.Time))
		if r.Repeats > 1 {
			age += fmt.Sprintf(" ×%d", r.Repeats)
		}
		note, tone := t.note(r)
		rows = append(rows, table.Row[item]{Key: r.Key, Item: item{denial: r}, Cells: []table.Cell{
			t.callCell(r.Call, r.Where), {Text: r.Where.String(), Tone: theme.Faint}, {Text: age, Tone: theme.Faint}, {Text: note, Tone: tone},
		}})
	}
	t.hasRows = len(rows) > 0
	t.SetRows(rows)
}

func (t *tab) callCell(c model.Call, where denial.Where) table.Cell {
	// The cut comes after the masking, which needs to see all of a secret.
	const longestRead, longestLine = 4000, 400
	places := t.Settings.Places
	places.Cwd = where.Root
	call := look.CallText(c, places)
	call = t.masked(call[:min(len(call), longestRead)])
	return table.Cell{Text: call[:min(len(call), longestLine)], Style: look.Call(c.Tool)}
}

func (t *tab) promptRow(p *prompt.Prompt) table.Row[item] {
	call := table.Cell{
		Text: map[prompt.Kind]string{prompt.Question: "A question", prompt.Plan: "A plan to approve"}[p.Kind()],
	}
	switch {
	case call.Text != "":
	case p.Call.Tool == "":
		call.Text = "A permission prompt"
	default:
		call = t.callCell(p.Call, p.Where)
	}
	waited := look.Age(t.built.Sub(p.Since))
	if seconds := t.built.Sub(p.Since) / time.Second; seconds >= 1 && seconds < 60 {
		waited = display.Number(int(seconds)) + "s"
	}
	note, tone := promptNote(*p)
	where := p.Where.String()
	if p.Subagent != "" {
		where += " · subagent"
	}
	return table.Row[item]{Key: p.Key, Item: item{prompt: p}, Cells: []table.Cell{
		call, {Text: where, Tone: theme.Faint},
		{Text: waited, Tone: theme.Faint}, {Text: note, Tone: tone},
	}}
}

func promptNote(p prompt.Prompt) (string, theme.Tone) {
	switch {
	case p.State == prompt.Allowed || p.State == prompt.Ran:
		return "✓ " + string(p.State), theme.Good
	case p.State == prompt.Refused:
		return "✗ " + string(p.State), theme.Bad
	case p.State == prompt.Sent:
		return "↻ " + string(p.State), theme.Faint
	case p.State != prompt.Open:
		return "! " + string(p.State), theme.Warn
	case p.Obstacle() != "":
		return "answer there", theme.Warn
	case len(p.Review.Warnings) > 0:
		return "! warning", theme.Bad
	}
	return "waiting", theme.Warn
}

func (t *tab) note(r denial.Row) (string, theme.Tone) {
	// Only the reviewed rows are held against the auto mode rules, which takes a while.
	switch review, reviewed := t.denials.Reviews[r.Key]; {
	case r.Granted && !t.Hooks.Working():
		return "! approved, needs hooks", theme.Warn
	case r.State == denial.None && reviewed && t.ruling(r).Binding():
		return "cannot be approved", theme.Plain
	case r.State == denial.None && review.Allowing != nil:
		return "✓ allowed by a rule now", theme.Good
	}
	switch r.State {
	case denial.None:
		return r.Kind.Label(), theme.Plain
	case denial.Approved:
		return "✓ approved once", theme.Good
	case denial.Retrying:
		return "↻ " + string(r.State), theme.Good
	case denial.Ran:
		return "✓ " + string(r.State), theme.Good
	case denial.DeniedAgain:
		return "✗ " + string(r.State), theme.Bad
	case denial.NotRetried:
		return "! " + string(r.State), theme.Warn
	}
	return string(r.State), theme.Faint
}
