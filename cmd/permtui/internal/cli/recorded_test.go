package cli

import (
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"permtui/model"
)

// layout is the machine that a verdict was recorded on.
type layout struct {
	Settings                map[string]json.RawMessage
	Trusted                 bool
	Files                   []string
	Symlinks, Contents, Env map[string]string
}

// recording is a verdict of the real Claude Code.
type recording struct {
	layout
	ID, Group, Mode, Tool string
	Input                 json.RawMessage
	Verdict               model.Verdict
}

// TestWhyAgreesWithTheRecordings lays each case out as real files, which the engine's own replay does not.
func TestWhyAgreesWithTheRecordings(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the verdicts were recorded on Linux, and name its paths; model/decide replays them on every system")
	}
	for name, least := range map[string]float64{
		"cases": 0.995, "odd-settings": 0.99, "reports": 0.99, "edges": 0.99, "settings": 0.99, "terminal": 0.99,
	} {
		total, agreed := 0, 0
		for key, lines := range linesByLayout(t, repository+"/model/decide/testdata/"+name+".jsonl") {
			t.Run(name, func(t *testing.T) {
				m := newMachine(t)
				move := m.mover(key)
				decode[layout](t, move.Replace(key)).layOut(m)
				for _, line := range lines {
					if total++; decode[recording](t, move.Replace(line)).agrees(m) {
						agreed++
					}
				}
			})
		}
		t.Logf("%s: %d of %d agree", name, agreed, total)
		if total == 0 || float64(agreed) < least*float64(total) {
			t.Errorf("%s: want %.1f%%", name, 100*least)
		}
	}
}

// linesByLayout groups the recordings that can share a machine, by their layout as JSON.
func linesByLayout(t *testing.T, path string) map[string][]string {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	groups := map[string][]string{}
	for line := range strings.Lines(string(data)) {
		key, err := json.Marshal(decode[layout](t, line))
		if err != nil {
			t.Fatal(err)
		}
		groups[string(key)] = append(groups[string(key)], line)
	}
	return groups
}

// mover rewrites recorded paths for this machine. Its home folder may lie in /tmp, and the recorded one did not, so
// where a layout has rules or files in /tmp, that moves too.
func (m machine) mover(layoutJSON string) *strings.Replacer {
	moves := []string{
		"{PROJECT}", m.Project, "{HOME}", m.Home, "-home-u-proj", model.FolderName(m.Project),
		"/tmp/claude-1000", filepath.Join(os.TempDir(), "claude-"+strconv.Itoa(os.Getuid())),
	}
	if strings.Contains(layoutJSON, "/tmp/") && !strings.Contains(layoutJSON, "/tmp/claude-") {
		moves = append(moves, "/tmp/", filepath.Join(filepath.Dir(m.Home), "tmp")+"/")
	}
	return strings.NewReplacer(moves...)
}

// agrees reports whether "why" gives the recorded verdict. It fails the test if "why" is certain of another.
func (r recording) agrees(m machine) bool {
	args := []string{"why", "--tool", r.Tool, "--input", string(r.Input)}
	if r.Mode != "" {
		args = append(args, "--mode", r.Mode)
	}
	if r.Settings["flag"] != nil {
		args = append(args, "--settings", m.Path(model.Flag))
	}
	got := report[struct {
		Verdict model.Verdict
		Certain bool
		Doubts  []string
	}](m, args...)
	if got.Verdict != r.Verdict && got.Certain {
		m.t.Errorf("%s: certain of %s, but Claude Code gave %s", r.ID, got.Verdict, r.Verdict)
	}
	// Neither auto mode's check nor a hook can be predicted, so there it is enough to be in doubt.
	agrees := got.Verdict == r.Verdict || r.Group == "terminal-review" ||
		strings.Contains(strings.Join(got.Doubts, " "), " hook at ")
	if !agrees {
		m.t.Logf("%s: %s, but Claude Code gave %s", r.ID, got.Verdict, r.Verdict)
	}
	return agrees
}

func (r layout) layOut(m machine) {
	for scope, content := range r.Settings {
		if scope != "managed.d" {
			m.Write(model.Scope(scope), fileText(content))
			continue
		}
		for name, content := range decode[map[string]json.RawMessage](m.t, string(content)) {
			m.WriteFile(filepath.Join(m.ManagedDir, "managed-settings.d", name), fileText(content))
		}
	}
	if r.Trusted {
		m.Trust()
	}
	for _, path := range r.Files {
		if _, inside := model.Below(filepath.Dir(m.Home), path); !inside {
			continue // Claude Code's temporary folder is this machine's, and no verdict hangs on what is there.
		}
		if strings.HasSuffix(path, "/") {
			path += ".keep"
		}
		if _, err := os.Stat(path); err != nil {
			m.WriteFile(path, "old\n")
		}
	}
	for path, text := range r.Contents {
		m.WriteFile(path, text)
	}
	for name, value := range r.Env {
		m.t.Setenv(name, value)
	}
	for link, target := range r.Symlinks {
		m.Symlink(target, link)
	}
}

// fileText returns a recorded file's text: a string holds it exactly, and anything else is the JSON itself.
func fileText(content json.RawMessage) string {
	var exact string
	if json.Unmarshal(content, &exact) == nil {
		return exact
	}
	return string(content)
}
