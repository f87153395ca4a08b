package storetest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"
)

// MakeExecutable turns a shell script into a program, and returns that program's path. Windows has no shell for it, so
// the program is a copy of the test binary, which interprets the script. That has the shell's built-in commands, cat
// without a file, sleep and touch.
func MakeExecutable(script string) (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	data, err := os.ReadFile(self)
	if err != nil {
		return "", err
	}
	return script + ".exe", os.WriteFile(script+".exe", data, 0o755)
}

// init runs the script in place of the tests, in a copy that MakeExecutable made.
func init() {
	self, _ := os.Executable()
	script, err := os.ReadFile(strings.TrimSuffix(self, ".exe"))
	if err != nil {
		return
	}
	err = interpret(string(script))
	status, isStatus := errors.AsType[interp.ExitStatus](err)
	if err != nil && !isStatus {
		fmt.Fprintln(os.Stderr, err)
		status = 1
	}
	os.Exit(int(status))
}

func interpret(script string) error {
	parsed, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	if err != nil {
		return err
	}
	shell, err := interp.New(
		interp.StdIO(nil, os.Stdout, os.Stderr),
		interp.Params(append([]string{"--"}, os.Args[1:]...)...),
		interp.ExecHandlers(func(interp.ExecHandlerFunc) interp.ExecHandlerFunc { return runTool }),
	)
	if err != nil {
		return err
	}
	return shell.Run(context.Background(), parsed)
}

func runTool(ctx context.Context, args []string) error {
	switch {
	case args[0] == "cat" && len(args) == 1:
		streams := interp.HandlerCtx(ctx)
		_, err := io.Copy(streams.Stdout, streams.Stdin)
		return err
	case args[0] == "sleep" && len(args) == 2:
		length, err := time.ParseDuration(args[1] + "s")
		time.Sleep(length)
		return err
	case args[0] == "touch" && len(args) == 2:
		return os.WriteFile(args[1], nil, 0o600)
	}
	return fmt.Errorf("%q cannot be run on Windows", args)
}
