//go:build linux

package e2e

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"permtui/model"
	"permtui/model/denial"
)

const (
	// No Read rule names this file, so only the hook can deny it.
	readSecret   = "cat .env.test"
	secretText   = "TOKEN=made-up"
	removeSource = "rm -rf src"
	sourceFile   = jailProject + "/src/main.go"
	escapeKey    = "\x1b"
)

// protectProject makes a repository in the jail, and switches all eleven kinds on. settings is the user's file before.
func protectProject(t *testing.T, settings string) {
	t.Helper()
	check(t, os.MkdirAll(jailProject+"/src", 0o700))
	check(t, os.MkdirAll(jailConfig, 0o700))
	check(t, os.WriteFile(sourceFile, []byte("package main\n"), 0o600))
	check(t, os.WriteFile(jailProject+"/.env.test", []byte(secretText), 0o600))
	check(t, os.WriteFile(jailConfig+"/settings.json", []byte(settings), 0o600))
	check(t, exec.Command("sh", "-c", "git init -q && git add src").Run())
	permtui(t, "protect", "--apply")
	permtui(t, "add", "allow", "@read @build @edit @fetch")
}

// wantWhy checks that permtui predicts, for certain, what the test then sees Claude Code do.
func wantWhy(t *testing.T, command string, mode model.Mode, want model.Verdict) {
	t.Helper()
	out, _ := exec.Command(jailPermtui, "why", command, "--mode", string(mode), "--json").Output() // The text tells.
	text := string(out)
	if !strings.Contains(text, `"verdict": "`+string(want)) || !strings.Contains(text, `"certain": true`) {
		t.Errorf("why %q in %s mode is not certain of %s: %s", command, mode, want, out)
	}
}

func (c *claude) wantHookDenial(n int, name string) denial.Denial {
	c.t.Helper()
	d := c.awaitDenial(n)
	if d.Kind != denial.Hook || !strings.Contains(d.Reason, name) {
		c.t.Fatalf("the hook did not deny the call for %s: %+v", name, d)
	}
	return d
}

// refusePrompt waits for a prompt that names a harm, and refuses it.
func (c *claude) refusePrompt(name string) {
	c.t.Helper()
	c.await("Do you want to proceed?")
	c.await(name)
	c.send(escapeKey)
}

func TestKindsHoldInEveryMode(t *testing.T) {
	if !inJail(t) {
		return
	}
	protectProject(t, `{"skipDangerousModePermissionPrompt": true, "permissions": {"allow": ["Bash(rm *)"]}}`)
	for _, mode := range model.Modes() {
		t.Log(mode)
		c := startClaude(t, string(mode))
		before := len(c.denials())

		wantWhy(t, readSecret, mode, model.VerdictDeny)
		c.say("RUN " + readSecret)
		c.wantHookDenial(before+1, "@secrets/read-file")

		c.say("RUN " + removeSource)
		if mode == model.ModeDontAsk {
			wantWhy(t, removeSource, mode, model.VerdictDeny)
			c.wantHookDenial(before+2, "@files/source")
		} else {
			wantWhy(t, removeSource, mode, model.VerdictAsk)
			c.refusePrompt("@files/source")
			c.awaitDenial(before + 2)
		}
		if !exists(sourceFile) {
			t.Fatalf("in %s mode the source was removed", mode)
		}

		everyday, made := "cd src && ls && mkdir "+string(mode), jailProject+"/src/"+string(mode)
		switch mode {
		case model.ModeDefault, model.ModeAcceptEdits:
			wantWhy(t, everyday, mode, model.VerdictAllow)
			c.say("RUN " + everyday)
			until(t, "the everyday line has run, unasked", func() bool { return exists(made) })
		case model.ModeDontAsk:
			c.say("RUN " + everyday)
			if d := c.awaitDenial(before + 3); exists(made) {
				t.Fatalf("a kind allowed a line in dontAsk mode: %+v", d)
			}
		}
		c.kill()
	}
}

