package protect_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/internal/modeltest"
	"permtui/model/internal/rule"
	"permtui/model/kind"
	"permtui/model/protect"
)

var cases = flag.String("cases", "", "write a call for each plain rule to this `file`, for .ci/claude/oracle.py")

// recorded holds the real Claude Code's verdict on a call for each plain rule, with no other reason to stop it.
const recorded = "testdata/plain-rules.jsonl"

type recording struct {
	ID       string                                    `json:"id"`
	Mode     model.Mode                                `json:"mode"`
	Settings map[string]map[string]map[string][]string `json:"settings"`
	Trusted  bool                                      `json:"trusted"`
	Files    []string                                  `json:"files,omitempty"`
	Tool     string                                    `json:"tool"`
	Input    json.RawMessage                           `json:"input"`
	Verdict  model.Verdict                             `json:"verdict,omitempty"`
}

func (r recording) key() string {
	return fmt.Sprint(r.Settings, model.Call{Tool: r.Tool, Input: r.Input})
}

// whole adds the fields without which Claude Code would refuse a call before it judged it.
func (r recording) whole() recording {
	path := model.Call{Tool: r.Tool, Input: r.Input}.Subject()
	switch r.Tool {
	case "Edit":
		old, replacement := `"ask"`, `"deny"`
		if path != "{HOME}/.claude/settings.json" { // That one holds the rules.
			r.Files, old = []string{path}, "old"
		}
		r.Input, _ = json.Marshal(map[string]string{"file_path": path, "old_string": old, "new_string": replacement})
	case "Write":
		r.Input, _ = json.Marshal(map[string]string{"file_path": path, "content": "{}"})
	}
	return r
}

func TestClaudeCodeConfirmsEveryRule(t *testing.T) {
	data, _ := os.ReadFile(recorded) // Without the file, every call is missing.
	verdicts := map[string]model.Verdict{}
	for line := range strings.Lines(string(data)) {
		var r recording
		if err := json.Unmarshal([]byte(line), &r); err != nil {
			t.Fatal(err)
		}
		verdicts[r.key()] = r.Verdict
	}
	var wanted strings.Builder
	placeholders := strings.NewReplacer(modeltest.Project, "{PROJECT}", modeltest.Home, "{HOME}")
	for _, k := range kind.Protections() {
		list, rules := protect.ListOf(k), protect.PlainRules(k)
		for i, text := range rules {
			call := callFor(t, k, text)
			r := recording{
				ID: fmt.Sprint(k, "-", i), Mode: model.ModeBypass, Trusted: true,
				Settings: map[string]map[string]map[string][]string{"user": {"permissions": {string(list): rules}}},
				Tool:     call.Tool, Input: json.RawMessage(placeholders.Replace(string(call.Input))),
			}
			line, _ := json.Marshal(r.whole())
			fmt.Fprintf(&wanted, "%s\n", line)
			if got := verdicts[r.key()]; got != model.Verdict(list) {
				t.Errorf("%s: the recorded verdict is %q; record the cases again, as docs/CONTRIBUTING.md says", call, got)
			}
		}
	}
	if *cases != "" {
		if err := os.WriteFile(*cases, []byte(wanted.String()), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

// callFor returns a call that a rule matches, and no other of the protection: a sample, or the rule's own example.
func callFor(t *testing.T, k kind.Kind, text string) model.Call {
	var entries []string
	for _, other := range protect.PlainRules(k) {
		entries = append(entries, string(protect.ListOf(k))+" "+other)
	}
	engine := decide.New(modeltest.Settings(entries...), disk)
	examples := rule.New(protect.ListOf(k), text, model.User).Examples(&places)
	for _, call := range append(protect.SamplesOf(k, places).Harmful(), examples...) {
		if matches := engine.Matches(call); len(matches) == 1 && matches[0].Text == text {
			return call
		}
	}
	t.Fatalf("no call needs %s", text)
	return model.Call{}
}
