package app

import (
	"context"
	"reflect"
	"strings"
	"time"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/lint"
	"permtui/store"
	"permtui/store/ops"
	"permtui/tui/internal/ui"
)

// builtInLifetime is the age past which the built-in rules are read again, if the user has been at the keys since.
const builtInLifetime = 5 * time.Minute

// loader holds the background readings that keep the view up to date.
type loader struct {
	settingsTask ui.Task[reading]
	staleTask    ui.Task[bool]
	builtInTask  ui.Task[*model.AutoRules]
	past
	// present is directoriesPresent at the latest reading of the settings.
	present string
	// builtInTime is when the latest reading of the built-in rules began, and keyTime when the latest key came.
	builtInTime, keyTime time.Time
}

// reading is a snapshot, and directoriesPresent at that moment.
type reading struct {
	*ui.Snapshot
	present string
}

func (r reading) equal(other reading) bool {
	return r.present == other.present && len(r.Findings) == len(other.Findings) &&
		reflect.DeepEqual(r.Hooks, other.Hooks) && reflect.DeepEqual(r.Settings, other.Settings) &&
		reflect.DeepEqual(r.Silences, other.Silences)
}

func firstReading(st *store.Project) *ui.Snapshot {
	settings := st.Load()
	hooks := st.Hooks(settings)
	return &ui.Snapshot{Settings: settings, Hooks: hooks, NeedsSetup: ops.New(st).NeedsSetup(settings, hooks)}
}

func readSettings(st *store.Project, past ops.Past) reading {
	s, project := firstReading(st), ops.New(st)
	s.Engine = decide.New(s.Settings, st.Disk())
	s.Outside = project.Outside()
	present := directoriesPresent(st, s.Settings)
	query := ops.FindingsQuery{Past: func() ops.Past { return past }}
	// One project's check is short, so it is never abandoned, and has no error.
	found, _ := project.Findings(context.Background(), s.Settings, query)
	s.Findings, s.Silenced, s.Silences, s.SilenceErr = found.Shown, found.Silenced, found.Silences, found.SilenceErr
	s.FindingsOf, s.Suspensions = map[string][]lint.Finding{}, map[string]string{}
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
	old, past := reading{a.view.Snapshot, a.present}, a.view.Past()
	st := a.store
	return a.settingsTask.Start(func(ui.Work) (reading, error) {
		r := readSettings(st, past)
		if old.Engine != nil && r.equal(old) {
			return old, nil
		}
		return r, nil
	}, func() ui.Action { return a.showSettings(a.settingsTask.Value) })
}

// showSettings puts a reading on screen. The history's long scan follows the first, so as not to slow it.
func (a *App) showSettings(r reading) ui.Action {
	if r.Snapshot == a.view.Snapshot {
		return ui.Unchanged{}
	}
	a.view.Snapshot, a.present = r.Snapshot, r.present
	return ui.Steps{a.refresh(), a.countUses(), a.followHistory()}
}

func (a *App) loadBuiltIn() ui.Action {
	a.builtInTime = a.config.Now()
	st := a.store
	return a.builtInTask.Start(func(w ui.Work) (*model.AutoRules, error) { return st.Defaults(w) },
		func() ui.Action { return a.showBuiltIn(a.builtInTask.Value, a.builtInTask.Err) })
}

func (a *App) showBuiltIn(rules *model.AutoRules, err error) ui.Action {
	a.view.BuiltIn, a.view.BuiltInErr, a.view.BuiltInPending = rules, err, false
	return a.refresh()
}

func (a *App) awaitBuiltIn(then ui.Action) ui.Action {
	if !a.builtInTask.Running {
		return then
	}
	st := a.store
	return ui.Job{Label: "Reading the built-in rules…", Run: func(w ui.Work) ui.Later {
		rules, err := st.Defaults(w)
		return func() ui.Action { return ui.Steps{a.showBuiltIn(rules, err), then} }
	}}
}

// reloadIfStale reads the settings again if a directory or the hooks' executable has come or gone.
func (a *App) reloadIfStale() ui.Action {
	s, present := a.view.Snapshot, a.present
	st := a.store
	return a.staleTask.Start(func(ui.Work) (bool, error) {
		return directoriesPresent(st, s.Settings) != present ||
			!reflect.DeepEqual(st.Hooks(s.Settings), s.Hooks), nil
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
		steps = append(steps, a.reloadIfStale())
	}
	for _, p := range a.parts() {
		if poller, ok := p.(ui.Poller); ok && a.blocking == nil {
			steps = append(steps, poller.Poll())
		}
	}
	if a.keyTime.Sub(a.builtInTime) > builtInLifetime {
		steps = append(steps, a.loadBuiltIn())
	}
	return append(steps, a.followHistory())
}
