package tui

import (
	"context"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/model"
	"permtui/model/display"
	"permtui/tui/internal/theme"
)

// intent is what a tab or a dialog asks of the root model after a key. The zero value asks for nothing.
type intent struct {
	// close takes the top dialog away. With save, that waits until the change is saved, so a failure loses no typing.
	close bool
	open  dialog
	// save is a change to write, and then what follows once it is written. With save, say leads the report of it.
	save *model.Change
	then func() intent
	// show closes every dialog and selects a place in the settings.
	show *target
	say  notice
	// unforeseen drops the keys typed ahead, which were meant for another screen. So does an error.
	unforeseen bool
	// quiet reports that background work found nothing new, so the last frame stands.
	quiet bool
	// wait is work that later keys must not overtake.
	wait *job
	cmd  tea.Cmd
}

// target is an entry, or else a file, to go to.
type target struct {
	entry *model.Entry
	file  string
}

// notice is a message for the status line. It stays until the next key.
type notice struct {
	tone theme.Tone
	text string
}

func tell(text string) intent { return intent{say: notice{theme.Faint, text}} }
func done(text string) intent { return intent{say: notice{theme.Good, text}} }
func warn(text string) intent { return intent{say: notice{theme.Warn, text}} }
func fail(err error) intent   { return intent{say: notice{theme.Bad, display.Sentence(err.Error())}} }

// resultMsg carries the end of background work into Update, which runs it.
type resultMsg func() intent

// job is background work that the user waits for.
type job struct {
	label string
	run   func() resultMsg
}

// await runs work in the background and then, in Update, gives its result to then. Keys wait their turn meanwhile.
func await[T any](label string, work func() (T, error), then func(T) intent) intent {
	return intent{wait: &job{label: label, run: func() resultMsg {
		result, err := work()
		return func() intent {
			if err != nil {
				return fail(err)
			}
			return then(result)
		}
	}}}
}

// task is background work of which only the latest run counts. Nothing waits for it.
type task[T any] struct {
	// value is the result of the latest run that ended, if ready.
	value   T
	ready   bool
	running bool
	cancel  context.CancelFunc
}

// start abandons any earlier run. When this one ends, then is called in Update, unless it is nil.
func (t *task[T]) start(parent context.Context, work func(context.Context) T, then func() intent) tea.Cmd {
	t.stop()
	ctx, cancel := context.WithCancel(parent)
	t.cancel, t.running = cancel, true
	return func() tea.Msg {
		if ctx.Err() != nil {
			return nil
		}
		value := work(ctx)
		return resultMsg(func() intent {
			if ctx.Err() != nil {
				return intent{}
			}
			t.stop()
			t.value, t.ready = value, true
			if then == nil {
				return intent{}
			}
			return then()
		})
	}
}

func (t *task[T]) stop() {
	if t.cancel != nil {
		t.cancel()
	}
	t.running = false
}

// reset stops the task and forgets its result.
func (t *task[T]) reset() {
	t.stop()
	*t = task[T]{}
}

// outcome is the result of a task that can fail.
type outcome[T any] struct {
	value T
	err   error
}

func outcomeOf[T any](value T, err error) outcome[T] { return outcome[T]{value, err} }
