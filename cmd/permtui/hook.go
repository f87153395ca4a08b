package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"permtui/cmd/permtui/internal/early"
	"permtui/model/display"
	"permtui/store/approval"
	"permtui/store/state"
)

const (
	hookPre, hookDenied = "pre", "denied"
	// statusWake makes Claude Code wake a session after "hook denied", and block the call after "hook pre".
	statusWake = 2
)

// newHookCmd gives the hooks their help. They run before cobra does, in runHook.
func newHookCmd() *cobra.Command {
	return &cobra.Command{
		Use:   "hook pre|denied",
		Short: "Answer one of the two hooks; Claude Code runs this",
		Long: `Claude Code runs these once 'permtui hooks install' has added them to your
settings. Each reads the hook's JSON on standard input.

'hook pre' runs before every tool call. If you approved that exact call on the
screen, it uses up the approval and answers "allow". In every other case,
failures included, it prints nothing and exits with 0.

'hook denied' runs when auto mode denies a call, and waits until its session
ends. If you retry the call on the screen, it exits with 2, which wakes the
session.`,
		Example:   `  permtui hooks install  # have Claude Code run both`,
		ValidArgs: []string{hookPre, hookDenied},
		RunE: func(*cobra.Command, []string) error {
			return usageError{fmt.Errorf("name the hook: %s or %s", hookPre, hookDenied)}
		},
	}
}

// hookRequest is a command line that runs a hook.
type hookRequest struct {
	name  string
	flags []string
}

// findHook reports whether a command line runs a hook, whatever flags come with it.
func findHook(args []string) (hookRequest, bool) {
	at := slices.Index(args, "hook")
	if at < 0 || slices.Contains(args, "--help") || slices.Contains(args, "-h") {
		return hookRequest{}, false
	}
	for i, arg := range args[:at] {
		if !strings.HasPrefix(arg, "-") && (i == 0 || !strings.HasPrefix(args[i-1], "-")) {
			return hookRequest{}, false // Another command, with "hook" as its argument.
		}
	}
	for i := at + 1; i < len(args); i++ {
		if args[i] == hookPre || args[i] == hookDenied {
			return hookRequest{args[i], slices.Concat(args[:at], args[at+1:i], args[i+1:])}, true
		}
	}
	return hookRequest{}, false
}

// understood reports whether the flags are only global ones, which mean nothing to a hook.
func (h hookRequest) understood() bool {
	root := &cobra.Command{}
	new(app).addGlobalFlags(root)
	flags := pflag.NewFlagSet(h.name, pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.AddFlagSet(root.PersistentFlags())
	return flags.Parse(h.flags) == nil && flags.NArg() == 0
}

// runHook returns the exit status. Whatever goes wrong, that is 0 and nothing is printed: a hook must never be what
// stops the user's work, and a Go panic would exit with statusWake.
func runHook(h hookRequest) (status int) {
	defer func() { _ = recover() }()
	configDir, err := state.ConfigDir()
	// Under "claude -p" a waiting hook would hold up the run.
	unattended := h.name == hookDenied && os.Getenv("CLAUDE_CODE_ENTRYPOINT") != "cli"
	if err != nil || unattended || !h.understood() || !early.Piped() {
		early.DiscardInput()
		return 0
	}
	if h.name == hookPre {
		if decision, _ := approval.Pre(configDir, os.Stdin); decision != "" {
			fmt.Println(decision)
		}
		return 0
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	if message, _ := approval.Denied(ctx, configDir, os.Stdin); message != "" {
		fmt.Fprintln(os.Stderr, display.Line(message))
		return statusWake
	}
	return 0
}
