package state

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestConfigDir(t *testing.T) {
	home, chosen := t.TempDir(), t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	for variable, want := range map[string]string{"": filepath.Join(home, ".claude"), chosen: chosen} {
		t.Setenv("CLAUDE_CONFIG_DIR", variable)
		if got, err := ConfigDir(); got != want || err != nil {
			t.Errorf("ConfigDir() = %q, %v, want %q", got, err, want)
		}
	}
}

func TestCreate(t *testing.T) {
	dir := Dir(filepath.Join(t.TempDir(), "absent"))
	if err := errors.Join(Check(dir), Create(dir), Create(dir)); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{".gitignore": "*\n", "version": "1\n"} {
		if got, err := os.ReadFile(filepath.Join(dir, name)); string(got) != want {
			t.Errorf("%s = %q, %v", name, got, err)
		}
	}
	for version, want := range map[string]string{"2\n": "upgrade permtui", "?": "delete the file"} {
		if err := WriteFile(filepath.Join(dir, "version"), []byte(version)); err != nil {
			t.Fatal(err)
		}
		if err := Create(dir); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("with version %q: %v", version, err)
		}
	}
}

func TestAFailedWriteLeavesNothing(t *testing.T) {
	dir := t.TempDir()
	if err := os.MkdirAll(filepath.Join(dir, "folder", "full"), 0o700); err != nil {
		t.Fatal(err)
	}
	err := WriteFile(filepath.Join(dir, "folder"), []byte("data"))
	if left, _ := os.ReadDir(dir); err == nil || len(left) != 1 {
		t.Errorf("WriteFile() = %v, and the folder holds %v", err, left)
	}
}

func TestOnlyWindowsTriesAgain(t *testing.T) {
	shared := &fs.PathError{Op: "open", Path: "version", Err: errSharingViolation}
	for _, c := range []struct {
		goos    string
		mayPass func(error) bool
		err     error
		tries   int
	}{
		{"windows", exists, fs.ErrPermission, 3}, {"windows", exists, fs.ErrNotExist, 1},
		{"windows", inUse, shared, 3}, {"windows", inUse, fs.ErrPermission, 1},
		{"linux", exists, fs.ErrPermission, 1}, {"linux", inUse, shared, 1},
	} {
		tries := 0
		err := retry(c.goos, c.mayPass, func() error {
			if tries++; tries < 3 {
				return c.err
			}
			return nil
		})
		if tries != c.tries || (err == nil) != (tries == 3) {
			t.Errorf("%s with %v: %v after %d tries", c.goos, c.err, err, tries)
		}
	}
}
