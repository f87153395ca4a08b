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
	lastYear := time.Now().AddDate(-1, 0, 0)
	for name, c := range map[string]struct {
		id   ID
		want bool
	}{
		"this process":                     {Of(os.Getpid()), true},
		"with no start time":               {ID{PID: os.Getpid()}, true},
		"an earlier one with its number":   {ID{PID: os.Getpid(), Start: "0"}, runtime.GOOS != "linux"},
		"as it noted its own start":        {ID{PID: os.Getpid(), StartedAt: time.Now().UnixMilli()}, true},
		"one of last year with its number": {ID{PID: os.Getpid(), StartedAt: lastYear.UnixMilli()}, false},
		"one that has ended":               {ID{PID: child.Process.Pid}, false},
		"none":                             {ID{}, false},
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

func TestTheStartTimeIsRight(t *testing.T) {
	if age := time.Since(inspect(os.Getpid()).started); age < -time.Second || age > time.Hour {
		t.Errorf("this process is said to be %v old", age)
	}
}

// Only Linux gives ticks, so a procStart in another system's format must not end a session.
func TestWithoutTicksTheStartTimeDecides(t *testing.T) {
	now := time.Now()
	id := ID{PID: 7, Start: "Thu Dec 31 13:00:00 2026", StartedAt: now.UnixMilli()}
	if !id.matches(status{running: true, started: now.Add(-time.Second)}) {
		t.Error("the process that wrote the ID does not match")
	}
	if id.matches(status{running: true, started: now.Add(2 * clockError)}) {
		t.Error("a later process matches")
	}
}
