package protect_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"permtui/model"
	"permtui/model/internal/modeltest"
	"permtui/model/protect"
)

var cases = flag.String("cases", "", "write the protections' calls to this `file`, for .ci/claude/oracle.py")

// recorded holds the real Claude Code's verdict on every call of the protections, with one protection's rules in effect
// and no other reason to stop.
const recorded = "../decide/testdata/protections.jsonl"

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
	for _, p := range protect.All(modeltest.Places()) {
		for _, h := range p.Harms {
			settings := map[string]map[string]map[string][]string{"user": {"permissions": {string(p.List): p.Rules()}}}
			for i, call := range slices.Concat(h.Spellings, h.Everyday) {
				if strings.Contains(call.Subject(), "${HOME}") {
					continue // A recording would take it for its own placeholder.
				}
				r := recording{
					ID: fmt.Sprint(p.Name, "-", strings.Count(wanted.String(), "\n")), Mode: model.ModeBypass, Settings: settings,
					Trusted: true, Tool: call.Tool, Input: json.RawMessage(placeholders.Replace(string(call.Input))),
				}
				line, _ := json.Marshal(r.whole())
				fmt.Fprintf(&wanted, "%s\n", line)
				if got := verdicts[r.key()]; got == "" || (got == model.VerdictAllow) != (i >= len(h.Spellings)) {
					t.Errorf("%s: the recorded verdict is %q; record the cases again, as docs/CONTRIBUTING.md says", call, got)
				}
			}
		}
	}
	if *cases != "" {
		if err := os.WriteFile(*cases, []byte(wanted.String()), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}
