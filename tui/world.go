package tui

import (
	"context"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/denial"
	"permtui/model/lint"
	"permtui/model/usage"
	"permtui/store"
	"permtui/store/approval"
	"permtui/store/history"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/theme"
)

// world is what the tabs and dialogs draw from. Only Update changes it; background work is handed the values it needs.
type world struct {
	ctx     context.Context
	options Options
	store   *store.Project
	source  history.Source
	board   *approval.Board
	theme   *theme.Theme
	keys    *keys.Map
	// terminal takes the bell and the clipboard's sequence.
	terminal io.Writer
	now      func() time.Time

	*snapshot
	defaults task[outcome[*model.AutoRules]]

	history     model.History
	historyRead bool
	latestMode  model.Mode
	uses        *usage.Usage
}

// snapshot is the settings at one moment, with what follows from them. It is not modified once made.
type snapshot struct {
	settings *model.Settings
	hooks    store.HookStatus
	// present is directoriesPresent at that moment.
	present string
	// engine and all below it are missing from the first snapshot, which the first frame waits for.
	engine             *decide.Engine
	findings, silenced []lint.Finding
	silences           []lint.Silence
	silenceErr         error
	// findingsOf holds each entry's findings by its entryKey, and suspensions why auto mode ignores it.
	findingsOf  map[string][]lint.Finding
	suspensions map[string]string
}

func newWorld(ctx context.Context, o Options, terminal io.Writer, now func() time.Time) (*world, error) {
	keyMap, err := keys.New(o.Keys)
	if err != nil {
		return nil, err
	}
	if o.DefaultScope == "" {
		o.DefaultScope = model.User
	}
	settings := o.Store.Load()
	source := history.Source{ConfigDir: settings.Places.ConfigDir, Roots: o.Store.Roots()}
	return &world{
		ctx: ctx, options: o, store: o.Store, source: source, board: approval.NewBoard(source),
		theme: theme.New(o.Theme, terminal), keys: keyMap, terminal: terminal, now: now,
		snapshot: &snapshot{settings: settings, hooks: o.Store.Hooks(settings)},
	}, nil
}

func readSnapshot(st *store.Project) *snapshot {
	s := &snapshot{settings: st.Load(), findingsOf: map[string][]lint.Finding{}, suspensions: map[string]string{}}
	s.hooks, s.engine = st.Hooks(s.settings), decide.New(s.settings, st.Disk())
	s.present = directoriesPresent(st, s.settings)
	s.silences, s.silenceErr = st.Silences()
	s.findings, s.silenced = lint.Filter(lint.Check(s.settings, st.Disk()), s.silences)
	for _, f := range s.findings {
		if f.Entry != nil {
			s.findingsOf[entryKey(*f.Entry)] = append(s.findingsOf[entryKey(*f.Entry)], f)
		}
	}
	for _, e := range s.settings.Entries(model.Allow) {
		if why := s.engine.Suspended(e); why != "" {
			s.suspensions[entryKey(e)] = why
		}
	}
	return s
}

// directoriesPresent says which additional directories exist, which can change while no settings file does.
func directoriesPresent(st *store.Project, s *model.Settings) string {
	var present []string
	disk := st.Disk()
	for _, e := range s.Entries(model.Directory) {
		if disk.IsDir(s.Places.Expand(e.Text)) {
			present = append(present, e.Text)
		}
	}
	return strings.Join(present, "\x00")
}

// entryKey identifies an entry across readings of its file, in which its line may change.
func entryKey(e model.Entry) string {
	return e.File + "\x00" + string(e.List) + "\x00" + e.Text + "\x00" + strconv.Itoa(e.Nth)
}

func (w *world) start() model.Start { return w.settings.StartMode(w.latestMode) }

// builtIn returns auto mode's built-in rules, or nil while they are not known.
func (w *world) builtIn() *model.AutoRules { return w.defaults.value.value }

// problemCount returns the number of findings, and the tone of the worst.
func (w *world) problemCount() (int, theme.Tone) {
	if len(w.findings) == 0 {
		return 0, theme.Faint
	}
	return len(w.findings), severityTone(w.findings[0].Severity)
}

// scopes drops the project scope where its file is the user's.
func (w *world) scopes(all []model.Scope) []model.Scope {
	return slices.DeleteFunc(all, func(s model.Scope) bool { return w.settings.File(s).Scope != s })
}

// toolNames returns Claude Code's tools, and the MCP servers and tools that the rules or the history name.
func (w *world) toolNames() []string {
	mcp := map[string]bool{}
	note := func(tool string) {
		if rest, ok := strings.CutPrefix(tool, model.MCPPrefix); ok && !strings.ContainsAny(tool, "*(") {
			server, _, _ := strings.Cut(rest, "__")
			mcp[model.MCPPrefix+server], mcp[tool] = true, true
		}
	}
	for _, f := range w.settings.Files {
		for _, e := range f.Entries {
			note(e.Text)
		}
	}
	for _, c := range w.history.Calls {
		note(c.Tool)
	}
	return append(model.Tools(), slices.Sorted(maps.Keys(mcp))...)
}

// inProject reports whether a denial comes from a session of this project, which these settings govern.
func inProject(source history.Source, d denial.Denial) bool {
	return slices.ContainsFunc(source.Roots, func(root string) bool {
		_, below := model.Below(root, d.Start)
		return below
	})
}
