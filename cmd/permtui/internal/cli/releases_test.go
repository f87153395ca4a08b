package cli

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"
	"mvdan.cc/sh/v3/shell"

	"permtui/model"
	"permtui/model/denial"
	"permtui/store"
	"permtui/store/history/historytest"
	"permtui/store/inbox"
	"permtui/tui"
)

// These tests hold the two promises of CONTRIBUTING.md against each release in testdata/releases.

// recordedRoot is where testdata/releases/record had the release write its files.
const recordedRoot = "/tmp/permtui-format1"

// forEachRelease runs a test on the home folder that each release left, as if it had done so a minute ago.
func forEachRelease(t *testing.T, test func(t *testing.T, m machine)) {
	for _, name := range []string{"first", "61ea6b4"} {
		t.Run(name, func(t *testing.T) { test(t, releasedMachine(t, name)) })
	}
}

func releasedMachine(t *testing.T, release string) machine {
	archive, err := txtar.ParseFile(filepath.Join("testdata", "releases", release+".txtar"))
	if err != nil {
		t.Fatal(err)
	}
	m, now := newMachine(t), time.Now().UTC()
	configs, _ := os.UserConfigDir()
	names := strings.NewReplacer(model.FolderName(recordedRoot+"/home/proj"), model.FolderName(m.Project))
	for _, f := range archive.Files {
		path := filepath.Join(m.Home, names.Replace(f.Name))
		if rest, ok := strings.CutPrefix(f.Name, ".config/"); ok {
			path = filepath.Join(configs, rest)
		}
		m.WriteFile(path, m.movePaths(moveTimes(string(f.Data), now)))
		if filepath.Base(path) == "claude" {
			m.MakeExecutable(path)
		}
		if err := os.Chtimes(path, now, now.Add(-time.Hour)); err != nil {
			t.Fatal(err)
		}
	}
	return m
}

func moveTimes(text string, now time.Time) string {
	times := regexp.MustCompile(`"(decided|used|expires|timestamp)":"[^"]+"`)
	return times.ReplaceAllStringFunc(text, func(field string) string {
		name := times.FindStringSubmatch(field)[1]
		minutes := map[string]int{"timestamp": -2, "decided": -1, "used": -1, "expires": 14}[name]
		return `"` + name + `":"` + now.Add(time.Duration(minutes)*time.Minute).Format(time.RFC3339) + `"`
	})
}

// movePaths rewrites the JSON strings that are paths in the recorded home folder.
func (m machine) movePaths(text string) string {
	const home = recordedRoot + "/home"
	return regexp.MustCompile(`"`+home+`[^"]*"`).ReplaceAllStringFunc(text, func(path string) string {
		return quoted(filepath.Join(m.Home, strings.Trim(path, `"`)[len(home):]))
	})
}

// adoptHooks points the released hook entries at the test binary, as an upgrade in place would.
func (m machine) adoptHooks() {
	self, err := os.Executable()
	if err != nil {
		m.t.Fatal(err)
	}
	m.Write(model.User, strings.ReplaceAll(m.Read(model.User), quoted(recordedRoot+"/bin/permtui"), quoted(self)))
}

// lines returns the lines of a recorded file, and fails if there are none.
func (m machine) lines(name string) []string {
	text := strings.TrimSpace(m.ReadFile(filepath.Join(m.Home, name)))
	if text == "" {
		m.t.Fatalf("%s is empty", name)
	}
	return strings.Split(text, "\n")
}

func TestReleasedJournalsOpenAndUndo(t *testing.T) {
	forEachRelease(t, func(t *testing.T, m machine) {
		type change struct {
			ID            int
			Summary       string
			Undone, Final bool
		}
		type log struct{ Changes []change }
		got, want := report[log](m, "log"), decode[log](t, m.ReadFile(filepath.Join(m.Home, "log.json")))
		if len(got.Changes) < 8 || !slices.Equal(got.Changes, want.Changes) {
			t.Fatalf("the log is %+v, and the release printed %+v", got, want)
		}
		for _, c := range want.Changes {
			if c.Undone {
				continue
			}
			// A deleted secret does not come back, and undo says so.
			if r := m.run("undo", "--all"); (r.status != 0) != c.Final {
				t.Fatalf("undoing %+v: %+v", c, r)
			}
		}
		const original = "{\r\n\t\"model\": \"opus\", // mine\r\n" +
			"\t\"permissions\": {\"allow\": [\"Bash(ls)\", \"Bash(ls)\"]}\r\n}\r\n"
		if all := m.Read(model.User) + m.Read(model.Project) + m.Read(model.Local); all != original {
			t.Errorf("after every undo, the files hold %q", all)
		}
	})
}

func TestReleasedSilencesAndConfigurationHold(t *testing.T) {
	forEachRelease(t, func(t *testing.T, m machine) {
		r := m.succeed("lint")
		unwanted := regexp.MustCompile(`broad|redundant|keys\.`)
		if !strings.Contains(r.stderr, " silenced") || unwanted.MatchString(r.stdout+r.stderr) {
			t.Errorf("lint says %s%s", r.stdout, r.stderr)
		}
		// The configuration names the local scope, and binds keys that newer actions have too.
		m.succeed("add", "deny", "Bash(x)")
		if !strings.Contains(m.Read(model.Local), "Bash(x)") {
			t.Error("default_scope is not read")
		}
	})
}

