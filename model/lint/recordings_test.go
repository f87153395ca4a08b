package lint_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/internal/modeltest"
	"permtui/model/lint"
	"permtui/model/secret"
)

// recording is a verdict of the real Claude Code, as ../decide/testdata/README.md describes it.
type recording struct {
	model.Call
	ID       string
	Mode     model.Mode
	Settings map[model.Scope]json.RawMessage
	Trusted  bool
	Files    []string
	Symlinks map[string]string
	Verdict  model.Verdict
	// Finding is what a user's report should be told.
	Finding *struct {
		Rule string
		Kind lint.Code
	}
}

func recordings(t *testing.T, glob string) (all []recording) {
	t.Helper()
	paths, _ := filepath.Glob(glob)
	for _, path := range paths {
		data, err := os.ReadFile(path)
		lines := json.NewDecoder(strings.NewReader(
			strings.NewReplacer("{HOME}", modeltest.Home, "{PROJECT}", modeltest.Project).Replace(string(data))))
		for err == nil && lines.More() {
			all = append(all, recording{})
			err = lines.Decode(&all[len(all)-1])
		}
		if err != nil {
			t.Fatal(path, err)
		}
	}
	if len(all) == 0 {
		t.Fatal("no recordings in", glob)
	}
	return all
}

func (r recording) machine() (*model.Settings, model.Disk) {
	texts := map[model.Scope]string{}
	for scope, content := range r.Settings {
		text := string(content)
		_ = json.Unmarshal(content, &text) // An object is its own text.
		texts[scope] = text
	}
	return modeltest.Parse(r.Trusted, texts), modeltest.Disk{Paths: r.Files, Links: r.Symlinks}
}

// finds reports whether the recording's finding is among those of its settings.
func (r recording) finds() bool {
	return slices.ContainsFunc(lint.Check(r.machine()), func(f lint.Finding) bool {
		return f.Code == r.Finding.Kind && (r.Finding.Rule == "" || f.Rule == secret.Mask(r.Finding.Rule))
	})
}

func TestUsersReportsAreFound(t *testing.T) {
	reports := slices.DeleteFunc(recordings(t, "../decide/testdata/reports.jsonl"), func(r recording) bool {
		return r.Finding == nil
	})
	for _, r := range reports {
		if !r.finds() {
			t.Errorf("%s: no finding %v among %s", r.ID, *r.Finding, brief(lint.Check(r.machine())))
		}
	}
	if len(reports) != 26 {
		t.Errorf("%d reports have a finding", len(reports))
	}
}

// Each of these recordings has a call that its finding's rule was written for. Had the rule worked, the verdict would
// be the name of its list.
func TestClaudeCodeConfirmsFindings(t *testing.T) {
	for _, r := range recordings(t, "testdata/confirmed.jsonl") {
		s, _ := r.machine()
		if !r.finds() {
			t.Errorf("%s: no finding %v among %s", r.ID, *r.Finding, brief(lint.Check(r.machine())))
		}
		if len(s.Find(model.List(r.Verdict), r.Finding.Rule)) > 0 || r.Verdict == "" {
			t.Errorf("%s: %s works after all: the verdict is %q", r.ID, r.Finding.Rule, r.Verdict)
		}
	}
}

// withoutUseless returns the settings without the rules that are reported as redundant or inert.
func withoutUseless(s *model.Settings, findings []lint.Finding) *model.Settings {
	var change model.Change
	for _, f := range slices.Backward(findings) {
		if e := f.Entry; f.Fix != nil && (f.Code == lint.Redundant || f.Code == lint.Inert) {
			change.Edits = append(
				change.Edits,
				model.Edit{Op: model.OpRemove, Scope: e.Scope, List: e.List, Text: e.Text, Nth: e.Nth},
			)
		}
	}
	return s.With(change)
}

func TestRemovingIdleRulesKeepsTheRecordedVerdicts(t *testing.T) {
	engines := map[string][2]*decide.Engine{}
	for _, r := range recordings(t, "../decide/testdata/*.jsonl") {
		s, disk := r.machine()
		// Many recordings share their settings, and checking those takes far longer than judging a call.
		key := fmt.Sprint(r.Settings, r.Trusted, r.Files, r.Symlinks)
		if engines[key][0] == nil {
			engines[key] = [2]*decide.Engine{decide.New(s, disk), decide.New(withoutUseless(s, lint.Check(s, disk)), disk)}
		}
		before, after := engines[key][0].Judge(r.Call, r.Mode), engines[key][1].Judge(r.Call, r.Mode)
		if after != before {
			t.Errorf("%s: %s goes from %s to %s", r.ID, r.Call, before, after)
		}
	}
}
