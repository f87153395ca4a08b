package inbox

import (
	"path/filepath"
	"testing"

	"permtui/model"
)

func TestSessionFolder(t *testing.T) {
	home := t.TempDir()
	in := func(name string) string {
		if name == "" {
			return ""
		}
		return filepath.Join(home, filepath.FromSlash(name))
	}
	for _, c := range []struct{ name, started, transcriptOf, cwd, want string }{
		{"after cd", "a", "a", "a/src", "a"},
		{"in an additional directory", "a", "a", "lib", "a"},
		{"after /cd and cd", "a", "b", "b/src", "b"},
		{"after /cd into a subfolder", "a", "a/web", "a/web/src", "a/web"},
		{"with a transcript elsewhere", "a", "x", "a/src", "a"},
		{"with a transcript elsewhere, after /cd", "a", "x", "b", "b"},
		{"without the variable", "", "a", "a/src", "a"},
	} {
		transcript := filepath.Join(home, "projects", model.FolderName(in(c.transcriptOf)), "one.jsonl")
		if got := sessionFolder(hookInput{Cwd: in(c.cwd), Transcript: transcript}, in(c.started)); got != in(c.want) {
			t.Errorf("%s: got %s, want %s", c.name, got, in(c.want))
		}
	}
}
