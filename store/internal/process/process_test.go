package process

import (
	"context"
	"os"
	"os/exec"
	"runtime"
	"testing"
	"time"
)

func TestRunning(t *testing.T) {
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^$")
	if err := child.Run(); err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		id   ID
		want bool
	}{
		"this process":                   {Of(os.Getpid()), true},
		"with no start time":             {ID{PID: os.Getpid()}, true},
		"an earlier one with its number": {ID{PID: os.Getpid(), Start: "0"}, runtime.GOOS != "linux"},
		"one that has ended":             {ID{PID: child.Process.Pid}, false},
		"none":                           {ID{}, false},
	} {
		if got := c.id.Running(); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestAwaitEndsWithTheProcessOrTheContext(t *testing.T) {
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^$")
	if err := child.Start(); err != nil {
		t.Fatal(err)
	}
	id := Of(child.Process.Pid)
	go func() { _ = child.Wait() }()
	if id.Await(t.Context()); id.Running() {
		t.Error("the wait ended before the process")
	}
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	if Of(os.Getpid()).Await(ctx); ctx.Err() == nil {
		t.Error("the wait for this process ended before its context")
	}
}
