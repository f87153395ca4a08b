// Package tui is permtui's screen: six tabs and their dialogs, on Bubble Tea. It holds no rule logic, and does no I/O
// in Update or View: whatever touches the store runs as a command.
package tui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"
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
	// Bell rings the terminal's bell when a prompt or a denial arrives. Notify then raises a desktop notification, if the
	// terminal lacks the focus.
	Bell, Notify bool
	Version      string
}

// The sequences that have the terminal remember its title, and put it back.
const saveTitle, restoreTitle = "\x1b[22;2t", "\x1b[23;2t"

// Run shows the screen until the user quits.
func Run(o Options) error {
	// Bubble Tea answers SIGINT and SIGTERM. These two would end the program with the terminal still raw.
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()
	var notify func(string, bool)
	if o.Notify {
		n := &notifier{terminal: os.Stdout, getenv: os.Getenv}
		defer n.close()
		notify = n.notify
	}
	var program *tea.Program
	root, err := app.New(ctx, app.Config{
		Options: ui.Options{
			DefaultScope: cmp.Or(o.DefaultScope, model.User), GrantLifetime: o.GrantLifetime, Bell: o.Bell, Version: o.Version,
		},
		Store: o.Store, Tab: o.Tab, Theme: o.Theme, Keys: o.Keys, Demo: o.Demo, Terminal: os.Stdout, Now: time.Now,
		Clipboard: writeClipboard, Notify: notify, Live: true, Send: func(msg tea.Msg) { program.Send(msg) },
	})
	if err != nil {
		return err
	}
	options := []tea.ProgramOption{tea.WithAltScreen(), tea.WithMouseCellMotion(), tea.WithReportFocus()}
	// Windows has a console of its own kind, which marks no paste.
	input := &keyboard{File: os.Stdin}
	if runtime.GOOS != "windows" {
		options = append(options, tea.WithInput(input))
	}
	filter := func(_ tea.Model, msg tea.Msg) tea.Msg { return root.Filter(input.fill(msg)) }
	program = tea.NewProgram(eager{root}, append(options, tea.WithFilter(filter))...)
	defer context.AfterFunc(ctx, program.Quit)()
	fmt.Fprint(os.Stdout, saveTitle)
	defer fmt.Fprint(os.Stdout, restoreTitle)
	if _, err := program.Run(); err != nil && ctx.Err() == nil && !errors.Is(err, tea.ErrInterrupted) {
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
	// The screen stays open for days, so from here on its memory matters more than the collector's time.
	debug.SetGCPercent(40)
	return e.App.Init()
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

// CheckKeys checks a value for Options.Keys. It returns a sentence for each key that the screen will ignore, or an
// error that names the action.
func CheckKeys(bindings map[string][]string) (notices []string, err error) {
	m, err := keys.New(bindings)
	if err != nil {
		return nil, err
	}
	return m.Dropped, nil
}
