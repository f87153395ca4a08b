package hooks

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"permtui/model"
	"permtui/store/internal/files"
	"permtui/store/state"
)

// homePrefix starts the command of an executable in the home folder, so that the entry works on another machine too.
const homePrefix = "$HOME/"

// Program is the running permtui.
type Program struct {
	// Path is the name of the executable that is most likely to outlast an upgrade.
	Path string
	// Temporary reports a build that the go command will delete.
	Temporary bool
}

// ThisProgram finds the running permtui.
func ThisProgram() (Program, error) {
	executable, err := os.Executable()
	if err != nil {
		return Program{}, fmt.Errorf("cannot find permtui's own executable: %w", err)
	}
	return FindProgram(executable, os.Args[0]), nil
}

// FindProgram prefers the name on PATH, and then the one that started the program, to the executable's real path:
// a package manager keeps its symlink, and moves the target with each version.
func FindProgram(executable, invokedAs string) Program {
	if isGoBuild(executable) {
		return Program{Path: executable, Temporary: true}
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
	return Program{Path: names[max(slices.IndexFunc(names, isLink), 0)]}
}

// isGoBuild reports whether "go run" made the executable: in its work folder, or as <hash>-d in its cache.
func isGoBuild(executable string) bool {
	return regexp.MustCompile(`/go-build\d+/|/[0-9a-f]{64}-d/`).MatchString(filepath.ToSlash(executable))
}

// CopyPath returns where a temporary build is copied to, so that the hooks can still run it later.
func (in Installer) CopyPath() string {
	name := "permtui"
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	return filepath.Join(in.StateDir, "bin", name)
}

// command returns the executable that newly installed hooks run.
func (in Installer) command() (string, error) {
	p, err := in.Program()
	if p.Temporary {
		return in.CopyPath(), nil
	}
	// The home folder is what differs from one machine to the next. A bare name would trust PATH, which may hold ".".
	rel, inHome := model.Below(in.Places.Home, p.Path)
	needsNoQuotes := regexp.MustCompile(`^[\w./@+-]+$`).MatchString(rel)
	if inHome && needsNoQuotes && runtime.GOOS != "windows" && in.Places.Home != "/" {
		return homePrefix + rel, err
	}
	return p.Path, err
}

// locate returns the executable that a hook's command starts, or "".
func (in Installer) locate(command string) string {
	if rest, inHome := strings.CutPrefix(command, homePrefix); inHome {
		command = filepath.Join(in.Places.Home, rest)
	} else if !files.Exists(command) {
		command = os.ExpandEnv(command)
	}
	if strings.HasPrefix(command, "~") {
		command = in.Places.Expand(command)
	}
	path, _ := exec.LookPath(command)
	return path
}

// isThisProgram reports whether a hook's command starts the running permtui, or a copy of it.
func (in Installer) isThisProgram(command string) bool {
	p, err := in.Program()
	path := in.locate(command)
	if err != nil || path == "" {
		return false
	}
	if files.Same(path, p.Path) {
		return true
	}
	size, head := sizeAndHead(path)
	ownSize, ownHead := sizeAndHead(p.Path)
	return len(head) > 0 && size == ownSize && bytes.Equal(head, ownHead)
}

// sizeAndHead tells one build from another: the start of a Go executable holds its build ID, a hash of its contents.
// The head is empty if the file cannot be read.
func sizeAndHead(path string) (size int64, head []byte) {
	const headBytes = 64 << 10
	f, err := files.Open(path)
	if err != nil {
		return 0, nil
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return 0, nil
	}
	head, _ = io.ReadAll(io.LimitReader(f, headBytes)) // A short read makes the two differ.
	return info.Size(), head
}

// NeedsCopy reports whether the edits point a hook at a temporary build, which Copy must then preserve.
func (in Installer) NeedsCopy(edits []model.Edit) bool {
	if !slices.ContainsFunc(edits, func(e model.Edit) bool { return e.Op == model.OpInstallHooks || e.AddsKind() }) {
		return false
	}
	p, _ := in.Program() // A program that cannot be found is not temporary.
	return p.Temporary
}

// Copy makes, or renews, the copy of the running permtui at CopyPath.
func (in Installer) Copy() error {
	p, err := in.Program()
	if err != nil || in.isThisProgram(in.CopyPath()) {
		return err
	}
	return copyExecutable(p.Path, in.CopyPath())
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
