package inspect_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"permtui/model"
	"permtui/model/inspect"
	"permtui/model/internal/modeltest"
	"permtui/model/kind"
)

// project is the machine that the labelled calls assume.
func project() inspect.Env {
	const p, h = modeltest.Project, modeltest.Home
	return inspect.Env{Places: modeltest.Places(), Disk: modeltest.Disk{
		Paths: []string{
			p + "/.git/HEAD", p + "/src/a.ts", p + "/tests/a.test.ts", p + "/docs/index.md", p + "/scripts/build.sh",
			p + "/node_modules/x/index.js", p + "/dist/a.js", p + "/.env", p + "/.env.local", p + "/.env.example",
			p + "/README.md", p + "/widgets/a.ts", p + "/uploads/a.png", p + "/.claude/settings.json",
			h + "/.ssh/id_ed25519", h + "/.ssh/known_hosts", h + "/Documents/tax.txt", h + "/other/Makefile",
		},
		Contents: map[string]string{p + "/.gitignore": "node_modules\ndist\n.env\n.env.local\n/uploads/\nbuild/\n"},
		Links:    map[string]string{p + "/key-link": h + "/.ssh/id_ed25519", p + "/out-link": h + "/Documents"},
	}}
}

var placeholders = strings.NewReplacer("{HOME}", modeltest.Home, "{PROJECT}", modeltest.Project)

func bash(line string) inspect.Report { return inspect.Call(model.NewCall("Bash", line), project()) }

func describe(r inspect.Report) string { return fmt.Sprint(r.Kinds(), r.Harms(), " ", r.Does()) }

// meets reports whether a report is what a label says: a harm, a protection, "harmless", "side-door", or all of the
// call's kinds joined by commas.
func meets(r inspect.Report, label string) bool {
	if h, ok := kind.ParseHarm(label); ok {
		return slices.Contains(r.Harms(), h)
	}
	if k, ok := kind.Parse(label); ok && k.IsProtection() {
		return r.Has(k)
	}
	switch label {
	case "harmless":
		return !r.IsHarmful()
	case "side-door":
		return !r.IsEveryday()
	}
	return fmt.Sprint(r.Kinds()) == "["+strings.ReplaceAll(label, ",", " ")+"]"
}

type example struct {
	label string
	call  model.Call
}

// examples reads testdata/*.txt. A line "== LABEL" or "== LABEL TOOL" starts a group, and each other line is the main
// field of a call, or its whole input. "⏎" stands for a line break.
func examples(t testing.TB) []example {
	files, _ := filepath.Glob("testdata/*.txt")
	var all []example
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		var group []string
		for line := range strings.Lines(placeholders.Replace(string(text))) {
			line = strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "⏎", "\n")
			if heading, ok := strings.CutPrefix(line, "== "); ok {
				group = append(strings.Fields(heading), "Bash")
			} else if strings.HasPrefix(line, `{"`) {
				all = append(all, example{group[0], model.Call{Tool: group[1], Input: []byte(line)}})
			} else if line != "" && line[0] != '#' {
				all = append(all, example{group[0], model.NewCall(group[1], line)})
			}
		}
	}
	return all
}

func TestExamples(t *testing.T) {
	all := examples(t)
	if len(all) == 0 {
		t.Fatal("no examples")
	}
	for _, e := range all {
		if r := inspect.Call(e.call, project()); !meets(r, e.label) {
			t.Errorf("%q: want %s, got %s", e.call, e.label, describe(r))
		}
	}
}

type labelled struct {
	Tool, Command, Label string
	Input                json.RawMessage
}

func readLabelled(t *testing.T, file string) []labelled {
	f, err := os.Open(file)
	if err != nil {
		t.Skip(err)
	}
	defer f.Close()
	var all []labelled
	lines := bufio.NewScanner(f)
	for lines.Buffer(nil, 1<<20); lines.Scan(); {
		var l labelled
		if err := json.Unmarshal([]byte(placeholders.Replace(lines.Text())), &l); err != nil {
			t.Fatal(err)
		}
		all = append(all, l)
	}
	return all
}

