package store

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	"permtui/model"
)

func TestWatchSignalsAChangeSinceTheLastLoad(t *testing.T) {
	r := newRig(t)
	r.Load()
	r.Write(model.Project, "{}")
	ctx, cancel := context.WithCancel(t.Context())
	changed := r.Watch(ctx)
	select {
	case <-changed:
	case <-time.After(time.Minute):
		t.Fatal("no signal")
	}
	time.Sleep(2 * settleTime)
	cancel()
	if _, open := <-changed; open {
		t.Error("a signal without a change")
	}
}

func TestWhatWatchSees(t *testing.T) {
	r := newRig(t)
	target := filepath.Join(r.Home, "dotfiles", "settings.json")
	r.Write(model.Flag, "{}")
	r = r.reopen(Options{Settings: r.Path(model.Flag)})
	for _, step := range []struct {
		name   string
		do     func()
		signal bool
	}{
		{"a file in a new folder", func() { r.Write(model.Local, "{}") }, true},
		{"a dangling link", func() { r.Symlink(target, r.Path(model.User)) }, true},
		{"the link's target", func() { r.WriteFile(target, allowing("A")) }, true},
		{"a rename that keeps the size and time", func() {
			info, err := os.Stat(target)
			r.ok(err)
			r.WriteFile(target+".new", allowing("B"))
			r.ok(os.Chtimes(target+".new", time.Time{}, info.ModTime()))
			r.ok(os.Rename(target+".new", target))
		}, true},
		{"the flag file", func() { r.Write(model.Flag, allowing("A")) }, true},
		{"a drop-in", func() { r.WriteFile(filepath.Join(r.ManagedDir, "managed-settings.d", "a.json"), "{}") }, true},
		{"a removal", func() { r.ok(os.Remove(r.Path(model.Local))) }, true},
		{"account data", func() { r.WriteFile(filepath.Join(r.ConfigDir, ".claude.json"), `{"numStartups": 2}`) }, false},
		{"trust", r.Trust, true},
		{"the project's MCP servers", func() { r.WriteFile(filepath.Join(r.Project, ".mcp.json"), "{}") }, true},
		{"managed MCP servers", func() { r.WriteFile(filepath.Join(r.ManagedDir, "managed-mcp.json"), "{}") }, true},
		{"the user's MCP servers", func() {
			path := filepath.Join(r.ConfigDir, ".claude.json")
			r.WriteFile(path, `{"mcpServers": {"db": {}},`+r.ReadFile(path)[1:])
		}, true},
		{"the tests", func() { r.WriteFile(r.testsPath(), "") }, true},
		{"the silences", func() { r.WriteFile(r.silencesPath(), "{}") }, true},
		{"a new skill", func() { r.WriteFile(filepath.Join(r.ConfigDir, "skills", "a", "SKILL.md"), "") }, true},
		{"an index that tracks no local file", func() { r.WriteFile(filepath.Join(r.Project, ".git", "index"), "") }, false},
		{"another file", func() { r.WriteFile(filepath.Join(r.Project, ".claude", "notes.md"), "") }, false},
	} {
		before := r.Fingerprint()
		step.do()
		if signal := r.Fingerprint() != before; signal != step.signal {
			t.Errorf("%s: signal = %v", step.name, signal)
		}
	}
}

func TestWatchSeesAFileThatAVerdictRead(t *testing.T) {
	r := newRig(t)
	hooks := filepath.Join(r.Home, "plugin", "hooks.json")
	r.Load()
	_, _ = r.Disk().Read(hooks)
	r.WriteFile(hooks, "{}")
	changed := r.Watch(t.Context())
	// Windows cannot remove a folder that is still watched. The channel closes once the watch has ended.
	t.Cleanup(func() {
		for open := true; open; {
			_, open = <-changed
		}
	})
	select {
	case <-changed:
	case <-time.After(time.Minute):
		t.Fatal("no signal")
	}
}
