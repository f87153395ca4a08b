// Package hook holds the entry points of "permtui hook", which Claude Code runs. They run before the command line is
// parsed, so that no mistake in it can make a hook fail.
package hook

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/pflag"

	"permtui/cmd/permtui/internal/early"
	"permtui/model"
	"permtui/model/display"
	"permtui/store/inbox"
	"permtui/store/state"
)

// The hooks' names on the command line.
const (
	Pre    = "pre"
	Denied = "denied"
	Prompt = "prompt"
)

// statusWake makes Claude Code wake a session after "hook denied", and block the call after "hook pre".
const statusWake = 2

// init runs "hook pre" with kinds, which every tool call waits for, before the libraries of the screen and the command
// line are initialised. That works while this package imports none of them.
func init() {
	request, _ := Find(os.Args[1:])
	if request.name == Pre && len(model.KindArgsAmong(request.flags)) > 0 {
		early.RestoreEnvironment()
		growStack()
		os.Exit(request.Run(sourceFlags()))
	}
}

// growStack enlarges the stack once, while it is shallow. Left to grow by steps deep in a call, it is copied several
// times, which takes about a twentieth of the hook's time.
//
//go:noinline
func growStack() {
	var room [24 << 10]byte
	runtime.KeepAlive(&room)
}

// sourceFlags returns the global flags that say where settings are.
func sourceFlags() *pflag.FlagSet {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	for _, name := range []string{"project", "settings", "managed-dir"} {
		flags.String(name, "", "")
	}
	return flags
}

// Request is a command line that runs a hook.
type Request struct {
	name  string
	flags []string
}

// Find reports whether a command line runs a hook, whatever flags come with it.
func Find(args []string) (Request, bool) {
	at := slices.Index(args, "hook")
	if at < 0 || slices.Contains(args, "--help") || slices.Contains(args, "-h") {
		return Request{}, false
	}
	for i, arg := range args[:at] {
		if !strings.HasPrefix(arg, "-") && (i == 0 || !strings.HasPrefix(args[i-1], "-")) {
			return Request{}, false // Another command, with "hook" as its argument.
		}
	}
	for i := at + 1; i < len(args); i++ {
		if args[i] == Pre || args[i] == Denied || args[i] == Prompt {
			return Request{args[i], slices.Concat(args[:at], args[at+1:i], args[i+1:])}, true
		}
	}
	return Request{}, false
}

// parseFlags reads the global flags, and reports whether there are no other arguments than those and the kinds.
func (h Request) parseFlags(global *pflag.FlagSet, kinds model.KindArgs) (understood bool) {
	flags := pflag.NewFlagSet(h.name, pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.AddFlagSet(global)
	others := slices.DeleteFunc(slices.Clone(h.flags), func(arg string) bool { return slices.Contains(kinds, arg) })
	return flags.Parse(others) == nil && flags.NArg() == 0
}

// Run returns the exit status. Whatever goes wrong, that is 0 and nothing is printed: a hook must never be what
// stops the user's work, and a Go panic would exit with statusWake.
func (h Request) Run(global *pflag.FlagSet) (status int) {
	defer func() { _ = recover() }()
	configDir, err := state.ConfigDir()
	// Under "claude -p" a waiting hook would hold up the run. The editor extensions' sessions go on, and can be woken.
	unattended := h.name == Denied &&
		!slices.Contains([]string{"cli", "claude-vscode"}, os.Getenv("CLAUDE_CODE_ENTRYPOINT"))
	var kinds model.KindArgs
	if h.name == Pre {
		kinds = model.KindArgsAmong(h.flags)
	}
	// An argument from a later version may limit what a grant covers, but it must not switch the kinds off.
	understood := h.parseFlags(global, kinds)
	if err != nil || unattended || !understood && len(kinds) == 0 || !early.Piped() {
		early.DiscardInput()
		return 0
	}
	if h.name == Pre {
		pre := inbox.PreHook{
			ConfigDir: configDir, Kinds: kinds, SkipGrants: !understood,
			ManagedDir: global.Lookup("managed-dir").Value.String(), Settings: global.Lookup("settings").Value.String(),
		}
		if decision, _ := pre.Answer(os.Stdin); decision != "" {
			fmt.Println(decision)
		}
		return 0
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	if h.name == Prompt {
		if decision, _ := inbox.Prompt(ctx, configDir, os.Stdin); decision != "" {
			fmt.Println(decision)
		}
		return 0
	}
	if message, _ := inbox.Denied(ctx, configDir, os.Stdin); message != "" {
		fmt.Fprintln(os.Stderr, display.Line(message))
		return statusWake
	}
	return 0
}
