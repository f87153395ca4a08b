// Package inbox is the Recently denied tab: the prompts that wait in any session, and below them the denied calls.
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

// item is what a row stands for: a prompt, or else a denial.
type item struct {
	prompt *prompt.Prompt
	denial denial.Row
}

func (it item) key() string {
	if it.prompt != nil {
		return it.prompt.Key
	}
	return it.denial.Key
}

func (it item) call() model.Call {
	if it.prompt != nil {
		return it.prompt.Call
	}
	return it.denial.Call
}

// tab is the Recently denied tab.
type tab struct {
	*ui.View
	*table.Table[item]
	inbox *service.Inbox
	readings
	selection

	older, allProjects bool
	// revealed reports that secrets are shown as they are.
	revealed bool
	// hooksOffered reports that the user has declined the hooks at an approval.
	hooksOffered bool
	// built is when the rows were made.
	built time.Time

	// rulings remembers, by row and denial, what holds under the settings and built-in rules beside it.
	rulings        map[string]denial.Ruling
	rulingsFor     *model.Settings
	rulingsBuiltIn *model.AutoRules
}

// New makes the tab. Its denials are at first those of the work's project.
func New(v *ui.View, w ui.Work) ui.Tab {
	t := &tab{View: v, inbox: w.Ops.Inbox(), readings: readings{denials: &service.Denials{}}}
	t.Table = table.New(v, table.Content[item]{
		Columns: []table.Column{{Title: "Call"}, {Title: "Session", Optional: true}, {Title: "When", Right: true}, {Title: "Status"}},
		Banner:  t.banner, Detail: t.describe, Empty: t.empty, DetailShare: 55,
	})
	return t
}

func (t *tab) Title() ui.Title {
	title, waiting := ui.Title{Name: "Recently denied", Short: "Denied", Pressing: true}, prompt.Count(t.prompts)
	if n := denial.Unhandled(t.denials.Rows, t.Now()) + waiting; n > 0 {
		title.Count = display.Number(n)
	}
	if waiting > 0 {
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
	it, selected := t.Selected()
	switch {
	case it.prompt != nil:
		own = t.promptBindings(*it.prompt)
	case selected:
		own = t.denialBindings(it.denial)
	}
	if selected {
		own = append(
			own,
			t.revealBinding(it),
			ui.Bind(keys.View, "view", func() ui.Action { return ui.Open{Dialog: t.newCallView(it)} }),
			copyBinding(it),
		)
	}
	return t.With(append(own,
		hooks.Install(t.View, keys.Hooks, "hooks"),
		ui.Set(keys.Older, "older", func() {
			t.older = !t.older
			t.makeRows()
		}).LabelIf(t.older, "recent"),
		ui.Bind(keys.AllProjects, "all projects", func() ui.Action {
			t.allProjects = !t.allProjects
			return t.decide("Reading the transcripts…", func(ui.Work) error { return nil }, nil)
		}).LabelIf(t.allProjects, "this project"))...)
}

func (t *tab) revealBinding(it item) ui.Binding {
	hasSecret := false
	for _, f := range it.call().Fields() {
		hasSecret = hasSecret || len(f.Text) < longestMasked && secret.Mask(f.Text) != f.Text
	}
	label := ""
	if t.revealed {
		label = "mask"
	} else if hasSecret {
		label = "reveal"
	}
	return ui.Set(keys.Reveal, label, func() {
		t.revealed = !t.revealed
		t.makeRows()
	})
}

// longestMasked bounds the text that is searched for secrets at each key press, only to name a key in the footer.
const longestMasked = 16 << 10

// masked hides the secrets in a text, unless the user has asked to see them.
func (t *tab) masked(raw string) string {
	if t.revealed {
		return raw
	}
	return secret.Mask(raw)
}

func (t *tab) banner(d *text.Doc) {
	t.WriteVoids(d, model.Deny)
	if t.failure != nil {
		d.Flag(theme.Bad, display.Sentence(t.failure.Error()))
	}
	switch key := t.Keys.Key(keys.Hooks); {
	case t.Hooks.Working() && !t.Hooks.AnswersPrompts():
		d.Flag(theme.Warn, fmt.Sprintf("A third hook lets you answer prompts from here. Press %s to add it.", key))
	case t.Hooks.Working():
	case hooks.Needed(t.View):
		d.Flag(
			theme.Warn,
			fmt.Sprintf("Hooks %s: answering and approving need them. Press %s to install.", t.Hooks.Label, key),
		)
	default:
		d.Flag(theme.Warn, t.Hooks.Advice)
	}
	d.Flag(theme.Faint, t.denials.Skipped.String())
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
	k := t.Keys
	switch {
	case t.hasRows:
		d.Say(
			theme.Plain,
			fmt.Sprintf("The prompt that was selected no longer waits. Press %s to select a row.", k.Key(keys.Down)),
		)
		return
	case !t.denialsTask.Ready:
		d.Say(theme.Faint, "Reading the transcripts…")
		return
	}
	if t.older {
		d.Say(theme.Strong, "Nothing waits. No denials.")
	} else {
		d.Say(theme.Strong, "Nothing waits. No denials in the last day.")
	}
	d.Gap()
	d.Say(
		theme.Plain,
		fmt.Sprintf("A prompt in any session, and a call that Claude Code blocks, appear here at once. Press %s to "+
			"allow one, %s to have Claude retry it, or %s to make a rule for it.", k.Key(keys.Approve), k.Key(keys.Retry), k.Key(keys.MakeRule)),
	)
	d.Gap()
	if n := len(t.denials.Rows); n > 0 {
		d.Say(theme.Faint, fmt.Sprintf("%s shows %s.", k.Key(keys.Older), display.Count(n, "older or handled row")))
	}
	if !t.allProjects {
		d.Say(theme.Faint, k.Key(keys.AllProjects)+" shows the denials of all projects.")
	}
}
