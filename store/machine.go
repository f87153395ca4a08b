// Package store finds and reads Claude Code's settings files, turns a model.Change into bytes, and saves and undoes it.
//
// A Machine holds what every project shares, and a Project the files of one start folder.
package store

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"time"

	"permtui/model"
	"permtui/store/hooks"
	"permtui/store/internal/files"
	"permtui/store/internal/trust"
	"permtui/store/state"
)

// Options says where a machine's settings are. Each field may be empty.
type Options struct {
	// Project is the start folder that Open opens. The default is the current folder.
	Project string
	// Settings is the file, or the inline JSON, given to Claude Code's --settings.
	Settings string
	// ManagedDir is a folder of managed settings that replaces every managed source.
	ManagedDir string
	// Claude is the claude executable. The default is the one on PATH.
	Claude string
	// Home and ConfigDir take the place of HOME and CLAUDE_CONFIG_DIR. With Home set, the environment is not read.
	// As with those variables, .claude.json is in ConfigDir if that is set, and otherwise in Home.
	Home, ConfigDir string
	// Defaults replaces the built-in auto mode rules. With it set, the Machine never runs claude.
	Defaults *model.AutoRules
}

// Machine is what all projects share: the user, flag and managed settings, the trust record and permtui's state.
// It is safe for concurrent use.
type Machine struct {
	// options holds absolute paths, and a ConfigDir only if one was chosen.
	options Options
	// places has no start folder.
	places   model.Places
	policy   policy
	trust    *trust.Record
	program  func() (hooks.Program, error)
	lockWait time.Duration
	// shared parses the files that every project reads.
	shared    parser
	consulted consultedFiles

	// projects holds each *Project that has been opened, by its start folder.
	projects sync.Map
}

// NewMachine finds the folders that the options name. It reads no settings and creates nothing.
func NewMachine(o Options) (*Machine, error) {
	getenv := os.Getenv
	if o.Home != "" {
		getenv = func(string) string { return "" }
	}
	if err := o.complete(); err != nil {
		return nil, err
	}
	m := &Machine{
		options:  o,
		places:   model.Places{Home: o.Home, ConfigDir: cmp.Or(o.ConfigDir, filepath.Join(o.Home, ".claude"))},
		policy:   policy{dir: o.ManagedDir},
		trust:    &trust.Record{File: filepath.Join(cmp.Or(o.ConfigDir, o.Home), ".claude.json")},
		program:  sync.OnceValues(hooks.ThisProgram),
		lockWait: 15 * time.Second,
	}
	m.places.System = model.SystemOf(runtime.GOOS)
	m.trust.System = m.places.System
	if o.ManagedDir == "" {
		m.policy = systemPolicy()
		m.policy.remote = filepath.Join(m.places.ConfigDir, "remote-settings.json")
	}
	m.places.ManagedDir, m.places.TempDir, m.places.Environ = m.policy.dir, claudeTemp(getenv), model.ReadEnviron(getenv)
	return m, nil
}

// claudeTemp follows CLAUDE_CODE_TMPDIR in https://code.claude.com/docs/en/env-vars.
func claudeTemp(getenv func(string) string) string {
	base, name := os.TempDir(), "claude-"+strconv.Itoa(os.Getuid())
	switch runtime.GOOS {
	case "darwin":
		base = "/tmp"
	case "windows":
		name = "claude"
	}
	return filepath.Join(cmp.Or(getenv("CLAUDE_CODE_TMPDIR"), base), name)
}

// Open opens the project that the options name, on a new Machine.
func Open(o Options) (*Project, error) {
	m, err := NewMachine(o)
	if err != nil {
		return nil, err
	}
	return m.Open(o.Project)
}

// ConfigDir returns Claude Code's configuration folder.
func (m *Machine) ConfigDir() string { return m.places.ConfigDir }

// KnownFolders returns the folders that Claude Code has a trust record of, accepted or not.
// The error says that the system failed to read the record.
func (m *Machine) KnownFolders() ([]string, error) {
	folders, err := m.trust.Folders()
	if err != nil {
		return nil, errors.New(m.places.Unread(m.trust.File, err))
	}
	return folders, nil
}

// StateDir returns permtui's state folder, which may not exist yet.
func (m *Machine) StateDir() string { return state.Dir(m.places.ConfigDir) }

func (o *Options) inline() bool { return strings.HasPrefix(strings.TrimSpace(o.Settings), "{") }

// complete fills the options in from the environment, makes their paths absolute, and checks them.
func (o *Options) complete() (err error) {
	if o.Home == "" {
		o.ConfigDir = cmp.Or(o.ConfigDir, os.Getenv("CLAUDE_CONFIG_DIR"))
		if o.Home, err = os.UserHomeDir(); err != nil && o.ConfigDir == "" {
			return fmt.Errorf("cannot find Claude Code's folder: %w; set it, or set CLAUDE_CONFIG_DIR", err)
		}
	}
	paths := []*string{&o.Home, &o.ConfigDir, &o.ManagedDir}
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
	if o.Settings != "" && !o.inline() {
		if _, err := os.Stat(o.Settings); err != nil {
			return fmt.Errorf("the --settings file %s: %w; give a file or a JSON object", o.Settings, files.Cause(err))
		}
	}
	return nil
}
