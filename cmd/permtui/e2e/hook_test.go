//go:build linux

package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"

	"permtui/model"
	"permtui/model/denial"
	"permtui/store"
	"permtui/store/history/historytest"
	"permtui/store/inbox"
	"permtui/store/state"
	"permtui/store/storetest"
)

var deploy = model.NewCall("Bash", "./deploy.sh")

// blocked is a scratch machine on which the classifier has blocked one call.
type blocked struct {
	t       *testing.T
	env     *storetest.Env
	session *historytest.Session
	inbox   *inbox.Inbox
	options inbox.GrantOptions
}

func newBlocked(t *testing.T) *blocked {
	env := storetest.New(t)
	project, err := store.Open(store.Options{Project: env.Project, ManagedDir: env.ManagedDir})
	check(t, err)
	b := &blocked{
		t: t, env: env, session: historytest.New(t, env.ConfigDir, "one", env.Project),
		inbox:   inbox.New(project),
		options: inbox.GrantOptions{Lifetime: time.Hour, Confirms: func(denial.Ruling) bool { return true }},
	}
	b.session.Block(b.session.Call(deploy), "Blocked by classifier")
	return b
}

func (b *blocked) row() denial.Row {
	d, err := b.inbox.Denials(b.t.Context(), denial.Filter{Older: true}, nil)
	check(b.t, err)
	return d.Rows[0]
}

func (b *blocked) approve() { check(b.t, b.inbox.Approve(b.t.Context(), b.row(), b.options)) }

func (b *blocked) input(event string) string { return b.session.HookInput(event, "toolu_1", deploy) }

// outcome is how a run of the program ended.
type outcome struct {
	status         int
	stdout, stderr string
}

func run(t *testing.T, input string, args ...string) outcome {
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), program(t), args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &stdout, &stderr
	_ = cmd.Run() // The status tells.
	return outcome{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

func (o outcome) allows() bool {
	var decision struct {
		HookSpecificOutput struct{ HookEventName, PermissionDecision string }
	}
	return o.status == 0 && o.stderr == "" && json.Unmarshal([]byte(o.stdout), &decision) == nil &&
		decision.HookSpecificOutput.HookEventName == "PreToolUse" && decision.HookSpecificOutput.PermissionDecision == "allow"
}

func TestHookPreFailsInSilence(t *testing.T) {
	b := newBlocked(t)
	input := b.input("PreToolUse")
	silent := func(what, input string, args ...string) {
		t.Helper()
		if got := run(t, input, args...); got != (outcome{}) {
			t.Errorf("%s: got %+v", what, got)
		}
	}
	silent("no grant", input, "hook", "pre")
	b.approve()
	for _, bad := range []string{
		"", "null", "[]", "\xff\x00", input[:len(input)-1], input + "}", strings.Repeat("[", 1<<20),
		`{"session_id":1}`, `{"session_id":"one","tool_name":"Bash","tool_input":"x"}`, b.input("PostToolUse"),
	} {
		silent(fmt.Sprintf("input %.20q", bad), bad, "hook", "pre")
	}
	for _, args := range []string{
		"hook pre --bogus", "hook --bogus pre", "--bogus hook pre", "hook pre more", "hook pre --project",
	} {
		silent(args, input, strings.Fields(args)...)
	}
	version := filepath.Join(state.Dir(b.env.ConfigDir), "version")
	b.env.WriteFile(version, "999")
	silent("state of a newer permtui", input, "hook", "pre")
	check(t, os.Remove(version))

	b.env.WriteFile(filepath.Join(b.env.Home, ".config", "permtui", "config.yaml"), "theme: [")
	t.Setenv("PERMTUI_THEME", "none such")
	if got := run(t, input, "--managed-dir", b.env.ManagedDir, "hook", "pre"); !got.allows() {
		t.Errorf("with a broken configuration, after all those failures: got %+v", got)
	}
	t.Setenv("HOME", "")
	t.Setenv("CLAUDE_CONFIG_DIR", "")
	silent("no home folder", input, "hook", "pre")
}

func TestRacingHookProcessesAllowOnce(t *testing.T) {
	b := newBlocked(t)
	b.approve()
	input := b.input("PreToolUse")
	program(t)
	var allowed atomic.Int32
	var hooks sync.WaitGroup
	for range 16 {
		hooks.Go(func() {
			if got := run(t, input, "hook", "pre"); got.allows() {
				allowed.Add(1)
			} else if got != (outcome{}) {
				t.Errorf("got %+v", got)
			}
		})
	}
	hooks.Wait()
	if allowed.Load() != 1 {
		t.Errorf("%d hooks allowed the call", allowed.Load())
	}
}

func TestHookPreLeavesBeforeTheLibrariesStart(t *testing.T) {
	b := newBlocked(t)
	t.Setenv("GODEBUG", "inittrace=1")
	got := run(t, b.input("PreToolUse"), "hook", "pre")
	if !strings.Contains(got.stderr, "init os ") {
		t.Fatalf("there is no trace in %q", got.stderr)
	}
	for _, library := range []string{"init unicode ", "charmbracelet/bubbletea", "spf13/", "init permtui/model"} {
		if strings.Contains(got.stderr, library) {
			t.Errorf("%s was initialised:\n%s", library, got.stderr)
		}
	}
}

func TestNothingQueriesATerminalButTheScreen(t *testing.T) {
	b := newBlocked(t)
	t.Setenv("TERM", "xterm-256color")
	t.Setenv("CI", "") // Under CI the libraries would not query anyway.
	onSilentTerminal := func(input io.Reader, args ...string) string {
		terminal, device, err := pty.Open()
		check(t, err)
		defer terminal.Close()
		cmd := exec.CommandContext(t.Context(), program(t), args...)
		cmd.Stdin, cmd.Stdout, cmd.Stderr = device, device, device
		cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true, Ctty: 1}
		if input != nil {
			cmd.Stdin = input
		}
		check(t, cmd.Run())
		check(t, device.Close())
		sent, _ := io.ReadAll(terminal) // Linux ends the output with an error.
		return string(sent)
	}
	for range 2 {
		for _, input := range []io.Reader{nil, strings.NewReader("{}")} {
			if sent := onSilentTerminal(input, "hook", "pre") + onSilentTerminal(input, "hook", "denied"); sent != "" {
				t.Errorf("a hook sent %q", sent)
			}
		}
		b.approve() // The second round takes the long way, through every library's start.
	}
	if sent := onSilentTerminal(nil, "--version"); strings.Contains(sent, "\x1b") || sent == "" {
		t.Errorf("--version sent %q", sent)
	}
}

