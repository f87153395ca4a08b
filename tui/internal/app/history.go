package app

import (
	"time"

	"permtui/model"
	"permtui/model/lint"
	"permtui/model/usage"
	"permtui/store/history"
	"permtui/tui/internal/ui"
)

const (
	// hereInterval is the time between two readings of this project's transcripts, and elsewhereInterval of the others'.
	hereInterval, elsewhereInterval = time.Second, 4 * time.Second
	// modeInterval lies between two readings of the latest session's mode, each of which takes a whole transcript.
	modeInterval = 15 * time.Second
)

// past keeps the view's past calls, and what follows from them, up to date.
type past struct {
	transcripts     history.Source
	here, elsewhere feed
	counter         usage.Counter
	usesTask        ui.Task[usage.Usage]
	modeTask        ui.Task[latest]
	// modeStale reports that there have been calls since modeTime, when the mode was last read.
	modeStale bool
	modeTime  time.Time
}

// latest is what the latest sessions say about Claude Code.
type latest struct {
	mode    model.Mode
	version string
}

// feed follows the calls of some sessions. Only its task touches the tally while that runs.
type feed struct {
	tally *history.Tally
	task  ui.Task[bool]
	next  time.Time
}

// followHistory starts the readings that are due. None comes before the settings have been checked, nor the other
// projects' before this one's, so as not to slow what matters more.
func (a *App) followHistory() ui.Action {
	if a.view.Engine == nil {
		return nil
	}
	steps := ui.Steps{a.readMode(), a.follow(&a.here, a.transcripts, hereInterval, func(h model.History) {
		a.modeStale = a.modeStale || a.view.HistoryRead
		a.view.History, a.view.HistoryRead = h, true
	})}
	if a.view.HistoryRead {
		steps = append(steps, a.follow(&a.elsewhere, a.transcripts.Elsewhere(), elsewhereInterval, func(h model.History) {
			a.view.Elsewhere, a.view.ElsewhereRead = h, true
		}))
	}
	return steps
}

func (a *App) follow(f *feed, source history.Source, interval time.Duration, show func(model.History)) ui.Action {
	if f.task.Running || a.config.Now().Before(f.next) {
		return nil
	}
	first := f.tally == nil
	if first {
		f.tally = history.NewTally(source)
	}
	return f.task.Start(func(w ui.Work) (bool, error) { return f.tally.Refresh(w, nil) }, func() ui.Action {
		// A history that cannot be read counts as empty here. The Recently denied tab reports the cause.
		f.next = a.config.Now().Add(interval)
		if !f.task.Value && !first {
			return ui.Unchanged{}
		}
		h := f.tally.History()
		show(h)
		// An open preview or list of suggestions judges every call again, and must have the time to finish.
		const perCall = 50 * time.Microsecond
		f.next = f.next.Add(time.Duration(len(h.Calls)) * perCall)
		if !a.view.ElsewhereRead {
			return ui.Steps{a.refresh(), a.followHistory()}
		}
		if lint.HasUnknownServer(a.view.Findings) { // The history may know the server.
			return ui.Steps{a.countUses(), a.loadSettings()}
		}
		return a.countUses()
	})
}

func (a *App) readMode() ui.Action {
	if !a.modeTime.IsZero() && (!a.modeStale || a.config.Now().Sub(a.modeTime) < modeInterval) {
		return nil
	}
	a.modeStale, a.modeTime = false, a.config.Now()
	source := a.transcripts
	return a.modeTask.Start(func(ui.Work) (latest, error) {
		return latest{source.LatestMode(), history.Source{ConfigDir: source.ConfigDir}.NewestVersion()}, nil
	}, func() ui.Action {
		if (latest{a.view.LatestMode, a.view.NewestVersion}) == a.modeTask.Value {
			return ui.Unchanged{}
		}
		a.view.LatestMode, a.view.NewestVersion = a.modeTask.Value.mode, a.modeTask.Value.version
		return a.refresh()
	})
}

// countUses waits for every project's calls, since a user rule would look unused without them.
func (a *App) countUses() ui.Action {
	if !a.view.ElsewhereRead {
		return nil
	}
	counter, s, here, elsewhere := &a.counter, a.view.Settings, a.view.History, a.view.Elsewhere
	count := func(w ui.Work) (usage.Usage, error) { return counter.Count(s, w.Ops.Disk(), here, elsewhere), nil }
	return a.usesTask.Start(count, func() ui.Action {
		a.view.Uses = &a.usesTask.Value
		return a.refresh()
	})
}
