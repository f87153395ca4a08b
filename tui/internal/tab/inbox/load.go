package inbox

import (
	"fmt"
	"reflect"
	"slices"
	"time"

	"permtui/model/denial"
	"permtui/model/prompt"
	service "permtui/store/inbox"
	"permtui/tui/internal/ui"
)

// readings holds what the tab shows, and the background work that keeps it up to date. Prompts are read apart from the
// denials, so that they never wait for a scan of the history.
type readings struct {
	prompts []prompt.Prompt
	denials *service.Denials
	failure error

	promptsTask ui.Task[[]prompt.Prompt]
	denialsTask ui.Task[*service.Denials]
	// promptsStale and denialsStale report a change that came while the task ran.
	promptsStale, denialsStale bool
	// newest is the time of the newest denial seen.
	newest time.Time
}

// Watch implements ui.Watcher.
func (t *tab) Watch(w ui.Work, wake func()) { t.inbox.Watch(w, wake) }

// Poll implements ui.Poller.
func (t *tab) Poll() ui.Action { return ui.Steps{t.loadPrompts(), t.loadDenials()}.OrUnchanged() }

func (t *tab) loadPrompts() ui.Action {
	if t.promptsStale = t.promptsTask.Running; t.promptsStale {
		return nil
	}
	return t.promptsTask.Start(func(ui.Work) ([]prompt.Prompt, error) { return t.inbox.Prompts(), nil }, func() ui.Action {
		var again ui.Action
		if t.promptsStale {
			again = t.loadPrompts()
		}
		return ui.Steps{t.adoptPrompts(t.promptsTask.Value), again}.OrUnchanged()
	})
}

func (t *tab) adoptPrompts(prompts []prompt.Prompt) ui.Action {
	defer func() { t.promptsRead = true }()
	if reflect.DeepEqual(prompts, t.prompts) && (len(prompts) == 0 || t.Now().Sub(t.built) < time.Second) {
		return nil
	}
	isNew := func(p prompt.Prompt) bool { return p.Waits() && !slices.Contains(t.waited, p.Key) }
	arrived := slices.ContainsFunc(prompts, isNew)
	t.prompts = prompts
	if t.rebuild(); !arrived {
		return ui.Redraw{}
	}
	return ui.Steps{t.ring(), ui.Raise{Tab: t, Then: func() { t.guard(approvalGuard) }}, ui.Redraw{}}
}

func (t *tab) ring() ui.Action {
	if !t.Options.Bell {
		return nil
	}
	return ui.Send("\a")
}

func (t *tab) loadDenials() ui.Action {
	if t.denialsStale = t.denialsTask.Running; t.denialsStale {
		return nil
	}
	all, first := t.allProjects, !t.denialsTask.Ready
	return t.denialsTask.Start(
		func(w ui.Work) (*service.Denials, error) { return t.inbox.Denials(w, all) },
		func() ui.Action {
			// The ages in the rows are exact to the minute.
			const staleAfter = 15 * time.Second
			var steps ui.Steps
			if t.denialsStale {
				steps = append(steps, t.loadDenials())
			}
			d, err := t.denialsTask.Value, t.denialsTask.Err
			if !first && d == t.denials && fmt.Sprint(err) == fmt.Sprint(t.failure) &&
				(!t.hasRows || t.Now().Sub(t.built) < staleAfter) {
				return steps.OrUnchanged()
			}
			t.denials, t.failure = d, err
			t.rebuild()
			if denial.Urgent(d.Rows, t.Now()) {
				steps = append(steps, ui.Raise{Tab: t, Then: func() { t.guard(approvalGuard) }})
			}
			return append(steps, t.noteArrivals(d.Rows))
		},
	)
}

// noteArrivals rings the bell, if that is wanted, when a denial is newer than any that the tab has seen.
func (t *tab) noteArrivals(rows []denial.Row) ui.Action {
	first := t.newest.IsZero()
	if first {
		t.newest = t.Now()
	}
	i := slices.IndexFunc(rows, func(r denial.Row) bool { return r.Kind != denial.User && r.Time.After(t.newest) })
	if i < 0 {
		return nil
	}
	if t.newest = rows[i].Time; first {
		return nil
	}
	return t.ring()
}

// decide records a decision on a denial, and shows its result before the next key is taken.
func (t *tab) decide(label string, record func(ui.Work) error, then ui.Action) ui.Action {
	t.denialsTask.Stop()
	all := t.allProjects
	return ui.Job{Label: label, Run: func(w ui.Work) ui.Later {
		err := record(w)
		d, readErr := t.inbox.Denials(w, all)
		return func() ui.Action {
			t.denialsTask.Stop()
			t.denials, t.failure, t.denialsTask.Ready = d, readErr, true
			if t.rebuild(); err != nil {
				return ui.Fail(err)
			}
			return then
		}
	}}
}

// answer sends an answer to a prompt, and shows what came of it before the next key is taken.
func (t *tab) answer(send func(ui.Work) error, then ui.Action) ui.Action {
	return ui.Job{Label: "Answering…", Run: func(w ui.Work) ui.Later {
		err := send(w)
		prompts := t.inbox.Prompts()
		return func() ui.Action {
			t.promptsTask.Stop()
			if shown := t.adoptPrompts(prompts); err != nil {
				return ui.Steps{shown, ui.Fail(err)}
			}
			return ui.Steps{then, t.loadPrompts()}
		}
	}}
}
