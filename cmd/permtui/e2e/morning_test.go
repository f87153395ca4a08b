//go:build linux

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

const enter, down = "\r", "\x1b[B"

// awaitRow waits until a row is selected and offers an answer, and then until the screen takes one.
func (term *terminal) awaitRow(row, answer string) {
	term.t.Helper()
	term.awaitFrame(row+" is selected", func(s string) bool {
		return strings.Contains(s, "▸ "+row) && strings.Contains(s, answer)
	})
	time.Sleep(time.Second) // The screen ignores answers just after the selection has moved.
}

// press sends a key, waits for a text, and pauses so that the next key is no repeat of this one.
func (term *terminal) press(key, thenShows string) {
	term.t.Helper()
	term.send(key)
	term.await(thenShows)
	time.Sleep(300 * time.Millisecond)
}

// awaitTranscript waits until some session's transcript matches a pattern, and returns the match.
func awaitTranscript(t *testing.T, pattern string) (match string) {
	t.Helper()
	until(t, "a transcript holds "+pattern, func() bool {
		paths, _ := filepath.Glob(jailConfig + "/projects/*/*.jsonl")
		for _, path := range paths {
			text, _ := os.ReadFile(path) // It is read again.
			if match = regexp.MustCompile(pattern).FindString(string(text)); match != "" {
				return true
			}
		}
		return false
	})
	return match
}

// Three sessions in two projects get through a command, an edit, a question, a plan and a block. They are given their
// instructions, and every answer comes from permtui.
func TestAMorningFromTheInbox(t *testing.T) {
	if !inJail(t) {
		return
	}
	permtui(t, "hooks", "install")
	check(t, os.MkdirAll(filepath.Join(jailOther, ".git"), 0o700))
	screen := openTerminal(t, exec.Command(jailPermtui, "--tab", "denied"))
	coder, planner := startClaudeIn(t, jailProject, "default"), startClaudeIn(t, jailProject, "plan")
	unattended := startClaudeIn(t, jailOther, "auto")
	screen.await("Idle")

	coder.ask(screen, "touch made")
	screen.await("You asked: RUN touch made")
	screen.send(enter)
	until(t, "the command has run", func() bool { return exists(jailProject + "/made") })

	notes := jailProject + "/notes.txt"
	check(t, os.WriteFile(notes, []byte("one\ntwo\nthree\n"), 0o600))
	coder.say(order("Read", object{"file_path": notes}))
	awaitTranscript(t, `tool_result.*three`)
	coder.say(order("Edit", object{"file_path": notes, "old_string": "two", "new_string": "2"}))
	screen.awaitRow("Edit(notes.txt)", "enter allow")
	screen.await("2 - two")
	screen.press("s", "Accept edits for this session")
	screen.send("G" + enter)
	coder.await("accept edits on")

	options := []object{{"label": "Lint", "description": "Quick"}, {"label": "Fuzz", "description": "Slow"}}
	coder.say(order("AskUserQuestion", object{"questions": []object{
		{"question": "Which checks?", "header": "Checks", "options": options, "multiSelect": true},
		{"question": "Which first?", "header": "Order", "options": options, "multiSelect": false},
	}}))
	screen.awaitRow("Which checks?", "enter answer")
	screen.press(enter, "Question 1 of 2")
	screen.press(" "+down+" ", "[x] Fuzz")
	screen.press(enter, "Question 2 of 2")
	screen.press("3you choose", "you choose")
	screen.send(enter)
	awaitTranscript(t, `tool_result.*Lint, Fuzz.*you choose`)
	if text, _ := os.ReadFile(notes); string(text) != "one\n2\nthree\n" {
		t.Errorf("the edit left %q", text)
	}

	// Claude Code names the plan's file when it is given a plan without one.
	planner.say(order("ExitPlanMode", object{"plan": "None yet."}))
	planFile := awaitTranscript(t, jailConfig+`/plans/[\w-]+\.md`)
	check(t, os.MkdirAll(filepath.Dir(planFile), 0o700))
	check(t, os.WriteFile(planFile, []byte("# Fix the parser\n\n- Add a **test**.\n"), 0o600))
	planner.say(order("ExitPlanMode", object{}))
	screen.awaitRow("Plan: Fix the parser", "enter accept")
	screen.await("• Add a test.")
	screen.press("n", "Send this plan back")
	screen.press("smaller steps", "smaller steps")
	screen.send(enter)
	awaitTranscript(t, `tool_result.*smaller steps`)
	planner.say(order("ExitPlanMode", object{}))
	screen.awaitRow("Plan: Fix the parser", "waiting")
	screen.await("enter accept")
	screen.press(enter, "acceptEdits mode")
	screen.send("2")
	planner.await("accept edits on")

	const target = jailHome + "/BLOCK"
	unattended.say("RUN touch " + target)
	unattended.awaitDenial(2)
	screen.awaitRow("touch "+target, "r retry")
	pressRetry(t, screen, "other")
	until(t, "the blocked command has run", func() bool { return exists(target) })
}

func TestAHeldKeyAnswersOnePrompt(t *testing.T) {
	if !inJail(t) {
		return
	}
	screen, here, there := startAsking(t)
	here.ask(screen, "touch first")
	there.say("RUN touch second")
	until(t, "both hooks wait", func() bool { return promptHooks() == 2 })
	screen.await("2 waiting")
	screen.send(enter)
	time.Sleep(500 * time.Millisecond)
	for range 60 {
		screen.send(enter)
		time.Sleep(30 * time.Millisecond)
	}
	until(t, "the first command has run", func() bool { return exists(jailProject + "/first") })
	screen.awaitRow("touch second", "1 waiting")
	if exists(jailOther + "/second") {
		t.Error("the key's repeats answered the second prompt")
	}
}

func TestAnotherHooksQuestionIsNotPassedUnseen(t *testing.T) {
	if !inJail(t) {
		return
	}
	const answer = `{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "ask"}}`
	check(t, os.WriteFile(jailHome+"/guard.sh", []byte("#!/bin/sh\nif grep -q guarded; then echo '"+answer+"'; fi\n"),
		0o700))
	check(t, os.MkdirAll(jailConfig, 0o700))
	check(t, os.WriteFile(jailConfig+"/settings.json",
		[]byte(`{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "~/guard.sh"}]}]}}`), 0o600))
	screen, here, _ := startAsking(t)
	here.ask(screen, "touch plain")
	screen.send(enter)
	until(t, "one key has let the plain command run", func() bool { return exists(jailProject + "/plain") })
	here.ask(screen, "touch guarded")
	screen.press(enter, "Allow this call anyway?")
	screen.await("~/guard.sh")
	screen.send("y")
	until(t, "the guarded command has run", func() bool { return exists(jailProject + "/guarded") })
}
