package decide_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/internal/modeltest"
)

var recordings = flag.String("recordings", "testdata/*.jsonl", "glob of the recordings to compare the engine with")

// recording is a call and Claude Code's verdict on it. testdata/README.md describes the fields.
type recording struct {
	ID       string
	Mode     string
	Settings map[string]json.RawMessage
	Trusted  bool
	Files    []string
	Symlinks map[string]string
	Contents map[string]string
	Env      map[string]string
	Group    string
	Tool     string
	Input    json.RawMessage
	Verdict  model.Verdict
	Via      string
	Printed  bool
}

func readRecordings(t testing.TB, path string) []recording {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	text := strings.NewReplacer("{PROJECT}", places.Cwd, "{HOME}", places.Home).Replace(string(data))
	var all []recording
	for line := range strings.Lines(text) {
		var r recording
		if err := json.Unmarshal([]byte(line), &r); err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		all = append(all, r)
	}
	return all
}

func settingsFile(scope model.Scope, path string, content json.RawMessage) model.File {
	var text string
	if bytes.HasPrefix(content, []byte(`"`)) && json.Unmarshal(content, &text) == nil {
		content = []byte(text)
	}
	return model.ParseFile(scope, path, content)
}

func (r recording) settings() *model.Settings {
	var files []model.File
	for _, scope := range []model.Scope{model.User, model.Project, model.Local, model.Flag, model.Managed} {
		content, ok := r.Settings[string(scope)]
		if scope == model.User && r.Symlinks[places.ConfigDir+"/settings.json"] != "" {
			content, ok = r.Settings[string(model.Project)]
		}
		if ok {
			files = append(files, settingsFile(scope, string(scope)+".json", content))
		}
	}
	var dropIns map[string]json.RawMessage
	_ = json.Unmarshal(r.Settings["managed.d"], &dropIns)
	for _, name := range slices.Sorted(maps.Keys(dropIns)) {
		if strings.HasSuffix(name, ".json") && !strings.HasPrefix(name, ".") {
			files = append(files, settingsFile(model.Managed, name, dropIns[name]))
		}
	}
	at := places
	at.Environ = model.ReadEnviron(func(name string) string { return r.Env[name] })
	return model.NewSettings(at, r.Trusted, files)
}

func TestRecordings(t *testing.T) {
	paths, _ := filepath.Glob(*recordings)
	if len(paths) == 0 {
		t.Fatal("no recordings match", *recordings)
	}
	known, _ := os.ReadFile("testdata/disagreements.txt")
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			all, agreed, doubted := readRecordings(t, path), 0, 0
			for _, r := range all {
				d := checkRecording(t, r, bytes.Contains(known, []byte("\n"+r.ID+" ")))
				if d.Verdict == r.Verdict {
					agreed++
				}
				if !d.Certain {
					doubted++
				}
			}
			t.Logf("%s: %d of %d agree, and %d are not certain", filepath.Base(path), agreed, len(all), doubted)
		})
	}
}

func checkRecording(t *testing.T, r recording, listed bool) decide.Decision {
	t.Helper()
	settings, disk := r.settings(), modeltest.Disk{
		Paths:    append(r.Files, "/etc/", "/dev/null"),
		Links:    r.Symlinks,
		Contents: r.Contents,
	}
	engine, call := decide.New(settings, disk), model.Call{Tool: r.Tool, Input: r.Input}
	mode, _ := model.ParseMode(r.Mode)
	d := engine.Explain(call, mode)
	checkDecision(t, r.ID, settings, disk, call, mode, d)
	switch agrees := d.Verdict == r.Verdict; {
	case agrees && listed:
		t.Errorf("%s agrees; take it out of disagreements.txt", r.ID)
	case agrees:
	case !d.Certain && (r.Group == "terminal-review" || r.Group == string(model.PolicyHelper) ||
		strings.Contains(strings.Join(d.Doubts, " "), " hook at ")):
		// Auto mode's check, a policy program and a hook cannot be predicted, so it is enough to say so.
	case !listed || d.Certain || d.Verdict == model.VerdictDeny:
		t.Errorf("%s [%s] %q: got %s (certain: %t), want %s; %+v",
			r.ID, r.Mode, call, d.Verdict, d.Certain, r.Verdict, texts(d))
	}
	return d
}

