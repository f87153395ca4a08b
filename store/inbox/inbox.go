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
	home     *store.Project
	source   history.Source
	projects projects

	ledger  ledger
	waiters waiters
	// denialsMu guards the two views.
	denialsMu         sync.Mutex
	project, everyone view

	requests requests
	// promptsMu guards the four fields below it.
	promptsMu sync.Mutex
	tracker   prompt.Tracker
	followed  map[string]*history.Session
	reviews   map[string]reviewed
	// newFolders says when each settings folder was made for a saved rule.
	newFolders map[string]time.Time
	// settling reports that a prompt's state is about to change, though no file may. counting reports a prompt in its
	// first minute, whose wait is told in seconds.
	settling, counting atomic.Bool
}

// New makes the inbox of a machine, whose denials are at first those of one project. It reads no history yet.
func New(p *store.Project) *Inbox {
	dir := p.ConfigDir()
	source := history.Source{ConfigDir: dir, Roots: p.Roots()}
	return &Inbox{
		home: p, source: source, projects: projects{machine: p.Machine},
		ledger: ledger{dir}, waiters: waiters{dir}, requests: requests{dir},
		project:  view{reader: history.NewLog(source, history.Options{DeniedOnly: true, Context: true})},
		everyone: view{reader: history.NewLog(history.Source{ConfigDir: dir}, history.Options{DeniedOnly: true, Context: true})},
		tracker:  prompt.Tracker{Places: p.Places()}, newFolders: map[string]time.Time{},
	}
}

// Watch calls changed at once, whenever a prompt or a denial may have changed, and every minute, until ctx ends.
func (in *Inbox) Watch(ctx context.Context, changed func()) {
	// rest makes one change of a burst, such as a reply that streams into a transcript.
	const rest, settleEvery = 50 * time.Millisecond, 250 * time.Millisecond
	watcher := notify.New()
	defer watcher.Close()
	for {
		watcher.Watch(in.watched()...)
		changed()
		time.Sleep(rest)
		sleep := time.Minute
		if in.settling.Load() {
			sleep = settleEvery
		} else if in.counting.Load() {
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
		paths = append(
			paths,
			transcripts(live.Cwd),
			filepath.Join(transcripts(live.Cwd), filepath.Base(live.Session), "subagents"),
		)
	}
	return paths
}
