package activity

import (
	"sync"
	"time"

	"permtui/model"
	calls "permtui/model/activity"
	"permtui/store/history"
	"permtui/tui/internal/ui"
)

// mostRows bounds the list. The filters, and the summary, still take in every call.
const mostRows = 2000

// question is what the dialog wants to see.
type question struct {
	filter   calls.Filter
	all      bool
	settings *model.Settings
}

type reading struct {
	entries []entry
	summary calls.Summary
}

// reader follows the transcripts in the background. A reading that was abandoned may still be running.
type reader struct {
	mu      sync.Mutex
	log     *history.Log
	guesser *calls.Guesser
	asked   question
	last    reading
}

func (r *reader) read(w ui.Work, q question, now time.Time) (reading, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.log == nil || q.all != r.asked.all {
		source := w.Ops.Transcripts()
		if q.all {
			source.Roots = nil
		}
		r.log, r.asked = history.NewLog(source, history.Options{Brief: true}), question{all: q.all}
	}
	if q.settings != r.asked.settings {
		r.guesser = calls.NewGuesser(w.Ops.Disk(), w.Ops.SettingsAt)
	}
	changed, err := r.log.Refresh(w, nil)
	if err != nil || !changed && q == r.asked {
		return r.last, err
	}
	chosen := q.filter.Of(r.log.Calls())
	r.asked, r.last = q, reading{summary: calls.Summarise(r.log.Calls(), calls.WeekStart(now), now)}
	for _, c := range chosen[:min(len(chosen), mostRows)] {
		r.last.entries = append(r.last.entries, entry{c, r.guesser.Guess(c)})
	}
	return r.last, nil
}
