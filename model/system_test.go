package model_test

import (
	"path/filepath"
	"runtime"
	"testing"

	"permtui/model"
)

func TestTheHostsSystemAgreesWithFilepath(t *testing.T) {
	s := model.SystemOf(runtime.GOOS)
	paths := []string{"", ".", "..", "/", "a", "a/", "/a/b", "a/../..", "/a//b/.", `C:\`, `C:\a\..\b`, "c:/a", `a\b`}
	for _, p := range paths {
		if s.Clean(p) != filepath.Clean(p) || s.Dir(p) != filepath.Dir(p) || s.Base(p) != filepath.Base(p) ||
			s.IsAbs(p) != filepath.IsAbs(p) || s.Join(p, "x") != filepath.Join(p, "x") {
			t.Errorf("%q: %q %q %q %v %q", p, s.Clean(p), s.Dir(p), s.Base(p), s.IsAbs(p), s.Join(p, "x"))
		}
	}
}

func TestWindowsPaths(t *testing.T) {
	s := model.Windows
	for _, c := range [][2]string{
		{s.Clean("c:/a/../b/"), `c:\b`},
		{s.Join(`C:\`, "a/b", `..\c`), `C:\a\c`},
		{s.Join("", `\\host\share`, "..", "a"), `\\host\share\a`},
		{s.Dir(`C:\a`), `C:\`},
		{s.Dir(`C:\`), `C:\`},
		{s.Base(`C:\a\b.txt`), "b.txt"},
		{s.Posix(`D:\Data\notes`), "/d/Data/notes"},
		{s.FromPosix("/d/Data/notes"), `D:\Data\notes`},
		{s.FromPosix("/d"), `D:\`},
		{s.FromPosix("/data"), `\data`},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestBelow(t *testing.T) {
	for _, c := range []struct {
		system          model.System
		dir, path, want string
	}{
		{model.Linux, "/a", "/a/b/c", "b/c"},
		{model.Linux, "/a/", "/a", "."},
		{model.Linux, "/", "/a", "a"},
		{model.Linux, "/", "/", "."},
		{model.Linux, ".", "a/b", "a/b"},
		{model.Linux, ".", "../b", ""},
		{model.Linux, "/a", "/ab", ""},
		{model.Linux, "/a", "/A/b", ""},
		{model.Linux, "/a", "/a/../b", ""},
		{model.Linux, "/tmp", "/private/tmp/x", ""},
		{model.Linux, "", "/a", ""},
		{model.MacOS, "/Users/u", "/users/U/Notes", "Notes"},
		{model.MacOS, "/tmp", "/private/tmp/x", "x"},
		{model.MacOS, "/private/var/y", "/var/y/z", "z"},
		{model.MacOS, "/private", "/private/tmp", "tmp"},
		{model.MacOS, "/opt", "/private/opt/x", ""},
		{model.Windows, `C:\Work`, "c:/work/Src/a.go", `Src\a.go`},
		{model.Windows, `C:\`, `c:\a`, "a"},
		{model.Windows, `C:\Work`, `D:\Work\a`, ""},
	} {
		if got, ok := c.system.Below(c.dir, c.path); ok != (c.want != "") || ok && got != c.want {
			t.Errorf("system %d: %q below %q: got %q, %v", c.system, c.path, c.dir, got, ok)
		}
	}
}
