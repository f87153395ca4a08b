//go:build linux

package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"permtui/model"
	"permtui/store/history/historytest"
)

func measureProjects(b *testing.B, t *table) {
	w := newWorkload(b, "{}")
	folders := w.makeProjects(200)
	pile, description := projectPile(b)
	for _, folder := range folders {
		w.WriteFile(filepath.Join(folder, ".claude", "settings.local.json"), pile)
	}
	w.Project = folders[0]
	all := w.job("lint", "--all")
	times := sideBySide(b, 5, all, w.job("lint"))
	t.addRatio("`lint --all` on 200 projects, each with "+description, "one project's `lint`", 60, times[0], times[1])
	peak := all.peakMiB(b)
	t.add("Its memory", "under 100 MiB", fmt.Sprintf("%.0f MiB", peak), peak < 100)

	screen := w.openScreen()
	screen.await("Add a new rule")
	time.Sleep(time.Second)
	pressed := screen.send("P")
	took := screen.await("~/code/project1").Sub(pressed)
	t.add("From `P` to the list of 200 projects", "under 100 ms", short(took), took < 100*time.Millisecond)
}

func measureChecks(b *testing.B, t *table) {
	w := newWorkload(b, generatedSettings(40))
	w.Write(model.Project, generatedSettings(60))
	w.WriteFile(filepath.Join(w.Project, ".mcp.json"), `{"mcpServers": {"db": {"command": "npx", "args": ["db-server"]}}}`)
	w.WriteFile(
		filepath.Join(w.Project, ".claude", "permission-tests.yaml"),
		strings.Repeat("- call: make deploy\n  expect: ask\n", 30),
	)
	for i := range 10 {
		w.WriteFile(
			filepath.Join(w.Project, ".claude", "skills", strconv.Itoa(i), "SKILL.md"),
			"---\nallowed-tools: Bash(make *)\n---\nBuild it.\n",
		)
	}
	for i := range 2000 {
		w.WriteFile(filepath.Join(w.Project, "src", strconv.Itoa(i/10), strconv.Itoa(i)+".go"), "")
	}
	check(b, os.RemoveAll(filepath.Join(w.Project, ".git")))
	check(b, tool("sh", "-c", `cd "$0" && git init -q && git add -A`, w.Project).Run())
	times := sideBySide(b, 31, w.job("vet"), w.job("test"), w.job("lint"))
	t.addRatio("`vet` on a repository of 2,000 files", "`lint`", 2, times[0], times[2])
	t.addRatio("`test` with 30 cases", "`lint`", 2, times[1], times[2])
	measureChangedRules(b, t)
}

// measureChangedRules times a change that narrows every one of a repository's Read deny rules.
func measureChangedRules(b *testing.B, t *table) {
	w := newWorkload(b, "{}")
	shapes := []string{"Read(**/secret%d%s)", "Read(./config/part%d/**/%s)", "Read(~/.tool%d/%s)", "Read(*.key%d%s)"}
	write := func(count int, name, ending string) (folder string) {
		var rules []string
		for i := range count {
			rules = append(rules, fmt.Sprintf(shapes[i%len(shapes)], 1000+i, ending))
		}
		text, err := json.Marshal(object{"permissions": object{"deny": rules}})
		check(b, err)
		folder = filepath.Join(w.Home, name+strconv.Itoa(count))
		w.WriteFile(filepath.Join(folder, ".claude", "settings.json"), string(text))
		return folder
	}
	vet := func(count int) job {
		return w.job("vet", "--base", write(count, "base", "*"), "--project", write(count, "head", "*.json"))
	}
	times := sideBySide(b, 11, vet(400), vet(40))
	t.addRatio("`vet --base` with 400 changed `Read` deny rules", "the time with 40", 20, times[0], times[1])
}

// share returns how much of a core some processes use together over a period.
func share(b *testing.B, period time.Duration, pids ...int) float64 {
	total := func() (sum time.Duration) {
		for _, pid := range pids {
			sum += processorTime(b, pid)
		}
		return sum
	}
	before := total()
	time.Sleep(period)
	return float64(total()-before) / float64(period)
}

// liveSessions makes sessions that this process plays.
func (w workload) liveSessions(count int) (sessions []*historytest.Session) {
	for i := range count {
		s := historytest.New(w.b, w.ConfigDir, "live"+strconv.Itoa(i), w.Project)
		s.LiveName = s.ID
		s.Prompt(model.ModeAuto)
		s.RunIn(os.Getpid(), "idle")
		sessions = append(sessions, s)
	}
	return sessions
}

func measureIdle(b *testing.B, t *table) {
	const period = 30 * time.Second
	empty, err := build("empty-screen", "./testdata/empty")
	check(b, err)
	w := newWorkload(b, generatedSettings(443))
	w.makeHistory(10_000)
	w.makeProjects(200)
	w.liveSessions(8)
	screen, yardstick := w.openScreen(), openTerminal(b, exec.Command(empty))
	screen.await(firstRule)
	time.Sleep(5 * time.Second) // The history is read meanwhile.
	ours, theirs := share(b, period, screen.cmd.Process.Pid), share(b, period, yardstick.cmd.Process.Pid)
	t.add(
		"An idle screen, with 8 live sessions and 200 projects",
		"at most 0.3% of a core above an empty Bubble Tea program",
		fmt.Sprintf("%.2f%% above (%.2f%% against %.2f%%)", 100*(ours-theirs), 100*ours, 100*theirs),
		ours-theirs <= 0.003,
	)
}

func measureWaitingHooks(b *testing.B, t *table) {
	w := newWorkload(b, "{}")
	var pids []int
	for i, s := range w.liveSessions(32) {
		id, hook, event := s.Call(deploy), "denied", "PermissionDenied"
		if i%2 == 0 {
			s.Ask(os.Getpid())
			hook, event = "prompt", "PermissionRequest"
		}
		cmd := job{args: []string{w.permtui, "hook", hook}, input: s.HookInput(event, id, deploy),
			env: []string{"CLAUDE_CODE_ENTRYPOINT=cli"}}.start(b)
		b.Cleanup(func() {
			check(b, cmd.Process.Kill())
			_ = cmd.Wait() // It ends by the signal.
		})
		pids = append(pids, cmd.Process.Pid)
	}
	time.Sleep(3 * time.Second)
	used := share(b, 20*time.Second, pids...)
	waiting, _ := filepath.Glob(filepath.Join(w.ConfigDir, "permtui", "[pw]*s", "*.*"))
	t.add("32 waiting hooks", "at most 1% of a core together", fmt.Sprintf("%.2f%%", 100*used), used <= 0.01 &&
		len(waiting) == 32)
}
