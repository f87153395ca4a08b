//go:build unix

package cli

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/creack/pty"

	"permtui/model"
)

func makePipe(t *testing.T, path string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), syscall.Mkfifo(path, 0o600)); err != nil {
		t.Fatal(err)
	}
}

func TestAPipeOrADeviceDoesNotHang(t *testing.T) {
	m := newMachine(t)
	makePipe(t, m.Path(model.User))
	checkUnusable(m, "pipe")
	if r := m.run("list", "--settings", m.Path(model.User)); strings.Count(r.stderr, "pipe") != 2 {
		t.Errorf("a pipe as --settings: %+v", r)
	}

	m = newMachine(t)
	m.Symlink("/dev/zero", m.Path(model.User))
	checkUnusable(m, "device")

	m = newMachine(t)
	dir, err := os.UserConfigDir()
	if err != nil {
		t.Fatal(err)
	}
	makePipe(t, filepath.Join(dir, "permtui", "config.yaml"))
	if r := m.run("list"); r.status != 1 || !strings.Contains(r.stderr, "config.yaml: this is not a regular file") {
		t.Errorf("a pipe as the configuration: %+v", r)
	}
}

// onTerminal returns what a command prints to a terminal.
func (m machine) onTerminal(args ...string) string {
	m.t.Helper()
	screen, terminal, err := pty.Open()
	if err != nil {
		m.t.Skip(err)
	}
	defer screen.Close()
	go func() {
		defer terminal.Close()
		run(m.scoped(args), terminal, terminal, terminal)
	}()
	printed, _ := io.ReadAll(screen) // The end of a terminal's output is an error on Linux.
	return string(printed)
}

func TestColourNeedsATerminalAndCanBeRefused(t *testing.T) {
	m := newMachine(t)
	m.Write(model.User, `{"permissions": {"deny": ["WebFetch"]}}`)
	t.Setenv("TERM", "xterm")
	t.Setenv("NO_COLOR", "")
	if got := m.onTerminal("list"); !strings.HasPrefix(got, "\x1b[31mdeny\x1b[m") {
		t.Errorf("on a terminal: %q", got)
	}
	plain := map[string]string{"piped": m.succeed("list").stdout, "with no theme": m.onTerminal("list", "--theme=none")}
	t.Setenv("NO_COLOR", "1")
	plain["with NO_COLOR"] = m.onTerminal("list")
	for name, got := range plain {
		if !strings.HasPrefix(got, "deny  user  WebFetch") || strings.Contains(got, "\x1b") {
			t.Errorf("%s: %q", name, got)
		}
	}
}
