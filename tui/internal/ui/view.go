package ui

import (
	"slices"
	"strconv"
	"time"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/lint"
	"permtui/model/usage"
	"permtui/store/hooks"
	"permtui/store/ops"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/theme"
)

// Options holds the user's choices that tabs and dialogs need.
type Options struct {
	DefaultScope  model.Scope
	GrantLifetime time.Duration
	Bell          bool
	Version       string
}

// View is all that a tab or a dialog may read. Only the root model changes it, in Update.
type View struct {
	Options Options
	Theme   *theme.Theme
	Keys    *keys.Map
	Now     func() time.Time

	// Front is the tab that is shown.
	Front Tab

	*Snapshot
	// BuiltIn holds auto mode's built-in rules. It is nil while they are being read, and if that failed.
	BuiltIn        *model.AutoRules
	BuiltInErr     error
	BuiltInPending bool

	// History holds this project's calls, and Elsewhere those of all others. Both follow the transcripts.
	History, Elsewhere         model.History
	HistoryRead, ElsewhereRead bool
	LatestMode                 model.Mode
	// NewestVersion is that of Claude Code in the latest sessions, if they name one.
	NewestVersion string
	// Uses is nil until both have been matched against the rules.
	Uses *usage.Usage
}

// Snapshot is the settings at one moment, with what is computed from them. It is not modified once made.
type Snapshot struct {
	Settings *model.Settings
	Hooks    hooks.Status
	// NeedsSetup reports that nothing is set up, and that the user has never opened the setup.
	NeedsSetup bool
	// Engine and the fields after it are not set in the first snapshot, so that the first frame does not wait for them.
	Engine             *decide.Engine
	Findings, Silenced []lint.Finding
	Silences           []lint.Silence
	SilenceErr         error
	// Outside reports that the folder is not a project, although Claude Code has been used in other folders.
	Outside bool
	// FindingsOf holds each entry's findings by its EntryKey, and Suspensions why auto mode ignores it.
	FindingsOf  map[string][]lint.Finding
	Suspensions map[string]string
}

// EntryKey identifies an entry across readings of its file, in which its line may change.
func EntryKey(e model.Entry) string {
	return e.File + "\x00" + string(e.List) + "\x00" + e.Text + "\x00" + strconv.Itoa(e.Nth)
}

// Problems counts the errors and the warnings that are not silenced.
func (s *Snapshot) Problems() (errs, warnings int) {
	for i := 0; i < len(s.Findings) && s.Findings[i].Severity != lint.Note; i++ {
		if s.Findings[i].Severity == lint.Error {
			errs++
		} else {
			warnings++
		}
	}
	return errs, warnings
}

// Start returns the mode that a session is taken to start in.
func (v *View) Start() model.Start { return v.Settings.StartMode(v.LatestMode) }

// Past returns the calls of this project and of all others, for an operation to work from.
func (v *View) Past() ops.Past { return ops.Past{Here: v.History, Elsewhere: v.Elsewhere} }

// Scopes returns all, without the project scope if the project's file is also the user's.
func (v *View) Scopes(all []model.Scope) []model.Scope {
	return slices.DeleteFunc(all, func(s model.Scope) bool { return v.Settings.File(s).Scope != s })
}

// Gone reports whether another program has taken an entry out of its file, which is still readable.
func (v *View) Gone(e model.Entry) bool {
	sameFile := func(other model.Entry) bool { return other.File == e.File }
	invalid := slices.ContainsFunc(v.Settings.InvalidFiles(), func(f model.File) bool { return f.Path == e.File })
	return !invalid && !slices.ContainsFunc(v.Settings.Find(e.List, e.Text), sameFile)
}