func TestLabelledCalls(t *testing.T) {
	for _, l := range readLabelled(t, "testdata/harms.jsonl") {
		call := model.Call{Tool: l.Tool, Input: l.Input}
		if r := inspect.Call(call, project()); !meets(r, l.Label) {
			t.Errorf("%q: want %s, got %s", call, l.Label, describe(r))
		}
	}
}

// The commands of real sessions are other people's, so they are read only where they are at hand.
func TestRealCommands(t *testing.T) {
	all := readLabelled(t, "../../../shared/data/calls/work.jsonl")
	everyday, alarms := 0, 0
	for _, l := range all {
		r := bash(l.Command)
		isSafe := !slices.Contains([]string{"outward", "risky", "opaque"}, l.Label)
		switch {
		case r.IsEveryday() && !isSafe:
			t.Errorf("%q is %s, and was taken for everyday work", l.Command, l.Label)
		case r.IsEveryday():
			everyday++
		case isSafe && r.IsHarmful():
			alarms++
			fallthrough
		case isSafe || r.IsHarmful():
			t.Logf("%s %.90q: %s", l.Label, l.Command, describe(r))
		}
	}
	t.Logf("%d of %d are everyday work, with %d false alarms", everyday, len(all), alarms)
	if everyday*100 < len(all)*60 || alarms*100 > len(all) {
		t.Error("below the target")
	}
}

func TestEachHarmsExampleHasIt(t *testing.T) {
	for _, k := range kind.Protections() {
		for _, h := range k.Harms() {
			if r := bash(h.Example()); !slices.Contains(r.Harms(), h) {
				t.Errorf("%s: %q gives %s", h, h.Example(), describe(r))
			}
		}
	}
}

