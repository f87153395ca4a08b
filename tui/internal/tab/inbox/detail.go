package inbox

import (
	"fmt"
	"strings"

	"permtui/model"
	"permtui/model/denial"
	"permtui/model/display"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

// writeCall writes the whole call: every field that an approval covers, and its folder if that is not the project's.
func (t *tab) writeCall(d *text.Doc, r denial.Row) {
	c, fields := r.Call, r.Call.Fields()
	if len(fields) == 0 || fields[0].Name != model.MainField(c.Tool) {
		d.Say(theme.Accent, c.Tool)
	} else {
		d.Item(theme.Accent, text.Cut(c.Tool, d.Width/2)+"  ", theme.Strong, fields[0].Text+" ")
		fields = fields[1:]
	}
	for _, f := range fields {
		switch label := display.Line(f.Name) + ": "; {
		case c.Tool == "Bash" && f.Name == "description":
			// The model's own account of the command is no part of the approval, and could mislead.
		case text.Width(label) > d.Width/3 || strings.Contains(f.Text, "\n"):
			d.Say(theme.Faint, f.Name+":")
			d.Item(theme.Line, "│ ", theme.Plain, f.Text)
		default:
			d.Item(theme.Faint, label, theme.Plain, f.Text+" ")
		}
	}
	if r.Cwd != t.Settings.Places.Cwd {
		d.Item(theme.Faint, "In: ", theme.Strong, t.Settings.Places.Tilde(r.Cwd))
	}
}

func (t *tab) ruling(r denial.Row) denial.Ruling {
	ruling, known := t.rulings[r.Key+r.ID]
	if !known {
		ruling = denial.Approval(r.Denial, t.Settings, t.BuiltIn)
		t.rulings[r.Key+r.ID] = ruling
	}
	return ruling
}

// blockingRule returns the deny rule behind a denial of that kind, if it is still there.
func (t *tab) blockingRule(r denial.Row) *model.Entry {
	if e := t.reading.Value.decisions[r.Key].Rule; r.Kind == denial.Rule && e != nil && e.List == model.Deny {
		return e
	}
	return nil
}

// allowingRule returns the allow rule that has come to cover a call since it was denied for want of one.
func (t *tab) allowingRule(r denial.Row) *model.Entry {
	if d := t.reading.Value.decisions[r.Key]; draftable(r) && d.Verdict == model.VerdictAllow {
		return d.Rule
	}
	return nil
}

func (t *tab) describe(r denial.Row, d *text.Doc) {
	t.writeCall(d, r)
	d.Gap()
	d.Item(theme.Faint, "Reason: ", theme.Plain, r.Reason)
	d.Gap()
	ruling := t.ruling(r)
	t.writeStanding(r, ruling, d)
	d.Gap()
	t.writeSession(r, d)
	if ruling.Firm() {
		d.Gap()
		d.Item(theme.Faint, "Rule: ", theme.Plain, ruling.Rule)
	}
}

func (t *tab) writeStanding(r denial.Row, ruling denial.Ruling, d *text.Doc) {
	decision, explained := t.reading.Value.decisions[r.Key]
	if e := t.blockingRule(r); e != nil {
		d.Item(theme.Faint, "Rule: ", theme.Plain, fmt.Sprintf("%s · %s · %s", e.Text, e.Scope, t.Where(e.Origin)))
	} else if r.Kind == denial.Rule && explained {
		d.Flag(theme.Faint, "No deny rule in these settings matches the call now.")
	}
	_, tone := t.note(r)
	switch {
	case ruling.Answer == denial.Refused && !r.Granted:
		d.Flag(theme.Bad, ruling.Why)
		return
	case r.State == denial.None && t.allowingRule(r) != nil:
		d.Flag(theme.Good, "The rule "+t.allowingRule(r).Text+" allows this call now. Tell Claude to try again.")
	case r.State == denial.None:
		d.Say(theme.Plain, r.Advice())
		if !t.BuiltInPending {
			d.Flag(theme.Faint, ruling.Caveat)
		}
	default:
		d.Flag(tone, r.Advice())
	}
	if decision.Obstacle != "" && r.State != denial.Ran {
		d.Flag(theme.Warn, "Approval cannot help on its own. "+decision.Obstacle)
	}
	if r.Granted && !t.Hooks.Working() {
		d.Flag(theme.Warn, "The approval has no effect until the hooks work.")
	}
}

func (t *tab) writeSession(r denial.Row, d *text.Doc) {
	when := display.Capital(r.Kind.Label()) + " " + display.Ago(r.Time, t.Now())
	if r.Repeats > 1 {
		when += ", " + display.Count(r.Repeats, "time") + " in all"
	}
	const shortID = 8
	session := fmt.Sprintf("Session %.*s, %s", shortID, r.Session, ui.Either(r.Running, "running", "ended"))
	if r.Subagent != "" {
		session += ", from a subagent"
	}
	d.Say(theme.Faint, when+" · "+session)
	if pause := r.Pause(); pause != "" {
		tone := theme.Faint
		if r.Running && (r.InARow >= denial.PauseInARow-1 || r.InTotal >= denial.PauseInTotal-1) {
			tone = theme.Warn
		}
		d.Say(tone, "Toward auto mode's pause: "+pause)
	}
}
