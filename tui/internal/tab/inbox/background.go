package inbox

import (
	"time"

	"permtui/model/activity"
	"permtui/model/denial"
	"permtui/tui/internal/ui"
)

const week = 7 * 24 * time.Hour

// background holds what the history says about the selected row. It is read only once the row is selected.
type background struct {
	// backgroundOf identifies the row that the tasks were last started for.
	backgroundOf string
	repeats      ui.Task[repeats]
	idleContext  ui.Task[denial.Context]
}

// repeats is how often the user has allowed the selected prompt's call this week, and all of that week's calls.
type repeats struct {
	times int
	calls []*activity.Call
}

// Follow implements ui.Follower.
func (t *tab) Follow() ui.Action {
	it, _ := t.Selected()
	id := it.key()
	switch {
	case it.prompt != nil:
		id += it.prompt.ID
	case it.idle != nil:
		id += it.idle.Since.String()
	}
	if id == t.backgroundOf {
		return nil
	}
	t.backgroundOf, t.repeats.Value.times = id, 0
	t.repeats.Stop()
	t.idleContext.Reset()
	t.Redescribe()
	show := func() ui.Action {
		t.Redescribe()
		return nil
	}
	switch {
	case it.prompt != nil && it.prompt.Call.Tool != "" && !it.prompt.Review.Truncated:
		call, since := it.prompt.Call, t.Now().Add(-week)
		return t.repeats.Start(func(w ui.Work) (repeats, error) {
			calls, err := w.Ops.RecentCalls(w, since)
			return repeats{activity.TimesApproved(calls, call, since), calls}, err
		}, show)
	case it.idle != nil:
		session := *it.idle
		return t.idleContext.Start(func(ui.Work) (denial.Context, error) { return t.inbox.Context(session), nil }, show)
	}
	return nil
}
