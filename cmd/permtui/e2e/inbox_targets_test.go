//go:build linux

package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"permtui/model"
	"permtui/store/history/historytest"
)

// startPromptHook has a session come to a prompt, and returns its hook once that has offered the prompt.
func (w workload) startPromptHook(s *historytest.Session, call model.Call) *exec.Cmd {
	offered := func() int {
		files, _ := filepath.Glob(filepath.Join(w.ConfigDir, "permtui", "prompts", "[^.]*.prompt"))
		return len(files)
	}
	before, id := offered(), s.Call(call)
	s.Ask(os.Getpid())
	hook := job{args: []string{w.permtui, "hook", "prompt"}, input: s.HookInput("PermissionRequest", id, call)}.start(w.b)
	w.b.Cleanup(func() {
		check(w.b, hook.Process.Kill())
		_ = hook.Wait() // It ends by the signal.
	})
	until(w.b, "the hook offers its prompt", func() bool { return offered() > before })
	return hook
}

func measureArrivingPrompts(b *testing.B, t *table) {
	used := func(count int) (total time.Duration) {
		w := newWorkload(b, "{}")
		var hooks []*exec.Cmd
		for _, s := range w.liveSessions(count) {
			hooks = append(hooks, w.startPromptHook(s, deploy))
		}
		time.Sleep(2 * time.Second) // A hook looks at its session twice more.
		for _, hook := range hooks {
			total += processorTime(b, hook.Process.Pid)
		}
		return total
	}
	few := used(10)
	t.addRatio("The hooks' processor time for 100 arriving prompts", "that for 10", 15, used(100), few)
}

func measureKeysBesideALargePrompt(b *testing.B, t *table) {
	slowestKey := func(bytes int) time.Duration {
		w := newWorkload(b, "{}")
		input, err := json.Marshal(object{"file_path": "big.txt", "content": strings.Repeat("a line of text\n", bytes/15)})
		check(b, err)
		sessions := w.liveSessions(2)
		w.startPromptHook(sessions[0], model.Call{Tool: "Write", Input: input})
		w.startPromptHook(sessions[1], deploy)
		args := w.args("--tab", "denied")
		screen := openTerminal(b, exec.Command(args[0], args[1:]...))
		screen.await("▸ Write(big.txt)")
		time.Sleep(3 * time.Second) // The history is read meanwhile.
		var slowest time.Duration
		for range 15 {
			for _, step := range [][2]string{{"j", "▸ ./deploy"}, {"k", "▸ Write(big.txt)"}} {
				time.Sleep(100 * time.Millisecond)
				sent := screen.send(step[0])
				slowest = max(slowest, screen.await(step[1]).Sub(sent))
			}
		}
		return slowest
	}
	small := slowestKey(1 << 10)
	t.addRatio("The slowest key press beside a 10 MB Write prompt", "that beside one of 1 KB", 5, slowestKey(10<<20),
		small)
}
