//go:build linux

package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"testing"
	"time"

	"permtui/model"
	"permtui/store/history/historytest"
)

// BenchmarkTargets measures each speed target once, beside its yardstick, and prints the table of
// docs/reference/performance.md. It fails if a target is missed.
func BenchmarkTargets(b *testing.B) {
	var t table
	part := func(name string, measure func(*testing.B, *table)) {
		b.Run(name, func(b *testing.B) { measure(b, &t) })
	}
	part("start", measureStart)
	part("hook", measureHook)
	part("keys", measureKeys)
	part("lint", measureLint)
	part("history", measureHistory)
	part("projects", measureProjects)
	part("checks", measureChecks)
	part("idle", measureIdle)
	part("waiting", measureWaitingHooks)
	part("arriving", measureArrivingPrompts)
	part("large", measureKeysBesideALargePrompt)
	fmt.Printf("\n%s\n\nMeasured on %s.\n\n", &t, hardware())
	if t.missed > 0 {
		b.Errorf("%d of the targets were missed", t.missed)
	}
}

func hardware() string {
	name := runtime.GOARCH
	info, _ := os.ReadFile("/proc/cpuinfo")
	if match := regexp.MustCompile(`model name\s*: (.*)`).FindSubmatch(info); match != nil {
		name = string(match[1])
	}
	return fmt.Sprintf("%d cores of %s, under Linux, built with %s", runtime.NumCPU(), name, runtime.Version())
}

// firstRule is on the screen once the generated rules are: it heads the fold of those for docker.
const firstRule = "docker"

func (w workload) openScreen() *terminal {
	args := w.args("--tab", "allow")
	return openTerminal(w.b, exec.Command(args[0], args[1:]...))
}

func measureStart(b *testing.B, t *table) {
	const rounds, work = 5, "First frame, with 443 rules, 10,000 calls and 200 projects"
	if os.Getenv("CLAUDE_BIN") == "" {
		b.Skip("the yardstick is the real Claude Code: set CLAUDE_BIN")
	}
	w := newWorkload(b, generatedSettings(443))
	w.makeHistory(10_000)
	w.makeProjects(200)
	jailDir := newJail(b)
	var ours, claudes []time.Duration
	peak := 0.0
	for range rounds + 1 {
		screen := w.openScreen()
		ours = append(ours, screen.await(firstRule).Sub(screen.started))
		time.Sleep(2 * time.Second) // The history is read meanwhile, and counts towards the peak.
		peak = max(peak, peakMiB(screen.cmd.Process.Pid))
		screen.kill()

		began := time.Now()
		check(b, jail(jailDir, "true").Run())
		jailTime := time.Since(began)
		claude := openTerminal(b, jail(jailDir, "claude", "--permission-mode", "auto"))
		claudes = append(claudes, claude.await(claudePrompt).Sub(claude.started)-jailTime)
		claude.send("/exit\r")
		time.Sleep(time.Second)
		claude.kill()
	}
	t.addRatio(work, "Claude Code's time to its prompt", 0.042, median(ours[1:]), median(claudes[1:]))
	t.add("Its memory, once the history is read", "at most 27 MiB", fmt.Sprintf("%.0f MiB", peak), peak < 27.5)
}

func measureHook(b *testing.B, t *table) {
	w := newWorkload(b, "{}")
	source := filepath.Join(w.Home, "empty.go")
	w.WriteFile(source, "package main\n\nfunc main() {}\n")
	empty, err := build("empty", source)
	check(b, err)
	input := historytest.New(b, w.ConfigDir, "one", w.Project).HookInput("PreToolUse", "toolu_1", deploy)
	times := sideBySide(b, 300,
		job{args: []string{w.permtui, "hook", "pre"}, input: input}, job{args: []string{empty}, input: input})
	t.addRatio("`hook pre` with no kind and no grant", "an empty Go program", 1.5, times[0], times[1])

	w.WriteFile(filepath.Join(w.Project, "src", "main.go"), "package main\n")
	w.job("protect", "--apply").time(b)
	w.job("add", "allow", "@read @build @edit @fetch").time(b)
	kinds := new(model.ParseFile(model.User, "settings.json", []byte(w.Read(model.User)))).KindArgs()
	for _, c := range []struct{ answer, command string }{
		{"allows", "cd src && go test ./... 2>&1 | tail -5"}, {"asks about", "git push --force origin main"},
	} {
		call, err := json.Marshal(object{
			"hook_event_name": "PreToolUse", "session_id": "one", "cwd": w.Project, "permission_mode": "default",
			"tool_name": "Bash", "tool_input": object{"command": c.command},
		})
		check(b, err)
		hook := w.job(append([]string{"hook", "pre"}, kinds...)...)
		hook.input, hook.env = string(call), append(hook.env, "CLAUDE_PROJECT_DIR="+w.Project)
		times = sideBySide(b, 300, hook, job{args: []string{empty}, input: hook.input})
		t.addRatio("`hook pre` with all eleven kinds, for a line that it "+c.answer, "an empty Go program", 3,
			times[0], times[1])
	}
}

