package ui

import (
	"context"

	"permtui/store/ops"
)

// Work is what background work may use. Such work must not read the View: pass it the values that it needs. The context
// is cancelled when the work is abandoned.
type Work struct {
	context.Context
	Ops *ops.Project
	// Post runs a function in Update before the work has finished, to deliver a partial result or progress. It may be
	// called from any goroutine. What a Task posts after it has been abandoned is dropped.
	Post func(Later)
}

// Await runs work in the background and then, in Update, gives its result to then. Key presses are queued meanwhile.
func Await[T any](label string, work func(Work) (T, error), then func(T) Action) Action {
	return Job{Label: label, Run: func(w Work) Later {
		result, err := work(w)
		return func() Action {
			if err != nil {
				return Fail(err)
			}
			return then(result)
		}
	}}
}

// Task is background work of which only the latest run counts. Nothing waits for it.
type Task[T any] struct {
	// Value and Err are the result of the latest run that ended, if Ready.
	Value          T
	Err            error
	Ready, Running bool
	cancel         context.CancelFunc
}

// Start abandons any earlier run, and returns the action that begins this one. When it ends, then is called in Update,
// unless it is nil.
func (t *Task[T]) Start(work func(Work) (T, error), then func() Action) Action {
	t.Stop()
	ctx, cancel := context.WithCancel(context.Background())
	t.cancel, t.Running = cancel, true
	return Job{Run: func(w Work) Later {
		if ctx.Err() != nil {
			return nil
		}
		defer context.AfterFunc(w.Context, cancel)()
		post := w.Post
		w.Context, w.Post = ctx, func(then Later) {
			post(func() Action {
				if ctx.Err() != nil {
					return Unchanged{}
				}
				return then()
			})
		}
		value, err := work(w)
		return func() Action {
			if ctx.Err() != nil {
				return Unchanged{}
			}
			t.Stop()
			t.Value, t.Err, t.Ready = value, err, true
			if then == nil {
				return nil
			}
			return then()
		}
	}}
}

// Stop abandons the run, if there is one.
func (t *Task[T]) Stop() {
	if t.cancel != nil {
		t.cancel()
	}
	t.Running = false
}

// Reset stops the task and forgets its result.
func (t *Task[T]) Reset() {
	t.Stop()
	*t = Task[T]{}
}
