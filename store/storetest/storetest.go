// Package storetest gives a test a scratch machine, so that it never touches the real Claude Code or its files.
package storetest

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"permtui/model"
)

// Env is a scratch machine. Its paths are absolute and hold no symlink.
type Env struct {
	// Home is the home folder, and ConfigDir is .claude in it, which does not exist at first.
	Home, ConfigDir string
	// Project is an empty git repository, proj in Home.
	Project string
	// ManagedDir is the folder to give as --managed-dir.
	ManagedDir string
	// Bin is the only folder on PATH. It holds links to a few system tools, and no claude.
	Bin string

	t testing.TB
}

// tools are the programs that stay on PATH, where the machine has them.
var tools = strings.Fields("sh bash env cat echo sleep touch git")

// New makes a scratch machine and points the process's environment at it, so the test cannot be parallel.
// CLAUDE_CONFIG_DIR is set, which puts Claude Code's .claude.json inside ConfigDir.
func New(t testing.TB) *Env {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	home := filepath.Join(root, "home")
	e := &Env{
		Home: home, ConfigDir: filepath.Join(home, ".claude"), Project: filepath.Join(home, "proj"),
		ManagedDir: filepath.Join(root, "managed"), Bin: filepath.Join(root, "bin"), t: t,
	}
	e.check(os.Mkdir(e.ManagedDir, 0o755))
	e.check(os.Mkdir(e.Bin, 0o755))
	e.InitRepo(e.Project)
	for _, name := range tools {
		if path, err := exec.LookPath(name); err == nil {
			_ = os.Symlink(path, filepath.Join(e.Bin, filepath.Base(path))) // Windows may refuse; the tool is then absent.
		}
	}
	e.setEnvironment()
	return e
}

func (e *Env) setEnvironment() {
	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		if strings.HasPrefix(name, "PERMTUI_") || strings.HasPrefix(name, "CLAUDE_CODE_") ||
			strings.HasPrefix(name, "GIT_") ||
			strings.HasPrefix(name, "ANTHROPIC_") {
			e.t.Setenv(name, "") // Registers the restoring of its value.
			e.check(os.Unsetenv(name))
		}
	}
	for name, value := range map[string]string{
		"HOME": e.Home, "USERPROFILE": e.Home, "CLAUDE_CONFIG_DIR": e.ConfigDir, "PATH": e.Bin,
		"XDG_CONFIG_HOME":     filepath.Join(e.Home, ".config"),
		"XDG_CACHE_HOME":      filepath.Join(e.Home, ".cache"),
		"XDG_DATA_HOME":       filepath.Join(e.Home, ".local", "share"),
		"XDG_STATE_HOME":      filepath.Join(e.Home, ".local", "state"),
		"AppData":             filepath.Join(e.Home, ".config"),
		"LocalAppData":        filepath.Join(e.Home, ".cache"),
		"GIT_CONFIG_NOSYSTEM": "1",
	} {
		e.t.Setenv(name, value)
	}
}

// InitRepo makes dir an empty git repository, without running git.
func (e *Env) InitRepo(dir string) {
	e.t.Helper()
	e.WriteFile(filepath.Join(dir, ".git", "HEAD"), "ref: refs/heads/main\n")
	e.check(os.Mkdir(filepath.Join(dir, ".git", "objects"), 0o755))
	e.check(os.Mkdir(filepath.Join(dir, ".git", "refs"), 0o755))
}

// Path returns a scope's file. That of the flag scope is the one to give as --settings.
func (e *Env) Path(scope model.Scope) string {
	return map[model.Scope]string{
		model.User:    filepath.Join(e.ConfigDir, "settings.json"),
		model.Project: filepath.Join(e.Project, ".claude", "settings.json"),
		model.Local:   filepath.Join(e.Project, ".claude", "settings.local.json"),
		model.Flag:    filepath.Join(e.Home, "flag", "settings.json"),
		model.Managed: filepath.Join(e.ManagedDir, "managed-settings.json"),
	}[scope]
}

