//go:build linux

package e2e

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"permtui/model"
	"permtui/model/display"
	"permtui/store/history/historytest"
	"permtui/store/storetest"
)

var rulesFile = flag.String("rules", "", "a large settings `file` for the benchmark, in place of generated rules")

var pileFile = flag.String("pile", "", "a real settings `file` that each of the benchmark's 200 projects has")

// workload is a scratch machine with rules and a history.
type workload struct {
	*storetest.Env
	b       *testing.B
	permtui string
}

// newWorkload makes the machine and moves the process's environment there.
func newWorkload(b *testing.B, settings string) workload {
	w := workload{storetest.New(b), b, program(b)}
	w.Write(model.User, settings)
	w.Trust()
	return w
}

// args returns a command line of permtui for this machine.
func (w workload) args(args ...string) []string {
	return append([]string{w.permtui, "--project", w.Project, "--managed-dir", w.ManagedDir}, args...)
}

func (w workload) job(args ...string) job {
	return job{
		args: w.args(args...), env: []string{"HOME=" + w.Home, "CLAUDE_CONFIG_DIR=" + w.ConfigDir},
		mayFind: slices.Contains([]string{"lint", "vet"}, args[0]),
	}
}

// makeHistory writes transcripts with so many calls, and returns their paths.
func (w workload) makeHistory(calls int) []string {
	script := filepath.Join(repository, ".ci", "make-history")
	if out, err := tool(script, w.ConfigDir, w.Project, "--calls", strconv.Itoa(calls)).CombinedOutput(); err != nil {
		w.b.Fatalf("make-history: %v\n%s", err, out)
	}
	paths, err := filepath.Glob(filepath.Join(w.ConfigDir, "projects", "*", "*.jsonl"))
	check(w.b, err)
	return paths
}

// makeProjects adds so many repositories, each with 60 local rules and a short session, and returns their folders.
func (w workload) makeProjects(count int) (folders []string) {
	known := object{w.Project: object{"hasTrustDialogAccepted": true}}
	for i := range count {
		dir := filepath.Join(w.Home, "code", "project"+strconv.Itoa(i))
		w.InitRepo(dir)
		w.WriteFile(
			filepath.Join(dir, ".claude", "settings.local.json"),
			strings.ReplaceAll(generatedSettings(60), "task", "job"+strconv.Itoa(i)),
		)
		s := historytest.New(w.b, w.ConfigDir, "session"+strconv.Itoa(i), dir)
		s.Prompt(model.ModeDefault)
		for n := range 10 {
			s.Finish(s.Call(model.NewCall("Bash", "make target"+strconv.Itoa(n))), "")
		}
		known[dir], folders = object{"hasTrustDialogAccepted": true}, append(folders, dir)
	}
	text, err := json.Marshal(object{"projects": known})
	check(w.b, err)
	w.WriteFile(filepath.Join(w.ConfigDir, ".claude.json"), string(text))
	return folders
}

// projectPile returns the file that -pile names, or a stand-in in which most rules have a finding, with words for the
// table.
func projectPile(b *testing.B) (text, description string) {
	if *pileFile != "" {
		data, err := os.ReadFile(*pileFile)
		check(b, err)
		entries := model.ParseFile(model.Local, *pileFile, data).Entries
		return string(data), "a real file of " + display.Count(len(entries), "entry")
	}
	var rules []string
	for program := range strings.FieldsSeq("git npm docker kubectl cargo go python3 gh aws make yarn pip helm uv bun") {
		rules = append(rules, "Bash("+program+":*)")
		for i := range 29 {
			rules = append(rules, fmt.Sprintf("Bash(%s task%d:*)", program, i))
		}
	}
	data, err := json.MarshalIndent(object{"permissions": object{"allow": rules}}, "", "  ")
	check(b, err)
	return string(data), display.Count(len(rules), "generated rule")
}

// largeSettings returns the file that -rules names, or a stand-in, with words for the table.
func largeSettings(b *testing.B) (text, description string) {
	if *rulesFile == "" {
		return generatedSettings(1042), "1,042 generated rules"
	}
	data, err := os.ReadFile(*rulesFile)
	check(b, err)
	file := model.ParseFile(model.User, *rulesFile, data)
	if file.Invalid != nil {
		b.Fatalf("%s: %v", *rulesFile, file.Invalid)
	}
	rules := 0
	for _, e := range file.Entries {
		if e.List.IsRule() {
			rules++
		}
	}
	return string(data), "a file of " + display.Count(rules, "rule")
}

// generatedSettings returns a settings file with so many distinct rules, of the shapes that real files have.
func generatedSettings(count int) string {
	shapes := []string{
		"Bash(npm run task%d *)", "Bash(git log --grep item%d)", "Bash(tool%d:*)", "Read(./src/pkg%d/**)",
		"Bash(make target%d)", "WebFetch(domain:host%d.example.com)", "Edit(./docs/part%d/*.md)",
		"mcp__server%d__search", "Bash(docker compose -f file%d.yml * web)",
	}
	lists := map[model.List][]string{}
	for i := range count {
		list := model.Allow
		switch i % 20 {
		case 18:
			list = model.Ask
		case 19:
			list = model.Deny
		}
		lists[list] = append(lists[list], fmt.Sprintf(shapes[i%len(shapes)], i))
	}
	text, _ := json.MarshalIndent(object{"permissions": lists}, "", "  ") // The values are plain.
	return string(text)
}
