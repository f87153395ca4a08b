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

// length returns how far back the window reaches. sinceLastLook is a day if the dialog has never been opened.
func (w window) length(lastLook, now time.Time) window {
	switch {
	case w != sinceLastLook:
		return w
	case lastLook.IsZero() || lastLook.After(now):
		return day
	}
	return sinceLastLook
}

func (w window) start(lastLook, now time.Time) time.Time {
	if length := w.length(lastLook, now); length != sinceLastLook {
		return now.Add(-time.Duration(length))
	}
	return lastLook
}

// phrase names the window, as in "in the last 12 hours".
func (w window) phrase(lastLook, now time.Time) string {
	switch length := w.length(lastLook, now); {
	case length == sinceLastLook:
		return "since you last looked (" + display.Ago(lastLook, now) + ")"
	case length == hour:
		return "in the last hour"
	case length <= day:
		return "in the last " + display.Count(int(length/hour), "hour")
	default:
		return "in the last " + display.Count(int(length/day), "day")
	}
}
