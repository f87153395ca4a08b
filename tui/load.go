package tui

import (
	"context"
	"reflect"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/model"
	"permtui/model/denial"
	"permtui/model/usage"
)

// historyLifetime is the age past which the history is read again, provided that the user has been at the keys since.
const historyLifetime = 5 * time.Minute

// loader holds the background readings that keep the world up to date.
type loader struct {
	settingsTask task[*snapshot]
	staleTask    task[bool]
	modeTask     task[model.Mode]
	historyTask  task[model.History]
	usesTask     task[usage.Usage]
	// historyTime is when the latest reading of the history began, and keyTime when the latest key came.
	historyTime, keyTime time.Time
}

func (a *app) loadSettings() tea.Cmd {
	st, old := a.store, a.snapshot
	return a.settingsTask.start(a.ctx, func(context.Context) *snapshot {
		s := readSnapshot(st)
		if old.engine != nil && s.hooks == old.hooks && s.present == old.present &&
			reflect.DeepEqual(s.settings, old.settings) && reflect.DeepEqual(s.silences, old.silences) {
			return old
		}
		return s
	}, func() intent { return intent{cmd: a.adopt(a.settingsTask.value)} })
}

func (a *app) adopt(s *snapshot) tea.Cmd {
	if s == a.snapshot {
		return nil
	}
	a.snapshot = s
	return tea.Batch(a.rebuild(), a.countUses(), a.loadDenials())
}

func (a *app) loadDefaults() tea.Cmd {
	st := a.store
	return a.defaults.start(a.ctx, func(ctx context.Context) outcome[*model.AutoRules] {
		return outcomeOf(st.Defaults(ctx))
	}, func() intent { return intent{cmd: a.rebuild()} })
}

func (a *app) loadHistory() tea.Cmd {
	a.historyTime = a.now()
	source := a.source
	mode := a.modeTask.start(a.ctx, func(context.Context) model.Mode { return source.LatestMode() }, func() intent {
		a.latestMode = a.modeTask.value
		return intent{cmd: a.rebuild()}
	})
	return tea.Batch(mode, a.historyTask.start(a.ctx, func(ctx context.Context) model.History {
		// A history that cannot be read counts as empty here. The Recently denied tab reports the cause.
		calls, _, _ := source.Calls(ctx, nil)
		return calls
	}, func() intent {
		a.history, a.historyRead = a.historyTask.value, true
		return intent{cmd: a.countUses()}
	}))
}

func (a *app) countUses() tea.Cmd {
	if !a.historyRead {
		return nil
	}
	s, st, calls := a.settings, a.store, a.history
	count := func(context.Context) usage.Usage { return usage.Count(s, st.Disk(), calls) }
	return a.usesTask.start(a.ctx, count, func() intent {
		a.uses = &a.usesTask.value
		return intent{cmd: a.rebuild()}
	})
}

// loadDenials reads the denials. The history's long scan follows their first reading, so as not to slow it.
func (a *app) loadDenials() tea.Cmd {
	return a.denied.load(func() intent {
		if !a.settled && a.current != deniedIndex && denial.Urgent(a.denied.all, a.now()) {
			a.current, a.drawn = deniedIndex, ""
			a.denied.guard()
		}
		if a.historyTime.IsZero() {
			return intent{cmd: a.loadHistory()}
		}
		return intent{}
	})
}

// checkSurroundings reads the settings again if a directory or the hooks' executable has come or gone.
func (a *app) checkSurroundings() tea.Cmd {
	st, s := a.store, a.snapshot
	return a.staleTask.start(a.ctx, func(context.Context) bool {
		return directoriesPresent(st, s.settings) != s.present || st.Hooks(s.settings) != s.hooks
	}, func() intent {
		if !a.staleTask.value {
			return intent{quiet: true}
		}
		return intent{cmd: a.loadSettings()}
	})
}

func (a *app) onPulse() tea.Cmd {
	var cmds []tea.Cmd
	if !a.settingsTask.running && !a.staleTask.running {
		cmds = append(cmds, a.checkSurroundings())
	}
	if !a.denied.reading.running && a.waiting == nil {
		cmds = append(cmds, a.loadDenials())
	}
	if !a.historyTime.IsZero() && a.keyTime.Sub(a.historyTime) > historyLifetime {
		cmds = append(cmds, a.loadHistory(), a.loadDefaults())
	}
	return tea.Batch(cmds...)
}