func measureKeys(b *testing.B, t *table) {
	const up, backspace, target = "\x1b[A", "\x7f", 16 * time.Millisecond
	screen := newWorkload(b, generatedSettings(10_000)).openScreen()
	screen.await(firstRule)
	time.Sleep(3 * time.Second) // The findings arrive meanwhile.
	press := func(keys ...string) (waits []time.Duration) {
		for i, key := range keys {
			// Uneven pauses keep the presses from falling in step with the frames.
			time.Sleep(time.Duration(60+i*7%11) * time.Millisecond)
			before := screen.screen()
			sent := screen.send(key)
			drawn := screen.awaitFrame("the key shows", func(now string) bool { return now != before })
			waits = append(waits, drawn.Sub(sent))
		}
		return waits
	}
	moving := median(press(slices.Repeat([]string{down, down, up, up}, 10)...)) // Folded, the list has few rows.
	tabs := median(press(slices.Repeat([]string{"4", "2"}, 15)...))
	press("/")
	filter := median(press(slices.Repeat([]string{"b", "a", "s", "h", backspace, backspace, backspace, backspace}, 5)...))
	t.add("Key press to frame, 10,000 rules", "under 16 ms",
		fmt.Sprintf("%s to move, %s to change tab, %s to filter", short(moving), short(tabs), short(filter)),
		max(moving, tabs, filter) < target)
}

func measureLint(b *testing.B, t *table) {
	took := sideBySide(b, 3, newWorkload(b, generatedSettings(10_000)).job("lint"))[0]
	t.add("`lint` on 10,000 rules", "under a second", short(took), took < time.Second)
}

func measureHistory(b *testing.B, t *table) {
	const calls = 40_000
	settings, rules := largeSettings(b)
	w := newWorkload(b, settings)
	files := w.makeHistory(calls)
	replay := []string{"replay", "--add", string(model.Allow) + ":Bash(npm test *)", "--mode", "default"}

	times := sideBySide(b, 11, w.job("denials"), command(append([]string{"grep", "-cF", "toolDenialKind"}, files...)...))
	t.addRatio("`denials` on 108 MB of history", "`grep -cF`", 1, times[0], times[1])
	times = sideBySide(b, 3, w.job(replay...), w.job("suggest"), w.job("activity", "--since", "1h"),
		command(append([]string{"jq", "empty"}, files...)...))
	t.addRatio("`replay` on that history, with "+rules, "`jq empty`", 0.2, times[0], times[3])
	t.addRatio("`suggest` on the same", "`jq empty`", 0.5, times[1], times[3])
	t.addRatio("`activity --since 1h` on the same", "`jq empty`", 0.2, times[2], times[3])

	large := newWorkload(b, settings)
	large.makeHistory(10 * calls)
	for _, args := range [][]string{{"denials"}, replay, {"suggest"}} {
		times := sideBySide(b, 3, large.job(args...), w.job(args...))
		t.addRatio("`"+args[0]+"` on ten times the history", "the time", 12, times[0], times[1])
	}
	few, many := w.job(replay...).peakMiB(b), large.job(replay...).peakMiB(b)
	t.add("Memory of `replay` on ten times the history", "at most 2 ×, as it follows the distinct calls",
		fmt.Sprintf("%.2f × (%.0f MiB against %.0f MiB)", many/few, many, few), many <= 2*few)
	streamed := large.job("activity", "--json").peakMiB(b)
	t.add("Memory of `activity --json` on that gigabyte", "under 100 MiB", fmt.Sprintf("%.0f MiB", streamed),
		streamed < 100)
}
