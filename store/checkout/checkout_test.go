package checkout_test

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"permtui/model"
	"permtui/store"
	"permtui/store/checkout"
	"permtui/store/storetest"
)

func TestVetFindsNestedFoldersByTheIndex(t *testing.T) {
	env := storetest.New(t)
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	const server = `{"mcpServers": {"a": {"command": "x"}}}`
	env.WriteFile(filepath.Join(env.Project, "a", "b", ".mcp.json"), server)
	if out, err := exec.Command("git", "-C", env.Project, "add", ".").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	env.WriteFile(filepath.Join(env.Project, "build", ".mcp.json"), server)
	env.Write(model.Local, `{"apiKeyHelper": "x"}`)
	env.Write(model.User, `{"apiKeyHelper": "mine"}`)

	p, err := store.Open(store.Options{Project: filepath.Join(env.Project, "a"), ManagedDir: env.ManagedDir})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, f := range checkout.Vet(p) {
		got = append(got, filepath.ToSlash(strings.TrimPrefix(f.File, env.Project)))
	}
	if want := "/a/b/.mcp.json /.claude/settings.local.json"; strings.Join(got, " ") != want {
		t.Errorf("findings in %q, want %q", got, want)
	}
}
