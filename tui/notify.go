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

func (n *notifier) notify(text string, claimsFocus bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	inTmux := n.getenv("TMUX") != ""
	// Without focus-events, tmux tells a pane that it has the focus, and never learns that its window has lost it.
	if claimsFocus && (!inTmux || tmux("show-options", "-sv", "focus-events") != "off") {
		return
	}
	sequence := notificationSequence(text, n.getenv)
	if inTmux {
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
	if pane == "" || tmux("show-options", "-p", "-t", pane, option) != "" {
		return func() {}
	}
	// Before tmux 3.4 the second value is refused, and only a visible pane gets through.
	for _, value := range []string{"on", "all"} {
		tmux("set-option", "-p", "-t", pane, option, value)
	}
	return func() {
		time.Sleep(readWithin)
		tmux("set-option", "-p", "-t", pane, "-u", option)
	}
}

// tmux runs a command of the tmux that permtui runs in, and returns what it prints.
func tmux(args ...string) string {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	out, _ := exec.CommandContext(ctx, "tmux", args...).Output() // After a failure, the user's own options decide.
	return strings.TrimSpace(string(out))
}

// close waits for a notification that is being sent, so that tmux's option is put back.
func (n *notifier) close() {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.terminal, n.getenv = io.Discard, func(string) string { return "" }
}
