// Package notify sleeps until a file changes.
package notify

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"
)

// pollInterval is the longest sleep while the system refuses a watch, as when the user's quota of them is used up.
const pollInterval = 300 * time.Millisecond

// Watcher waits for changes to a set of paths. To miss none, call Watch, then look at the files, then call Wait.
type Watcher struct {
	// events is nil if the system gave no watcher.
	events  *fsnotify.Watcher
	changed chan struct{}
	polling bool
}

// New makes a Watcher, which must be closed.
func New() *Watcher {
	w := &Watcher{changed: make(chan struct{}, 1), polling: true}
	if events, err := fsnotify.NewWatcher(); err == nil {
		w.events = events
		go w.forward()
	}
	return w
}

func (w *Watcher) forward() {
	for open := true; open; w.Wake() {
		select {
		case _, open = <-w.events.Events:
		case _, open = <-w.events.Errors:
		}
	}
}

// Watch replaces the set of paths. Watching a folder covers its entries. For a path that does not exist, the nearest
// existing parent is watched.
func (w *Watcher) Watch(paths ...string) {
	if w.events == nil {
		return
	}
	w.polling = false
	wanted := map[string]bool{}
	for _, path := range paths {
		err := w.events.Add(path)
		for errors.Is(err, fs.ErrNotExist) && path != filepath.Dir(path) {
			path = filepath.Dir(path)
			err = w.events.Add(path)
		}
		wanted[path], w.polling = true, w.polling || err != nil
	}
	for _, path := range slices.DeleteFunc(w.events.WatchList(), func(path string) bool { return wanted[path] }) {
		_ = w.events.Remove(path) // It may have gone with its file.
	}
}

// Wake ends the current or the next Wait. It may be called from any goroutine.
func (w *Watcher) Wake() {
	select {
	case w.changed <- struct{}{}:
	default:
	}
}

// Wait returns once a path may have changed, and reports false if ctx has ended. It returns after the longest sleep at
// most, in case an event is lost, as on a network file system, which reports none.
func (w *Watcher) Wait(ctx context.Context, longest time.Duration) bool {
	if w.polling {
		longest = pollInterval
	}
	select {
	case <-ctx.Done():
	case <-w.changed:
	case <-time.After(longest):
	}
	return ctx.Err() == nil
}

// Close releases the watches.
func (w *Watcher) Close() {
	if w.events != nil {
		_ = w.events.Close() // Nothing was written through it.
	}
}
