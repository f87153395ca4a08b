package inbox

import (
	"fmt"

	"permtui/model/denial"
	"permtui/model/display"
	"permtui/model/prompt"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
)

func (t *tab) ruling(r denial.Row) denial.Ruling {
	ruling, known := t.rulings[r.Key+r.ID]
	if !known {
		ruling = denial.Approval(r.Denial, t.Settings, t.BuiltIn)
		t.rulings[r.Key+r.ID] = ruling
	}
	return ruling
}

func (t *tab) describe(it item, d *text.Doc) {
	if it.prompt != nil {
		t.describePrompt(*it.prompt, d)
		return
	}
	r := it.denial
	t.writeCall(d, it)
	d.Gap()
	d.Item(theme.Faint, "Reason: ", theme.Plain, t.masked(r.Reason))
	d.Gap()
	ruling := t.ruling(r)
	t.writeStanding(r, ruling, d)
	d.Gap()
	t.writeSession(r, d)
	if ruling.Binding() {
		d.Gap()
		d.Item(theme.Faint, "Rule: ", theme.Plain, display.Prose(ruling.Rule))
	}
}

func (t *tab) writeStanding(r denial.Row, ruling denial.Ruling, d *text.Doc) {
	review, reviewed := t.denials.Reviews[r.Key]
	if e := review.Blocking; e != nil {
		d.Item(theme.Faint, "Rule: ", theme.Plain, fmt.Sprintf("%s · %s · %s", t.masked(e.Text), e.Scope, t.Where(e.Origin)))
	} else if r.Kind == denial.Rule && reviewed {
		d.Flag(theme.Faint, "No deny rule in its project's settings matches the call now.")
	}
	_, tone := t.note(r)
	switch {
	case ruling.Eligibility == denial.Refused && !r.Granted:
		d.Flag(theme.Bad, ruling.Why)
		return
	case r.State == denial.None && review.Allowing != nil:
		d.Flag(theme.Good, "The rule "+t.masked(review.Allowing.Text)+" allows this call now. Tell Claude to try again.")
	case r.State == denial.None:
		d.Say(theme.Plain, r.Advice())
		if !t.BuiltInPending {
			d.Flag(theme.Faint, ruling.Caveat)
		}
	default:
		d.Flag(tone, r.Advice())
	}
	if review.Obstacle != "" && r.State != denial.Ran {
		d.Flag(theme.Warn, "Approval cannot help on its own. "+review.Obstacle)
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
	session := r.Where.String() + ", ended"
	if r.Running {
		session = r.Where.String() + ", running"
	}
	if r.Subagent != "" {
		session += ", from a subagent"
	}
	d.Say(theme.Faint, when+" · "+session)
	if pause := r.Pause(); pause != "" {
		tone := theme.Faint
		if r.Running && r.Near() {
			tone = theme.Warn
		}
		d.Say(tone, "Toward auto mode's pause: "+pause)
	}
}

func (t *tab) describePrompt(p prompt.Prompt, d *text.Doc) {
	if p.Call.Tool != "" {
		t.writeCall(d, item{prompt: &p})
	}
	d.Gap()
	if _, tone := promptNote(p); p.State != prompt.Open {
		d.Flag(tone, p.Outcome())
	} else if obstacle := p.Obstacle(); obstacle != "" {
		d.Flag(theme.Warn, obstacle+" Press "+t.Keys.Key(keys.GoThere)+" to go there.")
	}
	if p.Guessed {
		d.Flag(theme.Faint, "This is the likeliest of several calls that are open in the session.")
	}
	d.Flag(theme.Bad, p.Review.Forbidden)
	for _, warning := range p.Review.Warnings {
		d.Flag(theme.Bad, t.masked(warning))
	}
	why := []text.Span{text.In(theme.Plain, t.masked(p.Review.Why))}
	if e := p.Review.Rule; e != nil {
		why = append(why, text.In(theme.Faint, "  "+t.Settings.Places.Where(e.Origin)))
	}
	d.Spans(why...)
	d.Gap()
	session := p.Where.String()
	if p.Subagent != "" {
		session += ", from a subagent"
	}
	if p.Mode != "" {
		session += ", in " + string(p.Mode) + " mode"
	}
	d.Say(theme.Faint, "Asked "+display.Ago(p.Since, t.Now())+" · "+session)
}
