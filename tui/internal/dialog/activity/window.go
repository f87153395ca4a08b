package activity

import (
	"time"

	"permtui/model/display"
)

// window is how far back the dialog looks.
type window time.Duration

const (
	sinceLastLook window = 0
	hour                 = window(time.Hour)
	day                  = 24 * hour
)

// windows is the order in which a key goes through them.
var windows = []window{sinceLastLook, hour, 12 * hour, day, 7 * day, 30 * day}

// span returns where the window starts, and its name, as in "in the last 12 hours". If the dialog has never been
// opened, sinceLastLook is a day.
func (w window) span(lastLook, now time.Time) (start time.Time, phrase string) {
	if w == sinceLastLook {
		if !lastLook.IsZero() && !lastLook.After(now) {
			return lastLook, "since you last looked (" + display.Ago(lastLook, now) + ")"
		}
		w = day
	}
	start = now.Add(-time.Duration(w))
	switch {
	case w == hour:
		return start, "in the last hour"
	case w <= day:
		return start, "in the last " + display.Count(int(w/hour), "hour")
	}
	return start, "in the last " + display.Count(int(w/day), "day")
}
