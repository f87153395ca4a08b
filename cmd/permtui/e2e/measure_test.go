//go:build linux

package e2e

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// job is a command line to be timed.
type job struct {
	args  []string
	input string
	// env adds to the process's environment.
	env []string
	// mayFind reports a command that exits with 1 when it finds something.
	mayFind bool
}

func command(args ...string) job { return job{args: args} }

// start gives the job a pipe to write to, since grep stops early if its output is /dev/null.
func (j job) start(b *testing.B) *exec.Cmd {
	cmd := tool(j.args[0], j.args[1:]...)
	cmd.Env, cmd.Stdin, cmd.Stdout = append(os.Environ(), j.env...), strings.NewReader(j.input), io.Discard
	check(b, cmd.Start())
	return cmd
}

func (j job) time(b *testing.B) time.Duration {
	began := time.Now()
	if err := j.start(b).Wait(); err != nil && !j.mayFind {
		b.Fatalf("%.5q: %v", j.args, err)
	}
	return time.Since(began)
}

// sideBySide runs the jobs in turn, so that all meet the same load, and returns each one's median time. A first round
// warms the page cache.
func sideBySide(b *testing.B, rounds int, jobs ...job) []time.Duration {
	samples := make([][]time.Duration, len(jobs))
	for range rounds + 1 {
		for i, j := range jobs {
			samples[i] = append(samples[i], j.time(b))
		}
	}
	medians := make([]time.Duration, len(jobs))
	for i := range jobs {
		medians[i] = median(samples[i][1:])
	}
	return medians
}

func median(samples []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(samples))[len(samples)/2]
}

// peakMiB runs the job and watches its memory. What the system reports at its end would include this process's own.
func (j job) peakMiB(b *testing.B) float64 {
	cmd, peak := j.start(b), 0.0
	for now := peakMiB(cmd.Process.Pid); now > 0; now = peakMiB(cmd.Process.Pid) {
		peak = now
		time.Sleep(time.Millisecond)
	}
	if err := cmd.Wait(); !j.mayFind {
		check(b, err)
	}
	return peak
}

var highWaterMark = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)

// peakMiB returns the most memory that a process has had resident, or 0 once it has ended.
func peakMiB(pid int) float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	match := highWaterMark.FindSubmatch(status)
	if match == nil {
		return 0
	}
	kib, _ := strconv.ParseFloat(string(match[1]), 64)
	return kib / 1024
}

// processorTime returns how long a process's threads have run.
func processorTime(b *testing.B, pid int) time.Duration {
	threads, err := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", pid))
	if err != nil || len(threads) == 0 {
		b.Fatalf("process %d has no schedstat", pid)
	}
	var total time.Duration
	for _, path := range threads {
		var ran time.Duration
		text, _ := os.ReadFile(path) // The thread may have ended.
		_, _ = fmt.Sscan(string(text), &ran)
		total += ran
	}
	return total
}

// table collects the figures, as Markdown.
type table struct {
	lines  []string
	missed int
}

func (t *table) add(work, target, figure string, met bool) {
	result := "pass"
	if !met {
		result = "**fail**"
		t.missed++
	}
	t.lines = append(t.lines, fmt.Sprintf("| %s | %s | %s | %s |", work, target, figure, result))
}

// addRatio adds a time that may be at most limit times its yardstick's.
func (t *table) addRatio(work, yardstick string, limit float64, took, against time.Duration) {
	ratio := float64(took) / float64(against)
	t.add(work, fmt.Sprintf("at most %g × %s", limit, yardstick),
		fmt.Sprintf("%.2f × (%s against %s)", ratio, short(took), short(against)), ratio <= limit)
}

func (t *table) String() string {
	return "| Work | Target | Figure | Result |\n|---|---|---|---|\n" + strings.Join(t.lines, "\n")
}

func short(d time.Duration) string {
	switch {
	case d >= time.Second:
		return fmt.Sprintf("%.2f s", d.Seconds())
	case d >= 20*time.Millisecond:
		return fmt.Sprintf("%d ms", d.Milliseconds())
	}
	return fmt.Sprintf("%.1f ms", d.Seconds()*1000)
}
