package ops

import (
	"context"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"permtui/model"
	"permtui/model/automode"
	"permtui/store"
	"permtui/store/history"
	"permtui/store/internal/files"
	"permtui/store/internal/gitrepo"
)

// autoModeCache holds what the operations on auto mode keep from one call to the next.
type autoModeCache struct {
	denialsMu sync.Mutex
	denials   *history.Log
	meterMu   sync.Mutex
	meter     *automode.Meter
}

// Critique asks Claude Code's model to review the auto mode rules.
func (p *Project) Critique(ctx context.Context) (string, error) {
	return p.store.Claude().Critique(ctx)
}

func (p *Project) autoModeProjects(s *model.Settings) *automode.Projects {
	return &automode.Projects{Settings: s, Disk: p.Disk(), SettingsAt: p.store.SettingsAt}
}

// Blocks returns what the classifier has blocked in all projects. builtIn is nil if the built-in rules are not known.
func (p *Project) Blocks(
	ctx context.Context, s *model.Settings, builtIn *model.AutoRules, now time.Time,
) (*automode.Blocks, error) {
	cache := &p.autoMode
	cache.denialsMu.Lock()
	defer cache.denialsMu.Unlock()
	if cache.denials == nil {
		cache.denials = history.NewLog(history.Source{ConfigDir: p.store.ConfigDir()}, history.Options{DeniedOnly: true})
	}
	if _, err := cache.denials.Refresh(ctx, nil); err != nil {
		return nil, err
	}
	user, others := store.AutoModeSaved(s)
	config := automode.Config{Settings: s, BuiltIn: builtIn, Saved: user}
	if others.After(user) {
		config.Saved = others
	}
	return automode.FindBlocks(config, p.autoModeProjects(s), cache.denials.Denials(), now), nil
}

// Coverage measures which of all projects' recent calls the classifier sees.
func (p *Project) Coverage(ctx context.Context, s *model.Settings, now time.Time) (*automode.Coverage, error) {
	calls, err := p.RecentCalls(ctx, now.Add(-automode.Window))
	if err != nil {
		return nil, err
	}
	cache := &p.autoMode
	cache.meterMu.Lock()
	defer cache.meterMu.Unlock()
	if cache.meter == nil || cache.meter.Settings != s {
		cache.meter = automode.NewMeter(p.autoModeProjects(s))
	}
	return cache.meter.Measure(ctx, calls, now)
}

// Proposals returns the destinations that may be the user's own: those of the known projects' git remotes, of the
// package managers' configuration, and of recent calls. If the history cannot be read, the rest come with the error.
func (p *Project) Proposals(ctx context.Context, s *model.Settings, now time.Time) ([]automode.Proposal, error) {
	var evidence automode.Evidence
	addRegistries(&evidence, s.Places, s.Places.Home)
	folders := []string{s.Places.Cwd}
	for _, f := range p.TrustedProjects() {
		folders = append(folders, f.Path)
	}
	slices.Sort(folders[1:])
	for _, folder := range folders {
		addRegistries(&evidence, s.Places, folder)
		if repo, inGit := gitrepo.Find(folder); inGit {
			for _, url := range repo.Remotes() {
				evidence.AddRemote(s.Places.Tilde(repo.Root), url)
			}
		}
	}
	calls, err := p.RecentCalls(ctx, now.Add(-automode.Window))
	evidence.AddCalls(p.autoModeProjects(s), calls)
	return evidence.Proposals(), err
}

func addRegistries(evidence *automode.Evidence, places model.Places, folder string) {
	const longestFile = 1 << 20
	for _, file := range automode.RegistryFiles() {
		path := filepath.Join(folder, filepath.FromSlash(file.Path))
		if data, err := files.Read(path, longestFile); err == nil {
			evidence.AddRegistries(file, places.Tilde(path), string(data))
		}
	}
}