// Write gives a scope's file this exact text.
func (e *Env) Write(scope model.Scope, text string) {
	e.t.Helper()
	e.WriteFile(e.Path(scope), text)
}

// Read returns the text of a scope's file, which is empty if the file is absent.
func (e *Env) Read(scope model.Scope) string {
	e.t.Helper()
	return e.ReadFile(e.Path(scope))
}

// WriteFile writes any file, and creates its folders.
func (e *Env) WriteFile(path, text string) {
	e.t.Helper()
	e.check(os.MkdirAll(filepath.Dir(path), 0o755))
	e.check(os.WriteFile(path, []byte(text), 0o644))
}

// ReadFile returns the text of any file, which is empty if the file is absent.
func (e *Env) ReadFile(path string) string {
	e.t.Helper()
	data, err := os.ReadFile(path)
	if !errors.Is(err, fs.ErrNotExist) {
		e.check(err)
	}
	return string(data)
}

// Symlink makes link point at target, and creates the link's folders. It skips the test where that is not possible.
func (e *Env) Symlink(target, link string) {
	e.t.Helper()
	if !HasSymlinks() {
		e.t.Skip("there are no symlinks: Wine lacks them, and Windows needs Developer Mode for them")
	}
	e.check(os.MkdirAll(filepath.Dir(link), 0o755))
	e.check(os.Symlink(target, link))
}

// HasSymlinks reports whether this process can make a symlink.
var HasSymlinks = sync.OnceValue(func() bool {
	link := filepath.Join(os.TempDir(), "permtui-"+rand.Text())
	defer os.Remove(link)
	_ = os.Symlink("target", link) // Wine reports success, and makes nothing.
	_, err := os.Readlink(link)
	return err == nil
})

// Trust records that the user accepted Claude Code's trust dialog for the project.
func (e *Env) Trust() {
	e.t.Helper()
	key, err := json.Marshal(filepath.ToSlash(e.Project))
	e.check(err)
	e.WriteFile(filepath.Join(e.ConfigDir, ".claude.json"),
		`{"projects": {`+string(key)+`: {"hasTrustDialogAccepted": true}}}`)
}

// FakeClaude puts a claude on PATH that runs a shell script, and returns its path.
func (e *Env) FakeClaude(script string) string {
	e.t.Helper()
	path := filepath.Join(e.Bin, "claude")
	e.WriteFile(path, "#!/bin/sh\n"+script+"\n")
	return e.MakeExecutable(path)
}

// MakeExecutable turns a shell script into a program, and returns that program's path. It fails the test on an error.
func (e *Env) MakeExecutable(script string) string {
	e.t.Helper()
	program, err := MakeExecutable(script)
	e.check(err)
	return program
}

// FakeDefaults installs a fake claude that prints these built-in auto mode rules, and returns its path.
func (e *Env) FakeDefaults(rules model.AutoRules) string {
	e.t.Helper()
	data, err := json.Marshal(rules)
	e.check(err)
	return e.FakeClaude("cat <<'END'\n" + string(data) + "\nEND")
}

// SkipUnderWine skips a test that needs something which Windows has and Wine lacks.
func SkipUnderWine(t testing.TB, lacks string) {
	t.Helper()
	if UnderWine {
		t.Skip("Wine lacks " + lacks)
	}
}

// UnderWine reports that .ci/windows runs the tests.
var UnderWine = runtime.GOOS == "windows" && os.Getenv("WINEPREFIX") != ""

func (e *Env) check(err error) {
	e.t.Helper()
	if err != nil {
		e.t.Fatal(err)
	}
}

// PublicSettings returns the paths of the settings files from public repositories, which are kept outside the project
// in ../shared/data/settings. It skips the test if they are absent.
func PublicSettings(t testing.TB) []string {
	t.Helper()
	for dir := packageFolder; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if paths, _ := filepath.Glob(filepath.Join(dir, "shared", "data", "settings", "*.json")); len(paths) > 0 {
			return paths
		}
	}
	t.Skip("the public settings files are not beside the repository")
	return nil
}

// packageFolder is where the tests started. The source's own path is not known to a build with -trimpath.
var packageFolder, _ = os.Getwd()
