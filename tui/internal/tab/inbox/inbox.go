// Package inbox is the Recently denied tab.
package inbox

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"permtui/model"
	"permtui/model/denial"
	"permtui/model/display"
	"permtui/store/approval"
	"permtui/store/history"
	"permtui/tui/internal/dialog/hooks"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/look"
	"permtui/tui/internal/table"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

// approvalGuard is how long approval keys are ignored after the selection or the tab changed by itself.
const approvalGuard = 200 * time.Millisecond

// tab is the Recently denied tab.
type tab struct {
	*ui.View
	*table.Table[denial.Row]
	board   *approval.Board
	source  history.Source
	reading ui.Task[denials]
	// all holds every row of the latest reading.
	all                []denial.Row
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

// New makes the tab, for the project whose transcripts are at source.
func New(v *ui.View, source history.Source) ui.Tab {
	t := &tab{View: v, source: source, board: approval.NewBoard(source)}
	t.Table = table.New(v, table.Content[denial.Row]{
		Columns: []table.Column{{Title: "Call"}, {Title: "When"}, {Title: "Status"}},
		Banner:  t.banner, Detail: t.describe, Empty: t.empty, DetailShare: 60,
	})
	return t
}

func (t *tab) Title() ui.Title {
	title := ui.Title{Name: "Recently denied", Short: "Denied", Pressing: true}
	if n := denial.Unhandled(t.all, t.Now()); n > 0 {
		title.Count = display.Number(n)
	}
	return title
}

func (t *tab) Reveal(ui.Show) bool { return false }

func (t *tab) Refresh() ui.Action {
	t.rebuild()
	return t.load()
}

func (t *tab) guard() { t.guardedUntil = t.Now().Add(approvalGuard) }

// rebuild guards the approval keys if it has to move the selection.
func (t *tab) rebuild() {
	selected := t.Key()
	if t.makeRows(); t.Key() != selected {
		t.guard()
	}
}

func (t *tab) makeRows() {
	if t.rulingsFor != t.Settings || t.rulingsBuiltIn != t.BuiltIn {
		t.rulings, t.rulingsFor, t.rulingsBuiltIn = map[string]denial.Ruling{}, t.Settings, t.BuiltIn
	}
	t.all, t.built = t.reading.Value.rows, t.Now()
	shown := t.all
	if !t.older {
		shown = denial.Recent(t.all, t.Now())
	}
	rows := make([]table.Row[denial.Row], len(shown))
	for i, r := range shown {
		const longestLine = 400
		call, age := look.CallText(r.Call, t.Settings.Places), shortAge(t.Now().Sub(r.Time))
		if !inProject(t.source, r.Denial) {
			call = filepath.Base(r.Start) + ": " + call
		}
		if r.Repeats > 1 {
			age += fmt.Sprintf(" ×%d", r.Repeats)
		}
		note, tone := t.note(r)
		rows[i] = table.Row[denial.Row]{Key: r.Key, Item: r, Cells: []table.Cell{
			{Text: call[:min(len(call), longestLine)]}, {Text: age, Tone: theme.Faint}, {Text: note, Tone: tone},
		}}
	}
	t.SetRows(rows)
}

// shortAge writes an age as "now", "5m", "3h" or "2d".
func shortAge(age time.Duration) string {
	if age < time.Minute {
		return "now"
	}
	number, unit, _ := strings.Cut(display.Span(age), " ")
	return number + unit[:1]
}

func (t *tab) note(r denial.Row) (string, theme.Tone) {
	// Only the explained rows are held against the auto mode rules, which takes a while.
	switch _, explained := t.reading.Value.decisions[r.Key]; {
	case r.Granted && !t.Hooks.Working():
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

func (t *tab) banner(d *text.Doc) {
	t.WriteVoids(d, model.Deny)
	if err := t.reading.Err; err != nil {
		d.Flag(theme.Bad, display.Sentence(err.Error()))
	}
	switch {
	case t.Hooks.Working():
	case hooks.Needed(t.View):
		d.Flag(theme.Warn, fmt.Sprintf("Hooks %s: they make approve and retry work. Press %s to install.",
			t.Hooks.Label, t.Keys.Key(keys.Hooks)))
	default:
		d.Flag(theme.Warn, t.Hooks.Advice)
	}
	d.Flag(theme.Faint, t.reading.Value.skipped)
	switch {
	case t.older && t.allProjects:
		d.Say(theme.Faint, "All projects, with older and handled rows")
	case t.older:
		d.Say(theme.Faint, "With older and handled rows")
	case t.allProjects:
		d.Say(theme.Faint, "All projects")
	}
}

func (t *tab) empty(d *text.Doc) {
	if !t.reading.Ready {
		d.Say(theme.Faint, "Reading the transcripts…")
		return
	}
	when := " in the last day"
	if t.older {
		when = ""
	}
	k := t.Keys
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

// inProject reports whether a denial comes from a session of this project, which these settings govern.
func inProject(source history.Source, d denial.Denial) bool {
	return slices.ContainsFunc(source.Roots, func(root string) bool {
		_, below := model.Below(root, d.Start)
		return below
	})
}
