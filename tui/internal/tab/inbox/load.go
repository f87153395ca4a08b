package inbox

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	"permtui/model/decide"
	"permtui/model/denial"
	"permtui/tui/internal/ui"
)

// mostExplained bounds the rows that are held against the rules before they are selected.
const mostExplained = 200

// denials is one reading of the board.
type denials struct {
	rows    []denial.Row
	skipped string
	// decisions holds, by row key, what engine makes of the project's newest calls now.
	decisions map[string]decide.Decision
	engine    *decide.Engine
}

// reader returns a function that reads the board, and may run in the background.
func (t *tab) reader() func(ui.Work) (denials, error) {
	board, source, all, engine, previous := t.board, t.source, t.allProjects, t.Engine, t.reading.Value
	settings, builtIn := t.Settings, t.BuiltIn
	return func(ui.Work) (d denials, err error) {
		d = denials{engine: engine, decisions: previous.decisions}
		d.rows, err = board.Rows(all)
		for _, r := range d.rows {
			// A hard deny rule also holds against an approval that came before it.
			if r.Granted && denial.Approval(r.Denial, settings, builtIn).Firm() {
				withdrawErr := board.Withdraw(r)
				d.rows, err = board.Rows(all)
				err = errors.Join(withdrawErr, err)
			}
		}
		d.skipped = board.Skipped(all).String()
		if engine == previous.engine && reflect.DeepEqual(d.rows, previous.rows) {
			return d, err
		}
		d.decisions = map[string]decide.Decision{}
		for _, r := range d.rows[:min(len(d.rows), mostExplained)] {
			if known, ok := previous.decisions[r.Key]; ok && previous.engine == engine {
				d.decisions[r.Key] = known
			} else if engine != nil && inProject(source, r.Denial) {
				d.decisions[r.Key] = engine.Explain(r.Call, r.Kind.Mode())
			}
		}
		return d, err
	}
}

// Poll implements ui.Poller.
func (t *tab) Poll() ui.Action {
	if t.reading.Running {
		return nil
	}
	return t.load()
}

// load reads the board in the background.
func (t *tab) load() ui.Action {
	before := t.reading
	return t.reading.Start(t.reader(), func() ui.Action {
		// The ages in the rows are exact to the minute.
		const staleAfter = 15 * time.Second
		now := t.reading.Value
		if before.Ready && now.engine == before.Value.engine && now.skipped == before.Value.skipped &&
			t.Now().Sub(t.built) < staleAfter && fmt.Sprint(t.reading.Err) == fmt.Sprint(before.Err) &&
			reflect.DeepEqual(now.rows, t.all) {
			return ui.Unchanged{}
		}
		t.rebuild()
		if denial.Urgent(t.all, t.Now()) {
			return ui.Steps{t.noteArrivals(now.rows), ui.Raise{Tab: t, Then: t.guard}}
		}
		return t.noteArrivals(now.rows)
	})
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
	t.newest = rows[i].Time
	if first || !t.Options.Bell {
		return nil
	}
	return ui.Send("\a")
}
