package store

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"

	"permtui/model"
	"permtui/store/internal/files"
	"permtui/store/state"
)

// program is the running permtui.
type program struct {
	// path is the name of the executable that is most likely to outlast an upgrade.
	path string
	// temporary reports a build that the go command will delete.
	temporary bool
}

func thisProgram() (program, error) {
	executable, err := os.Executable()
	if err != nil {
		return program{}, fmt.Errorf("cannot find permtui's own executable: %w", err)
	}
	return findProgram(executable, os.Args[0]), nil
}

// findProgram prefers the name on PATH, and then the one that started the program, to the executable's real path:
// a package manager keeps its symlink, and moves the target with each version.
func findProgram(executable, invokedAs string) program {
	if isGoBuild(executable) {
		return program{path: executable, temporary: true}
	}
	var names []string
	for _, name := range []string{"permtui", invokedAs} {
		path, _ := exec.LookPath(name) // A name that is not found is not the executable.
		if path, err := filepath.Abs(path); err == nil && files.Same(path, executable) {
			names = append(names, path)
		}
	}
	names = append(names, executable)
	isLink := func(path string) bool { return files.Resolve(path) != path }
	return program{path: names[max(slices.IndexFunc(names, isLink), 0)]}
}

// isGoBuild reports whether "go run" made the executable: in its work folder, or as <hash>-d in its cache.
func isGoBuild(executable string) bool {
	return regexp.MustCompile(`/go-build\d+/|/[0-9a-f]{64}-d/`).MatchString(filepath.ToSlash(executable))
}

// lastingCopy returns where a temporary build is kept for the hooks.
func (m *Machine) lastingCopy() string {
	name := "permtui"
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	return filepath.Join(m.StateDir(), "bin", name)
}

// hookCommand returns the executable that newly installed hooks run.
func (m *Machine) hookCommand() (string, error) {
	p, err := m.program()
	if p.temporary {
		return m.lastingCopy(), nil
	}
	// The home folder is what differs from one machine to the next. A bare name would trust PATH, which may hold ".".
	rel, inHome := model.Below(m.places.Home, p.path)
	if inHome && runtime.GOOS != "windows" && m.places.Home != "/" && regexp.MustCompile(`^[\w./@+-]+$`).MatchString(rel) {
		return homePrefix + rel, err
	}
	return p.path, err
}

func (m *Machine) isThisProgram(command string) bool {
	self, err := m.hookCommand()
	return err == nil && files.Same(m.locate(command), cmp.Or(m.locate(self), self))
}

func (m *Machine) needsCopy(command string) bool {
	p, _ := m.program() // A program that cannot be found is not temporary.
	return p.temporary && command == m.lastingCopy()
}

// copyProgram makes, or renews, the lasting copy that the edits point the hooks at.
func (m *Machine) copyProgram(edits []model.Edit) error {
	if !slices.ContainsFunc(edits, func(e model.Edit) bool { return e.Op == model.OpInstallHooks && m.needsCopy(e.Text) }) {
		return nil
	}
	w, err := m.beginWrite()
	if err != nil {
		return err
	}
	defer w.end()
	p, _ := m.program()
	if err := copyExecutable(p.path, m.lastingCopy()); err != nil {
		return saveError(m.lastingCopy(), err)
	}
	return nil
}

func copyExecutable(from, to string) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		return err
	}
	// A running executable cannot be opened for writing, so the copy is made under another name.
	next := to + ".new"
	if err := state.WriteFile(next, data); err != nil {
		return err
	}
	if err := os.Chmod(next, 0o700); err != nil {
		return err
	}
	return state.Rename(next, to)
}
