package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"permtui/cmd/permtui/internal/early"
	"permtui/model"
	"permtui/store/history/historytest"
	"permtui/store/storetest"
)

// managedVariable names a script's managed folder, which every permtui in that script is given.
const managedVariable = "MANAGED"

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"permtui": func() {
		if len(os.Args) < 2 || os.Args[1] != "hook" {
			os.Args = slices.Insert(os.Args, 1, "--managed-dir="+os.Getenv(managedVariable))
		}
		early.RestoreEnvironment()
		os.Exit(Main(""))
	}})
}

// TestScripts runs testdata/scripts. Each script starts in the git repository $WORK/proj, with $WORK as its home
// folder, $WORK/managed as the managed one, and no claude on PATH but one that it writes to $WORK/bin.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join("testdata", "scripts"),
		RequireExplicitExec: true,
		Setup:               setUpScript,
		Condition:           condition,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"empty":   emptyFolder,
			"session": session,
			"expand":  expand,
			"program": program,
		},
	})
}

// condition adds [links] to the scripts. It is testscript's [symlink], but false under Wine, which makes none.
func condition(name string) (bool, error) {
	if name != "links" {
		return false, fmt.Errorf("unknown condition %q", name)
	}
	return storetest.HasSymlinks(), nil
}

// session is the script command "session MODE COMMAND...", which writes a transcript in which the commands ran.
func session(ts *testscript.TestScript, _ bool, args []string) {
	project := filepath.Join(ts.Getenv("HOME"), "proj")
	s := historytest.New(scriptReporter{ts}, ts.Getenv("CLAUDE_CONFIG_DIR"), "session", project)
	ts.Check(os.RemoveAll(s.Path))
	s.Prompt(model.Mode(args[0]))
	for _, command := range args[1:] {
		s.Finish(s.Call(model.NewCall("Bash", command)), "")
	}
}

// expand is the script command "expand FILE", which writes the home folder in place of $HOME in a JSON file.
func expand(ts *testscript.TestScript, _ bool, args []string) {
	text := strings.ReplaceAll(ts.ReadFile(args[0]), "$HOME", filepath.ToSlash(ts.Getenv("HOME")))
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o600))
}

// program is the script command "program FILE", which makes a shell script executable.
func program(ts *testscript.TestScript, _ bool, args []string) {
	_, err := storetest.MakeExecutable(ts.MkAbs(args[0]))
	ts.Check(err)
}

type scriptReporter struct{ *testscript.TestScript }

func (r scriptReporter) Fatal(args ...any) { r.Fatalf("%s", fmt.Sprint(args...)) }

func quoted(text string) string {
	data, _ := json.Marshal(text) // A string always encodes.
	return string(data)
}

// emptyFolder is the script command "empty DIR".
func emptyFolder(ts *testscript.TestScript, negated bool, args []string) {
	entries, err := os.ReadDir(ts.MkAbs(args[0]))
	ts.Check(err)
	if (len(entries) == 0) == negated {
		ts.Fatalf("%s holds %v", args[0], entries)
	}
}

func setUpScript(env *testscript.Env) error {
	home := env.WorkDir
	withPermtui := filepath.SplitList(env.Getenv("PATH"))[0]
	env.Cd = filepath.Join(home, "proj")
	for name, value := range map[string]string{
		"HOME": home, "USERPROFILE": home,
		"CLAUDE_CONFIG_DIR": filepath.Join(home, ".claude"),
		"XDG_CONFIG_HOME":   filepath.Join(home, ".config"),
		"AppData":           filepath.Join(home, ".config"),
		"PATH":              withPermtui + string(filepath.ListSeparator) + filepath.Join(home, "bin"),
		managedVariable:     filepath.Join(home, "managed"),
	} {
		env.Setenv(name, value)
	}
	return os.MkdirAll(filepath.Join(env.Cd, ".git"), 0o755)
}

// machine runs commands in the test's own process, on a scratch machine.
type machine struct {
	*storetest.Env
	t *testing.T
}

type result struct {
	status         int
	stdout, stderr string
}

func newMachine(t *testing.T) machine { return machine{storetest.New(t), t} }

func (m machine) scoped(args []string) []string {
	return append([]string{"--project", m.Project, "--managed-dir", m.ManagedDir}, args...)
}

func (m machine) run(args ...string) result {
	var stdout, stderr strings.Builder
	status := run(m.scoped(args), strings.NewReader(""), &stdout, &stderr)
	return result{status, stdout.String(), stderr.String()}
}

// succeed runs a command that must end with status 0.
func (m machine) succeed(args ...string) result {
	m.t.Helper()
	r := m.run(args...)
	if r.status != 0 {
		m.t.Fatalf("permtui %q: status %d\n%s%s", args, r.status, r.stdout, r.stderr)
	}
	return r
}

// report runs a command with --json, whatever its status, and decodes what it prints.
func report[T any](m machine, args ...string) T {
	m.t.Helper()
	r := m.run(append(args, "--json")...)
	if r.stdout == "" {
		m.t.Fatalf("permtui %q: %s", args, r.stderr)
	}
	return decode[T](m.t, r.stdout)
}

func decode[T any](t *testing.T, text string) T {
	t.Helper()
	var value T
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return value
}
