package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"permtui/model"
)

// choice is a flag that takes one of a few names. It is empty until it is given.
type choice[T ~string] struct {
	value T
	kind  string
	parse func(string) (T, error)
}

func (c *choice[T]) String() string { return string(c.value) }
func (c *choice[T]) Type() string   { return c.kind }

func (c *choice[T]) Set(text string) (err error) {
	if c.value, err = c.parse(text); err != nil {
		return choiceError{err}
	}
	return nil
}

// choiceError already names the value and what could stand in its place, so it needs none of pflag's framing.
type choiceError struct{ error }

func flagError(_ *cobra.Command, err error) error {
	bad, isValue := errors.AsType[*pflag.InvalidValueError](err)
	if cause, isChoice := errors.AsType[choiceError](err); isValue && isChoice {
		err = fmt.Errorf("--%s: %w", bad.GetFlag().Name, cause)
	}
	return usageError{err}
}

func (c *choice[T]) declare(cmd *cobra.Command, name, usage string, completions []cobra.Completion) *T {
	cmd.Flags().Var(c, name, usage)
	must(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(completions, inOrder)))
	return &c.value
}

func scopeFlag(cmd *cobra.Command, name, usage string) *model.Scope {
	flag := &choice[model.Scope]{kind: "SCOPE", parse: model.ParseScope}
	return flag.declare(cmd, name, usage, described(model.WritableScopes(), model.Scope.Reach))
}

// anyScopeFlag declares a --scope that also accepts the read-only scopes, for a command that only reads.
func anyScopeFlag(cmd *cobra.Command, usage string) *model.Scope {
	scopes := append(model.WritableScopes(), model.Flag, model.Managed)
	flag := &choice[model.Scope]{kind: "SCOPE", parse: func(name string) (model.Scope, error) {
		if name = strings.ToLower(name); !slices.Contains(scopes, model.Scope(name)) {
			return "", fmt.Errorf("unknown scope %q; use user, project, local, flag or managed", name)
		}
		return model.Scope(name), nil
	}}
	return flag.declare(cmd, "scope", usage, described(scopes, model.Scope.Reach))
}

func listFlag(cmd *cobra.Command, name, usage string) *model.List {
	flag := &choice[model.List]{kind: "LIST", parse: model.ParseList}
	return flag.declare(cmd, name, usage, described(model.Lists(), model.List.Meaning))
}

func modeFlag(cmd *cobra.Command, usage string) *model.Mode {
	flag := &choice[model.Mode]{kind: "MODE", parse: model.ParseMode}
	return flag.declare(cmd, "mode", usage, described(model.Modes(), model.Mode.Meaning))
}

func jsonFlag(cmd *cobra.Command) *bool { return cmd.Flags().Bool("json", false, "print JSON") }

func dryRunFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("dry-run", false, "print the diff, and change nothing")
}

const (
	aboutMode        = "the permission mode (default: the one that a session starts in)"
	aboutTargetScope = "user, project or local (default: user, or the configured default_scope)"
	aboutSourceScope = "where it is: user, project or local (default: the default scope, or the only one that has it)"
)

// targetScope returns the scope to write: the chosen one, or else the configured default. Where Claude Code would
// ignore the change in that default, it is the user scope.
func (a *app) targetScope(chosen model.Scope, read []model.Scope) model.Scope {
	switch {
	case chosen != "":
		return chosen
	case slices.Contains(read, a.config.DefaultScope):
		return a.config.DefaultScope
	}
	return model.User
}

// startMode returns the mode to judge in: the chosen one, or else the one that a session starts in.
func (a *app) startMode(settings *model.Settings, chosen model.Mode) model.Start {
	switch {
	case chosen != "":
		return model.Start{Mode: chosen}
	case settings.Value(model.DefaultMode) != nil:
		return settings.StartMode("")
	}
	return settings.StartMode(a.transcripts().LatestMode())
}

func describeMode(start model.Start) string {
	if start.Why == "" {
		return string(start.Mode) + " mode"
	}
	return fmt.Sprintf("%s mode (%s)", start.Mode, start.Why)
}

// must panics at a mistake in the command tree, such as a flag that does not exist.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