func TestHookDeniedWakesOnRetry(t *testing.T) {
	b := newBlocked(t)
	input := b.input("PermissionDenied")
	t.Setenv("CLAUDE_CODE_ENTRYPOINT", "sdk-cli")
	if got := run(t, input, "hook", "denied"); got != (outcome{}) {
		t.Errorf("under claude -p: got %+v", got)
	}
	t.Setenv("CLAUDE_CODE_ENTRYPOINT", "cli")
	if got := run(t, "{", "hook", "denied"); got != (outcome{}) {
		t.Errorf("with bad input: got %+v", got)
	}
	b.session.RunIn(os.Getpid(), "idle")
	ended := make(chan outcome, 1)
	go func() { ended <- run(t, input, "hook", "denied") }()
	until(t, "the hook waits", func() bool { return b.row().Wakeable })
	check(t, b.inbox.Retry(b.t.Context(), b.row(), b.options))
	if got := <-ended; got.status != 2 || got.stdout != "" || !strings.Contains(got.stderr, "may retry") {
		t.Errorf("got %+v", got)
	}
}

func TestNoWaiterOutlivesItsClaudeCode(t *testing.T) {
	for _, isParent := range []bool{true, false} {
		b := newBlocked(t)
		t.Setenv("CLAUDE_CODE_ENTRYPOINT", "cli")
		shell := exec.CommandContext(t.Context(), "sh", "-c", `"$0" hook denied; :`, program(t))
		shell.Stdin = strings.NewReader(b.input("PermissionDenied"))
		claude := shell
		if !isParent {
			claude = exec.CommandContext(t.Context(), "sleep", "600")
			check(t, claude.Start())
			b.session.RunIn(claude.Process.Pid, "idle")
		}
		check(t, shell.Start())
		until(t, "the hook waits", func() bool { return b.row().Wakeable })
		check(t, claude.Process.Kill())
		until(t, "the hook has ended", func() bool { return !b.row().Wakeable })
		_, _ = claude.Wait(), shell.Wait() // One was killed.
	}
}

func TestHookPreEnforcesKinds(t *testing.T) {
	b := newBlocked(t)
	t.Setenv("CLAUDE_PROJECT_DIR", b.env.Project)
	answer := func(call model.Call, mode model.Mode, args string) string {
		t.Helper()
		input, err := json.Marshal(object{
			"hook_event_name": "PreToolUse", "session_id": "one", "cwd": b.env.Project, "permission_mode": mode,
			"tool_name": call.Tool, "tool_input": call.Input,
		})
		check(t, err)
		got := run(t, string(input), append([]string{"--managed-dir", b.env.ManagedDir, "hook", "pre"},
			strings.Fields(args)...)...)
		var decision struct {
			HookSpecificOutput struct{ PermissionDecision string }
		}
		if got != (outcome{}) && (json.Unmarshal([]byte(got.stdout), &decision) != nil || got.status != 0) {
			t.Fatalf("got %+v", got)
		}
		return decision.HookSpecificOutput.PermissionDecision
	}
	push := model.NewCall("Bash", "git push -f")
	for _, c := range []struct {
		mode       model.Mode
		args, want string
	}{
		{model.ModeBypass, "--ask=@git", "ask"},
		{model.ModeDontAsk, "--ask=@git", "deny"},
		{model.ModeDefault, "--ask=@git --deny=@git/force-push", "deny"},
		{model.ModeDefault, "--ask=@git --ask-except=@git/force-push", ""},
		{model.ModeDefault, "--ask=@later --warn=@git --later --ask=@git", "ask"},
		{model.ModeDefault, "--allow=@git --allow=@outward", ""},
	} {
		if got := answer(push, c.mode, c.args); got != c.want {
			t.Errorf("%s in %s mode: got %q, want %q", c.args, c.mode, got, c.want)
		}
	}

	b.env.Write(model.Project, "{")
	if got := answer(push, model.ModeDefault, "--ask=@git"); got != "ask" {
		t.Errorf("beside an invalid file, the protection gives %q", got)
	}
	if got := answer(model.NewCall("Bash", "ls"), model.ModeDefault, "--allow=@read"); got != "" {
		t.Errorf("beside an invalid file, @read gives %q", got)
	}

	b.approve()
	if got := answer(deploy, model.ModeAuto, "--ask=@unknown --ask=@publishing"); got != "ask" {
		t.Errorf("a grant passed a kind in Ask: %q", got)
	}
	if got := answer(deploy, model.ModeAuto, "--ask=@git"); got != "allow" {
		t.Errorf("the grant did not wait until the kind was gone: %q", got)
	}
}
