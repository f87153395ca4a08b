package store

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

// ErrNoClaude says that the claude executable was not found.
var ErrNoClaude = errors.New("the claude executable was not found")

const (
	defaultsTimeout = 20 * time.Second
	critiqueTimeout = 5 * time.Minute
)

// defaultsCache is the file that keeps the built-in rules of one executable.
type defaultsCache struct {
	Executable string          `json:"executable"`
	Stamp      string          `json:"stamp"`
	Rules      model.AutoRules `json:"rules"`
}

// Defaults returns auto mode's built-in rules, from "claude auto-mode defaults". It runs that only if the executable
// has changed since the last time.
func (m *Machine) Defaults(ctx context.Context) (*model.AutoRules, error) {
	if m.options.Defaults != nil {
		return m.options.Defaults, nil
	}
	claude, err := m.findClaude()
	if err != nil {
		return nil, err
	}
	file := filepath.Join(m.StateDir(), "defaults.json")
	fresh := defaultsCache{Executable: files.Resolve(claude), Stamp: files.Stamp(claude)}
	var cached defaultsCache
	data, _ := files.Read(file, model.MaxFileBytes) // A cache that is absent or damaged is made again.
	if json.Unmarshal(data, &cached) == nil && cached.Executable == fresh.Executable && cached.Stamp == fresh.Stamp {
		return &cached.Rules, nil
	}
	out, err := m.runClaude(ctx, defaultsTimeout, claude, "auto-mode", "defaults")
	if err != nil {
		return nil, err
	}
	known := func(l model.List) bool { return fresh.Rules.Of(l) != nil }
	if json.Unmarshal(out, &fresh.Rules) != nil || !slices.ContainsFunc(model.AutoLists(), known) {
		return nil, fmt.Errorf("%s auto-mode defaults did not print the rules as JSON; update Claude Code", claude)
	}
	if data, err := json.Marshal(fresh); err == nil && state.Create(m.StateDir()) == nil {
		_ = state.WriteFile(file, data) // Without a cache the next call is only slower.
	}
	return &fresh.Rules, nil
}

// Critique returns what "claude auto-mode critique" says about the custom rules. That asks a model, on the user's
// account. The text is untrusted.
func (m *Machine) Critique(ctx context.Context) (string, error) {
	if m.options.Defaults != nil {
		return "", errors.New("the critique by Claude Code is not available on sample settings")
	}
	claude, err := m.findClaude()
	if err != nil {
		return "", err
	}
	args := []string{"auto-mode", "critique"}
	if m.options.Settings != "" {
		args = append([]string{"--settings", m.options.Settings}, args...)
	}
	out, err := m.runClaude(ctx, critiqueTimeout, claude, args...)
	return strings.TrimSpace(string(out)), err
}

func (m *Machine) findClaude() (string, error) {
	name := cmp.Or(m.options.Claude, "claude")
	if strings.HasPrefix(name, "~/") {
		name = m.places.Expand(name)
	}
	path, err := exec.LookPath(name)
	switch {
	case err == nil:
		return filepath.Abs(path)
	case filepath.Base(name) == name:
		return "", fmt.Errorf("%w on PATH", ErrNoClaude)
	}
	return "", fmt.Errorf("%w at %s", ErrNoClaude, name)
}

func (m *Machine) runClaude(ctx context.Context, timeout time.Duration, claude string, args ...string) ([]byte, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, fmt.Errorf("it did not finish in %v", timeout))
	defer cancel()
	cmd := exec.CommandContext(ctx, claude, args...)
	// In the project's folder, Claude Code would load the settings of a repository that the user may not trust.
	if cmd.Dir = m.places.Home; !files.IsDir(cmd.Dir) {
		cmd.Dir = filepath.Dir(claude)
	}
	cmd.Env = append(os.Environ(), m.claudeEnvironment()...)
	var stdout, stderr cappedBuffer
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = &stdout, &stderr, time.Second
	err := cmd.Run()
	if err == nil || errors.Is(err, exec.ErrWaitDelay) {
		return stdout.buffer.Bytes(), nil
	}
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	} else if said := cmp.Or(stderr.firstLine(), stdout.firstLine()); said != "" {
		err = fmt.Errorf("%s (%w)", said, err)
	}
	return nil, fmt.Errorf("claude %s failed: %w", strings.Join(args[len(args)-2:], " "), err)
}

// claudeEnvironment points Claude Code at the folders that this Machine reads.
func (m *Machine) claudeEnvironment() []string {
	var env []string
	if m.options.Home != "" {
		env = append(env, "HOME="+m.options.Home)
	}
	if m.options.ConfigDir != "" || os.Getenv("CLAUDE_CONFIG_DIR") != "" {
		env = append(env, "CLAUDE_CONFIG_DIR="+m.places.ConfigDir)
	}
	return env
}

// cappedBuffer fails a write past the size of the largest settings file, which ends a program that never stops printing.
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
