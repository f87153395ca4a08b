// Package activity is the dialog that shows what the agents did. It opens on a digest of each session, from which the
// user can open the list of calls.
package activity

import (
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/model"
	"permtui/model/activity"
	"permtui/model/display"
	"permtui/model/protect"
	"permtui/tui/internal/dialog/editor"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/table"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

type dialog struct {
	*ui.View
	digest *table.Table[digestLine]
	calls  *table.Table[activity.Row]
	// inCalls reports that the list of calls is shown, and not the digest.
	inCalls bool
	// wantedKey is the row to select in the list of calls once it has been read.
	wantedKey string

	query query
	// sessionLabel names the session of the query's filter.
	sessionLabel string
	reader       *reader
	task         ui.Task[*queryResult]
	// shown is nil until the transcripts have been read once.
	shown *queryResult
}

// New returns the dialog.
func New(v *ui.View) ui.Dialog {
	d := &dialog{View: v, reader: &reader{}, query: query{all: true, filter: activity.Filter{WithDenied: true}}}
	d.digest = table.New(v, table.Content[digestLine]{Banner: d.banner, Empty: d.empty})
	d.calls = table.New(v, table.Content[activity.Row]{
		Columns: callColumns, Banner: d.banner, Detail: d.describeCall, Empty: d.empty,
	})
	return d
}

func (d *dialog) Refresh() ui.Action {
	d.query.settings = d.Settings
	q, now := d.query, d.Now()
	return d.task.Start(func(w ui.Work) (*queryResult, error) { return d.reader.read(w, q, now) }, func() ui.Action {
		if d.task.Err != nil {
			d.digest.Redescribe()
			d.calls.Redescribe()
			return nil
		}
		if d.task.Value == d.shown {
			return ui.Unchanged{}
		}
		d.shown = d.task.Value
		d.setDigestRows()
		d.setCallRows()
		return nil
	})
}

// Poll implements ui.Poller.
func (d *dialog) Poll() ui.Action {
	if d.task.Running {
		return nil
	}
	return d.Refresh()
}

func (d *dialog) Bindings() []ui.Binding {
	if d.inCalls {
		return d.callBindings()
	}
	return d.digestBindings()
}

// scopeBindings returns the keys that choose what both the digest and the list cover.
func (d *dialog) scopeBindings() []ui.Binding {
	q := &d.query
	return []ui.Binding{
		ui.Adjust(d, keys.Window, "window", func() { q.window = ui.Next(windows, q.window, 1) }),
		ui.Adjust(d, keys.RiskyOnly, "risky only", func() { q.filter.Risky = !q.filter.Risky }).
			LabelIf(q.filter.Risky, "all calls"),
		ui.Adjust(d, keys.EveryProject, "all projects", func() { q.all = !q.all }).LabelIf(q.all, "this project"),
	}
}

// draftBindings returns the keys that draft a rule against a call. They are off for the zero Row.
func (d *dialog) draftBindings(r activity.Row) []ui.Binding {
	return []ui.Binding{
		ui.Bind(keys.DraftAsk, "ask rule", func() ui.Action { return d.draft(r, model.Ask) }).If(r.Call != nil),
		ui.Bind(keys.DraftDeny, "deny rule", func() ui.Action { return d.draft(r, model.Deny) }).If(r.Call != nil),
	}
}

func (d *dialog) draft(r activity.Row, list model.List) ui.Action {
	s := d.Settings
	return ui.Await(
		"Drafting…",
		func(w ui.Work) ([]string, error) { return protect.Drafts(s, w.Ops.Disk(), r.Call.Call), nil },
		func(drafts []string) ui.Action {
			if len(drafts) == 0 {
				return ui.Warn("No rule can stop this call.")
			}
			scope := model.User // This project's own files do nothing for a call in another.
			if _, here := model.Below(s.Places.Root, r.Start); here {
				scope = d.Options.DefaultScope
			}
			return ui.Open{Dialog: editor.New(d.View, list, drafts[0], scope)}
		},
	)
}

// Size implements ui.Sized. The list grows by itself, so the dialog takes all the room from the start.
func (d *dialog) Size(mostWidth, mostHeight int) (width, height int) { return mostWidth, mostHeight }

// Mouse implements ui.Clickable.
func (d *dialog) Mouse(button tea.MouseButton, x, y int) {
	if d.inCalls {
		d.calls.Mouse(button, x, y)
	} else {
		d.digest.Mouse(button, x, y)
	}
}

func (d *dialog) Draw(width, height int) ui.Frame {
	draw := d.digest.Draw
	if d.inCalls {
		draw = d.calls.Draw
	}
	behind := d.task.Running && (d.shown == nil || d.shown.window != d.query.window)
	return draw(width, height).Titled(d.title()).WorkingIf(behind, "Reading the transcripts…")
}

func (d *dialog) title() string {
	parts, filter := []string{"Activity", "this project"}, d.query.filter
	switch {
	case filter.Session != "":
		parts[1] = d.sessionLabel
	case d.query.all:
		parts[1] = "all projects"
	}
	if filter.Tool != "" {
		parts = append(parts, filter.Tool)
	}
	if filter.By != "" {
		parts = append(parts, "by "+string(filter.By))
	}
	if filter.Risky {
		parts = append(parts, "risky only")
	}
	return strings.Join(parts, " · ")
}

func (d *dialog) banner(doc *text.Doc) {
	const mostTopics = 5
	if d.task.Err != nil {
		doc.Flag(theme.Bad, display.Sentence(d.task.Err.Error()))
	}
	if d.shown == nil {
		return
	}
	summary := d.shown.totals.Summary
	if !d.inCalls {
		doc.Say(theme.Strong, summary.Headline(d.shown.period))
		if summary.Asked > 0 {
			doc.Row(text.In(theme.Faint, "Asked most for: "), text.In(theme.Plain, summary.Mostly(mostTopics)))
		}
	} else {
		count := display.Count(d.shown.matches, "call") + " " + d.shown.period + "."
		if d.shown.matches > len(d.shown.rows) {
			count += " The newest " + display.Number(len(d.shown.rows)) + " are listed."
		}
		doc.Say(theme.Strong, count)
	}
	doc.Say(theme.Warn, d.shown.totals.Skipped.String())
}

func (d *dialog) empty(doc *text.Doc) {
	if d.shown == nil {
		return
	}
	if d.shown.filter.Risky {
		doc.Say(theme.Plain, "No call here falls under a protection.")
	}
	doc.Say(theme.Plain, "Calls appear here as they run. Press "+d.Keys.Key(keys.Window)+" for another time window.")
}
