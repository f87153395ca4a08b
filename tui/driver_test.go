package tui

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"permtui/model"
	"permtui/store"
	"permtui/store/history/historytest"
	"permtui/store/storetest"
)

// user drives the screen as a person would, on a scratch machine. Commands run at once, so nothing sleeps.
type user struct {
	*storetest.Env
	t       testing.TB
	options Options
	app     *app
	// ahead is how far the screen's clock is ahead of the real one.
	ahead    time.Duration
	terminal bytes.Buffer
	quit     bool
	session  *historytest.Session
}

func newUser(t testing.TB) *user {
	t.Helper()
	u := &user{Env: storetest.New(t), t: t, options: Options{GrantLifetime: time.Hour}}
	u.session = historytest.New(t, u.ConfigDir, testSession, u.Project)
	u.Trust()
	return u
}

// with gives a scope's file this text.
func (u *user) with(scope model.Scope, text string) *user {
	u.Write(scope, text)
	return u
}

// open starts the screen at 80×24, on a tab if one is named.
func (u *user) open(tab string) *user {
	u.t.Helper()
	u.options.Tab = tab
	if u.options.Store == nil {
		o := store.Options{Project: u.Project, ManagedDir: u.ManagedDir}
		if u.Read(model.Flag) != "" {
			o.Settings = u.Path(model.Flag)
		}
		st, err := store.Open(o)
		u.check(err)
		u.options.Store = st
	}
	w, err := newWorld(u.t.Context(), u.options, &u.terminal, func() time.Time { return time.Now().Add(u.ahead) })
	u.check(err)
	u.app, err = newApp(w)
	u.check(err)
	u.resize(80, 24)
	u.run(u.app.Init())
	return u
}

func (u *user) check(err error) {
	u.t.Helper()
	if err != nil {
		u.t.Fatal(err)
	}
}

func (u *user) send(msg tea.Msg) *user {
	_, cmd := u.app.Update(msg)
	u.app.View()
	u.run(cmd)
	return u
}

func (u *user) run(cmd tea.Cmd) {
	if cmd == nil {
		return
	}
	switch msg := cmd().(type) {
	case nil:
	case tea.QuitMsg:
		u.quit = true
	case tea.BatchMsg:
		for _, c := range msg {
			u.run(c)
		}
	default:
		u.send(msg)
	}
}

func (u *user) resize(width, height int) {
	u.send(tea.WindowSizeMsg{Width: width, Height: height})
}

func keyMsg(name string) tea.KeyMsg {
	if name == "space" {
		name = " "
	}
	for t := tea.KeyF20; t <= tea.KeyBackspace; t++ {
		if t != tea.KeyRunes && t.String() == name {
			return tea.KeyMsg{Type: t}
		}
	}
	return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(name)}
}

// press sends the keys named in a text, which spaces separate.
func (u *user) press(names string) *user {
	for name := range strings.FieldsSeq(names) {
		u.send(keyMsg(name))
	}
	return u
}

func (u *user) write(text string) *user {
	return u.send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(text)})
}

// find selects a row through the filter.
func (u *user) find(text string) *user { return u.press("/").write(text).press("enter") }

// wait lets a second pass, in which the screen notices what changed outside.
func (u *user) wait() *user {
	u.ahead += time.Second
	return u.send(changedMsg{}).send(pulseMsg{})
}

// pause lets the guard on the approval keys run out.
func (u *user) pause() *user {
	u.ahead += approvalGuard
	return u
}

func (u *user) screen() string { return ansi.Strip(u.app.View()) }

// flowing returns the screen as one line, so that a text is found wherever it wraps.
func (u *user) flowing() string {
	return strings.Join(strings.Fields(strings.ReplaceAll(u.screen(), "│", " ")), " ")
}

func (u *user) sees(texts ...string) *user {
	u.t.Helper()
	for _, text := range texts {
		if !strings.Contains(u.flowing(), text) {
			u.t.Fatalf("the screen lacks %q:\n%s", text, u.screen())
		}
	}
	return u
}

func (u *user) lacks(texts ...string) *user {
	u.t.Helper()
	for _, text := range texts {
		if strings.Contains(u.flowing(), text) {
			u.t.Fatalf("the screen has %q:\n%s", text, u.screen())
		}
	}
	return u
}

func (u *user) fileIs(scope model.Scope, want string) *user {
	u.t.Helper()
	if got := u.Read(scope); got != want {
		u.t.Fatalf("the %s file is\n%s\nwant\n%s\nscreen:\n%s", scope, got, want, u.screen())
	}
	return u
}

// listIs checks a list as it is on disk.
func (u *user) listIs(scope model.Scope, l model.List, want ...string) *user {
	u.t.Helper()
	var got []string
	for _, e := range model.ParseFile(scope, "", []byte(u.Read(scope))).Entries {
		if e.List == l {
			got = append(got, e.Text)
		}
	}
	if !slices.Equal(got, want) {
		u.t.Fatalf("the %s %s list is %q, want %q\n%s", scope, l, got, want, u.screen())
	}
	return u
}

const testSession = "11111111-2222-3333-4444-555555555555"

// made appends a call and its result to the transcript.
func (u *user) made(call model.Call, age time.Duration, result historytest.Result) *user {
	u.session.Time = time.Now().Add(-age)
	u.session.End(u.session.Call(call), result)
	return u
}

func bash(command string) model.Call { return model.NewCall("Bash", command) }

func (u *user) ran(command string, times int) *user {
	for range times {
		u.made(bash(command), time.Hour, historytest.RanByClassifier)
	}
	return u
}

func (u *user) blocked(call model.Call, age time.Duration, reason string) *user {
	return u.made(call, age, historytest.Blocked(reason))
}

func (u *user) deniedByRule(command string) *user {
	return u.made(bash(command), time.Minute, historytest.DeniedByRule("userSettings"))
}

// withBuiltIn installs a claude that prints these invented built-in rules.
func (u *user) withBuiltIn() *user {
	u.FakeDefaults(model.AutoRules{
		Allow:       []string{"Scratch Work: Anything in a temporary folder."},
		SoftDeny:    []string{"Wipe: Deleting data.", "Long: " + strings.Repeat("word ", 1000) + "THE END"},
		HardDeny:    []string{"Leak: Sending secrets away."},
		Environment: []string{"Place: A laptop."},
	})
	return u
}
