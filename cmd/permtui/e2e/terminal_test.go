//go:build linux

package e2e

import (
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

const columns, rows = 120, 40

// terminal is a program in a pseudo-terminal that answers its queries.
type terminal struct {
	t       testing.TB
	cmd     *exec.Cmd
	pty     *os.File
	started time.Time

	mu       sync.Mutex
	emulator *vt.Emulator
	// drawn is when output last arrived.
	drawn time.Time
}

// openTerminal starts a program, and ends it with the test.
func openTerminal(t testing.TB, cmd *exec.Cmd) *terminal {
	t.Helper()
	cmd.Env = append(cmd.Environ(), "TERM=xterm-256color")
	term := &terminal{t: t, cmd: cmd, emulator: vt.NewEmulator(columns, rows), started: time.Now()}
	var err error
	term.pty, err = pty.StartWithSize(cmd, &pty.Winsize{Cols: columns, Rows: rows})
	check(t, err)
	go func() { _, _ = io.Copy(term, term.pty) }()
	go func() { _, _ = io.Copy(term.pty, term.emulator) }()
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("the screen of %s:\n%s", cmd, term.screen())
		}
		term.kill()
	})
	return term
}

// Write takes the program's output.
func (term *terminal) Write(output []byte) (int, error) {
	arrived := time.Now()
	term.mu.Lock()
	defer term.mu.Unlock()
	term.drawn = arrived
	return term.emulator.Write(output)
}

// kill ends the program as a crash would.
func (term *terminal) kill() {
	_ = term.cmd.Process.Kill() // It may have ended.
	_ = term.cmd.Wait()
	_ = term.pty.Close()
}

func (term *terminal) screen() string {
	text, _ := term.frame()
	return text
}

// frame returns what the screen shows, and when it was last drawn on.
func (term *terminal) frame() (string, time.Time) {
	term.mu.Lock()
	defer term.mu.Unlock()
	return term.emulator.String(), term.drawn
}

// await waits until the screen shows a text, and returns when it was drawn.
func (term *terminal) await(text string) time.Time {
	term.t.Helper()
	return term.awaitFrame("the screen shows "+text, func(screen string) bool { return strings.Contains(screen, text) })
}

func (term *terminal) awaitFrame(what string, wanted func(screen string) bool) time.Time {
	term.t.Helper()
	var seen time.Time
	until(term.t, what, func() bool {
		term.mu.Lock()
		defer term.mu.Unlock()
		fresh := !term.drawn.Equal(seen)
		seen = term.drawn
		return fresh && wanted(term.emulator.String())
	})
	return seen
}

// send types keys, and returns when it did.
func (term *terminal) send(keys string) time.Time {
	term.t.Helper()
	sent := time.Now()
	_, err := term.pty.WriteString(keys)
	check(term.t, err)
	return sent
}
