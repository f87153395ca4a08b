package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"permtui/model"
	"permtui/model/denial"
	"permtui/store"
	"permtui/store/inbox"
)

// recordedRoot is where testdata/format1/record had the release write its files.
const recordedRoot = "/tmp/permtui-format1"

// releasedMachine lays out what the release of state format 1 wrote, as if it had done so a minute ago. rewrite may
// change a file's text.
func releasedMachine(t *testing.T, rewrite func(name, text string) string) machine {
	if runtime.GOOS == "windows" {
		t.Skip("the files have POSIX paths")
	}
	archive, err := txtar.ParseFile(filepath.Join("testdata", "format1", "home.txtar"))
	if err != nil {
		t.Fatal(err)
	}
	m, now := newMachine(t), time.Now().UTC()
	t.Setenv("XDG_CONFIG_HOME", filepath.Join(m.Home, ".config"))
	times := regexp.MustCompile(`"(decided|used|expires|timestamp)":"[^"]+"`)
	for _, f := range archive.Files {
		text := times.ReplaceAllStringFunc(string(f.Data), func(field string) string {
			name := times.FindStringSubmatch(field)[1]
			minutes := map[string]int{"timestamp": -2, "decided": -1, "used": -1, "expires": 14}[name]
			return `"` + name + `":"` + now.Add(time.Duration(minutes)*time.Minute).Format(time.RFC3339) + `"`
		})
		path := filepath.Join(m.Home, f.Name)
		m.WriteFile(path, rewrite(f.Name, strings.ReplaceAll(text, recordedRoot+"/home", m.Home)))
		if err := os.Chtimes(path, now, now.Add(-time.Hour)); err != nil {
			t.Fatal(err)
		}
	}
	return m
}

func asRecorded(_, text string) string { return text }

func TestFormat1JournalOpensAndUndoes(t *testing.T) {
	m := releasedMachine(t, asRecorded)
	type log struct {
		Changes []struct{ Summary, Status string }
	}
	got, want := report[log](m, "log"), decode[log](t, m.ReadFile(filepath.Join(m.Home, "log.json")))
	if len(got.Changes) != 8 || !slices.Equal(got.Changes, want.Changes) {
		t.Fatalf("the log is %+v, and the release printed %+v", got, want)
	}
	for range 7 {
		m.succeed("undo")
	}
	if text := m.Read(model.User); !strings.HasPrefix(text, "{\r\n\t\"model\": \"opus\", // mine\r\n") || m.Read(model.Project)+m.Read(model.Local) != "" {
		t.Errorf("after every undo, the user file is %q", text)
	}
}

func TestFormat1SilencesAndConfigurationHold(t *testing.T) {
	m := releasedMachine(t, asRecorded)
	if r := m.succeed("lint"); !strings.Contains(r.stderr, "2 silenced") {
		t.Errorf("lint says %s%s", r.stdout, r.stderr)
	}
	// The configuration names the local scope, and binds keys that newer actions have too.
	if m.succeed("add", "deny", "Bash(x)"); !strings.Contains(m.Read(model.Local), "Bash(x)") {
		t.Error("default_scope is not read")
	}
}

func TestFormat1HookEntriesStillWork(t *testing.T) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	m := releasedMachine(
		t,
		func(_, text string) string { return strings.ReplaceAll(text, recordedRoot+"/bin/permtui", self) },
	)
	if got := report[hooksReport](m, "hooks", "status"); !got.Working || got.Hooks[2].Installed {
		t.Errorf("the status is %+v", got)
	}
	if out := m.succeed("hooks", "install").stdout; strings.Count(m.Read(model.User), `"pre"`) != 1 || !strings.Contains(out, "PermissionRequest") {
		t.Errorf("installing again gave %s", out)
	}
}

func TestFormat1GrantsStand(t *testing.T) {
	m := releasedMachine(t, asRecorded)
	project, err := store.Open(store.Options{Project: m.Project, ManagedDir: m.ManagedDir})
	if err != nil {
		t.Fatal(err)
	}
	d, err := inbox.New(project).Denials(t.Context(), true)
	states := map[string]denial.Status{}
	for _, r := range d.Rows {
		states[r.ID] = r.Status
	}
	if err != nil || !states["t1"].Granted || states["t2"].Used.IsZero() || states["t3"].State != denial.Dismissed {
		t.Fatalf("the rows are %+v, %v", states, err)
	}
	input := `{"session_id":"s","cwd":"/","tool_name":"Bash","tool_input":{"command":"git reset --hard HEAD~1"},"tool_use_id":"t5"}`
	if decision, err := inbox.Pre(m.ConfigDir, strings.NewReader(input)); !strings.Contains(decision, `"allow"`) {
		t.Errorf("the hook answers %q, %v", decision, err)
	}
}
