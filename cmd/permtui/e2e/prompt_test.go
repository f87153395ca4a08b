//go:build linux

package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"permtui/store/history"
	"permtui/store/state"
)

func promptHooks() int {
	files, _ := filepath.Glob(filepath.Join(state.Dir(jailConfig), "prompts", "*.prompt"))
	return len(files)
}

// startAsking installs the hooks, and starts the screen beside two sessions in two projects.
func startAsking(t *testing.T) (screen *terminal, here, there *claude) {
	t.Helper()
	permtui(t, "hooks", "install")
	check(t, os.MkdirAll(filepath.Join(jailOther, ".git"), 0o700))
	return openTerminal(t, exec.Command(jailPermtui)), startClaudeIn(t, jailProject, "default"),
		startClaudeIn(t, jailOther, "default")
}

// ask has a session come to a prompt for a command, and waits until the screen takes an answer to it.
func (c *claude) ask(screen *terminal, command string) {
	c.t.Helper()
	c.say("RUN " + command)
	screen.awaitRow(command, "enter allow")
}

func TestEachAnswerReachesItsSession(t *testing.T) {
	if !inJail(t) {
		return
	}
	screen, here, there := startAsking(t)
	here.ask(screen, "touch once")
	here.await("Do you want to proceed?")
	pressed := screen.send("\r")
	until(t, "the command has run", func() bool { return exists(jailProject + "/once") })
	t.Logf("from enter to effect: %v", time.Since(pressed).Round(time.Millisecond))
	screen.await("Allowed, and the call")

	there.ask(screen, "touch session")
	screen.send("s")
	screen.await("Bash(touch session)")
	screen.send("\r")
	until(t, "the command has run", func() bool { return exists(jailOther + "/session") })
	check(t, os.Remove(jailOther+"/session"))
	there.say("RUN touch session")
	until(t, "the command has run again, unasked", func() bool { return exists(jailOther + "/session") })

	there.ask(screen, "touch saved")
	screen.send("a")
	screen.await("Bash(touch saved)")
	screen.send("\r")
	until(t, "the command has run", func() bool { return exists(jailOther + "/saved") })
	if text, _ := os.ReadFile(jailOther + "/.claude/settings.local.json"); !strings.Contains(string(text),
		"Bash(touch saved)") {
		t.Errorf("the session's project has %q", text)
	}

	here.ask(screen, "touch refused")
	screen.send("n")
	screen.await("Refuse this call")
	screen.send("use mkdir")
	screen.await("use mkdir")
	screen.send("\r")
	if d := here.awaitDenial(1); !strings.Contains(d.Reason, "use mkdir") || exists(jailProject+"/refused") {
		t.Errorf("the refusal came out as %+v", d)
	}
}

func TestPromptsComeAndGo(t *testing.T) {
	if !inJail(t) {
		return
	}
	screen, here, there := startAsking(t)
	here.ask(screen, "touch first")
	there.say("RUN touch second")
	screen.await("2 waiting")
	out, err := exec.Command(jailPermtui, "sessions", "--brief").Output()
	if string(out) != "2 waiting\n" {
		t.Errorf("sessions printed %q, %v", out, err)
	}

	here.await("Do you want to proceed?")
	here.send("\r") // The session's own Yes.
	screen.await("1 waiting")
	screen.send("\r")
	until(t, "the first hook has left", func() bool { return promptHooks() == 1 })
	time.Sleep(time.Second)
	if !exists(jailProject+"/first") || exists(jailOther+"/second") {
		t.Fatal("a key that was meant for the first prompt answered the second")
	}

	check(t, there.cmd.Process.Kill())
	until(t, "the hook has left with its session", func() bool { return promptHooks() == 0 })
	screen.awaitFrame("no row is left", func(s string) bool { return !strings.Contains(s, "touch second") })
}

func TestTwoPromptsOfOneSessionAreAnsweredApart(t *testing.T) {
	if !inJail(t) {
		return
	}
	screen, here, _ := startAsking(t)
	for _, name := range []string{"a", "b"} {
		check(t, os.WriteFile(jailHome+"/"+name+".txt", []byte("text of "+name), 0o600))
	}
	here.say(order("Read", object{"file_path": jailHome + "/a.txt"}) + "\n" + order("Read",
		object{"file_path": jailHome + "/b.txt"}))
	screen.await("2 waiting")
	time.Sleep(time.Second)
	screen.send("\r")
	screen.await("1 waiting")
	time.Sleep(2 * time.Second)
	screen.send("n")
	screen.await("Refuse this call")
	screen.send("\r")
	here.awaitDenial(1)
	var report struct{ Calls []struct{ Tool, By string } }
	out, err := exec.Command(jailPermtui, "activity", "--json").Output()
	check(t, err)
	check(t, json.Unmarshal(out, &report))
	if len(report.Calls) != 1 || report.Calls[0].By != "person" {
		t.Errorf("the calls that ran are %+v", report.Calls)
	}
}

func TestTheHookNeverStallsAnUnattendedRun(t *testing.T) {
	if !inJail(t) {
		return
	}
	permtui(t, "hooks", "install")
	for mode, command := range map[string]string{"default": "touch unattended", "auto": "touch BLOCK"} {
		run := exec.Command("timeout", "60", "claude", "-p", "--permission-mode", mode, "RUN "+command)
		if out, err := run.CombinedOutput(); err != nil {
			t.Errorf("claude -p in %s mode: %v\n%s", mode, err, out)
		}
	}
	if exists(jailProject+"/unattended") || promptHooks()+waiters() > 0 {
		t.Error("the call ran, or a hook stayed")
	}
}

// The editor extensions drive Claude Code over its streaming interface, under an entry point of their own.
func TestRetryWakesASessionOfAnEditorExtension(t *testing.T) {
	if !inJail(t) {
		return
	}
	const target = jailHome + "/BLOCK"
	permtui(t, "hooks", "install")
	screen := openTerminal(t, exec.Command(jailPermtui, "--tab", "denied"))
	session := exec.CommandContext(t.Context(), "claude", "--output-format", "stream-json", "--input-format",
		"stream-json",
		"--verbose", "--permission-prompt-tool", "stdio", "--permission-mode", "auto")
	session.Env = append(os.Environ(), "CLAUDE_CODE_ENTRYPOINT=claude-vscode")
	in, err := session.StdinPipe()
	check(t, err)
	check(t, session.Start())
	check(t, json.NewEncoder(in).Encode(object{"type": "user",
		"message": object{"role": "user", "content": "RUN touch " + target}}))
	until(t, "the turn has ended while the hook waits", func() bool {
		live := history.Source{ConfigDir: jailConfig}.Running()
		return waiters() == 1 && len(live) == 1 && live[0].Idle()
	})
	pressRetry(t, screen, "touch "+target)
	until(t, "the command has run", func() bool { return exists(target) })

	check(t, json.NewEncoder(in).Encode(object{"type": "user",
		"message": object{"role": "user", "content": "RUN touch BLOCK-again"}}))
	until(t, "the hook waits", func() bool { return waiters() == 1 })
	check(t, session.Process.Signal(syscall.SIGTERM))
	_ = session.Wait() // It ends by the signal.
	until(t, "the hook has left", func() bool { return waiters() == 0 })
}
