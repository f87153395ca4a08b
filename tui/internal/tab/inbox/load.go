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
	service.Waiting
	denials *service.Denials
	failure error

	promptsTask ui.Task[service.Waiting]
	denialsTask ui.Task[*service.Denials]
	// promptsStale and denialsStale report a change that came while the task ran.
	promptsStale, denialsStale bool
	// promptsRead reports that the first reading of the prompts has been shown, and filterRestored that the filter is
	// as the user left it.
	promptsRead, filterRestored bool
	// newestDenial is the time of the newest denial seen.
	newestDenial time.Time
}

// Watch implements ui.Watcher.
func (t *tab) Watch(w ui.Work, wake func()) { t.inbox.Watch(w, wake) }

// Poll implements ui.Poller.
func (t *tab) Poll() ui.Action {
	if t.filterRestored {
		return ui.Steps{t.loadPrompts(), t.loadDenials()}.OrUnchanged()
	}
	return ui.Job{Run: func(ui.Work) ui.Later {
		hereOnly := t.inbox.Narrowed()
		return func() ui.Action {
			if !t.filterRestored {
				t.filter.HereOnly, t.filterRestored = hereOnly, true
			}
			return t.Poll()
		}
	}}
}

func (t *tab) loadPrompts() ui.Action {
	t.promptsStale = t.promptsTask.Running
	if t.promptsStale {
		return nil
	}
	read := func(ui.Work) (service.Waiting, error) { return t.inbox.Waiting(), nil }
	return t.promptsTask.Start(read, func() ui.Action {
		var again ui.Action
		if t.promptsStale {
			again = t.loadPrompts()
		}
		return ui.Steps{t.showPrompts(t.promptsTask.Value), again}.OrUnchanged()
	})
}

// showPrompts puts a reading on screen, and announces the prompts that are new in it.
func (t *tab) showPrompts(w service.Waiting) ui.Action {
	defer func() { t.promptsRead = true }()
	// A prompt's wait is shown in seconds, and a lost selection comes back with time.
	changesWithTime := len(w.Prompts) > 0 || t.hasRows && t.Key() == ""
	if reflect.DeepEqual(w, t.Waiting) && (!changesWithTime || t.Now().Sub(t.built) < time.Second) {
		return nil
	}
	known := t.waiting
	t.Waiting = w
	t.rebuild()
	arrived := slices.DeleteFunc(slices.Clone(w.Prompts), func(p prompt.Prompt) bool {
		return !slices.Contains(t.waiting, p.Key) || slices.Contains(known, p.Key)
	})
	if len(arrived) == 0 {
		return ui.Redraw{}
	}
	steps := ui.Steps{t.ring(), ui.Raise{Tab: t}, ui.Redraw{}}
	if t.promptsRead {
		steps = append(steps, notifyOfPrompts(arrived))
	}
	return steps
}

// readDenials returns the background work that reads the denials.
func (t *tab) readDenials() func(ui.Work) (*service.Denials, error) {
	filter, builtIn := t.filter, t.BuiltIn
	return func(w ui.Work) (*service.Denials, error) { return t.inbox.Denials(w, filter, builtIn) }
}

func (t *tab) loadDenials() ui.Action {
	t.denialsStale = t.denialsTask.Running
	if t.denialsStale {
		return nil
	}
	first := !t.denialsTask.Ready
	return t.denialsTask.Start(t.readDenials(), func() ui.Action {
		const agesLast = 15 * time.Second // The ages in the rows are exact to the minute.
		var steps ui.Steps
		if t.denialsStale {
			steps = append(steps, t.loadDenials())
		}
		d, err := t.denialsTask.Value, t.denialsTask.Err
		same := d == t.denials && fmt.Sprint(err) == fmt.Sprint(t.failure)
		if !first && same && (!t.hasRows || t.Now().Sub(t.built) < agesLast) {
			return steps.OrUnchanged()
		}
		t.denials, t.failure = d, err
		t.rebuild()
		if denial.Urgent(t.listed, t.Now()) {
			steps = append(steps, ui.Raise{Tab: t})
		}
		return append(steps, t.announceDenials())
	})
}

// announceDenials announces the listed denials that are newer than any that the tab has seen.
func (t *tab) announceDenials() ui.Action {
	first := t.newestDenial.IsZero()
	if first {
		t.newestDenial = t.Now()
	}
	arrived := slices.DeleteFunc(slices.Clone(t.listed), func(r denial.Row) bool {
		return r.Kind == denial.User || !r.Time.After(t.newestDenial)
	})
	if len(arrived) == 0 {
		return nil
	}
	t.newestDenial = arrived[0].Time
	if first {
		return nil
	}
	return ui.Steps{t.ring(), t.notifyOfDenials(arrived)}
}

// decide records a decision on a denial, and shows its result before the next key is taken.
func (t *tab) decide(label string, record func(ui.Work) error, then ui.Action) ui.Action {
	t.denialsTask.Stop()
	read := t.readDenials()
	return ui.Job{Label: label, Run: func(w ui.Work) ui.Later {
		err := record(w)
		d, readErr := read(w)
		return func() ui.Action {
			t.denialsTask.Stop()
			t.denials, t.failure, t.denialsTask.Ready = d, readErr, true
			t.rebuild()
			if err != nil {
				return ui.Fail(err)
			}
			return then
		}
	}}
}
