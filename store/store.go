// Package store does permtui's work on the disk: it finds and reads Claude Code's settings, turns a model.Change into
// bytes, saves and undoes it, installs the hooks, and runs the claude executable.
package store

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"

	"permtui/model"
	"permtui/store/internal/files"
	"permtui/store/internal/gitrepo"
	"permtui/store/internal/trust"
	"permtui/store/state"
)

// Options says which settings a Store works on. Each field may be empty.
type Options struct {
	// Project is the folder that a session starts in. The default is the current folder.
	Project string
	// Settings is the file, or the inline JSON, given to Claude Code's --settings.
	Settings string
	// ManagedDir is a folder of managed settings that replaces every managed source.
	ManagedDir string
	// Claude is the claude executable. The default is the one on PATH.
	Claude string
	// Home and ConfigDir take the place of HOME and CLAUDE_CONFIG_DIR. With Home set, the environment gives neither.
	// As with those variables, .claude.json is in ConfigDir if that is set, and otherwise in Home.
	Home, ConfigDir string
	// Defaults stands in for the built-in auto mode rules. With it set, the Store never runs claude.
	Defaults *model.AutoRules
}

// Store is the settings of one start folder. It is safe for concurrent use.
type Store struct {
	// options holds absolute paths, and a ConfigDir only if one was chosen.
	options Options
	places  model.Places
	// repo is the zero Repo outside git.
	repo gitrepo.Repo
	// writable lists the files of the user, project and local scopes. A new entry goes in the first of its scope.
	writable []source
	policy   policy
	trust    *trust.Record
	program  func() (program, error)
	lockWait time.Duration

	mu     sync.Mutex
	parsed map[source]parsedFile
	// loaded is the fingerprint of the sources at the last Load.
	loaded string
}

// source is a place where Claude Code looks for settings.
type source struct {
	scope model.Scope
	path  string
}

// Open finds the folders that the options name. It reads no settings and creates nothing.
func Open(o Options) (*Store, error) {
	if err := o.complete(); err != nil {
		return nil, err
	}
	s := &Store{
		options:  o,
		places:   model.Places{Home: o.Home, Cwd: o.Project, Root: o.Project, FlagDir: o.Project},
		program:  sync.OnceValues(thisProgram),
		lockWait: 15 * time.Second,
		parsed:   map[source]parsedFile{},
	}
	s.places.ConfigDir = cmp.Or(o.ConfigDir, filepath.Join(o.Home, ".claude"))
	if repo, ok := gitrepo.Find(o.Project); ok {
		s.repo, s.places.Root = repo, repo.Root
	}
	if o.Settings != "" && !o.inline() {
		s.places.FlagDir = filepath.Dir(o.Settings)
	}
	s.trust = &trust.Record{File: filepath.Join(cmp.Or(o.ConfigDir, o.Home), ".claude.json"), Folder: s.places.Root}
	s.writable = writableSources(s.places, runtime.GOOS)
	s.policy = policy{dir: o.ManagedDir}
	if o.ManagedDir == "" {
		s.policy = systemPolicy()
		s.policy.remote = filepath.Join(s.places.ConfigDir, "remote-settings.json")
	}
	return s, nil
}

func (o *Options) inline() bool { return strings.HasPrefix(strings.TrimSpace(o.Settings), "{") }

// complete fills the options in from the environment, makes their paths absolute, and checks them.
func (o *Options) complete() (err error) {
	if o.Home == "" {
		o.ConfigDir = cmp.Or(o.ConfigDir, os.Getenv("CLAUDE_CONFIG_DIR"))
		if o.Home, err = os.UserHomeDir(); err != nil && o.ConfigDir == "" {
			return fmt.Errorf("cannot find Claude Code's folder: %w; set it, or set CLAUDE_CONFIG_DIR", err)
		}
	}
	o.Project = cmp.Or(o.Project, ".")
	paths := []*string{&o.Home, &o.ConfigDir, &o.Project, &o.ManagedDir}
	if !o.inline() {
		paths = append(paths, &o.Settings)
	}
	for _, path := range paths {
		if *path == "" {
			continue
		}
		if *path, err = filepath.Abs(*path); err != nil {
			return fmt.Errorf("cannot find the current folder: %w", err)
		}
	}
	return o.check()
}

func (o *Options) check() error {
	info, err := os.Stat(o.Project)
	if err != nil {
		return fmt.Errorf("the project folder %s: %w", o.Project, files.Cause(err))
	} else if !info.IsDir() {
		return fmt.Errorf("the project %s is a file; give its folder", o.Project)
	}
	// Claude Code knows its start folder by the real path.
	o.Project = files.Resolve(o.Project)
	if o.Settings != "" && !o.inline() {
		if _, err := os.Stat(o.Settings); err != nil {
			return fmt.Errorf("the --settings file %s: %w; give a file or a JSON object", o.Settings, files.Cause(err))
		}
	}
	return nil
}

// writableSources follows https://code.claude.com/docs/en/settings#where-claude-code-looks-for-each-file.
func writableSources(p model.Places, goos string) []source {
	sources := []source{{model.User, filepath.Join(p.ConfigDir, "settings.json")}}
	if !isConfigHome(p, p.Cwd) {
		sources = append(sources, source{model.Project, filepath.Join(p.Cwd, ".claude", "settings.json")})
	}
	foreign := func(name string) bool { return files.Foreign(filepath.Join(p.Root, name)) }
	if p.Root != p.Cwd && goos != "windows" && !files.Same(p.Root, p.Home) &&
		!foreign(".") && !foreign(".git") && !foreign(".claude") {
		sources = append(sources, source{model.Local, filepath.Join(p.Root, ".claude", localName)})
	}
	// Beside a local file at the root, Claude Code still reads one that an earlier version left in the start folder.
	return append(sources, source{model.Local, filepath.Join(p.Cwd, ".claude", localName)})
}

const localName = "settings.local.json"

// isConfigHome reports whether the .claude in dir is Claude Code's configuration folder, as in the home folder.
func isConfigHome(p model.Places, dir string) bool {
	return filepath.Base(p.ConfigDir) == ".claude" && files.Same(filepath.Dir(p.ConfigDir), dir)
}

// Places returns the folders that give the settings their meaning.
func (s *Store) Places() model.Places { return s.places }

// StateDir returns permtui's state folder, which may not exist yet.
func (s *Store) StateDir() string { return state.Dir(s.places.ConfigDir) }

// Roots returns the folders that make up the project: the git root, then its worktrees. Outside git it is the start
// folder alone.
func (s *Store) Roots() []string {
	if s.repo.Top == "" {
		return []string{s.places.Cwd}
	}
	return s.repo.Checkouts()
}
