// Package early runs before the libraries are initialised. It exits at once from a "hook pre" that has nothing to
// decide, and hides the environment variables that would make the libraries start slowly.
//
// Go initialises a package as soon as its imports are initialised, in the order of their paths. This one needs only
// os, so its turn comes before that of any package that needs unicode, as all the libraries do. It must stay so.
package early

import (
	"io"
	"os"

	"permtui/store/inbox/pending"
)

// variable is an environment variable as the program found it.
type variable struct {
	name, value string
	wasSet      bool
}

var overridden []variable

// override sets a variable until RestoreEnvironment is called. That fails only for an invalid name.
func override(name, value string) {
	v := variable{name: name}
	v.value, v.wasSet = os.LookupEnv(name)
	overridden = append(overridden, v)
	_ = os.Setenv(name, value)
}

func init() {
	// "hook pre" runs before every tool call. Without kinds it nearly always has nothing to say, and initialising the
	// libraries would take several times as long as all the rest.
	if len(os.Args) == 3 && os.Args[1] == "hook" && os.Args[2] == "pre" && !pending.Any() {
		DiscardInput()
		os.Exit(0)
	}
	// Bubble Tea asks the terminal for its colours as it is initialised, and waits five seconds if none answers. It
	// does not ask a dumb one.
	override("TERM", "dumb")
	// The clipboard library searches PATH for its programs as it is initialised, and a hook has no use for them.
	if len(os.Args) > 2 && os.Args[1] == "hook" {
		override("PATH", "")
	}
}

// RestoreEnvironment puts the variables back as the program found them. Call it before anything else.
func RestoreEnvironment() {
	for _, v := range overridden {
		if v.wasSet {
			_ = os.Setenv(v.name, v.value)
		} else {
			_ = os.Unsetenv(v.name)
		}
	}
}

// Piped reports whether standard input is a pipe, a socket or a file, and so will end without a person's help.
func Piped() bool {
	info, err := os.Stdin.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice == 0
}

// DiscardInput reads a hook's input to its end, so that Claude Code's write of it does not fail.
func DiscardInput() {
	const limit = 64 << 20
	if Piped() {
		_, _ = io.CopyN(io.Discard, os.Stdin, limit)
	}
}
