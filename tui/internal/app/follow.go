package app

import (
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/tui/internal/ui"
)

// A Tick comes soon after a tab has seen a session do something, and seldom otherwise: for the ages on screen, and for
// what no watcher reports.
const soonTick, idleTick = time.Second, 5 * time.Second

// follow tells the screen of outside changes until the work ends, and sleeps between them.
func follow(w ui.Work, tabs []ui.Tab, send func(tea.Msg)) {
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
	changes, tick, last := w.Store.Watch(w), time.NewTimer(idleTick), time.Now()
	defer tick.Stop()
	for {
		select {
		case _, open := <-changes:
			if !open {
				return
			}
			send(Changed{})
		case <-woken:
			tick.Reset(time.Until(last.Add(soonTick)))
		case last = <-tick.C:
			send(Tick{})
			tick.Reset(idleTick)
		}
	}
}
