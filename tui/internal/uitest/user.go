// Package uitest drives the whole screen by its keys, for the tests of any tab or dialog.
package uitest

import (
	"bytes"
	"cmp"
	"io"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/model"
	"permtui/store"
	"permtui/store/history/historytest"
	"permtui/store/storetest"
	"permtui/tui/internal/app"
	"permtui/tui/internal/keys"
)

// User drives the screen as a person would, on a scratch machine. Commands run at once, so nothing sleeps.
type User struct {
	*storetest.Env
	T testing.TB
	// Config may be changed before Open.
	Config  app.Config
	App     *app.App
	Session *historytest.Session
	// Terminal takes what the screen sends besides its frames.
	Terminal      bytes.Buffer
	Quit          bool
	Width, Height int
	// ahead is how far the screen's clock is ahead of the real one.
	ahead   time.Duration
	keys    *keys.Map
	lastKey string
	// posted holds what background work has sent, until its command returns.
	posted []tea.Msg
	mu     sync.Mutex
}

// New makes a machine with a trusted project, and nothing else.
func New(t testing.TB) *User {
	t.Helper()
	u := &User{Env: storetest.New(t), T: t}
	u.Config.GrantLifetime, u.Config.DefaultScope = time.Hour, model.User
	u.Session = historytest.New(t, u.ConfigDir, SessionID, u.Project)
	u.Trust()
	return u
}

// With gives a scope's file this text.
func (u *User) With(scope model.Scope, text string) *User {
	u.Write(scope, text)
	return u
}

// Open starts the screen at 80×24, on a tab if one is named.
func (u *User) Open(tab string) *User {
	u.T.Helper()
	u.Config.Tab = tab
	if u.Config.Store == nil {
		u.Config.Store = u.open()
	}
	u.Config.Terminal = cmp.Or[io.Writer](u.Config.Terminal, &u.Terminal)
	u.Config.Now = func() time.Time { return time.Now().Add(u.ahead) }
	u.Config.Send = func(msg tea.Msg) {
		u.mu.Lock()
		defer u.mu.Unlock()
		u.posted = append(u.posted, msg)
	}
	var err error
	u.App, err = app.New(u.T.Context(), u.Config)
	u.Check(err)
	u.keys, err = keys.New(u.Config.Keys)
	u.Check(err)
	u.Resize(80, 24)
	u.Run(u.App.Init())
	return u
}

func (u *User) open() *store.Project {
	o := store.Options{Project: u.Project, ManagedDir: u.ManagedDir}
	if u.Read(model.Flag) != "" {
		o.Settings = u.Path(model.Flag)
	}
	st, err := store.Open(o)
	u.Check(err)
	return st
}

// Check fails the test on an error.
func (u *User) Check(err error) {
	u.T.Helper()
	if err != nil {
		u.T.Fatal(err)
	}
}

// Send gives the screen a message, and runs what follows from it.
func (u *User) Send(msg tea.Msg) *User {
	_, cmd := u.App.Update(msg)
	u.App.View()
	var live []keys.Action
	for _, b := range u.App.Bindings() {
		if !b.Off {
			live = append(live, b.Action)
		}
	}
	if !u.keys.Together(live) {
		u.T.Fatalf("no place in the key table has all of %v, so a clash between them would pass:\n%s", live, u.Screen())
	}
	u.Run(cmd)
	return u
}

// Run runs a command, and what follows from it.
func (u *User) Run(cmd tea.Cmd) {
	if cmd == nil {
		return
	}
	last := cmd()
	u.mu.Lock()
	posted := u.posted
	u.posted = nil
	u.mu.Unlock()
	for _, msg := range posted {
		u.Send(msg)
	}
	switch msg := last.(type) {
	case nil:
	case tea.QuitMsg:
		u.Quit = true
	case tea.BatchMsg:
		for _, c := range msg {
			u.Run(c)
		}
	default:
		u.Send(msg)
	}
}

// Resize changes the window.
func (u *User) Resize(width, height int) {
	u.Width, u.Height = width, height
	u.Send(tea.WindowSizeMsg{Width: width, Height: height})
}

// Key returns the press of a named key. Any other name is typed literally.
func Key(name string) tea.KeyMsg {
	if name == "space" {
		name = " "
	}
	k, _ := keys.Parse(name)
	return k
}

// Press sends the keys named in a text, which spaces separate.
func (u *User) Press(names string) *User {
	for name := range strings.FieldsSeq(names) {
		// Only its timing tells a second press from a key that is held down, which matters for the keys that answer.
		if name == u.lastKey && slices.Contains([]string{"enter", "r", "y"}, name) {
			u.ahead += 3 * time.Second
		}
		u.lastKey = name
		u.Send(Key(name))
	}
	return u
}

// Hold presses a key and keeps it down, on a keyboard that repeats it every 30 ms after a delay.
func (u *User) Hold(name string, delay, length time.Duration) *User {
	u.Press(name)
	// The screen waits for a second repeat to tell the first from a press, so that one arrives meanwhile.
	for held, wait := delay, delay; held <= length; held, wait = held+2*repeatEvery, repeatEvery {
		u.ahead += wait
		_, first := u.App.Update(Key(name))
		u.ahead += repeatEvery
		u.Send(Key(name)).Run(first)
	}
	return u
}

const repeatEvery = 30 * time.Millisecond

// After moves the screen's clock on.
func (u *User) After(d time.Duration) *User {
	u.ahead += d
	return u
}

// Type types a text.
func (u *User) Type(text string) *User {
	return u.Send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(text)})
}

// Find selects a row through the filter.
func (u *User) Find(text string) *User { return u.Press("/").Type(text).Press("enter") }

// Wait lets a second pass, in which the screen notices what changed outside.
func (u *User) Wait() *User {
	u.ahead += time.Second
	return u.Send(app.Changed{}).Send(app.Tick{})
}

// Pause lets the guard on the approval keys run out.
func (u *User) Pause() *User { return u.After(time.Second / 2) }
