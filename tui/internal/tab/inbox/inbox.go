// Package inbox is the Recently denied tab: the prompts that wait in any session, then the denied calls, then the idle
// sessions.
package inbox

import (
	"fmt"
	"time"

	"permtui/model"
	"permtui/model/denial"
	"permtui/model/display"
	"permtui/model/prompt"
	"permtui/model/secret"
	service "permtui/store/inbox"
	"permtui/tui/internal/dialog/hooks"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/table"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

// tab is the Recently denied tab.
type tab struct {
	*ui.View
	*table.Table[item]
	inbox *service.Inbox
	readings
	selection
	background

	filter denial.Filter
	// listed holds the denials that pass the filter, and elsewhere counts the rows of other projects that it hides.
	listed    []denial.Row
	elsewhere int
	// revealed reports that secrets are shown as they are.
	revealed bool
	// hooksDeclined reports that the user has said no to the hooks at an approval.
	hooksDeclined bool
	// built is when the rows were made.
	built time.Time
}

// New makes the tab.
func New(v *ui.View, w ui.Work) ui.Tab {
	t := &tab{View: v, inbox: w.Ops.Inbox(), readings: readings{denials: &service.Denials{}}}
	t.Table = table.New(v, table.Content[item]{
		Columns: []table.Column{
			{Title: "Call"}, {Title: "Kind", Optional: true, Least: len(" @infrastructure ")}, {Title: "Session"},
			{Title: "When", Right: true, Optional: true}, {Title: "Status"},
		},
		Banner: t.banner, Detail: t.describeInPane, Empty: t.empty, DetailShare: 70, FitDetail: true,
	})
	return t
}

func (t *tab) Title() ui.Title {
	title := ui.Title{Name: "Recently denied", Short: "Denied", Pressing: true}
	if n := denial.Unhandled(t.listed, t.Now()) + len(t.waiting); n > 0 {
		title.Count = display.Number(n)
	}
	// The header counts the prompts of other projects too, even while the list leaves them out.
	if waiting := prompt.Count(t.Prompts); waiting > 0 {
		title.Alert = display.Number(waiting) + " waiting"
	}
	return title
}

func (t *tab) Reveal(ui.Show) bool { return false }

func (t *tab) Refresh() ui.Action {
	t.rebuild()
	return t.Poll()
}

func (t *tab) Bindings() []ui.Binding {
	var own []ui.Binding
	switch it, _ := t.Selected(); {
	case it.prompt != nil:
		own = append(t.promptBindings(*it.prompt), t.callBindings(it)...)
	case it.denial != nil:
		own = append(t.denialBindings(*it.denial), t.callBindings(it)...)
	case it.idle != nil:
		own = []ui.Binding{ui.Bind(keys.GoThere, "go there", func() ui.Action { return t.goToSession(*it.idle) })}
	}
	return t.With(append(own,
		hooks.Install(t.View, keys.Hooks, "hooks"),
		ui.Bind(keys.Older, "older", func() ui.Action {
			t.filter.Older = !t.filter.Older
			return t.Refresh()
		}).LabelIf(t.filter.Older, "recent"),
		ui.Bind(keys.AllProjects, "this project", t.toggleProjects).LabelIf(t.filter.HereOnly, "all projects"),
	)...)
}

// callBindings returns the keys of any row that has a call.
func (t *tab) callBindings(it item) []ui.Binding {
	return []ui.Binding{
		t.revealBinding(it),
		ui.Bind(keys.View, "view", func() ui.Action { return ui.Open{Dialog: t.newCallView(it)} }),
		t.tryBinding(it), copyBinding(it),
	}
}

func (t *tab) toggleProjects() ui.Action {
	t.filter.HereOnly, t.filterRestored = !t.filter.HereOnly, true
	hereOnly := t.filter.HereOnly
	return t.decide("Switching…", func(ui.Work) error { return t.inbox.SetNarrowed(hereOnly) }, nil)
}

func (t *tab) revealBinding(it item) ui.Binding {
	return ui.Set(keys.Reveal, "", func() {
		t.revealed = !t.revealed
		t.makeRows()
	}).LabelIf(t.details(it).HasSecret, "reveal").LabelIf(t.revealed, "mask")
}

// masked hides the secrets in a text, unless the user has asked to see them.
func (t *tab) masked(raw string) string {
	if t.revealed {
		return raw
	}
	return secret.Mask(raw)
}

func (t *tab) banner(d *text.Doc) {
	t.WriteInvalidFiles(d, model.Deny)
	if t.failure != nil {
		d.Flag(theme.Bad, display.Sentence(t.failure.Error()))
	}
	key := t.Keys.Key(keys.Hooks)
	switch {
	case t.Hooks.Working() && !t.Hooks.AnswersPrompts():
		d.Flag(theme.Warn, fmt.Sprintf("A third hook lets you answer prompts from here. Press %s to add it.", key))
	case t.Hooks.Working():
	case hooks.Needed(t.View):
		d.Flag(theme.Warn,
			fmt.Sprintf("Hooks: %s. Press %s to install those that answer and approve.", t.Hooks.Label, key))
	default:
		d.Flag(theme.Warn, t.Hooks.Advice)
	}
	d.Flag(theme.Faint, t.denials.Skipped.String())
	if t.filter.HereOnly && t.elsewhere > 0 {
		d.Say(theme.Faint, fmt.Sprintf("This project only. %s shows %s of other projects.",
			t.Keys.Key(keys.AllProjects), display.Count(t.elsewhere, "row")))
	} else if t.filter.HereOnly {
		d.Say(theme.Faint, "This project only")
	}
	if t.filter.Older {
		d.Say(theme.Faint, "With older and handled rows")
	}
	if t.onlyIdle {
		t.writeNothingWaits(d)
	}
}

func (t *tab) empty(d *text.Doc) {
	key := t.Keys.Key
	if t.hasRows {
		d.Say(theme.Plain, "The selected prompt is no longer waiting. Press "+key(keys.Down)+" to select a row.")
		return
	}
	t.writeNothingWaits(d)
	if !t.denialsTask.Ready {
		return
	}
	d.Gap()
	d.Say(theme.Plain, fmt.Sprintf("A prompt in any session, and a call that Claude Code blocks, appear here at once. "+
		"Press %s to allow one, %s to have Claude retry it, or %s to make a rule for it.",
		key(keys.Approve), key(keys.Retry), key(keys.MakeRule)))
	d.Gap()
	if n := len(denial.Filter{Older: true, HereOnly: t.filter.HereOnly}.Apply(t.denials.Rows, t.built)); n > 0 {
		d.Say(theme.Faint, fmt.Sprintf("%s shows %s.", key(keys.Older), display.Count(n, "older or handled row")))
	}
}

func (t *tab) writeNothingWaits(d *text.Doc) {
	switch {
	case !t.denialsTask.Ready:
		d.Say(theme.Faint, "Reading the transcripts…")
	case t.filter.Older:
		d.Say(theme.Strong, "No waiting prompts. No denials.")
	default:
		d.Say(theme.Strong, "No waiting prompts. No denials in the last day.")
	}
}
