// Package claude runs the user's Claude Code executable, for the two things that only it can give: auto mode's built-in
// rules, and its critique of the custom ones.
package claude

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"permtui/model"
	"permtui/store/internal/files"
	"permtui/store/state"
)

// ErrNotFound says that the claude executable was not found.
var ErrNotFound = errors.New("the claude executable was not found")

const (
	defaultsTimeout = 20 * time.Second
	critiqueTimeout = 5 * time.Minute
)

// Runner says which executable to run, and on which settings.
type Runner struct {
	// Name is the executable's path, or its name on PATH. The default is "claude".
	Name string
	// Home is the user's home folder, in which the executable runs.
	Home string
	// ConfigDir is passed on as CLAUDE_CONFIG_DIR, and Settings as --settings. Either may be empty.
	ConfigDir, Settings string
	// CacheDir is permtui's state folder, where the built-in rules are cached.
	CacheDir string
	// Sample replaces the built-in rules, for the demo. With it set, the executable is never run.
	Sample *model.AutoRules
}

// defaultsCache is the file that keeps the built-in rules of one executable.
type defaultsCache struct {
	Executable string          `json:"executable"`
	Stamp      string          `json:"stamp"`
	Rules      model.AutoRules `json:"rules"`
}

// Defaults returns auto mode's built-in rules, from "claude auto-mode defaults". The answer is cached until the
// executable changes.
func (r Runner) Defaults(ctx context.Context) (*model.AutoRules, error) {
	if r.Sample != nil {
		return r.Sample, nil
	}
	claude, err := r.find()
	if err != nil {
		return nil, err
	}
	file := filepath.Join(r.CacheDir, "defaults.json")
	fresh := defaultsCache{Executable: files.Resolve(claude), Stamp: files.Stamp(claude)}
	var cached defaultsCache
	data, _ := files.Read(file, model.MaxFileBytes) // A cache that is absent or damaged is made again.
	if json.Unmarshal(data, &cached) == nil && cached.Executable == fresh.Executable && cached.Stamp == fresh.Stamp {
		return &cached.Rules, nil
	}
	out, err := r.run(ctx, defaultsTimeout, claude, "auto-mode", "defaults")
	if err != nil {
		return nil, err
	}
	known := func(l model.List) bool { return fresh.Rules.Of(l) != nil }
	if json.Unmarshal(out, &fresh.Rules) != nil || !slices.ContainsFunc(model.AutoLists(), known) {
		return nil, fmt.Errorf("%s auto-mode defaults did not print the rules as JSON; update Claude Code", claude)
	}
	if data, err := json.Marshal(fresh); err == nil && state.Create(r.CacheDir) == nil {
		_ = state.WriteFile(file, data) // Without a cache the next call is only slower.
	}
	return &fresh.Rules, nil
}

// Critique returns what "claude auto-mode critique" says about the custom rules. That asks a model, on the user's
// account. The text is untrusted.
func (r Runner) Critique(ctx context.Context) (string, error) {
	if r.Sample != nil {
		return "", errors.New("the critique by Claude Code is not available on sample settings")
	}
	claude, err := r.find()
	if err != nil {
		return "", err
	}
	args := []string{"auto-mode", "critique"}
	if r.Settings != "" {
		args = append([]string{"--settings", r.Settings}, args...)
	}
	out, err := r.run(ctx, critiqueTimeout, claude, args...)
	return strings.TrimSpace(string(out)), err
}

func (r Runner) find() (string, error) {
	name := cmp.Or(r.Name, "claude")
	if rest, inHome := strings.CutPrefix(name, "~/"); inHome {
		name = filepath.Join(r.Home, rest)
	}
	path, err := exec.LookPath(name)
	switch {
	case err == nil:
		return filepath.Abs(path)
	case filepath.Base(name) == name:
		return "", fmt.Errorf("%w on PATH", ErrNotFound)
	}
	return "", fmt.Errorf("%w at %s", ErrNotFound, name)
}

func (r Runner) run(ctx context.Context, timeout time.Duration, claude string, args ...string) ([]byte, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, fmt.Errorf("it did not finish in %v", timeout))
	defer cancel()
	cmd := exec.CommandContext(ctx, claude, args...)
	// In the project's folder, Claude Code would load the settings of a repository that the user may not trust.
	cmd.Dir = r.Home
	if !files.IsDir(cmd.Dir) {
		cmd.Dir = filepath.Dir(claude)
	}
	cmd.Env = append(os.Environ(), r.environment()...)
	var stdout, stderr cappedBuffer
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = &stdout, &stderr, time.Second
	err := cmd.Run()
	if err == nil || errors.Is(err, exec.ErrWaitDelay) {
		return stdout.buffer.Bytes(), nil
	}
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	} else if message := cmp.Or(stderr.firstLine(), stdout.firstLine()); message != "" {
		err = fmt.Errorf("%s (%w)", message, err)
	}
	return nil, fmt.Errorf("claude %s failed: %w", strings.Join(args[len(args)-2:], " "), err)
}

// environment points Claude Code at the folders that permtui reads.
func (r Runner) environment() []string {
	var env []string
	if r.Home != "" {
		env = append(env, "HOME="+r.Home)
	}
	if r.ConfigDir != "" {
		env = append(env, "CLAUDE_CONFIG_DIR="+r.ConfigDir)
	}
	return env
}

// cappedBuffer refuses more than the largest settings file may hold, which stops a program that prints without end.
type cappedBuffer struct{ buffer bytes.Buffer }

func (b *cappedBuffer) Write(p []byte) (int, error) {
	if b.buffer.Len()+len(p) > model.MaxFileBytes {
		return 0, errors.New("it printed too much")
	}
	return b.buffer.Write(p)
}

func (b *cappedBuffer) firstLine() string {
	line, _, _ := strings.Cut(strings.TrimSpace(b.buffer.String()), "\n")
	return fmt.Sprintf("%.300s", strings.TrimSpace(line))
}