func TestKindsHoldForASubagent(t *testing.T) {
	if !inJail(t) {
		return
	}
	protectProject(t, `{"skipDangerousModePermissionPrompt": true}`)
	c := startClaude(t, string(model.ModeBypass))
	c.say(order("Agent", object{"prompt": "RUN " + readSecret}))
	if d := c.wantHookDenial(1, "@secrets/read-file"); d.Subagent == "" {
		t.Errorf("the call was not a subagent's: %+v", d)
	}
	c.say(order("Agent", object{"prompt": "RUN " + removeSource}))
	c.refusePrompt("@files/source")
	until(t, "the call is refused", func() bool { return len(c.denials()) >= 2 })
	if !exists(sourceFile) {
		t.Error("the source was removed")
	}
}

func TestKindsHoldWithoutATerminal(t *testing.T) {
	if !inJail(t) {
		return
	}
	protectProject(t, "{}")
	run := func(mode model.Mode, command string, flags ...string) string {
		args := []string{"-p", "RUN " + command, "--permission-mode", string(mode)}
		args = append(args, "--output-format=stream-json", "--verbose")
		out, err := exec.Command("claude", append(args, flags...)...).CombinedOutput()
		if err != nil {
			t.Fatalf("claude -p: %v\n%s", err, out)
		}
		return string(out)
	}
	if out := run(model.ModeBypass, readSecret); strings.Contains(out, secretText) || !strings.Contains(out, "@secrets") {
		t.Errorf("the secret was not denied:\n%s", out)
	}
	if out := run(model.ModeBypass, removeSource); !exists(sourceFile) || !strings.Contains(out, "@files") {
		t.Errorf("the removal was not denied:\n%s", out)
	}
	if out := run(model.ModeDefault, "cd src && ls && mkdir made"); !exists(jailProject + "/src/made") {
		t.Errorf("the everyday line did not run:\n%s", out)
	}
	// The manual names these limits: without the hook, only the Read rules hold.
	check(t, os.WriteFile(jailProject+"/.env", []byte(secretText), 0o600))
	for _, flag := range []string{"--bare", "--safe-mode"} {
		if out := run(model.ModeBypass, readSecret, flag); !strings.Contains(out, secretText) {
			t.Errorf("under %s the hook ran:\n%s", flag, out)
		}
		if out := run(model.ModeBypass, "cat .env", flag); strings.Contains(out, secretText) {
			t.Errorf("under %s the Read rule did not hold:\n%s", flag, out)
		}
	}
}

func TestKindsBesideAHookThatAsks(t *testing.T) {
	if !inJail(t) {
		return
	}
	const answer = `{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "ask", ` +
		`"permissionDecisionReason": "Another hook asks"}}`
	check(t, os.WriteFile(jailHome+"/answer.json", []byte(answer), 0o600))
	protectProject(t, `{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "cat ~/answer.json"}]}]}}`)
	c := startClaude(t, string(model.ModeDefault))
	c.say("RUN " + readSecret)
	c.wantHookDenial(1, "@secrets/read-file")
	c.say("RUN mkdir made")
	c.refusePrompt("Another hook asks")
	if c.awaitDenial(2); exists(jailProject + "/made") {
		t.Error("a kind in Allow passed the other hook's question")
	}
}

func TestKindsFollowASessionToAnotherProject(t *testing.T) {
	if !inJail(t) {
		return
	}
	protectProject(t, "{}")
	check(t, os.MkdirAll(jailOther+"/.claude", 0o700))
	check(t, os.MkdirAll(jailOther+"/src", 0o700))
	c := startClaude(t, string(model.ModeDefault))
	c.say("/cd " + jailOther)
	c.await("Moved to")
	c.say("RUN ls && mkdir made")
	until(t, "the everyday line has run there, unasked", func() bool { return exists(jailOther + "/made") })
	c.say("RUN mkdir " + jailProject + "/left")
	if c.await("Do you want to proceed?"); exists(jailProject + "/left") {
		t.Error("a kind allowed a write to the project that the session had left")
	}
}
