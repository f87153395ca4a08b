//go:build linux

package e2e

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

// repository is the module's root, seen from this package.
const repository = "../../.."

// patience bounds every wait. It is long, since a pass never waits it out and a loaded machine may need it.
const patience = 60 * time.Second

// Tests point the environment at a scratch machine, so what the tools need is taken first.
var (
	realEnvironment = os.Environ()
	realPath        = os.Getenv("PATH")
	buildDir        string
)

func TestMain(m *testing.M) {
	var err error
	if buildDir, err = os.MkdirTemp("", "permtui-e2e-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(buildDir)
	m.Run()
}

// tool makes a command of a program on the real PATH, with the real environment.
func tool(name string, args ...string) *exec.Cmd {
	for _, dir := range filepath.SplitList(realPath) {
		if path, err := exec.LookPath(filepath.Join(dir, name)); err == nil && !strings.Contains(name, "/") {
			name = path
		}
	}
	cmd := exec.Command(name, args...)
	cmd.Env = realEnvironment
	return cmd
}

func build(name, source string) (string, error) {
	path := filepath.Join(buildDir, name)
	if out, err := tool("go", "build", "-buildvcs=false", "-o", path, source).CombinedOutput(); err != nil {
		return "", fmt.Errorf("go build: %w\n%s", err, out)
	}
	return path, nil
}

var buildOnce = sync.OnceValues(func() (string, error) {
	// go test reuses a result until a file that the test looked at changes, and it cannot see what the compiler reads.
	_ = filepath.WalkDir(repository, func(path string, _ fs.DirEntry, _ error) error {
		if strings.HasSuffix(path, ".go") {
			_, _ = os.Stat(path)
		}
		return nil
	})
	return build("permtui", "..")
})

// program returns the path of the built permtui.
func program(t testing.TB) string {
	t.Helper()
	path, err := buildOnce()
	check(t, err)
	return path
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// until waits for a condition. A test that fails shows the screens of its terminals.
func until(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
