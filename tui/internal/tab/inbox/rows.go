package inbox

import (
	"fmt"
	"slices"
	"time"

	"permtui/model"
	"permtui/model/denial"
	"permtui/model/display"
	"permtui/model/inspect"
	"permtui/model/kind"
	"permtui/model/prompt"
	"permtui/tui/internal/look"
	"permtui/tui/internal/table"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
)

func (t *tab) makeRows() {
	t.built = t.Now()
	t.listed = t.filter.Apply(t.denials.Rows, t.built)
	t.elsewhere = len(denial.Filter{Older: t.filter.Older}.Apply(t.denials.Rows, t.built)) - len(t.listed)
	lists := func(s prompt.Session) bool {
		if t.filter.HereOnly && !s.Where.Here {
			t.elsewhere++
			return false
		}
		return true
	}
	var prompts, denied, idle []table.Row[item]
	t.waiting = nil
	for i, p := range t.Prompts {
		if !lists(p.Session) {
			continue
		}
		prompts = append(prompts, t.promptRow(&t.Prompts[i]))
		if p.Waits() {
			t.waiting = append(t.waiting, p.Key)
		}
	}
	for i := range t.listed {
		denied = append(denied, t.denialRow(&t.listed[i]))
	}
	for i, s := range t.Idle {
		if lists(s) {
			idle = append(idle, t.idleRow(&t.Idle[i]))
		}
	}
	if len(prompts) > 0 {
		denied = section("Denied", denied)
	}
	rows := slices.Concat(section("Waiting for you", prompts), denied, section("Idle", idle))
	t.hasRows, t.onlyIdle = len(rows) > 0, len(idle) > 0 && len(prompts)+len(denied) == 0
	t.SetRows(rows)
}

// section puts a heading above rows, if there are any.
func section(title string, rows []table.Row[item]) []table.Row[item] {
	if len(rows) == 0 {
		return nil
	}
	return slices.Insert(rows, 0, table.Section[item](title))
}

func faint(raw string) table.Cell { return table.Cell{Text: raw, Tone: theme.Faint} }

func (t *tab) promptRow(p *prompt.Prompt) table.Row[item] {
	waited := t.built.Sub(p.Since)
	age := look.Age(waited)
	if waited >= time.Second && waited < time.Minute {
		age = display.Number(int(waited/time.Second)) + "s"
	}
	where := t.masked(p.Session.Where.String())
	if p.Subagent != "" {
		where += " · subagent"
	}
	note, tone := promptNote(*p)
	return table.Row[item]{Key: p.Key, Item: item{prompt: p}, Cells: []table.Cell{
		t.promptCell(*p), kindCell(p.Review.Report), faint(where), faint(age), {Text: note, Tone: tone},
	}}
}

// promptCell says in one line what a prompt asks.
func (t *tab) promptCell(p prompt.Prompt) table.Cell {
	shown := t.shown(p.Review.Details)
	switch queries, title := p.Review.Queries, planTitle(shown.Field("plan")); {
	case len(queries) > 1:
		return table.Cell{Text: fmt.Sprintf("%s (+%d)", t.masked(queries[0].Text), len(queries)-1)}
	case len(queries) == 1:
		return table.Cell{Text: t.masked(queries[0].Text)}
	case p.Kind() == prompt.Plan && title != "":
		return table.Cell{Text: "Plan: " + title}
	case p.Kind() != prompt.Permission || p.Call.Tool == "":
		return table.Cell{Text: display.Capital(p.Kind().Noun())}
	}
	return t.callCell(shown.Brief, p.Session.Where)
}

func (t *tab) denialRow(r *denial.Row) table.Row[item] {
	age := look.Age(t.built.Sub(r.Time))
	if r.Repeats > 1 {
		age += fmt.Sprintf(" ×%d", r.Repeats)
	}
	review, reviewed := t.denials.Reviews[r.Key]
	var call table.Cell
	if reviewed {
		call = t.callCell(t.shown(review.Details).Brief, r.Where)
	} else {
		const longestMasked = 4000
		call = t.callCell(r.Call, r.Where)
		call.Text = t.masked(call.Text[:min(len(call.Text), longestMasked)])
	}
	note, tone := t.note(*r)
	return table.Row[item]{Key: r.Key, Item: item{denial: r}, Keywords: r.Kind.Label(), Cells: []table.Cell{
		call, kindCell(review.Report), faint(t.masked(r.Where.String())), faint(age), {Text: note, Tone: tone},
	}}
}

func (t *tab) idleRow(s *prompt.Session) table.Row[item] {
	what, age := "Ready for an instruction", ""
	if s.Status == prompt.Waiting {
		what = "Has a dialog open"
	}
	if !s.Since.IsZero() {
		age = look.Age(t.built.Sub(s.Since))
	}
	it := item{idle: s}
	return table.Row[item]{Key: it.key(), Item: it, Cells: []table.Cell{
		faint(what), {}, faint(t.masked(s.Where.String())), faint(age), faint("idle"),
	}}
}

func (t *tab) callCell(c model.Call, where denial.Where) table.Cell {
	places := t.Settings.Places
	places.Cwd = where.Root
	if where.Worktree != "" {
		places.Cwd = c.Cwd
	}
	return table.Cell{Text: look.CallText(c, places), Style: look.Call(c.Tool)}
}

func kindCell(report inspect.Report) table.Cell {
	return table.Of(kindBadges(look.MainKinds(report))...)
}

func kindBadges(kinds []kind.Kind) []text.Span {
	var badges []text.Span
	for _, k := range kinds {
		badges = append(badges, text.Badge(look.KindTone(k), k.Entry()))
	}
	return badges
}

func promptNote(p prompt.Prompt) (string, theme.Tone) {
	switch {
	case p.State == prompt.Ran && p.Kind() != prompt.Permission:
		return "✓ answered", theme.Good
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
	case p.Kind() != prompt.Permission:
		return string(p.Kind()), theme.Warn
	}
	return "waiting", theme.Warn
}

func (t *tab) note(r denial.Row) (string, theme.Tone) {
	switch review := t.denials.Reviews[r.Key]; {
	case r.Granted && !t.Hooks.Working():
		return "! approved, needs hooks", theme.Warn
	case r.State == denial.None && review.Ruling.Unconditional() && r.SettingsChanged:
		return "can try again", theme.Plain
	case r.State == denial.None && review.Ruling.Unconditional():
		return "hard block", theme.Plain
	case r.State == denial.None && review.Allowing != nil:
		return "✓ now allowed", theme.Good
	case r.State == denial.None && r.ByKind():
		return "by a kind", theme.Plain
	}
	switch r.State {
	case denial.None:
		return shortLabel(r.Kind), theme.Plain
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

// shortLabel names the common kinds of denial in words that fit the Status column of an 80-column screen.
func shortLabel(k denial.Kind) string {
	switch k {
	case denial.Classifier:
		return "blocked"
	case denial.NoVerdict:
		return "no verdict"
	case denial.Rule:
		return "by a rule"
	case denial.Hook:
		return "by a hook"
	case denial.Mode:
		return "by dontAsk"
	case denial.User:
		return "by you"
	}
	return k.Label()
}
