package app

import (
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/tui/internal/ui"
)

// A terminal does not report that a key was released, so a held key is recognised by its timing. A keyboard waits
// before the first repeat (250 to 660 ms by default, and 2 s at the slowest), and then repeats every 25 to 90 ms.
const (
	repeatInterval    = 150 * time.Millisecond
	usualFirstRepeat  = 750 * time.Millisecond
	latestFirstRepeat = 2100 * time.Millisecond
)

// keyEvent is a key in the queue.
type keyEvent struct {
	tea.KeyMsg
	arrived time.Time
	// alone reports that the key was not followed by a repeat, and so is a press of its own.
	alone bool
}

// repeatState says whether a key event comes from holding the key down.
type repeatState int

const (
	newPress repeatState = iota
	repeated
	// maybeRepeated is a new press, or else the first repeat. In that case a second follows within repeatInterval.
	maybeRepeated
)

// keyboard holds the keys that wait their turn, and what is known of the last one taken.
type keyboard struct {
	queued []keyEvent
	last   keyEvent
	// repeating reports that the last key came at the rate of a held one.
	repeating bool
	// answeredAt is when the last key gave an answer. It is zero once that key is known to have been released.
	answeredAt time.Time
}

// take makes an event the last one, and says whether it repeats the one before.
func (kb *keyboard) take(k keyEvent) repeatState {
	gap, same, wasRepeating := k.arrived.Sub(kb.last.arrived), k.String() == kb.last.String(), kb.repeating
	kb.last, kb.repeating = k, false
	switch {
	case k.alone || !same || gap > latestFirstRepeat:
		kb.answeredAt = time.Time{}
		return newPress
	case gap < repeatInterval, wasRepeating && gap < 2*repeatInterval: // A slow connection can delay a repeat.
		kb.repeating = true
		return repeated
	case k.arrived.Sub(kb.answeredAt) < usualFirstRepeat:
		return repeated
	}
	return maybeRepeated
}

// holdBack returns what happens in place of a binding if its key may be held down, or nil if the binding can run.
func (kb *keyboard) holdBack(k keyEvent, b ui.Binding) ui.Action {
	switch state := kb.take(k); {
	case state == newPress, kb.answeredAt.IsZero() && !b.IgnoresRepeats:
		return nil
	case state == repeated:
		return ui.Tell("One press gives one answer. Release the key, then press it again.")
	}
	return ui.Job{Label: "One moment…", Run: func(ui.Work) ui.Later {
		time.Sleep(repeatInterval)
		return func() ui.Action {
			// Several repeats of a letter can arrive as one event.
			if len(kb.queued) == 0 || !strings.HasPrefix(kb.queued[0].String(), k.String()) {
				k.alone = true
				kb.queued = append([]keyEvent{k}, kb.queued...)
			}
			return nil
		}
	}}
}
