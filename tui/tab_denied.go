package tui

import (
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"permtui/model"
	"permtui/model/denial"
	"permtui/model/display"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/pane"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
)

// approvalGuard is how long approval keys are ignored after the selection or the tab changed by itself.
const approvalGuard = 200 * time.Millisecond

// deniedTab is the Recently denied tab.
type deniedTab struct {
	*world
	pane    *pane.Pane
	reading task[denials]
	// all holds every row of the latest reading, and rows those that the view shows.
	all, rows          []denial.Row
	older, allProjects bool
	// hooksOffered reports that the user has declined the hooks at an approval.
	hooksOffered bool
	// newest is the time of the newest denial seen, and built when the rows were made.
	newest, built time.Time
	guardedUntil  time.Time
	// rulings remembers, by row and denial, what holds under the settings and built-in rules beside it.
	rulings        map[string]denial.Ruling
	rulingsFor     *model.Settings
	rulingsBuiltIn *model.AutoRules
}

func newDeniedTab(w *world) *deniedTab {
	const detailShare = 60
	t := &deniedTab{world: w}
	t.pane = pane.New(w.theme, w.keys, t)
	t.pane.DetailShare = detailShare
	return t
}

func (t *deniedTab) title() (long, short, count string) {
	if n := denial.Unhandled(t.all, t.now()); n > 0 {
		count = display.Number(n)
	}
	return "Recently denied", "Denied", count
}

func (t *deniedTab) place() keys.Place  { return keys.InDenied }
func (t *deniedTab) body() *pane.Pane   { return t.pane }
func (t *deniedTab) reveal(target) bool { return false }
func (t *deniedTab) guard()             { t.guardedUntil = t.now().Add(approvalGuard) }

// rebuild guards the approval keys if it has to move the selection.
func (t *deniedTab) rebuild() {
	selected := t.pane.Key()
	if t.makeRows(); t.pane.Key() != selected {
		t.guard()
	}
}

func (t *deniedTab) makeRows() {
	if t.rulingsFor != t.settings || t.rulingsBuiltIn != t.builtIn() {
		t.rulings, t.rulingsFor, t.rulingsBuiltIn = map[string]denial.Ruling{}, t.settings, t.builtIn()
	}
	t.all, t.rows, t.built = t.reading.value.rows, t.reading.value.rows, t.now()
	if !t.older {
		t.rows = denial.Recent(t.all, t.now())
	}
	rows := make([]pane.Row, len(t.rows))
	for i, r := range t.rows {
		const longestLine = 400
		call := callText(r.Call, t.settings.Places)
		rows[i] = pane.Row{Key: r.Key, Item: i, Text: call[:min(len(call), longestLine)], Tag: shortAge(t.now().Sub(r.Time))}
		rows[i].Note, rows[i].NoteTone = t.note(r)
		if !inProject(t.source, r.Denial) {
			rows[i].Text = filepath.Base(r.Start) + ": " + rows[i].Text
		}
		if r.Repeats > 1 {
			rows[i].Tag += fmt.Sprintf(" ×%d", r.Repeats)
		}
	}
	t.pane.SetRows(rows)
}

// shortAge writes an age as "now", "5m", "3h" or "2d".
func shortAge(age time.Duration) string {
	if age < time.Minute {
		return "now"
	}
	number, unit, _ := strings.Cut(display.Span(age), " ")
	return number + unit[:1]
}

func (t *deniedTab) note(r denial.Row) (string, theme.Tone) {
	// Only the explained rows are held against the auto mode rules, which takes a while.
	switch _, explained := t.reading.value.decisions[r.Key]; {
	case r.Granted && !t.hooks.Working():
		return "! approved, needs hooks", theme.Warn
	case r.State == denial.None && explained && t.ruling(r).Firm():
		return "cannot be approved", theme.Plain
	case r.State == denial.None && t.allowingRule(r) != nil:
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

func (t *deniedTab) Banner(d *text.Doc) {
	t.writeVoids(d, model.Deny)
	if err := t.reading.value.err; err != nil {
		d.Flag(theme.Bad, display.Sentence(err.Error()))
	}
	switch {
	case t.hooks.Working():
	case t.needsHooks():
		d.Flag(theme.Warn, fmt.Sprintf("Hooks %s: they make approve and retry work. Press %s to install.",
			t.hooks.Label, t.keys.Key(keys.Hooks)))
	default:
		d.Flag(theme.Warn, t.hooks.Advice)
	}
	d.Flag(theme.Faint, t.reading.value.skipped)
	switch {
	case t.older && t.allProjects:
		d.Say(theme.Faint, "All projects, with older and handled rows")
	case t.older:
		d.Say(theme.Faint, "With older and handled rows")
	case t.allProjects:
		d.Say(theme.Faint, "All projects")
	}
}

func (t *deniedTab) Describe(item int, d *text.Doc) {
	if item != pane.None {
		t.describe(t.rows[item], d)
		return
	}
	if !t.reading.ready {
		d.Say(theme.Faint, "Reading the transcripts…")
		return
	}
	when := " in the last day"
	if t.older {
		when = ""
	}
	k := t.keys
	d.Say(theme.Strong, "No denials"+when+".")
	d.Gap()
	d.Say(theme.Plain, fmt.Sprintf("When Claude Code blocks a call, it appears here at once. Press %s to approve it, "+
		"%s to have Claude retry it, or %s to make a rule for it.", k.Key(keys.Approve), k.Key(keys.Retry), k.Key(keys.MakeRule)))
	d.Gap()
	if len(t.all) > 0 {
		d.Say(theme.Faint, fmt.Sprintf("%s shows %s.", k.Key(keys.Older), display.Count(len(t.all), "older or handled row")))
	}
	if !t.allProjects {
		d.Say(theme.Faint, k.Key(keys.AllProjects)+" shows all projects.")
	}
}

func (t *deniedTab) selected() *denial.Row {
	if item := t.pane.Item(); item != pane.None {
		return &t.rows[item]
	}
	return nil
}

func (t *deniedTab) hints() []keys.Hint {
	k := t.keys
	var hints []keys.Hint
	if r := t.selected(); r != nil {
		switch refused := t.ruling(*r).Answer == denial.Refused; {
		case r.Granted:
			hints = append(hints, k.Hint(keys.Approve, "withdraw"), k.Hint(keys.Retry, "retry"))
		case t.blockingRule(*r) != nil:
			hints = append(hints, k.Hint(keys.Approve, "go to rule"))
		case !refused && r.State == denial.Ran:
			hints = append(hints, k.Hint(keys.Approve, "approve again"))
		case !refused:
			hints = append(hints, k.Hint(keys.Approve, "approve"), k.Hint(keys.Retry, "retry"))
		}
		if draftable(*r) && !t.ruling(*r).Firm() {
			hints = append(hints, k.Hint(keys.MakeRule, "rule"))
		}
		dismiss := either(r.State == denial.Dismissed, "restore", "dismiss")
		hints = append(hints, k.Hint(keys.Dismiss, dismiss), k.Hint(keys.View, "view"), k.Hint(keys.Copy, "copy"))
	}
	if t.needsHooks() {
		hints = append(hints, k.Hint(keys.Hooks, "hooks"))
	}
	return append(hints, k.Hint(keys.Older, either(t.older, "recent", "older")),
		k.Hint(keys.AllProjects, either(t.allProjects, "this project", "all projects")))
}
