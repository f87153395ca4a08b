package cli

import (
	"context"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"permtui/cmd/permtui/internal/config"
	"permtui/cmd/permtui/internal/output"
	"permtui/model"
	"permtui/store"
	"permtui/store/demo"
	"permtui/store/history"
	"permtui/store/ops"
	"permtui/tui"
)

// app is what the commands share: the streams, the global flags, and what is opened on their behalf.
type app struct {
	stdin       io.Reader
	out, errOut *output.Printer

	options store.Options
	demo    bool

	// These are set by open.
	config  config.Config
	store   *store.Project
	ops     *ops.Project
	sandbox *demo.Sandbox
}

// body is a command's RunE function.
type body = func(cmd *cobra.Command, args []string) error

// action is the body of a command that works on the settings.
type action func(cmd *cobra.Command, args []string, settings *model.Settings) error

// withSettings reads the configuration and the settings, then runs the action. Only commands made with it depend on the
// configuration, so a broken one leaves the help and the hooks alone.
func (a *app) withSettings(do action) body {
	return a.withStore(func(cmd *cobra.Command, args []string) error { return do(cmd, args, a.store.Load()) })
}

// withStore reads the configuration and opens the store, but leaves it to the command which settings files to read.
func (a *app) withStore(do body) body {
	return func(cmd *cobra.Command, args []string) error {
		if err := a.configure(cmd); err != nil {
			return err
		}
		return a.opened(do)(cmd, args)
	}
}

// unconfigured reads the settings and runs the action, without reading permtui's configuration.
func (a *app) unconfigured(do action) body {
	return a.opened(func(cmd *cobra.Command, args []string) error { return do(cmd, args, a.store.Load()) })
}

func (a *app) opened(do body) body {
	return func(cmd *cobra.Command, args []string) error {
		if err := a.open(os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE); err != nil {
			return err
		}
		// A command is short-lived, and by default would spend a quarter of its time on garbage collection.
		const gcPercent = 240
		debug.SetGCPercent(gcPercent)
		if a.demo {
			a.errOut.Line("%s sample data, thrown away when this command ends.", output.Info("Demo:"))
		}
		return do(cmd, args)
	}
}

func (a *app) configure(cmd *cobra.Command) (err error) {
	screen := config.Screen{Themes: tui.Themes(), CheckKeys: tui.CheckKeys}
	if a.config, err = config.Load(cmd.Flags(), screen); err != nil {
		return err
	}
	if a.config.Theme == "none" {
		a.out.DisableColor()
		a.errOut.DisableColor()
	}
	for _, notice := range a.config.Notices {
		a.warn("%s", notice)
	}
	a.options.Claude = a.config.ClaudePath
	return nil
}

// open opens the store: the real one, or the demo's. The demo is also removed if one of the signals ends the program.
func (a *app) open(fatal ...os.Signal) (err error) {
	if !a.demo {
		a.store, err = store.Open(a.options)
		a.ops = ops.New(a.store)
		return err
	}
	signals := make(chan os.Signal, 1)
	for _, s := range fatal {
		signal.Notify(signals, s)
	}
	if a.sandbox, err = demo.Start(); err != nil {
		return err
	}
	go func() {
		<-signals
		a.close()
		os.Exit(1)
	}()
	a.store = a.sandbox.Store()
	a.ops = ops.New(a.store)
	return nil
}

// close releases what open made.
func (a *app) close() {
	if a.sandbox == nil {
		return
	}
	if err := a.sandbox.Close(); err != nil {
		a.warn("the demo's files could not be removed: %s", err)
	}
}

// warn prints a line on standard error. The format is as for output.Printer.Line.
func (a *app) warn(format string, args ...any) {
	a.errOut.Line("%s "+format, append([]any{output.Warn("warning:")}, args...)...)
}

// warnOfInvalidFiles reports the files that Claude Code ignores, since what a command says or does leaves them out.
func (a *app) warnOfInvalidFiles(settings *model.Settings) {
	for _, f := range settings.InvalidFiles() {
		a.warn("%s: %s. %s", settings.Places.Tilde(f.Path), f.Invalid, f.InvalidMeaning())
		a.offerRepair(f)
	}
}

// warnOfAutoModeInvalidFiles reports the invalid files of the scopes that auto mode's rules come from.
func (a *app) warnOfAutoModeInvalidFiles(settings *model.Settings) {
	read := *settings
	read.Files = slices.DeleteFunc(slices.Clone(read.Files), func(f model.File) bool {
		return f.Scope == model.Project || f.Scope == model.Local
	})
	a.warnOfInvalidFiles(&read)
}

func (a *app) offerRepair(f model.File) {
	if f.Repairable && !f.Scope.ReadOnly() {
		a.errOut.Line("permtui can repair it. To see how, run 'permtui repair --scope %s --dry-run'.", f.Scope)
	}
}

// transcripts chooses the sessions of the project.
func (a *app) transcripts() history.Source {
	return a.ops.Transcripts()
}

// pastCalls reads the history of some sessions, and shows progress meanwhile.
func (a *app) pastCalls(ctx context.Context, source history.Source) (model.History, error) {
	progress := a.errOut.Progress("Reading the transcripts")
	calls, skipped, err := source.Calls(ctx, progress.Update)
	progress.Done()
	a.warnOfSkipped(skipped)
	return calls, err
}

// past reads this project's calls and, if asked, those of all others.
func (a *app) past(ctx context.Context, elsewhere bool) (past ops.Past, err error) {
	past.Here, err = a.pastCalls(ctx, a.transcripts())
	if err == nil && elsewhere {
		past.Elsewhere, err = a.pastCalls(ctx, a.transcripts().Elsewhere())
	}
	return past, err
}

func (a *app) warnOfSkipped(skipped history.Skipped) {
	if skipped != (history.Skipped{}) {
		a.warn("%s", skipped)
	}
}
