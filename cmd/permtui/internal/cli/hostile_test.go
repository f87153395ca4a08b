package cli

import (
	"encoding/json"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"permtui/model"
	"permtui/model/display"
	"permtui/store/history/historytest"
)

// hostile would clear the screen, set the title, forge a line and reverse what follows, if it were printed as it is.
const hostile = "\x1b[2J\x1b]0;x\a\u009b2J\r\nforged\u202e\u2066\u200b\x7f\U000e0041"

// newHostileMachine has hostile text in its paths, rules, hooks, built-in rules, calls and reasons.
func newHostileMachine(t *testing.T) machine {
	m := newMachine(t)
	fill := strings.NewReplacer("@", strings.Trim(quoted(hostile), `"`)).Replace
	m.FakeClaude(
		"cat <<'END'\n" + fill(`{"allow": ["@: @"], "soft_deny": [], "hard_deny": [], "environment": []}`) + "\nEND",
	)
	if runtime.GOOS == "windows" {
		_, rest, _ := strings.Cut(hostile, "forged") // Its names cannot hold the control characters before that.
		m.Project += "forged" + rest
	} else {
		m.Project += hostile
	}
	m.InitRepo(m.Project)
	m.Write(model.User, fill(`{
		"permissions": {"allow": ["Bash(make @)", "Bash(make @)", "@", "Read(/@)"], "deny": ["Bash(rm @ *)", "Tool@(x"],
			"additionalDirectories": ["@"]},
		"autoMode": {"soft_deny": ["Never @"], "hard_deny": ["@: @"]},
		"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "/@/permtui", "args": ["hook", "pre"]}]}]}}`))
	m.Write(model.Project, fill(`{"permissions": {"defaultMode": "@"}}`))
	m.Write(model.Local, "{\"note\": \"\u202e\u009b\",}")
	calls := slices.Repeat([]string{"make test '" + hostile + "'", "cargo check '" + hostile + "'"}, 12)
	s := historytest.New(t, m.ConfigDir, "session", m.Project)
	s.Prompt(model.ModeAuto)
	s.Title(hostile)
	for _, command := range calls[1:] {
		s.End(s.Call(model.NewCall("Bash", command)), historytest.RanByPerson)
	}
	s.Block(s.Call(model.NewCall("Bash", calls[0])), hostile)
	return m
}

func TestHostileTextStaysVisibleInEveryCommand(t *testing.T) {
	m := newHostileMachine(t)
	rule := "Bash(new " + hostile + ")"
	for _, args := range [][]string{
		{hostile}, {"--" + hostile}, {"--tab", hostile}, {"list", hostile}, {"list", "--project", hostile},
		{"list", "--theme", hostile}, {"list", "--settings", hostile}, {"help", hostile},
		{"list"}, {"list", "--json"},
		{"add", "allow", rule, "--dry-run"}, {"add", "allow", rule}, {"add", "soft-deny", hostile},
		{"add", "allow", hostile + "("}, {"add", "allow", "Read", "--scope", "project"},
		{"move", "allow", rule, "--to-list", "ask"}, {"remove", "allow", rule}, {"remove", "ask", rule},
		{"set", "defaultMode", hostile}, {"unset", hostile},
		{"undo", "--dry-run"}, {"undo"}, {"log"}, {"log", "--json"},
		{"why", "make '" + hostile + "'"}, {"why", "make '" + hostile + "'", "--json"},
		{"why", "--tool", "Read", hostile}, {"why", "--tool", hostile}, {"why", "--input", hostile},
		{"lint"}, {"lint", "--json"}, {"lint", "--fix", "--dry-run", "--json"}, {"lint", "--fix"},
		{"lint", "silence", "broad", hostile}, {"lint", "silenced"}, {"lint", "unsilence", "broad", hostile},
		{"suggest"}, {"suggest", "--json"}, {"denials"}, {"denials", "--json"},
		{"replay", "--add", "deny:Bash(make *)"}, {"replay", "--add", "deny:Bash(make *)", "--json"},
		{"auto-mode", "defaults"}, {"auto-mode", "config"}, {"auto-mode", "config", "--json"},
		{"auto-mode", "critique"}, {"auto-mode", "critique", "--claude"}, {"auto-mode", "reset"},
		{"hooks", "status"}, {"hooks", "status", "--json"}, {"hooks", "uninstall", "--dry-run"},
		{"repair", "--scope", "local"}, {"repair"}, {"man", filepath.Join(m.Home, hostile)},
	} {
		r := m.run(args...)
		printed := strings.ReplaceAll(r.stdout+r.stderr, "\t", " ")
		if printed == "" || display.Block(printed) != printed || strings.Contains(printed, "\nforged") {
			t.Errorf("permtui %q printed %q", args, printed)
		}
		if slices.Contains(args, "--json") && !json.Valid([]byte(r.stdout)) {
			t.Errorf("permtui %q printed no JSON: %+v", args, r)
		}
	}
}

func TestHostileTextSurvivesJSON(t *testing.T) {
	m := newHostileMachine(t)
	if got := report[listReport](m, "list", "directory").Rules; len(got) != 1 || got[0].Rule != hostile {
		t.Errorf("got %+v", got)
	}
}

func TestInputOverALimitIsRefused(t *testing.T) {
	m := newMachine(t)
	r := m.run("add", "allow", "Bash("+strings.Repeat("x", model.MaxRuleBytes)+")")
	if r.status != 1 || !strings.Contains(r.stderr, "limit of 64 KiB") || m.Read(model.User) != "" {
		t.Errorf("a long rule: %.200v", r)
	}
	for cause, text := range map[string]string{
		"limit of 16 MiB": "{}" + strings.Repeat(" ", model.MaxFileBytes),
		"limit of 200":    `{"a":` + strings.Repeat("[", 100_000),
	} {
		m.Write(model.User, text)
		checkUnusable(m, cause)
		if m.Read(model.User) != text {
			t.Errorf("the file that is over the %s changed", cause)
		}
	}
}

// checkUnusable checks that the user file is reported with its cause, and takes no change.
func checkUnusable(m machine, cause string) {
	m.t.Helper()
	if r := m.succeed("list"); !strings.Contains(r.stderr, cause) {
		m.t.Errorf("list does not say %q: %+v", cause, r)
	}
	if r := m.run("add", "allow", "Read"); r.status != 1 || !strings.Contains(r.stderr, cause) {
		m.t.Errorf("add does not say %q: %+v", cause, r)
	}
}
