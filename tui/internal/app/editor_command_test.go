//go:build unix

package app

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestEditorGetsTheFileAndTheLine(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "my tools")
	file := filepath.Join(dir, "$(a) 'b'.json")
	if err := os.Mkdir(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"vim", "code", "hx", filepath.Base(file)} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\nprintf '%s|' \"$@\"\n"), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", dir)
	for _, c := range []struct{ visual, editor, want string }{
		{"", "vim", "+7|FILE|"},
		{"code --wait", "vim", "--wait|--goto|FILE:7|"},
		{"", dir + "/hx", "FILE:7|"},
		{"", `"` + dir + `/vim" -n`, "-n|+7|FILE|"},
	} {
		t.Setenv("VISUAL", c.visual)
		t.Setenv("EDITOR", c.editor)
		cmd, err := editorCommand(file, 7)
		if err != nil {
			t.Fatal(err)
		}
		if out, err := cmd.Output(); err != nil || string(out) != strings.ReplaceAll(c.want, "FILE", file) {
			t.Errorf("%v: got %q, %v", c, out, err)
		}
	}
	t.Setenv("EDITOR", "")
	if _, err := editorCommand(file, 1); err == nil || !strings.Contains(err.Error(), "$EDITOR") {
		t.Errorf("with no editor: %v", err)
	}
}
