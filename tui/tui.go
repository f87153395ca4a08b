// Package tui is permtui's screen: six tabs and their dialogs, on Bubble Tea. It holds no rule logic, and does no I/O
// in Update or View: whatever touches the store runs as a command.
package tui

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"

	"permtui/model"
	"permtui/store"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/theme"
)

// Options configures the screen.
type Options struct {
	Store *store.Project
	// Tab is the tab to open on. When it is empty, the screen opens on Allow, or on a fresh denial.
	Tab  string
	Demo bool
	// Theme is one of Themes.
	Theme string
	// Keys replaces the keys of the actions that it names.
	Keys          map[string][]string
	DefaultScope  model.Scope
	GrantLifetime time.Duration
	// Bell rings the terminal's bell when a denial arrives.
	Bell    bool
	Version string
}

const (
	// pulse is how often the transcripts and grants are looked at.
	pulse = 500 * time.Millisecond
	// framesPerSecond bounds the wait between a key press and its frame. Bubble Tea wakes this often even when idle.
	framesPerSecond = 64
)

// Run shows the screen until the user quits.
func Run(o Options) error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	changes := o.Store.Watch(ctx)
	w, err := newWorld(ctx, o, os.Stdout, time.Now)
	if err != nil {
		return err
	}
	a, err := newApp(w)
	if err != nil {
		return err
	}
	program := tea.NewProgram(eager{a}, tea.WithAltScreen(), tea.WithMouseCellMotion(), tea.WithFPS(framesPerSecond))
	go forward(ctx, program, changes)
	if _, err := program.Run(); err != nil && !errors.Is(err, tea.ErrInterrupted) {
		return fmt.Errorf("the screen failed: %w", err)
	}
	return nil
}

// eager draws the first frame as soon as Bubble Tea has set up the terminal. Left alone, Bubble Tea draws it a tick
// later, which is half of the time to start.
type eager struct{ *app }

func (e eager) Init() tea.Cmd {
	if width, height, err := term.GetSize(int(os.Stdout.Fd())); err == nil {
		e.width, e.height = width, height
		fmt.Fprint(e.terminal, strings.ReplaceAll(e.View(), "\n", "\r\n"), ansi.CursorHomePosition)
	}
	return e.app.Init()
}

// forward tells the program of outside changes and of passing time.
func forward(ctx context.Context, program *tea.Program, changes <-chan struct{}) {
	ticker := time.NewTicker(pulse)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case _, open := <-changes:
			if !open {
				return
			}
			program.Send(changedMsg{})
		case <-ticker.C:
			program.Send(pulseMsg{})
		}
	}
}

// The positions of the tabs.
const (
	deniedIndex = iota
	allowIndex
	askIndex
	denyIndex
	autoIndex
	workspaceIndex
)

// Tabs returns the names that Options.Tab takes, in the tabs' order.
func Tabs() []string { return []string{"denied", "allow", "ask", "deny", "auto", "workspace"} }

// CheckTab says why a name is no tab's. A tab's title and its number also name it.
func CheckTab(name string) error {
	_, err := tabIndex(name)
	return err
}

func tabIndex(name string) (int, error) {
	short := strings.NewReplacer("-", "", "_", "", " ", "").Replace(strings.ToLower(name))
	if long, ok := map[string]int{"": allowIndex, "recentlydenied": deniedIndex, "recent": deniedIndex,
		"denials": deniedIndex, "automode": autoIndex}[short]; ok {
		return long, nil
	}
	if i := slices.Index(Tabs(), short); i >= 0 {
		return i, nil
	}
	if n, err := strconv.Atoi(short); err == nil && n >= 1 && n <= len(Tabs()) {
		return n - 1, nil
	}
	return 0, fmt.Errorf("unknown tab %q; use one of %s", name, strings.Join(Tabs(), ", "))
}

// Themes returns the names that Options.Theme takes.
func Themes() []string { return []string{theme.Auto, theme.Light, theme.Dark, theme.None} }

// CheckKeys says what is wrong with a value for Options.Keys, and names the action.
func CheckKeys(bindings map[string][]string) error {
	_, err := keys.New(bindings)
	return err
}
