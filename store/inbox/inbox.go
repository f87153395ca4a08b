// Package inbox is where the sessions' waiting prompts and denied calls are seen and answered. An Inbox reads them and
// takes the user's decisions; Pre, Denied and Prompt are the hooks through which those reach Claude Code. What may be
// decided, and how a row's state moves, is in model/denial and model/prompt.
package inbox

import (
	"context"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"permtui/model"
	"permtui/model/prompt"
	"permtui/store"
	"permtui/store/history"
	"permtui/store/internal/notify"
)

// Inbox is safe for concurrent use. Prompts never wait for a scan of the denials.
type Inbox struct {
	// home is the project on screen.
	home   *store.Project
	source history.Source
	cache  cache

	ledger  ledger
	waiters waiters
	// denialsMu guards the three fields below it.
	denialsMu sync.Mutex
	denialLog *history.Log
	// denials is the latest reading. Callers hold it, so it is copied before it is changed.
	denials  *Denials
	rechecks rechecks

	requests requests
	// promptsMu guards the four fields below it.
	promptsMu   sync.Mutex
	hooks       []request
	tracker     prompt.Tracker
	transcripts map[string]*history.Session
	// newFolders says when each settings folder was made for a saved rule.
	newFolders map[string]time.Time

	// answerPending reports that a prompt's state may change with time alone. recentPrompt reports a prompt in its first
	// minute, whose wait is shown in seconds.
	answerPending, recentPrompt atomic.Bool
}

// New makes the inbox of all projects on a machine, as seen from one of them. It reads no history yet.
func New(p *store.Project) *Inbox {
	dir := p.ConfigDir()
	source := history.Source{ConfigDir: dir}
	return &Inbox{
		home: p, source: source,
		cache:  cache{machine: p.Machine, roots: p.Roots(), folders: map[string]folder{}, reviews: map[string]review{}},
		ledger: ledger{dir}, waiters: waiters{dir}, requests: requests{dir},
		denialLog: history.NewLog(source, history.Options{DeniedOnly: true, Context: true}), denials: &Denials{},
		tracker: prompt.Tracker{Places: p.Places()}, newFolders: map[string]time.Time{},
	}
}

// Watch calls changed at once, whenever a prompt or a denial may have changed, and every minute, until ctx ends.
func (in *Inbox) Watch(ctx context.Context, changed func()) {
	// debounce makes one change of a burst, such as a reply that streams into a transcript.
	const debounce, pendingInterval = 50 * time.Millisecond, 250 * time.Millisecond
	watcher := notify.New()
	defer watcher.Close()
	for {
		watcher.Watch(in.watched()...)
		changed()
		time.Sleep(debounce)
		sleep := time.Minute
		if in.answerPending.Load() {
			sleep = pendingInterval
		} else if in.recentPrompt.Load() {
			sleep = time.Second
		}
		if !watcher.Wait(ctx, sleep) {
			return
		}
	}
}

// watched returns the folders of the sessions' and the hooks' files, and those of the transcripts that can grow.
func (in *Inbox) watched() []string {
	paths := []string{in.source.LiveDir(), in.ledger.dir(), in.waiters.dir(), in.requests.dir()}
	transcripts := func(cwd string) string { return filepath.Join(in.source.ConfigDir, "projects", model.FolderName(cwd)) }
	paths = append(paths, transcripts(in.home.Places().Cwd))
	for _, live := range in.source.Running() {
		dir := transcripts(live.Cwd)
		paths = append(paths, dir, filepath.Join(dir, filepath.Base(live.Session), "subagents"))
	}
	return paths
}
