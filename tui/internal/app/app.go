// Package app is the screen's top-level Bubble Tea model. It routes keys to the top dialog or the current tab, carries
// out their actions, and keeps the view that they read up to date.
package app

import (
	"context"
	"io"
	"strings"
	"time"

	"github.com/charmbracelet/bubbles/spinner"
	tea "github.com/charmbracelet/bubbletea"

	"permtui/store"
	"permtui/store/ops"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

// Config is what the screen starts with.
type Config struct {
	ui.Options
	Store      *store.Project
	Tab, Theme string
	Keys       map[string][]string
	Demo       bool
	// Terminal is what the screen is drawn on.
	Terminal io.Writer
	Now      func() time.Time
	// Clipboard writes to the system's clipboard. It may be nil.
	Clipboard func(text string) error
	// Notify raises a desktop notification. It is nil if the user wants none. If the terminal last reported that it has
	// the focus, Notify raises one only where that report cannot be trusted.
	Notify func(text string, claimsFocus bool)
	// Live has the screen follow files and the clock by itself. A test sends Changed and Tick in their place.
	Live bool
	// Send hands a message from background work to Update.
	Send func(tea.Msg)
}

type (
	// Changed is the message that a settings file may have changed.
	Changed struct{}
	// Tick is the message that time has passed.
	Tick struct{}
	// result carries the end of background work into Update.
	result struct {
		from    *project
		awaited bool
		then    ui.Later
	}
)

// App is the root model.
type App struct {
	config Config
	ctx    context.Context
	theme  *theme.Theme
	keys   *keys.Map
	*project
	current int
	status  ui.Say

	keyboard
	quitting bool
	// handedOver reports that another program has the terminal.
	handedOver bool
	focus      focus
	focusTime  time.Time
	// userActed reports that the user has chosen a tab or pressed a key, so the screen no longer switches by itself.
	userActed bool
	// setupOpened hides the setup notice without waiting for the next snapshot.
	setupOpened bool

	width, height int
	// drawn is the latest frame, until something happens that may change it.
	drawn string
	// title is the terminal's.
	title string
	// busy reports that the latest frame has the spinner, and spinning that its next tick is on the way.
	spinner        spinner.Model
	busy, spinning bool
}

// project is the part of the screen that starts afresh with another project.
type project struct {
	// store is for the root model alone. Tabs and dialogs get the operations in work.
	store  *store.Project
	work   ui.Work
	cancel context.CancelFunc
	view   *ui.View
	loader
	tabs    []ui.Tab
	dialogs []*window
	// blocking is the job that the queued keys wait for.
	blocking *ui.Job
	// firstRefresh is what the tabs asked for when they were made.
	firstRefresh ui.Action
}

// New reads the settings, which is all that the first frame waits for. Background work ends with the context.
func New(ctx context.Context, c Config) (*App, error) {
	a := &App{config: c, ctx: ctx, theme: theme.New(c.Theme, c.Terminal), userActed: c.Tab != ""}
	a.spinner = spinner.New(spinner.WithSpinner(spinner.MiniDot), spinner.WithStyle(a.theme.Style(theme.Accent)))
	var err error
	if a.keys, err = keys.New(c.Keys); err != nil {
		return nil, err
	}
	if len(a.keys.Dropped) > 0 {
		a.status = ui.Say{Tone: theme.Warn, Text: strings.Join(a.keys.Dropped, " ")}
	}
	if a.current, err = TabIndex(c.Tab); err != nil {
		return nil, err
	}
	a.openProject(c.Store, firstReading(c.Store))
	return a, nil
}

func (a *App) openProject(st *store.Project, first *ui.Snapshot) {
	ctx, cancel := context.WithCancel(a.ctx)
	a.project = &project{store: st, work: ui.Work{Context: ctx, Ops: ops.New(st)}, cancel: cancel, view: &ui.View{
		Options: a.config.Options, Theme: a.theme, Keys: a.keys, Now: a.config.Now, Snapshot: first, BuiltInPending: true,
	}}
	p := a.project
	a.transcripts = a.work.Ops.Transcripts()
	a.work.Post = func(then ui.Later) { a.config.Send(result{from: p, then: then}) }
	for _, t := range tabs() {
		a.tabs = append(a.tabs, t.open(a.view, a.work))
	}
	a.firstRefresh = a.refresh()
}

// Init implements tea.Model.
func (a *App) Init() tea.Cmd { return a.perform(a.startProject()) }

// startProject starts a project's background work.
func (a *App) startProject() ui.Action {
	if a.config.Live {
		go follow(a.work, a.store, a.tabs, a.config.Send)
	}
	return ui.Steps{a.firstRefresh, a.loadSettings(), a.loadBuiltIn()}
}

// handled is a message that Filter has dealt with, and the command that came of it.
type handled struct{ cmd tea.Cmd }

// Filter handles a message ahead of Update, so that Bubble Tea is not handed the same frame twice. It would keep that
// frame, and copy it 60 times a second until the next one, which doubles the cost of an idle screen.
func (a *App) Filter(msg tea.Msg) tea.Msg {
	switch msg.(type) {
	case Changed, Tick, result, tea.KeyMsg, tea.MouseMsg:
		before := a.View()
		_, cmd := a.Update(msg)
		if a.View() == before {
			return tea.BatchMsg{cmd}
		}
		return handled{cmd}
	}
	return msg
}

// Update implements tea.Model.
func (a *App) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if h, ok := msg.(handled); ok {
		return a, h.cmd
	}
	cmd := a.handle(msg)
	a.view.Front = a.tab()
	a.noteInView()
	if f, ok := a.tab().(ui.Follower); ok {
		cmd = tea.Batch(cmd, a.perform(f.Follow()))
	}
	return a, tea.Batch(cmd, a.retitle(), a.spin())
}

