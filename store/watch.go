package store

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"permtui/store/internal/files"
	"permtui/store/internal/notify"
)

// settleTime is the least time between two looks, so that a busy folder on the way to a missing file costs little.
const settleTime = 100 * time.Millisecond

// Watch signals when a settings source or the project's trust has changed, counting from the last Load. Signals that
// nobody has taken merge into one. The channel closes when ctx ends.
func (p *Project) Watch(ctx context.Context) <-chan struct{} {
	seen := *cmp.Or(p.loaded.Load(), new(p.Fingerprint()))
	changed := make(chan struct{}, 1)
	go func() {
		defer close(changed)
		watcher := notify.New()
		defer watcher.Close()
		for awake := true; awake; awake = watcher.Wait(ctx, 10*time.Second) {
			watcher.Watch(append(p.sourcePaths(), p.trust.File, filepath.Join(p.policy.dir, "managed-settings.d"))...)
			if now := p.Fingerprint(); now != seen {
				seen = now
				select {
				case changed <- struct{}{}:
				default:
				}
			}
			time.Sleep(settleTime)
		}
	}()
	return changed
}

// sourcePaths returns the files that Load depends on, whether they exist or not.
func (p *Project) sourcePaths() []string {
	paths := append(p.policy.paths(), p.policy.remote)
	for _, src := range p.writable {
		paths = append(paths, src.path)
	}
	if !p.options.inline() {
		paths = append(paths, p.options.Settings)
	}
	if !p.trusted() && p.repo.Top != "" {
		paths = append(paths, p.repo.IndexFile())
	}
	return slices.DeleteFunc(paths, func(path string) bool { return path == "" })
}

// Fingerprint returns a text that changes when the result of Load may have.
func (p *Project) Fingerprint() string {
	var b strings.Builder
	fmt.Fprintln(&b, p.trusted())
	for _, path := range p.sourcePaths() {
		fmt.Fprintln(&b, path, files.Stamp(path))
	}
	for _, src := range slices.Concat(p.policy.system, p.policy.user) {
		text, err := src.read()
		fmt.Fprintln(&b, string(text), err)
	}
	return b.String()
}
