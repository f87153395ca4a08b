// Package early does the two things that cannot wait for main.
//
// Go initialises a package as soon as its imports are initialised, in the order of their paths. This one needs only
// os, so its turn comes before that of any package that needs unicode, as all the libraries do. It must stay so.
package early

import (
	"io"
	"os"

	"permtui/store/inbox/pending"
)

var term, hadTerm = os.LookupEnv("TERM")

func init() {
	// "hook pre" runs before every tool call, nearly always with nothing to say. Initialising the libraries would take
	// several times as long as all the rest.
	if len(os.Args) == 3 && os.Args[1] == "hook" && os.Args[2] == "pre" && !pending.Any() {
		DiscardInput()
		os.Exit(0)
	}
	// Bubble Tea asks the terminal for its colours as it is initialised, and waits five seconds if none answers. It
	// does not ask a dumb one.
	_ = os.Setenv("TERM", "dumb")
}

// RestoreTerm puts TERM back as the program found it. It is the first thing that main does.
func RestoreTerm() {
	if hadTerm {
		_ = os.Setenv("TERM", term) // It fails only for an invalid name.
	} else {
		_ = os.Unsetenv("TERM")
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
