package gitrepo

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestRemotesAreReadAsPeopleSaveThem(t *testing.T) {
	dir := t.TempDir()
	const config = "\ufeff[Remote \"origin\"]\r\n\tURL = \"git@a.example:x/y.git\" ; ours\r\n" +
		"\t# url = https://old.example\r\n" +
		"\tpushurl=https://b.example/x\r\n\turl\r\n[submodule \"lib\"]\r\n\turl = https://theirs.example/lib\r\n" +
		"[remote.old] url = https://c.example/x\n"
	if err := os.WriteFile(filepath.Join(dir, "config"), []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}
	want := []string{"git@a.example:x/y.git", "https://b.example/x", "https://c.example/x"}
	if got := (Repo{commonDir: dir}).Remotes(); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
