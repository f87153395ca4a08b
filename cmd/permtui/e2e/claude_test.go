//go:build linux

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"permtui/model/denial"
	"permtui/store/state"
)

// permtui runs a command inside the jail.
func permtui(t *testing.T, args ...string) {
	t.Helper()
	if out, err := exec.Command(jailPermtui, args...).CombinedOutput(); err != nil {
		t.Fatalf("permtui %s: %v\n%s", strings.Join(args, " "), err, out)
	}
}

func waiters() int {
	files, _ := filepath.Glob(filepath.Join(state.Dir(jailConfig), "waiters", "*.wait"))
	return len(files)
}

// startHooked installs the hooks, and starts the Recently denied tab beside Claude Code in auto mode.
func startHooked(t *testing.T) (*terminal, *claude) {
	t.Helper()
	permtui(t, "hooks", "install")
	permtui(t, "auto-mode", "defaults") // Until it knows the built-in rules, the screen asks before it approves.
	return openTerminal(t, exec.Command(jailPermtui, "--tab", "denied")), startClaude(t, "auto")
}

// pressRetry presses r once a hook waits and the screen shows the text, and returns when it did.
func pressRetry(t *testing.T, screen *terminal, text string) time.Time {
	t.Helper()
	until(t, "the hook waits", func() bool { return waiters() == 1 })
	screen.await(text)
	time.Sleep(time.Second) // The screen ignores approval keys just after a row arrives.
	return screen.send("r")
}

func TestRetryRunsABlockedCallOnce(t *testing.T) {
	if !inJail(t) {
		return
	}
	const target = jailHome + "/BLOCK"
	screen, c := startHooked(t)

	c.say("RUN touch " + target)
	if d := c.awaitDenial(1); d.Kind != denial.Classifier || exists(target) {
		t.Fatalf("the classifier did not block the call: %+v", d)
	}
	pressed := pressRetry(t, screen, "touch "+target)
	until(t, "the command has run", func() bool { return exists(target) })
	t.Logf("from r to effect: %v", time.Since(pressed).Round(time.Millisecond))
	screen.await(denial.Row{Status: denial.Status{State: denial.Ran}}.Advice())

	check(t, os.Remove(target))
	c.say("RUN touch " + target)
	if d := c.awaitDenial(2); d.Kind != denial.Classifier || exists(target) {
		t.Fatalf("the same call was not blocked again: %+v", d)
	}
	screen.await(string(denial.DeniedAgain))

	until(t, "the hook waits", func() bool { return waiters() == 1 })
	c.say("/clear")
	c.awaitFrame("the screen is cleared", func(screen string) bool { return !strings.Contains(screen, target) })
	until(t, "the waiter has left with its session", func() bool { return waiters() == 0 })
	c.say("RUN touch " + target)
	until(t, "the hook waits", func() bool { return waiters() == 1 })
	check(t, c.cmd.Process.Kill())
	until(t, "the waiter has left with the crashed process", func() bool { return waiters() == 0 })
}

func TestASubagentsBlockedCallCanBeRetried(t *testing.T) {
	if !inJail(t) {
		return
	}
	const target = jailHome + "/BLOCK"
	screen, c := startHooked(t)

	c.say(order("Agent", object{"prompt": "RUN touch " + target}))
	if d := c.awaitDenial(1); d.Kind != denial.Classifier || d.Subagent == "" || exists(target) {
		t.Fatalf("the classifier did not block a subagent's call: %+v", d)
	}
	pressRetry(t, screen, "from a subagent")
	until(t, "the command has run", func() bool { return exists(target) })
	screen.await(denial.Row{Status: denial.Status{State: denial.Ran}}.Advice())
}

func TestADenyRuleStopsTheRunningSession(t *testing.T) {
	if !inJail(t) {
		return
	}
	const rule = "Bash(touch *)"
	permtui(t, "add", "allow", "Bash(ls)") // Claude Code watches only the folders that exist when it starts.
	c := startClaude(t, "auto")
	c.say("RUN touch " + jailHome + "/before")
	until(t, "the command has run", func() bool { return exists(jailHome + "/before") })

	screen := openTerminal(t, exec.Command(jailPermtui, "--tab", "deny"))
	screen.await("Add a new rule")
	screen.send("a")
	screen.await("cancel")
	screen.send(rule)
	screen.await(rule)
	screen.send("\r")
	until(t, "the rule is saved", func() bool {
		text, _ := os.ReadFile(jailConfig + "/settings.json")
		return strings.Contains(string(text), rule)
	})

	// Claude Code takes a moment to notice a changed file, and does not say when it has.
	var target string
	tries := 0
	until(t, "a call is denied", func() bool {
		time.Sleep(2 * time.Second)
		tries++
		target = fmt.Sprint(jailHome, "/after", tries)
		c.say("RUN touch " + target)
		until(t, "the call has ended", func() bool { return exists(target) || len(c.denials()) > 0 })
		return !exists(target)
	})
	if d := c.awaitDenial(1); d.Kind != denial.Rule || d.Call.Subject() != "touch "+target || exists(target) {
		t.Fatalf("the rule did not stop the call: %+v", d)
	}
	screen.send("1")
	screen.await("touch " + target)
}
