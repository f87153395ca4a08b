package tui

import (
	"strings"
	"testing"
)

func TestANotificationSuitsItsTerminal(t *testing.T) {
	for _, c := range []struct{ variable, value, want string }{
		{"TERM_PROGRAM", "iTerm.app", "\x1b]9;permtui: a,b\\a\a"},
		{"TERM", "xterm-kitty", "\x1b]99;;permtui: a,b\\a\a"},
		{"VTE_VERSION", "7600", "\x1b]777;notify;permtui;a,b\\a\a"},
	} {
		var terminal strings.Builder
		env := map[string]string{c.variable: c.value}
		n := notifier{terminal: &terminal, getenv: func(name string) string { return env[name] }}
		n.notify("a;b\a", false)
		n.notify("The terminal has the focus.", true)
		if terminal.String() != c.want {
			t.Errorf("with %s=%s: got %q, want %q", c.variable, c.value, terminal.String(), c.want)
		}
	}
}

func TestANotificationPassesThroughTmux(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	var terminal strings.Builder
	env := map[string]string{"TMUX": "socket"}
	(&notifier{terminal: &terminal, getenv: func(name string) string { return env[name] }}).notify("hi", false)
	if want := "\x1bPtmux;\x1b\x1b]9;permtui: hi\a\x1b\\"; terminal.String() != want {
		t.Errorf("got %q, want %q", terminal.String(), want)
	}
}
