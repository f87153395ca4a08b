// Package tui is permtui's screen: six tabs and their dialogs, on Bubble Tea. It holds no rule logic, and does no I/O
// in Update or View: whatever touches the store runs as a command.
package tui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"

	"permtui/model"
	"permtui/store"
	"permtui/tui/internal/app"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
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
	// tick is how often the transcripts and grants are looked at.
	tick = 500 * time.Millisecond
	// framesPerSecond bounds the wait between a key press and its frame. Bubble Tea wakes this often even when idle.
	framesPerSecond = 64
)

// Run shows the screen until the user quits.
func Run(o Options) error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	var program *tea.Program
	root, err := app.New(ctx, app.Config{
		Options: ui.Options{
			DefaultScope: cmp.Or(o.DefaultScope, model.User), GrantLifetime: o.GrantLifetime, Bell: o.Bell, Version: o.Version,
		},
		Store: o.Store, Tab: o.Tab, Theme: o.Theme, Keys: o.Keys, Demo: o.Demo, Terminal: os.Stdout, Now: time.Now,
		Watch: func(ctx context.Context, st *store.Project) { go forward(ctx, program, st) },
		Send:  func(msg tea.Msg) { program.Send(msg) },
	})
	if err != nil {
		return err
	}
	program = tea.NewProgram(eager{root}, tea.WithAltScreen(), tea.WithMouseCellMotion(), tea.WithFPS(framesPerSecond))
	if _, err := program.Run(); err != nil && !errors.Is(err, tea.ErrInterrupted) {
		return fmt.Errorf("the screen failed: %w", err)
	}
	return nil
}

// eager draws the first frame as soon as Bubble Tea has set up the terminal. Left alone, Bubble Tea draws it a tick
// later, which is half of the time to start.
type eager struct{ *app.App }

func (e eager) Init() tea.Cmd {
	if width, height, err := term.GetSize(int(os.Stdout.Fd())); err == nil {
		e.Resize(width, height)
		fmt.Fprint(os.Stdout, strings.ReplaceAll(e.View(), "\n", "\r\n"), ansi.CursorHomePosition)
	}
	return e.App.Init()
}

// forward tells the program of outside changes and of passing time.
func forward(ctx context.Context, program *tea.Program, st *store.Project) {
	changes := st.Watch(ctx)
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case _, open := <-changes:
			if !open {
				return
			}
			program.Send(app.Changed{})
		case <-ticker.C:
			program.Send(app.Tick{})
		}
	}
}

// Tabs returns the names that Options.Tab takes, in the tabs' order.
func Tabs() []string { return app.TabNames() }

// CheckTab says why a name is no tab's. A tab's title and its number also name it.
func CheckTab(name string) error {
	_, err := app.TabIndex(name)
	return err
}

// Themes returns the names that Options.Theme takes.
func Themes() []string { return []string{theme.Auto, theme.Light, theme.Dark, theme.None} }

// CheckKeys says what is wrong with a value for Options.Keys, and names the action.
func CheckKeys(bindings map[string][]string) error {
	_, err := keys.New(bindings)
	return err
}
