package ops

import (
	"context"
	"sync"
	"time"

	"permtui/model"
	"permtui/model/activity"
	"permtui/store/history"
)

// SettingsAt returns the settings that a session started in an absolute folder would read now.
func (p *Project) SettingsAt(folder string) *model.Settings { return p.store.SettingsAt(folder) }

// recentCalls is the log of all projects' calls, which the operations share so that each line is read once.
type recentCalls struct {
	mu    sync.Mutex
	log   *history.Log
	since time.Time
}

// refresh brings the log up to date, and starts it again if it does not reach back to since. The caller holds mu.
func (r *recentCalls) refresh(ctx context.Context, configDir string, since time.Time) (changed bool, err error) {
	if r.log == nil || since.Before(r.since) {
		options := history.Options{Since: since, Brief: true, Context: true}
		r.log, r.since = history.NewLog(history.Source{ConfigDir: configDir}, options), since
	}
	return r.log.Refresh(ctx, nil)
}

// RecentCalls returns the calls of all projects that ran or were denied since a time, the newest first. Their inputs
// hold no file contents. The first use reads the transcripts, and later ones only what is new. The caller must not
// change the result.
func (p *Project) RecentCalls(ctx context.Context, since time.Time) ([]*activity.Call, error) {
	p.recent.mu.Lock()
	defer p.recent.mu.Unlock()
	_, err := p.recent.refresh(ctx, p.store.ConfigDir(), since)
	return activity.Since(p.recent.log.Calls(), since), err
}