func (r recording) explain() decide.Decision {
	engine := decide.New(r.settings(), modeltest.Disk{Paths: r.Files})
	return engine.Explain(model.Call{Tool: r.Tool, Input: r.Input}, model.Mode(r.Mode))
}

func TestObstacleIsWhatAHookCannotLift(t *testing.T) {
	for _, r := range readRecordings(t, "testdata/special/hook-allows.jsonl") {
		if d := r.explain(); (d.Obstacle == "") != (r.Verdict == model.VerdictAllow) {
			t.Errorf("%s: with a hook that allows, the verdict is %s, but the obstacle is %q", r.ID, r.Verdict, d.Obstacle)
		}
	}
}

// A comparison skips the second judgement where it can, and must still give what that would.
func TestAComparisonAgreesWithTwoJudgements(t *testing.T) {
	for _, name := range []string{"agent-1", "cases", "fresh"} {
		for i, r := range readRecordings(t, "testdata/"+name+".jsonl") {
			s, disk, call := r.settings(), modeltest.Disk{Paths: r.Files}, model.Call{Tool: r.Tool, Input: r.Input}
			entries := slices.Concat(s.Entries(model.Allow), s.Entries(model.Ask), s.Entries(model.Deny))
			if len(entries) == 0 {
				continue
			}
			removal := model.Change{Edits: []model.Edit{entries[i%len(entries)].Removal()}}
			a, b := decide.New(s, disk), decide.New(s.With(removal), disk)
			mode := model.Mode(r.Mode)
			if byA, byB := decide.Compare(a, b).Judge(call, mode); byA != a.Judge(call, mode) || byB != b.Judge(call, mode) {
				t.Errorf("%s: got %s and %s", r.ID, byA, byB)
			}
		}
	}
}

func TestWhyGivesTheCauseAndTheFixOfEachReport(t *testing.T) {
	wants := map[string][]string{
		"report-201": {"cannot be relied on", "deny rule Edit(release.lock)"},
		"report-204": {"has no auto mode", "version 4.6 or later"},
		"report-205": {"does not read allowedTools", "permissions.allow"},
		"report-206": {"tool's name alone", `put Bash(git commit*) in the hook's "if" field`},
		"report-208": {"deny rules win", "Edit(/src/**)"},
		"report-210": {"takes no parentheses", "write mcp__plugin_kit_tracker."},
		"report-211": {"only with the whole line", "Bash(sh)"},
		"miss-111":   {"cannot make an exception", "Edit(src/**)"},
		"miss-112":   {"undoes only relative patterns"},
	}
	for _, r := range append(readRecordings(t, "testdata/reports.jsonl"), readRecordings(t, "testdata/misses.jsonl")...) {
		for _, want := range wants[r.ID] {
			misses := r.explain().NearMisses
			if !slices.ContainsFunc(misses, func(m decide.NearMiss) bool { return strings.Contains(m.Text, want) }) {
				t.Errorf("%s: want a near miss with %q, got %+v", r.ID, want, misses)
			}
		}
		delete(wants, r.ID)
	}
	if len(wants) > 0 {
		t.Errorf("no recordings for %v", wants)
	}
}

// Where a key's scope shows in no verdict, the recordings hold what a command printed, or that a dialog opened.
func TestRecordedScopesOfKeysThatChangeNoVerdict(t *testing.T) {
	checked := 0
	for _, r := range readRecordings(t, "testdata/scopes.jsonl") {
		var predicted, recorded bool
		switch s, key := r.settings(), model.Key(r.Group); key {
		case model.ManagedReadPathsOnly:
			predicted, recorded = s.On(key), !r.Printed
		case model.SandboxFilesystemOff, model.SandboxCredentials:
			predicted, recorded = s.Value(key) != nil, r.Printed
		case model.SkipDangerousPrompt:
			predicted, recorded = s.On(key), r.Via != "sdk" // The warning keeps the terminal from recording the call.
		default:
			continue
		}
		checked++
		if predicted != recorded {
			t.Errorf("%s: %s counts: %t, but was recorded as %t", r.ID, r.Group, predicted, recorded)
		}
	}
	if checked == 0 {
		t.Error("no such recordings")
	}
}
