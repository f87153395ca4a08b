// Package cli is permtui's command line: a file for each command.
package cli

import (
	"errors"
	"io"
	"os"

	"github.com/spf13/cobra"

	"permtui/cmd/permtui/internal/hook"
	"permtui/cmd/permtui/internal/output"
)

// Main runs the process's command line, and returns the exit status. Only a release build has a version.
func Main(version string) int {
	if request, found := hook.Find(os.Args[1:]); found {
		root := &cobra.Command{}
		new(app).addGlobalFlags(root)
		return request.Run(root.PersistentFlags())
	}
	release = version
	return run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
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
