// Permtui shows and edits Claude Code's permission settings, and approves the calls that it blocked.
package main

import (
	"errors"
	"io"
	"os"

	"permtui/cmd/permtui/internal/early"
	"permtui/cmd/permtui/internal/output"
)

func main() {
	early.RestoreTerm()
	if hook, found := findHook(os.Args[1:]); found {
		os.Exit(runHook(hook))
	}
	os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// errReported ends a command with status 1 when its output has already said why.
var errReported = errors.New("already reported")

// run executes one command line, and returns the exit status.
func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{stdin: stdin, out: output.New(stdout), errOut: output.New(stderr)}
	defer a.close()
	root := newRootCmd(a)
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	addCompletionCmd(root)
	addHelpCmd(root)
	cmd, err := root.ExecuteC()
	if err == nil {
		err = a.out.Err()
	}
	if err == nil {
		return 0
	}
	if !errors.Is(err, errReported) {
		a.explain(cmd, err)
	}
	return 1
}
