package store

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"permtui/model"
	"permtui/store/internal/files"
	"permtui/store/internal/notify"
)

// settleTime is the shortest time between two checks. A missing file is watched through its nearest existing parent
// folder, which may be busy.
const settleTime = 100 * time.Millisecond

// Watch signals when anything that the screen's verdicts and findings rest on has changed, counting from the last Load.
// Signals that nobody has taken merge into one. The channel closes when ctx ends.
func (p *Project) Watch(ctx context.Context) <-chan struct{} {
	seen := *cmp.Or(p.loaded.Load(), new(p.Fingerprint()))
	changed := make(chan struct{}, 1)
	go func() {
		defer close(changed)
		watcher := notify.New()
		defer watcher.Close()
		for awake := true; awake; awake = watcher.Wait(ctx, 10*time.Second) {
			watcher.Watch(p.watchedPaths()...)
			if now := p.Fingerprint(); p.consulted.changed() || now != seen {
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

// watchedPaths returns the paths whose changes wake the watch at once. It notices other changes at its next periodic
// check.
func (p *Project) watchedPaths() []string {
	paths := append(p.sourcePaths(), p.trust.File, filepath.Join(p.policy.dir, "managed-settings.d"))
	if p.repo.Top != "" {
		paths = append(paths, p.repo.IndexFile())
	}
	return paths
}

// sourcePaths returns the files that the settings and their findings are read from, whether they exist or not.
func (p *Project) sourcePaths() []string {
	paths := slices.Concat(p.policy.paths(), p.serverFiles(), []string{p.policy.remote, p.testsPath(), p.silencesPath()})
	for _, src := range p.writable {
		paths = append(paths, src.path)
	}
	if !p.options.inline() {
		paths = append(paths, p.options.Settings)
	}
	return slices.DeleteFunc(paths, func(path string) bool { return path == "" })
}

// Fingerprint returns a text that changes when the result of Load, the tests, the silences or the set of skills may
// have changed.
func (p *Project) Fingerprint() string {
	var b strings.Builder
	trusted, trustErr := p.trusted()
	fmt.Fprintln(&b, trusted, trustErr, p.trust.Servers(), p.trackedLocalFiles())
	paths := p.sourcePaths()
	homes := []string{filepath.Join(p.places.Root, ".claude"), filepath.Join(p.places.Cwd, ".claude"), p.ConfigDir()}
	for _, dir := range homes {
		paths = append(paths, filepath.Join(dir, "skills"), filepath.Join(dir, "commands"))
	}
	for _, path := range paths {
		fmt.Fprintln(&b, path, files.Stamp(path))
	}
	for _, src := range slices.Concat(p.policy.system, p.policy.user) {
		text, err := src.read()
		fmt.Fprintln(&b, string(text), err)
	}
	return b.String()
}

// trackedFiles is which local files git tracked when its index had a certain stamp.
type trackedFiles struct {
	indexStamp string
	paths      []string
}

// trackedLocalFiles returns the local files that git tracks. The fingerprint holds this rather than the index's stamp,
// which changes with almost every git command.
func (p *Project) trackedLocalFiles() []string {
	if p.repo.Top == "" {
		return nil
	}
	now := trackedFiles{indexStamp: files.Stamp(p.repo.IndexFile())}
	if last := p.tracked.Load(); last != nil && last.indexStamp == now.indexStamp {
		return last.paths
	}
	for _, src := range p.writable {
		if src.scope != model.Local {
			continue
		}
		if tracked, err := p.repo.Tracks(src.path); err != nil {
			return []string{err.Error()} // It is not cached, so the next look tries again.
		} else if tracked {
			now.paths = append(now.paths, src.path)
		}
	}
	p.tracked.Store(&now)
	return now.paths
}

// consultedFiles remembers the files that verdicts have read through a Disk, such as skills and plugins' hooks. Which
// ones those are depends on the calls that were judged.
type consultedFiles struct {
	mu     sync.Mutex
	stamps map[string]string
}

func (c *consultedFiles) add(path string) {
	const most = 1000 // Each costs a system call whenever the watch looks.
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.stamps == nil {
		c.stamps = map[string]string{}
	}
	if _, known := c.stamps[path]; !known && len(c.stamps) < most {
		c.stamps[path] = files.Stamp(path)
	}
}

// changed reports whether any of the files has changed since it was read, or since the last call.
func (c *consultedFiles) changed() (changed bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for path, stamp := range c.stamps {
		c.stamps[path] = files.Stamp(path)
		changed = changed || c.stamps[path] != stamp
	}
	return changed
}
