package app

import (
	"reflect"
	"strings"
	"time"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/lint"
	"permtui/model/usage"
	"permtui/store"
	"permtui/tui/internal/ui"
)

// historyLifetime is the age past which the history is read again, provided that the user has been at the keys since.
const historyLifetime = 5 * time.Minute

// loader holds the background readings that keep the view up to date.
type loader struct {
	settingsTask ui.Task[reading]
	staleTask    ui.Task[bool]
	builtInTask  ui.Task[*model.AutoRules]
	modeTask     ui.Task[model.Mode]
	historyTask  ui.Task[model.History]
	usesTask     ui.Task[usage.Usage]
	// present is directoriesPresent at the latest reading of the settings.
	present string
	// historyTime is when the latest reading of the history began, and keyTime when the latest key came.
	historyTime, keyTime time.Time
}

// reading is a snapshot, and directoriesPresent at that moment.
type reading struct {
	*ui.Snapshot
	present string
}

func firstReading(st *store.Project) *ui.Snapshot {
	settings := st.Load()
	return &ui.Snapshot{Settings: settings, Hooks: st.Hooks(settings)}
}

func readSettings(st *store.Project) reading {
	s := firstReading(st)
	s.Engine, s.FindingsOf, s.Suspensions = decide.New(s.Settings, st.Disk()), map[string][]lint.Finding{}, map[string]string{}
	s.Silences, s.SilenceErr = st.Silences()
	present := directoriesPresent(st, s.Settings)
	s.Findings, s.Silenced = lint.Filter(lint.Check(s.Settings, st.Disk()), s.Silences)
	for _, f := range s.Findings {
		if f.Entry != nil {
			s.FindingsOf[ui.EntryKey(*f.Entry)] = append(s.FindingsOf[ui.EntryKey(*f.Entry)], f)
		}
	}
	for _, e := range s.Settings.Entries(model.Allow) {
		if why := s.Engine.Suspended(e); why != "" {
			s.Suspensions[ui.EntryKey(e)] = why
		}
	}
	return reading{s, present}
}

// directoriesPresent says which additional directories exist, which can change while no settings file does.
func directoriesPresent(st *store.Project, s *model.Settings) string {
	var present []string
	disk := st.Disk()
	for _, e := range s.Entries(model.Directory) {
		if disk.IsDir(s.Places.Expand(e.Text)) {
			present = append(present, e.Text)
		}
	}
	return strings.Join(present, "\x00")
}

func (a *App) loadSettings() ui.Action {
	old := reading{a.view.Snapshot, a.present}
	return a.settingsTask.Start(func(w ui.Work) (reading, error) {
		r := readSettings(w.Store)
		if old.Engine != nil && reflect.DeepEqual(r.Hooks, old.Hooks) && r.present == old.present &&
			reflect.DeepEqual(r.Settings, old.Settings) && reflect.DeepEqual(r.Silences, old.Silences) {
			return old, nil
		}
		return r, nil
	}, func() ui.Action { return a.adopt(a.settingsTask.Value) })
}

// adopt shows a reading. The history's long scan follows the first, so as not to slow it.
func (a *App) adopt(r reading) ui.Action {
	if r.Snapshot == a.view.Snapshot {
		return ui.Unchanged{}
	}
	a.view.Snapshot, a.present = r.Snapshot, r.present
	if a.historyTime.IsZero() {
		return ui.Steps{a.refresh(), a.loadHistory()}
	}
	return ui.Steps{a.refresh(), a.countUses()}
}

func (a *App) loadBuiltIn() ui.Action {
	return a.builtInTask.Start(func(w ui.Work) (*model.AutoRules, error) { return w.Store.Defaults(w) },
		func() ui.Action { return a.adoptBuiltIn(a.builtInTask.Value, a.builtInTask.Err) })
}

func (a *App) adoptBuiltIn(rules *model.AutoRules, err error) ui.Action {
	a.view.BuiltIn, a.view.BuiltInErr, a.view.BuiltInPending = rules, err, false
	return a.refresh()
}

func (a *App) awaitBuiltIn(then ui.Action) ui.Action {
	if !a.builtInTask.Running {
		return then
	}
	return ui.Job{Label: "Reading the built-in rules…", Run: func(w ui.Work) ui.Later {
		rules, err := w.Store.Defaults(w)
		return func() ui.Action { return ui.Steps{a.adoptBuiltIn(rules, err), then} }
	}}
}

func (a *App) loadHistory() ui.Action {
	a.historyTime = a.config.Now()
	mode := a.modeTask.Start(func(w ui.Work) (model.Mode, error) { return w.Source.LatestMode(), nil }, func() ui.Action {
		a.view.LatestMode = a.modeTask.Value
		return a.refresh()
	})
	return ui.Steps{mode, a.historyTask.Start(func(w ui.Work) (model.History, error) {
		// A history that cannot be read counts as empty here. The Recently denied tab reports the cause.
		calls, _, _ := w.Source.Calls(w, nil)
		return calls, nil
	}, func() ui.Action {
		a.view.History, a.view.HistoryRead = a.historyTask.Value, true
		return a.countUses()
	})}
}

func (a *App) countUses() ui.Action {
	if !a.view.HistoryRead {
		return nil
	}
	s, calls := a.view.Settings, a.view.History
	count := func(w ui.Work) (usage.Usage, error) { return usage.Count(s, w.Store.Disk(), calls), nil }
	return a.usesTask.Start(count, func() ui.Action {
		a.view.Uses = &a.usesTask.Value
		return a.refresh()
	})
}

// checkSurroundings reads the settings again if a directory or the hooks' executable has come or gone.
func (a *App) checkSurroundings() ui.Action {
	s, present := a.view.Snapshot, a.present
	return a.staleTask.Start(func(w ui.Work) (bool, error) {
		return directoriesPresent(w.Store, s.Settings) != present || !reflect.DeepEqual(w.Store.Hooks(s.Settings), s.Hooks), nil
	}, func() ui.Action {
		if !a.staleTask.Value {
			return ui.Unchanged{}
		}
		return a.loadSettings()
	})
}

func (a *App) poll() ui.Action {
	var steps ui.Steps
	if !a.settingsTask.Running && !a.staleTask.Running {
		steps = append(steps, a.checkSurroundings())
	}
	for _, p := range a.parts() {
		if poller, ok := p.(ui.Poller); ok && a.waiting == nil {
			steps = append(steps, poller.Poll())
		}
	}
	if !a.historyTime.IsZero() && a.keyTime.Sub(a.historyTime) > historyLifetime {
		steps = append(steps, a.loadHistory(), a.loadBuiltIn())
	}
	return steps
}