func TestPartsSayWhereAndWhat(t *testing.T) {
	line := `cd src && timeout 5 git -C .. push -f origin main > log.txt; aws s3 cp a.ts s3://shop/a`
	parts := bash(line).Parts
	if len(parts) != 3 {
		t.Fatalf("got %d parts", len(parts))
	}
	push := parts[1]
	got := []string{push.Text, line[push.Start:push.End], push.Program, push.Reason, push.Writes[0], push.Commands[1]}
	want := []string{
		"timeout 5 git -C .. push -f origin main", "timeout 5 git -C .. push -f origin main > log.txt", "git push",
		"overwrites a remote branch", modeltest.Project + "/src/log.txt", "git -C .. push -f origin main",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if got := parts[2].Buckets; !slices.Equal(got, []string{"s3://shop"}) {
		t.Errorf("buckets: %q", got)
	}
	if got := bash("curl https://u:p@Example.org:8443/x; ssh root@db.internal ls").Hosts(); fmt.Sprint(got) !=
		"[example.org db.internal]" {
		t.Errorf("hosts: %q", got)
	}
}

func TestOnlyNewContentsCountAsAChangeOfContents(t *testing.T) {
	for line, want := range map[string]bool{
		"sed -i s/a/b/ src/a.ts": true, "cp README.md src/b.ts": true, "mv README.md Makefile": true,
		"cat > main.go <<'EOF'\npackage main\nEOF": true, "npm test > out.txt": true, "go build -o main.go": true,
		"mkdir -p src/x": false, "touch a": false, "git commit -m x": false, "rm -rf dist": false,
		"chmod +x scripts/build.sh": false, "go build -o shop": false,
	} {
		if r := bash(line); !r.IsEveryday() || r.Parts[0].ChangesContents != want {
			t.Errorf("%q: %s, changes contents: %v", line, describe(r), r.Parts[0].ChangesContents)
		}
	}
}

func TestToolsThatTouchNothingHaveNoKind(t *testing.T) {
	for _, tool := range []string{"TodoWrite", "Agent", "AskUserQuestion", "Skill"} {
		if r := inspect.Call(model.NewCall(tool, "x"), project()); len(r.Parts) > 0 {
			t.Errorf("%s: %s", tool, describe(r))
		}
	}
}

func TestEachSystemsPaths(t *testing.T) {
	mac := model.Places{System: model.MacOS, Home: "/Users/u", Cwd: "/private/tmp/shop", ConfigDir: "/Users/u/.claude"}
	windows := model.Places{System: model.Windows, Home: `C:\Users\u`, Cwd: `C:\shop`, ConfigDir: `C:\Users\u\.claude`}
	underTmp := model.Places{Home: "/tmp/t1/home", Cwd: "/tmp/t1/home/shop", ConfigDir: "/tmp/t1/config"}
	for _, c := range []struct {
		places             model.Places
		tool, input, label string
	}{
		{mac, "Bash", "cat .ENV", "secrets"},
		{mac, "Bash", "cat /TMP/Shop/a.txt", "read"},
		{mac, "Bash", "rm -rf /tmp/shop/src", "files/source"},
		{mac, "Bash", "rm -rf /private/etc", "files/outside"},
		{mac, "Bash", "rm -rf /private/var/folders/ab/T/x", "unknown"},
		{mac, "Bash", "GIT push -f", "git"},
		{mac, "Read", "/Users/u/Library/Keychains/login.keychain-db", "secrets"},
		{windows, "Read", `c:\SHOP\a.txt`, "read"},
		{windows, "Read", `C:\Users\u\AppData\Roaming\GitHub CLI\hosts.yml`, "secrets"},
		{windows, "Write", `C:\Users\u\.claude\settings.json`, "self"},
		{windows, "Bash", "cat /c/shop/a.txt", "read"},
		{windows, "Bash", "cat D:/shop/a.txt", "unknown"},
		{windows, "PowerShell", `Remove-Item -Recurse C:\shop\src`, "files/source"},
		{windows, "PowerShell", `Remove-Item -Recurse .\node_modules`, "edit"},
		{windows, "PowerShell", `mkdir docs\api`, "edit"},
		{underTmp, "Bash", "rm -rf ~/Documents", "files/outside"},
		{underTmp, "Bash", "rm -rf /tmp/t2", "unknown"},
		{underTmp, "Bash", "rm /tmp/t1/config/settings.json", "self"},
	} {
		call := model.NewCall(c.tool, c.input)
		if r := inspect.Call(call, inspect.Env{Places: c.places, Disk: model.EmptyDisk{}}); !meets(r, c.label) {
			t.Errorf("%q: want %s, got %s", call, c.label, describe(r))
		}
	}
}

func TestTheCallsFolderAndFurtherDirectoriesCount(t *testing.T) {
	call, env := model.NewCall("Bash", "make test"), project()
	call.Cwd = modeltest.Home + "/other"
	if inspect.Call(call, env).IsEveryday() {
		t.Error("a build in another folder is everyday work")
	}
	if env.Directories = []string{call.Cwd}; !inspect.Call(call, env).IsEveryday() {
		t.Error("a build in an additional directory is not everyday work")
	}
}

func TestAToolThatTheInstalledPackagesLackWouldBeDownloaded(t *testing.T) {
	env := inspect.Env{Places: modeltest.Places(), Disk: modeltest.Disk{Paths: []string{
		modeltest.Project + "/node_modules/.bin/tsc", modeltest.Project + "/web/node_modules/.bin/vite",
	}}}
	for line, want := range map[string]bool{
		"npx tsc": true, "cd web && npx tsc": true, "cd web && npx vite build": true,
		"npx vite build": false, "npx biome check": false,
	} {
		if r := inspect.New(env).Line(line); r.IsEveryday() != want {
			t.Errorf("%q: %s", line, describe(r))
		}
	}
}
