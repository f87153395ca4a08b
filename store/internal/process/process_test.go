package process

import (
	"os"
	"os/exec"
	"runtime"
	"testing"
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
