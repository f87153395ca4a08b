package inbox

import (
	"context"
	"time"

	"permtui/store/history"
	"permtui/store/internal/notify"
	"permtui/store/internal/process"
)

// longestWait is the timeout that the waiting hooks are installed with.
const longestWait = 24 * time.Hour

// host is the Claude Code process that has started a hook, with its session as last read.
type host struct {
	history.Live
	// parent is the hook's own, which may be a shell in between.
	parent process.ID
}

// findHost returns the process that a session runs in. Where no file says, it is the hook's parent. There is none if
// Claude Code crashed before the hook had started.
func findHost(configDir, session string, parent process.ID) (host, bool) {
	source := history.Source{ConfigDir: configDir}
	if live, _ := source.LiveIn(parent.PID); live.Session == session {
		return host{live, parent}, true
	}
	crashed := parent.PID == 1
	for _, live := range source.Claimed() {
		if live.Session == session && live.Running() {
			return host{live, parent}, true
		}
		crashed = crashed || live.Session == session
	}
	return host{history.Live{ID: parent, Session: session, Path: source.LivePath(parent.PID)}, parent}, !crashed
}

// wait blocks a hook until a file changes or its session ends. It costs nothing while nothing happens.
type wait struct {
	host
	ctx     context.Context
	cancel  context.CancelFunc
	watcher *notify.Watcher
}

// begin starts a wait, which must be ended. A crashed Claude Code leaves its hooks running, so the wait ends with it.
func (h host) begin(ctx context.Context) *wait {
	ctx, cancel := context.WithTimeout(ctx, longestWait)
	for _, id := range []process.ID{h.ID, h.parent} {
		go func() {
			id.Await(ctx)
			cancel()
		}()
	}
	return &wait{h, ctx, cancel, notify.New()}
}

// continues reads the session's file again, and reports whether the session goes on: /clear starts another in the same
// process. A change to that file or one of the paths from now on ends the next sleep.
func (w *wait) continues(paths ...string) bool {
	w.watcher.Watch(append(paths, w.Path)...)
	live, read := w.Reread()
	if read && live.Session != w.Session {
		return false
	}
	w.Status, w.StatusTime, w.WaitingFor = live.Status, live.StatusTime, live.WaitingFor
	return w.ctx.Err() == nil && w.Running()
}

func (w *wait) sleep() { w.watcher.Wait(w.ctx, 5*time.Second) }

func (w *wait) end() {
	w.cancel()
	w.watcher.Close()
}
