package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"permtui/model"
)

// recording is a verdict of the real Claude Code, with the machine that it was given on.
type recording struct {
	ID, Mode, Tool string
	Settings       map[string]json.RawMessage
	Trusted        bool
	Files          []string
	Symlinks       map[string]string
	Input          json.RawMessage
	Verdict        model.Verdict
}

// TestWhyAgreesWithTheRecordings lays each case out as real files, which the engine's own replay does not.
func TestWhyAgreesWithTheRecordings(t *testing.T) {
	for name, least := range map[string]float64{"cases": 0.995, "odd-settings": 0.995, "reports": 0.995, "edges": 0.97} {
		t.Run(name, func(t *testing.T) {
			data, err := os.ReadFile(filepath.Join("..", "..", "model", "decide", "testdata", name+".jsonl"))
			if err != nil {
				t.Fatal(err)
			}
			total, agreed := 0, 0
			for line := range strings.Lines(string(data)) {
				total++
				t.Run("", func(t *testing.T) {
					if replayRecording(newMachine(t), line) {
						agreed++
					}
				})
			}
			if total == 0 || float64(agreed) < least*float64(total) {
				t.Errorf("%d of %d agree, want %.1f%%", agreed, total, 100*least)
			}
		})
	}
}

// replayRecording reports whether "why" agrees, and fails the test if it disagrees while it claims to be certain.
func replayRecording(m machine, line string) bool {
	var r recording
	line = strings.NewReplacer("{PROJECT}", m.Project, "{HOME}", m.Home).Replace(line)
	if err := json.Unmarshal([]byte(line), &r); err != nil {
		m.t.Fatal(err)
	}
	r.layOut(m)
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
	}](m, args...)
	if got.Verdict != r.Verdict && got.Certain {
		m.t.Errorf("%s: certain of %s, but Claude Code gave %s", r.ID, got.Verdict, r.Verdict)
	}
	return got.Verdict == r.Verdict
}

func (r recording) layOut(m machine) {
	for scope, content := range r.Settings {
		if scope != "managed.d" {
			m.Write(model.Scope(scope), fileText(content))
			continue
		}
		var dropIns map[string]json.RawMessage
		if err := json.Unmarshal(content, &dropIns); err != nil {
			m.t.Fatal(err)
		}
		for name, content := range dropIns {
			m.WriteFile(filepath.Join(m.ManagedDir, "managed-settings.d", name), fileText(content))
		}
	}
	if r.Trusted {
		m.Trust()
	}
	for _, path := range r.Files {
		if _, inside := model.Below(m.Home, path); !inside {
			m.t.Fatalf("%s: %s is outside the scratch machine", r.ID, path)
		}
		if strings.HasSuffix(path, "/") {
			path += ".keep"
		}
		if _, err := os.Stat(path); err != nil {
			m.WriteFile(path, "old\n")
		}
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
