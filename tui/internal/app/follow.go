package app

import (
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/store"
	"permtui/tui/internal/ui"
)

// A Tick comes soon after a tab has seen a session do something. Then the pauses double, up to the longest, which
// serves the ages on screen and what no watcher reports.
const shortestPause, longestPause = time.Second, 16 * time.Second

// follow tells the screen of outside changes until the work ends, and sleeps between them.
func follow(w ui.Work, st *store.Project, tabs []ui.Tab, send func(tea.Msg)) {
	woken := make(chan struct{}, 1)
	for _, t := range tabs {
		if watcher, ok := t.(ui.Watcher); ok {
			go watcher.Watch(w, func() {
				w.Post(watcher.Poll)
				select {
				case woken <- struct{}{}:
				default:
				}
			})
		}
	}
	changes, tick, last, pause := st.Watch(w), time.NewTimer(shortestPause), time.Now(), shortestPause
	defer tick.Stop()
	for {
		select {
		case _, open := <-changes:
			if !open {
				return
			}
			send(Changed{})
		case <-woken:
			pause = shortestPause
			tick.Reset(time.Until(last.Add(pause)))
		case last = <-tick.C:
			send(Tick{})
			pause = min(2*pause, longestPause)
			tick.Reset(pause)
		}
	}
}
