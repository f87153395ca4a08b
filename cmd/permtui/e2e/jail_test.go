//go:build linux

package e2e

import (
	"bufio"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"permtui/model/denial"
	"permtui/store/history"
)

type object = map[string]any

// The jail's folders, as seen from inside.
const (
	jailHome    = "/home/u"
	jailProject = jailHome + "/proj"
	jailOther   = jailHome + "/other"
	jailConfig  = jailHome + "/.claude"
	jailPermtui = jailHome + "/bin/permtui"
	// jailMark is set for a test that runs inside.
	jailMark = "E2E_IN_JAIL"
)

// jail makes the command that runs a program in the jail, with no network and dir/home as its home.
func jail(dir string, args ...string) *exec.Cmd {
	return tool(filepath.Join(repository, ".ci", "claude", "jail"), append([]string{dir}, args...)...)
}

// newJail makes a jail's folder, in which Claude Code starts without a question.
func newJail(t testing.TB) string {
	dir := t.TempDir()
	const keyEnd = "y-key-for-local-mock" // The last 20 characters of the jail's made-up key.
	trusted := object{"hasTrustDialogAccepted": true}
	onboarded, err := json.Marshal(object{
		"hasCompletedOnboarding": true,
		"customApiKeyResponses":  object{"approved": []string{keyEnd}},
		"projects":               object{jailProject: trusted, jailOther: trusted},
	})
	check(t, err)
	check(t, os.MkdirAll(filepath.Join(dir, "home", "bin"), 0o700))
	check(t, os.WriteFile(filepath.Join(dir, "home", ".claude.json"), onboarded, 0o600))
	return dir
}

// inJail reports whether the test runs inside the jail. Outside it runs the same test inside, from a copy of the test
// binary, so that the API, both terminals and both programs share the jail's loopback and process numbers.
func inJail(t *testing.T) bool {
	if os.Getenv(jailMark) != "" {
		startAPI(t)
		return true
	}
	if os.Getenv("CLAUDE_BIN") == "" {
		t.Skip("set CLAUDE_BIN=$(.ci/claude/install) to test with the real Claude Code")
	}
	dir := newJail(t)
	self, err := os.Executable()
	check(t, err)
	for name, path := range map[string]string{"permtui": program(t), "test": self} {
		data, err := os.ReadFile(path)
		check(t, err)
		check(t, os.WriteFile(filepath.Join(dir, "home", "bin", name), data, 0o700))
	}
	out, err := jail(dir, "env", jailMark+"=1", jailHome+"/bin/test", "-test.v", "-test.timeout=8m",
		"-test.run=^"+t.Name()+"$").CombinedOutput()
	t.Logf("in the jail:\n%s", out)
	if err != nil || !strings.Contains(string(out), "--- PASS") {
		t.Fatalf("the test failed in the jail: %v", err)
	}
	return false
}

// startAPI starts the scripted model and classifier. The script's first lines say what orders they take.
func startAPI(t *testing.T) {
	api := exec.CommandContext(t.Context(), "python3", "/opt/harness/mock_api.py")
	api.Stderr = os.Stderr
	out, err := api.StdoutPipe()
	check(t, err)
	check(t, api.Start())
	_, err = bufio.NewReader(out).ReadString('\n')
	check(t, err)
}

// order is the line that has the scripted model call a tool.
func order(tool string, input object) string {
	data, _ := json.Marshal(input) // The values are plain.
	return "CALL " + tool + " " + string(data)
}

// claude is the real Claude Code in a terminal. It is for use inside the jail.
type claude struct {
	*terminal
	reader *history.Log
}

func startClaude(t *testing.T, mode string) *claude { return startClaudeIn(t, jailProject, mode) }

func startClaudeIn(t *testing.T, dir, mode string) *claude {
	cmd := exec.Command("claude", "--permission-mode", mode)
	cmd.Dir = dir
	// The emulator takes a byte of the title's "✳" for the title's end, and prints the rest.
	t.Setenv("CLAUDE_CODE_DISABLE_TERMINAL_TITLE", "1")
	c := &claude{
		terminal: openTerminal(t, cmd),
		reader:   history.NewLog(history.Source{ConfigDir: jailConfig}, history.Options{DeniedOnly: true}),
	}
	until(t, "Claude Code has started", c.idle)
	c.await("❯")
	return c
}

// claudePrompt is in the line below Claude Code's prompt, in every mode but the default.
const claudePrompt = "shift+tab to cycle"

// say types a message once the session is idle, and sends it.
func (c *claude) say(text string) {
	c.t.Helper()
	until(c.t, "Claude Code is idle", c.idle)
	unwrapped := func(s string) string { return strings.Join(strings.Fields(s), "") }
	last := unwrapped(text[strings.LastIndexByte(text, '\n')+1:])
	times := func(screen string) int { return strings.Count(unwrapped(screen), last) }
	before := times(c.screen())
	c.send("\x1b[200~" + text + "\x1b[201~")
	c.awaitFrame("the message is typed", func(screen string) bool { return times(screen) > before })
	c.send("\r")
}

func (c *claude) idle() bool {
	live, _ := history.Source{ConfigDir: jailConfig}.LiveIn(c.cmd.Process.Pid)
	return live.Idle()
}

// denials returns those in the transcripts now, the newest first.
func (c *claude) denials() []denial.Denial {
	_, err := c.reader.Refresh(c.t.Context(), nil)
	check(c.t, err)
	return c.reader.Denials()
}

// awaitDenial waits for the nth denial, and for its turn to end.
func (c *claude) awaitDenial(n int) denial.Denial {
	c.t.Helper()
	until(c.t, "the call is denied", func() bool { return len(c.denials()) >= n && c.idle() })
	return c.denials()[0]
}
