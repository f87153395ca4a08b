package store

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"permtui/store/internal/files"
)

// watchInterval is how often Watch looks. A look is about ten stat calls. Unlike a subscription to events it follows
// symlinks, needs no folder to exist, works on network file systems, and cannot run out of watches.
const watchInterval = 300 * time.Millisecond

// Watch signals when a settings source or the project's trust has changed, counting from the last Load. Signals that
// nobody has taken merge into one. The channel closes when ctx ends.
func (p *Project) Watch(ctx context.Context) <-chan struct{} {
	seen := *cmp.Or(p.loaded.Load(), new(p.Fingerprint()))
	changed := make(chan struct{}, 1)
	go func() {
		defer close(changed)
		ticker := time.NewTicker(watchInterval)
		defer ticker.Stop()
		for {
			select {
			case <-ctx.Done():
				return
			case <-ticker.C:
			}
			if now := p.Fingerprint(); now != seen {
				seen = now
				select {
				case changed <- struct{}{}:
				default:
				}
			}
		}
	}()
	return changed
}

// Fingerprint returns a text that changes when the result of Load may have.
func (p *Project) Fingerprint() string {
	paths := append(p.policy.paths(), p.policy.remote)
	for _, src := range p.writable {
		paths = append(paths, src.path)
	}
	if !p.options.inline() {
		paths = append(paths, p.options.Settings)
	}
	trusted := p.trusted()
	if !trusted && p.repo.Top != "" {
		paths = append(paths, p.repo.IndexFile())
	}
	var b strings.Builder
	fmt.Fprintln(&b, trusted)
	for _, path := range paths {
		if path != "" {
			fmt.Fprintln(&b, path, files.Stamp(path))
		}
	}
	for _, src := range slices.Concat(p.policy.system, p.policy.user) {
		text, err := src.read()
		fmt.Fprintln(&b, string(text), err)
	}
	return b.String()
}
