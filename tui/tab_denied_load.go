package tui

import (
	"context"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/model/decide"
	"permtui/model/denial"
)

// mostExplained bounds the rows that are held against the rules before they are selected.
const mostExplained = 200

// denials is one reading of the board.
type denials struct {
	rows    []denial.Row
	skipped string
	err     error
	// decisions holds, by row key, what engine makes of the project's newest calls now.
	decisions map[string]decide.Decision
	engine    *decide.Engine
}

// reader returns a function that reads the board, and may run in the background.
func (t *deniedTab) reader() func() denials {
	board, source, all, engine, previous := t.board, t.source, t.allProjects, t.engine, t.reading.value
	settings, builtIn := t.settings, t.builtIn()
	return func() denials {
		d := denials{engine: engine, decisions: previous.decisions}
		d.rows, d.err = board.Rows(all)
		for _, r := range d.rows {
			// A hard deny rule also holds against an approval that came before it.
			if r.Granted && denial.Approval(r.Denial, settings, builtIn).Firm() {
				err := board.Withdraw(r)
				d.rows, d.err = board.Rows(all)
				d.err = errors.Join(err, d.err)
			}
		}
		d.skipped = board.Skipped(all).String()
		if engine == previous.engine && reflect.DeepEqual(d.rows, previous.rows) {
			return d
		}
		d.decisions = map[string]decide.Decision{}
		for _, r := range d.rows[:min(len(d.rows), mostExplained)] {
			if known, ok := previous.decisions[r.Key]; ok && previous.engine == engine {
				d.decisions[r.Key] = known
			} else if engine != nil && inProject(source, r.Denial) {
				d.decisions[r.Key] = engine.Explain(r.Call, r.Kind.Mode())
			}
		}
		return d
	}
}

// load reads the board in the background. then, if it is not nil, follows.
func (t *deniedTab) load(then func() intent) tea.Cmd {
	read, before, wasReady := t.reader(), t.reading.value, t.reading.ready
	return t.reading.start(t.ctx, func(context.Context) denials { return read() }, func() intent {
		// The ages in the rows are exact to the minute.
		const staleAfter = 15 * time.Second
		now := t.reading.value
		if wasReady && now.engine == before.engine && now.skipped == before.skipped && t.now().Sub(t.built) < staleAfter &&
			fmt.Sprint(now.err) == fmt.Sprint(before.err) && reflect.DeepEqual(now.rows, t.all) {
			return intent{quiet: true, then: then}
		}
		t.rebuild()
		return intent{cmd: t.noteArrivals(now.rows), then: then}
	})
}

// noteArrivals rings the bell, if that is wanted, when a denial is newer than any that the tab has seen.
func (t *deniedTab) noteArrivals(rows []denial.Row) tea.Cmd {
	first := t.newest.IsZero()
	if first {
		t.newest = t.now()
	}
	i := slices.IndexFunc(rows, func(r denial.Row) bool { return r.Kind != denial.User && r.Time.After(t.newest) })
	if i < 0 {
		return nil
	}
	t.newest = rows[i].Time
	if first || !t.options.Bell {
		return nil
	}
	return t.send("\a")
}

// send writes a control sequence to the terminal.
func (w *world) send(sequence string) tea.Cmd {
	terminal := w.terminal
	return func() tea.Msg {
		_, _ = io.WriteString(terminal, sequence) // A terminal that fails here also fails to draw, which Run reports.
		return nil
	}
}