func TestReleasedHookEntriesStillWork(t *testing.T) {
	forEachRelease(t, func(t *testing.T, m machine) {
		m.adoptHooks()
		if got := report[hooksReport](m, "hooks", "status"); !got.Working {
			t.Errorf("the status is %+v", got)
		}
		m.succeed("hooks", "install")
		for _, verb := range []string{"pre", "denied", "prompt"} {
			if text := m.Read(model.User); len(regexp.MustCompile(`[" ]`+verb+`"`).FindAllString(text, -1)) != 1 {
				t.Errorf("installing again left no one %s hook in %s", verb, text)
			}
		}
	})
}

func TestReleasedGrantsStand(t *testing.T) {
	forEachRelease(t, func(t *testing.T, m machine) {
		project, err := store.Open(store.Options{Project: m.Project, ManagedDir: m.ManagedDir})
		if err != nil {
			t.Fatal(err)
		}
		d, err := inbox.New(project).Denials(t.Context(), denial.Filter{Older: true}, nil)
		states := map[string]denial.Status{}
		for _, r := range d.Rows {
			states[r.ID] = r.Status
		}
		if err != nil || !states["t1"].Granted || states["t2"].Used.IsZero() || states["t3"].State != denial.Dismissed {
			t.Fatalf("the rows are %+v, %v", states, err)
		}
		const input = `{"session_id": "s", "cwd": "/", "tool_name": "Bash", "tool_use_id": "t5",
			"tool_input": {"command": "git reset --hard HEAD~1"}}`
		decision, err := inbox.PreHook{ConfigDir: m.ConfigDir}.Answer(strings.NewReader(input))
		if !strings.Contains(decision, `"allow"`) {
			t.Errorf("the hook answers %q, %v", decision, err)
		}
	})
}

func TestReleasedFlagsAndExamplesAreTaken(t *testing.T) {
	m := releasedMachine(t, "61ea6b4")
	for _, line := range m.lines("manual/flags") {
		name, flags, _ := strings.Cut(line, ":")
		cmd, rest, err := newRootCmd(&app{}).Find(strings.Fields(name))
		if err != nil || len(rest) > 0 {
			t.Errorf("the command %q is gone", name)
			continue
		}
		cmd.InitDefaultHelpFlag()
		cmd.InitDefaultVersionFlag()
		for _, written := range strings.Fields(flags) { // As in "-n--limit=", where "=" stands for a value.
			short, long, _ := strings.Cut(written, "--")
			long, takesValue := strings.CutSuffix(long, "=")
			f := cmd.Flag(long)
			if f == nil || short != "" && short != "-"+f.Shorthand || takesValue != (f.NoOptDefVal == "") {
				t.Errorf("permtui %s no longer takes %s", name, written)
			}
		}
	}
	for _, example := range m.lines("manual/examples") {
		if err := parseExample(example); err != nil {
			t.Errorf("%s: %v", example, err)
		}
	}
}

func TestReleasedActionsKeepTheirNamesAndKeys(t *testing.T) {
	today := readPage(t, repository+"/docs/reference/keys.md")
	for _, line := range releasedMachine(t, "61ea6b4").lines("manual/keys") {
		keys, action, _ := strings.Cut(line, "|")
		action = strings.TrimSpace(action)
		if _, err := tui.CheckKeys(map[string][]string{action: {"f9"}}); err != nil {
			t.Error(err)
		}
		row := regexp.MustCompile(`(?m)^.*\| ` + action + ` \|$`).FindString(today)
		for _, key := range strings.Fields(keys) {
			if !strings.Contains(row, key) {
				t.Errorf("%s is no longer a key for %s", key, action)
			}
		}
	}
}

func TestReleasedCommandsKeepTheirStatusesAndJSONFields(t *testing.T) {
	m := releasedMachine(t, "61ea6b4")
	m.adoptHooks()
	historytest.New(t, m.ConfigDir, "r", m.Project).Ask(os.Getpid())
	answers, err := os.ReadDir(filepath.Join(m.Home, "answers"))
	if err != nil {
		t.Fatal(err)
	}
	for _, answer := range answers {
		lines := m.lines("answers/" + answer.Name())
		command, status, released := lines[0], lines[1], lines[2]
		args, _ := shell.Fields(command, nil)
		r := m.run(args...)
		if fmt.Sprint(r.status) != status {
			t.Errorf("%s: the status is %d, and was %s\n%s", command, r.status, status, r.stderr)
			continue
		}
		was, is := fieldsOf(t, released), fieldsOf(t, r.stdout)
		for _, field := range slices.Sorted(maps.Keys(was)) {
			if !is[field] && !changedFields[args[0]+" "+field] {
				t.Errorf("%s no longer prints %s", command, field)
			}
		}
	}
}

// changedFields holds the fields that a command no longer prints in the recorded case. Each needs a line in the
// changelog, under Upgrading.
var changedFields = map[string]bool{}

// fieldsOf returns the path and type of each value in a JSON text, as in ".rules[].line float64".
func fieldsOf(t *testing.T, text string) map[string]bool {
	fields := map[string]bool{}
	var walk func(path string, value any)
	walk = func(path string, value any) {
		switch value := value.(type) {
		case map[string]any:
			for name, member := range value {
				walk(path+"."+name, member)
			}
		case []any:
			fields[path+" array"] = true
			for _, element := range value {
				walk(path+"[]", element)
			}
		default:
			fields[fmt.Sprintf("%s %T", path, value)] = true
		}
	}
	walk("", decode[any](t, text))
	return fields
}
