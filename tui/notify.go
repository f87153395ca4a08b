package tui

import (
	"context"
	"io"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"

	"permtui/model/display"
)

// notifier raises desktop notifications through the terminal.
type notifier struct {
	terminal io.Writer
	getenv   func(string) string
	// mu keeps two notifications from changing tmux's option at once.
	mu sync.Mutex
}

func (n *notifier) notify(text string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	sequence := notificationSequence(text, n.getenv)
	if n.getenv("TMUX") != "" {
		sequence = ansi.TmuxPassthrough(sequence)
		defer allowPassthrough(n.getenv("TMUX_PANE"))()
	}
	_, _ = io.WriteString(n.terminal, sequence) // A terminal that fails here also fails to draw.
}

// notificationSequence returns the one sequence that the terminal knows. Some know several, and would show each.
func notificationSequence(text string, getenv func(string) string) string {
	const longest = 200
	// The text is untrusted: a control character would end the sequence, and a semicolon one of its fields.
	text = strings.ReplaceAll(ansi.Truncate(display.Line(text), longest, "…"), ";", ",")
	term := getenv("TERM")
	switch {
	case getenv("KITTY_WINDOW_ID") != "" || strings.Contains(term, "kitty"):
		return "\x1b]99;;permtui: " + text + "\a"
	case getenv("VTE_VERSION") != "" || getenv("KONSOLE_VERSION") != "" || getenv("WT_SESSION") != "",
		strings.HasPrefix(term, "foot") || strings.HasPrefix(term, "rxvt"):
		return "\x1b]777;notify;permtui;" + text + "\a"
	}
	return "\x1b]9;permtui: " + text + "\a"
}

// allowPassthrough lets permtui's own tmux pane write to the outer terminal, even while it is hidden, which tmux
// forbids by default. The result waits until tmux has read the sequence, and puts the option back. A pane that has a
// value of its own keeps it.
func allowPassthrough(pane string) (restore func()) {
	const option, readWithin = "allow-passthrough", 300 * time.Millisecond
	tmux := func(command string, args ...string) (string, error) {
		ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
		defer cancel()
		out, err := exec.CommandContext(ctx, "tmux", append([]string{command, "-p", "-t", pane}, args...)...).Output()
		return string(out), err
	}
	if own, err := tmux("show-options", option); pane == "" || err != nil || own != "" {
		return func() {}
	}
	_, _ = tmux("set-option", option, "all") // If that fails, the user's own setting decides.
	return func() {
		time.Sleep(readWithin)
		_, _ = tmux("set-option", "-u", option)
	}
}

// close waits for a notification that is being sent, so that tmux's option is put back.
func (n *notifier) close() {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.terminal = io.Discard
}
