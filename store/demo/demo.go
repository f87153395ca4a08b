// Package demo builds a throwaway machine with sample settings, history and denials, in which everything that permtui
// does can be tried. It needs no Claude Code, and touches nothing outside its own temporary folder.
//
// The sample data is model-written. Its "built-in" auto mode rules are invented, and are not Claude Code's.
package demo

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"permtui/model"
	"permtui/model/kind"
	"permtui/store"
	"permtui/store/ops"
)

//go:embed sample
var sample embed.FS

// Sandbox is a running demo.
type Sandbox struct {
	root  string
	store *store.Project

	writes  writeErrors
	stop    context.CancelFunc
	waiters sync.WaitGroup
}

// Start builds a sandbox, with pretend sessions in it that wait at prompts and answer a retry. Close removes it.
func Start() (*Sandbox, error) {
	root, err := os.MkdirTemp("", "permtui-demo-")
	if err != nil {
		return nil, fmt.Errorf("cannot make a folder for the demo: %w", err)
	}
	ctx, stop := context.WithCancel(context.Background())
	s := &Sandbox{root: root, stop: stop}
	if err := s.build(ctx, time.Now()); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot build the demo: %w", err), s.Close())
	}
	return s, nil
}

// Store returns the settings of the sandbox's project, ~/code/shop.
func (s *Sandbox) Store() *store.Project { return s.store }

// Close ends the pretend sessions and removes the sandbox. It may be called more than once.
func (s *Sandbox) Close() error {
	s.stop()
	s.waiters.Wait()
	return os.RemoveAll(s.root)
}

func (s *Sandbox) home() string       { return filepath.Join(s.root, "home") }
func (s *Sandbox) managedDir() string { return filepath.Join(s.root, "managed") }
func (s *Sandbox) configDir() string  { return filepath.Join(s.home(), ".claude") }
func (s *Sandbox) project() string    { return s.folder("shop") }

func (s *Sandbox) folder(name string) string { return filepath.Join(s.home(), "code", name) }

func (s *Sandbox) build(ctx context.Context, now time.Time) error {
	// Sessions and trust go by the project's real path, and on macOS the temporary folder is behind a symlink.
	root, err := filepath.Abs(s.root)
	if err == nil {
		root, err = filepath.EvalSymlinks(root)
	}
	if err != nil {
		return err
	}
	s.root = root
	s.writeHistory(now)
	if err := errors.Join(s.writeFiles(), s.writes.err); err != nil {
		return err
	}
	if err := s.open(); err != nil {
		return err
	}
	s.startSession(ctx, now)
	s.startPrompts(ctx, now)
	return ops.New(s.store).RecordLook(now.Add(-nightLength))
}

func (s *Sandbox) writeFiles() error {
	type project struct {
		Trusted bool `json:"hasTrustDialogAccepted"`
	}
	trust := map[string]map[string]project{"projects": {}}
	for _, name := range []string{"shop", "api", "docs-site", "payments", "old-prototype"} {
		trust["projects"][filepath.ToSlash(s.folder(name))] = project{Trusted: true}
	}
	errs := []error{
		writeJSON(filepath.Join(s.home(), ".claude.json"), trust),
		s.writeProjects(),
		write(s.taxPath(), []byte(taxFile)),
	}
	for _, dir := range []string{"shop/src", "shop/tests", "shop/migrations", "design-system", "payments", "../notes"} {
		errs = append(errs, os.MkdirAll(filepath.Join(s.home(), "code", dir), 0o700))
	}
	for name, path := range map[string]string{
		"user":    filepath.Join(s.configDir(), "settings.json"),
		"project": filepath.Join(s.project(), ".claude", "settings.json"),
		"local":   filepath.Join(s.project(), ".claude", "settings.local.json"),
		"managed": filepath.Join(s.managedDir(), "managed-settings.json"),
	} {
		data, err := sample.ReadFile("sample/" + name + ".json")
		errs = append(errs, err, write(path, data))
	}
	return errors.Join(errs...)
}

// open opens the store and changes it, so that the hooks and two protections are on and there is something to undo.
func (s *Sandbox) open() error {
	var builtIn model.AutoRules
	data, err := sample.ReadFile("sample/built_in.json")
	if err := errors.Join(err, json.Unmarshal(data, &builtIn)); err != nil {
		return err
	}
	s.store, err = store.Open(store.Options{
		Home: s.home(), Project: s.project(), ManagedDir: s.managedDir(), Defaults: &builtIn,
	})
	if err != nil {
		return err
	}
	if err := s.save(s.store.HookInstaller().Install(s.store.Load())); err != nil {
		return err
	}
	protections := []string{kind.Git.Entry(), kind.Publishing.Entry()}
	if err := s.save(s.store.Load().AddAll(model.Ask, protections, model.User)); err != nil {
		return err
	}
	return s.save(s.store.Load().Add(model.Allow, "Bash(make seed)", model.Local))
}

func (s *Sandbox) save(change model.Change, err error) error {
	if err == nil {
		_, err = s.store.Save(change)
	}
	return err
}

func writeJSON(path string, value any) error {
	data, err := json.MarshalIndent(value, "", "  ")
	return errors.Join(err, write(path, append(data, '\n')))
}

func write(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o600)
}