// Resize sets the window's size before the first message.
func (a *App) Resize(width, height int) { a.width, a.height, a.drawn = width, height, "" }

// spin keeps the spinner turning while it is on screen, and only then.
func (a *App) spin() tea.Cmd {
	a.View() // Drawing sets busy.
	if !a.busy || a.spinning || !a.config.Live {
		return nil
	}
	a.spinning = true
	return tea.Tick(a.spinner.Spinner.FPS, func(time.Time) tea.Msg { return spinner.TickMsg{} })
}

func (a *App) handle(msg tea.Msg) tea.Cmd {
	var action ui.Action
	drawn := a.drawn
	a.drawn = ""
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		a.width, a.height = msg.Width, msg.Height
	case tea.KeyMsg:
		return a.enqueue(msg)
	case tea.MouseMsg:
		return a.mouse(msg)
	case tea.FocusMsg:
		a.focus, a.focusTime = focused, a.config.Now()
	case tea.BlurMsg:
		a.focus = unfocused
	case handoverEnded:
		return a.resume(msg.err)
	case spinner.TickMsg:
		a.spinner, _ = a.spinner.Update(msg)
		a.spinning = false
	case Changed:
		action, a.drawn = a.loadSettings(), drawn
	case Tick:
		action, a.drawn = a.poll(), drawn
	case result:
		if msg.from != a.project {
			break
		}
		if msg.awaited {
			a.blocking = nil
		}
		action = msg.then()
		if _, same := action.(ui.Unchanged); same && !msg.awaited {
			a.drawn = drawn
		}
	}
	return tea.Batch(a.perform(action), a.drain())
}

func (a *App) tab() ui.Tab { return a.tabs[a.current] }

func (a *App) top() ui.Dialog {
	if len(a.dialogs) == 0 {
		return nil
	}
	return a.dialogs[len(a.dialogs)-1].Dialog
}

func (a *App) parts() []ui.Part {
	parts := make([]ui.Part, 0, len(a.tabs)+len(a.dialogs))
	for _, t := range a.tabs {
		parts = append(parts, t)
	}
	for _, w := range a.dialogs {
		parts = append(parts, w.Dialog)
	}
	return parts
}

// refresh brings the tabs and the open dialogs up to date with the view.
func (a *App) refresh() ui.Action {
	var steps ui.Steps
	for _, p := range a.parts() {
		steps = append(steps, p.Refresh())
	}
	return steps
}
