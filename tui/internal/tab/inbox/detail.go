package inbox

import (
	"fmt"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/denial"
	"permtui/model/display"
	"permtui/model/inspect"
	"permtui/model/prompt"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
)

func (t *tab) describeInPane(it item, d *text.Doc) {
	if it.idle != nil {
		t.describeIdle(*it.idle, d)
		return
	}
	if !t.writeCall(d, it, inPane) {
		d.Say(theme.Faint, "… "+t.Keys.Key(keys.View)+" shows more.")
	}
	t.writeCircumstances(d, it, false)
}

// writeCircumstances writes all but the call: what it does, why it was stopped, and what its session was doing. Unless
// full is set, long quotations are cut.
func (t *tab) writeCircumstances(d *text.Doc, it item, full bool) {
	d.Gap()
	if it.prompt != nil {
		t.describePrompt(*it.prompt, d, full)
		return
	}
	r := *it.denial
	t.writeKinds(d, t.denials.Reviews[r.Key].Report)
	d.Item(theme.Faint, "Reason: ", theme.Plain, t.masked(r.Reason))
	d.Gap()
	ruling := t.ruling(r)
	t.writeStanding(r, ruling, d)
	t.writeWayOut(r, d)
	if ruling.Unconditional() {
		t.quote(d, "Rule: ", display.Prose(ruling.Rule), full)
	}
	d.Gap()
	t.writeContext(d, it, r.Context, full)
	d.Gap()
	t.writeSession(r, d)
}

func (t *tab) writeKinds(d *text.Doc, report inspect.Report) {
	if len(report.Parts) > 0 {
		d.Spans(append(kindBadges(report.Kinds()), text.In(theme.Plain, " "+t.masked(report.Does())))...)
	}
}

// quote writes a labelled text of any length. Unless full is set, it takes at most two lines.
func (t *tab) quote(d *text.Doc, label, raw string, full bool) {
	const mostLines, leftByWrapping = 2, 12
	raw = t.masked(strings.TrimSpace(raw))
	if !full {
		raw = text.Cut(strings.Join(strings.Fields(raw), " "), mostLines*(d.Width-text.Width(label))-leftByWrapping)
	}
	d.Item(theme.Faint, label, theme.Plain, raw)
}

// writeContext quotes the conversation. The agent's words are labelled as its own, since they may mislead.
func (t *tab) writeContext(d *text.Doc, it item, c denial.Context, full bool) {
	t.quote(d, "You asked: ", c.Request, full)
	t.quote(d, "Claude said: ", c.LastWords, full)
	if describesItself(it.call().Tool) {
		t.quote(d, "Claude's description: ", t.details(it).Plain.Field("description"), full)
	}
}

// writeFacts writes short facts on one faint line, without the empty ones.
func (t *tab) writeFacts(d *text.Doc, facts ...string) {
	d.Say(theme.Faint, t.masked(strings.Join(slices.DeleteFunc(facts, func(f string) bool { return f == "" }), " · ")))
}

func onBranch(c denial.Context) string {
	if c.Branch == "" || c.Branch == "HEAD" {
		return ""
	}
	return "branch " + c.Branch
}

func fromSubagent(id string) string {
	if id == "" {
		return ""
	}
	return "from a subagent"
}

func (t *tab) writeStanding(r denial.Row, ruling denial.Ruling, d *text.Doc) {
	review, reviewed := t.denials.Reviews[r.Key]
	if e := review.Blocking; e != nil && e.IsKind {
		d.Item(theme.Faint, "Kind: ", theme.Plain, e.Text+", in your "+display.Capital(string(e.List))+" list")
	} else if e != nil {
		d.Item(theme.Faint, "Rule: ", theme.Plain, fmt.Sprintf("%s · %s · %s", t.masked(e.Text), e.Scope, t.Where(e.Origin)))
	} else if reviewed && (r.Kind == denial.Rule || r.ByKind()) {
		d.Flag(theme.Faint, "Nothing in its project's Deny list matches the call now.")
	}
	_, tone := t.note(r)
	switch {
	case r.Rechecked:
		d.Flag(tone, r.Advice())
		return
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
		d.Flag(theme.Warn, "Approval cannot help on its own. "+t.masked(review.Obstacle))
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
	t.writeFacts(d, when, session, fromSubagent(r.Subagent), onBranch(r.Context))
	if pause := r.Pause(); pause != "" && r.Kind.Mode() == model.ModeAuto {
		tone := theme.Faint
		if r.Running && r.Near() {
			tone = theme.Warn
		}
		d.Say(tone, "Count until auto mode pauses: "+pause)
	}
}

func (t *tab) describePrompt(p prompt.Prompt, d *text.Doc, full bool) {
	if p.State != prompt.Open {
		_, tone := promptNote(p)
		d.Flag(tone, p.Outcome())
	} else if p.Obstacle() != "" {
		d.Flag(theme.Warn, p.Obstacle()+" Press "+t.Keys.Key(keys.GoThere)+" to go there.")
	}
	if p.Guessed {
		d.Flag(theme.Faint, "This is the likeliest of several calls that are open in the session.")
	}
	if p.Review.Plain.Diff.Unified == "" || !p.Review.Report.IsEveryday() { // A diff says more than "@edit".
		t.writeKinds(d, p.Review.Report)
	}
	t.writeWhy(p, d, full)
	if times := t.repeats.Value.times; times > 0 && p.Waits() && p.Key == t.Key() && p.Kind() == prompt.Permission {
		says := "You allowed this " + display.Count(times, "time") + " this week."
		if p.Review.NoRule == "" {
			says += " Press " + t.Keys.Key(keys.MakeRule) + " to stop being asked."
		}
		d.Flag(theme.Accent, says)
	}
	d.Gap()
	t.writeContext(d, item{prompt: &p}, p.Context, full)
	d.Gap()
	mode := ""
	if p.Mode != "" {
		mode = string(p.Mode) + " mode"
	}
	t.writeFacts(d, "Asked "+display.Ago(p.Since, t.Now()), p.Session.Where.String(), fromSubagent(p.Subagent),
		onBranch(p.Context), mode)
}

func (t *tab) writeWhy(p prompt.Prompt, d *text.Doc, full bool) {
	line := t.shown(p.Review.Details).Field("command")
	for _, part := range p.Review.AskingParts {
		// A part may hold a secret that only the rest of the line gives away, as in "echo TOKEN | docker login".
		if masked := t.masked(part); strings.Contains(line, masked) {
			part = masked
		} else if program, _, _ := strings.Cut(part, " "); strings.Contains(line, program) {
			part = program + " …"
		} else {
			continue
		}
		t.quote(d, "Asks for: ", part, full)
	}
	if p.Review.Why == "" {
		return
	}
	why := []text.Span{text.In(theme.Plain, t.masked(p.Review.Why))}
	if e := p.Review.Rule; e != nil && !e.IsKind {
		why = append(why, text.In(theme.Faint, "  "+t.Settings.Places.Where(e.Origin)))
	}
	d.Spans(why...)
}

func (t *tab) describeIdle(s prompt.Session, d *text.Doc) {
	c := t.idleContext.Value
	t.quote(d, "You asked: ", c.Request, false)
	t.quote(d, "Claude said: ", c.LastWords, true)
	d.Gap()
	since := ""
	if !s.Since.IsZero() {
		since = "Last active " + display.Ago(s.Since, t.Now())
	}
	t.writeFacts(d, since, s.Where.String(), onBranch(c), t.Settings.Places.Tilde(s.Cwd))
}
