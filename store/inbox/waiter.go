package inbox

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"permtui/store/internal/process"
	"permtui/store/state"
)

// maxWaiters bounds the processes that wait. Past it the oldest leave, and their denials can still be approved.
const maxWaiters = 32

// A waiter's file is named for its call's key. The hook waits while the file names it. Renaming the file wakes the
// session, and removing or replacing it ends the hook.
const waiting, woken = ".wait", ".wake"

// waiter is the content of a waiter's file.
type waiter struct {
	process.ID
	// Denial is the id of the denied call.
	Denial string `json:"denial"`
	// AutoMode is the autoModeDigest at the time of the denial, if that is known.
	AutoMode string `json:"autoMode,omitempty"`
}

// waiters is the folder of waiters' files.
type waiters struct{ configDir string }

func (w waiters) dir() string { return filepath.Join(state.Dir(w.configDir), "waiters") }

func (w waiters) path(key, phase string) string { return filepath.Join(w.dir(), key+phase) }

// read returns the waiter of a file, or the zero waiter.
func (w waiters) read(key, phase string) waiter {
	var found waiter
	if data, err := state.ReadFile(w.path(key, phase)); err != nil || json.Unmarshal(data, &found) != nil {
		return waiter{}
	}
	return found
}

// alive returns the keys whose waiters run.
func (w waiters) alive() map[string]bool {
	keys := map[string]bool{}
	entries, _ := os.ReadDir(w.dir()) // Without the folder nothing waits.
	for _, entry := range entries {
		if key, ok := strings.CutSuffix(entry.Name(), waiting); ok && w.read(key, waiting).Running() {
			keys[key] = true
		}
	}
	return keys
}

// enter registers a waiter, in place of any earlier one for the same call.
func (w waiters) enter(key string, me waiter) error {
	w.removeOldest()
	return writeHookFile(w.configDir, w.path(key, waiting), me)
}

// removeOldest makes room for one more. It goes by age alone: a waiter in a container that shares the folder has
// a process number that means nothing here.
func (w waiters) removeOldest() {
	var files []os.FileInfo
	entries, _ := os.ReadDir(w.dir()) // The write that follows reports a folder that is unusable.
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b os.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for i, info := range files {
		if i >= maxWaiters-1 || time.Since(info.ModTime()) > longestWait {
			_ = os.Remove(filepath.Join(w.dir(), info.Name())) // Another hook may have been first.
		}
	}
}

// wake moves a call's waiter to a phase, and reports whether one runs.
func (w waiters) wake(key, phase string) bool {
	return w.read(key, waiting).Running() && state.Rename(w.path(key, waiting), w.path(key, phase)) == nil
}

// release ends a call's waiter, if it has one.
func (w waiters) release(key string) { _ = state.Remove(w.path(key, waiting)) }

// leave removes a waiter's own files.
func (w waiters) leave(key string, me waiter) {
	for _, phase := range []string{waiting, woken, rechecking} {
		if w.read(key, phase) == me {
			_ = state.Remove(w.path(key, phase)) // What stays is removed later.
		}
	}
}
