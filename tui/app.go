package tui

import (
	tea "github.com/charmbracelet/bubbletea"

	"permtui/model"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/pane"
	"permtui/tui/internal/theme"
)

// tab is one of the six tabs.
type tab interface {
	// title returns the tab's name, a shorter one for a narrow screen, and its count if it has one.
	title() (long, short, count string)
	place() keys.Place
	body() *pane.Pane
	// rebuild makes the rows again from the world.
	rebuild()
	// reveal selects the row of a target, and reports whether this tab has it.
	reveal(t target) bool
	act(a keys.Action) intent
	// hints returns the tab's own keys that work now, the most useful first.
	hints() []keys.Hint
}

// dialog takes every key while it is on top of the stack.
type dialog interface {
	// refresh is called when the dialog opens and whenever the world changes.
	refresh() tea.Cmd
	press(k tea.KeyMsg) intent
	// typing reports whether a text field takes the keys.
	typing() bool
	// view draws at most height lines, and returns them with a title and a note for the border.
	view(width, height int) (title string, lines []string, note string)
	hints() []keys.Hint
}

// changedMsg says that a settings file may have changed, and pulseMsg that time has passed.
type (
	changedMsg struct{}
	pulseMsg   struct{}
)

// app is the root model. It routes keys to the top dialog or the current tab, and carries out their intents.
type app struct {
	*world
	loader
	tabs    []tab
	denied  *deniedTab
	current int
	dialogs []dialog
	status  notice

	// waiting is the job that the queued keys wait for.
	waiting  *job
	queued   []tea.KeyMsg
	quitting bool
	// settled reports that the user has chosen a tab or pressed a key, so the screen no longer switches by itself.
	settled bool

	width, height int
	// drawn is the latest frame, until something happens that may change it.
	drawn string
}

func newApp(w *world) (*app, error) {
	current, err := tabIndex(w.options.Tab)
	if err != nil {
		return nil, err
	}
	a := &app{world: w, denied: newDeniedTab(w), current: current, settled: w.options.Tab != ""}
	a.tabs = []tab{a.denied, newRulesTab(w, model.Allow), newRulesTab(w, model.Ask), newRulesTab(w, model.Deny),
		newAutoTab(w), newWorkspaceTab(w)}
	a.rebuild()
	return a, nil
}

func (a *app) Init() tea.Cmd {
	return tea.Batch(a.loadSettings(), a.loadDenials(), a.loadDefaults())
}

func (a *app) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmd tea.Cmd
	quiet := false
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		a.width, a.height = msg.Width, msg.Height
	case tea.KeyMsg:
		cmd = a.enqueue(msg)
	case tea.MouseMsg:
		cmd = a.mouse(msg)
	case resultMsg:
		in := msg()
		cmd, quiet = tea.Batch(a.carryOut(in), a.drain()), in.quiet
	case changedMsg:
		cmd = a.loadSettings()
	case pulseMsg:
		cmd, quiet = a.onPulse(), true
	}
	if !quiet {
		a.drawn = ""
	}
	return a, cmd
}

func (a *app) tab() tab { return a.tabs[a.current] }

func (a *app) top() dialog {
	if len(a.dialogs) == 0 {
		return nil
	}
	return a.dialogs[len(a.dialogs)-1]
}

// rebuild brings the tabs and the open dialogs up to date with the world.
func (a *app) rebuild() tea.Cmd {
	for _, t := range a.tabs {
		t.rebuild()
	}
	var cmds []tea.Cmd
	for _, d := range a.dialogs {
		cmds = append(cmds, d.refresh())
	}
	return tea.Batch(cmds...)
}

func (a *app) carryOut(in intent) tea.Cmd {
	if in.save != nil {
		in = a.saving(in)
	}
	cmds := []tea.Cmd{in.cmd}
	if in.close && len(a.dialogs) > 0 {
		a.dialogs = a.dialogs[:len(a.dialogs)-1]
	}
	if in.say.text != "" {
		a.status = in.say
	}
	if in.unforeseen || in.say.tone == theme.Bad {
		a.queued = nil
	}
	if in.show != nil {
		a.show(*in.show)
	}
	if in.open != nil {
		a.dialogs = append(a.dialogs, in.open)
		cmds = append(cmds, in.open.refresh())
	}
	if in.wait != nil {
		a.waiting = in.wait
		cmds = append(cmds, func() tea.Msg {
			then := in.wait.run()
			return resultMsg(func() intent {
				a.waiting = nil
				return then()
			})
		})
	}
	if in.then != nil {
		cmds = append(cmds, a.carryOut(in.then()))
	}
	return tea.Batch(cmds...)
}

func (a *app) show(t target) {
	for i, tab := range a.tabs {
		if tab.reveal(t) {
			a.current, a.dialogs = i, nil
			return
		}
	}
	a.status = warn("That is no longer in the settings.").say
}
