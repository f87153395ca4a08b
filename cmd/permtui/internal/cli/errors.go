package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"permtui/cmd/permtui/internal/output"
	"permtui/model"
	"permtui/store/claude"
)

// usageError is a mistake in the command line itself. Its message points to the command's help.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// explain prints why a command failed, and what to do next.
func (a *app) explain(cmd *cobra.Command, err error) {
	causes := []error{err}
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		causes = joined.Unwrap()
	}
	for _, cause := range causes {
		a.errOut.Line("%s %s", output.Bad("permtui:"), cause)
	}
	if invalid, ok := errors.AsType[*model.InvalidFileError](err); ok {
		a.offerRepair(invalid.File)
	}
	if errors.Is(err, claude.ErrNotFound) {
		a.errOut.Line("This needs Claude Code. Install it, or give its path in PERMTUI_CLAUDE_PATH.")
	}
	if errors.As(err, new(usageError)) {
		a.errOut.Line("See '%s --help'.", cmd.CommandPath())
	}
}

// takes checks that a command gets one argument for each name. A name in square brackets may be left out.
func takes(names ...string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < len(names) && !strings.HasPrefix(names[len(args)], "["):
			return usagef("%s is missing; write %s %s", names[len(args)], cmd.CommandPath(), strings.Join(names, " "))
		case len(args) <= len(names):
			return nil
		case len(names) == 0:
			return usagef("%s takes no argument, but got %q", cmd.Name(), args[0])
		}
		return usagef("%q is one argument too many; put text with spaces in quotes", args[len(names)])
	}
}

// takesSubcommand refuses any argument, since it can only be a mistyped subcommand.
func takesSubcommand(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	cmd.SuggestionsMinimumDistance = 2
	if near := cmd.SuggestionsFor(args[0]); len(near) > 0 {
		return usagef("unknown command %q; did you mean %s?", args[0], strings.Join(near, " or "))
	}
	return usagef("unknown command %q", args[0])
}
