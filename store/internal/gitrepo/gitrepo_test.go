package gitrepo

import (
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"permtui/store/storetest"
)

const (
	local = ".claude/settings.local.json"
	// keepSplit keeps git from folding a change into a new shared index.
	keepSplit = "-c splitIndex.maxPercentChange=100 "
)

// git runs each command line in dir, and returns the last one's output.
func git(t *testing.T, dir string, lines ...string) (out []byte) {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	for _, line := range lines {
		args := append([]string{"-C", dir, "-c", "user.name=t", "-c", "user.email=t@example.com"}, strings.Fields(line)...)
		var err error
		if out, err = exec.Command("git", args...).CombinedOutput(); err != nil {
			t.Fatalf("git %s: %v\n%s", line, err, out)
		}
	}
	return out
}

func TestTracks(t *testing.T) {
	env := storetest.New(t)
	for name, steps := range map[string][]string{
		"version 2":              {"init", "add ."},
		"version 3":              {"init", "add -N ."},
		"version 4":              {"init", "add .", "update-index --index-version 4"},
		"SHA-256":                {"init --object-format=sha256", "add ."},
		"split index":            {"init", "add .", "update-index --split-index"},
		"added to a split index": {"init", "add z", "update-index --split-index", keepSplit + "add ."},
		"replaced in a split index": {
			"init", "add .", "update-index --split-index", keepSplit + "update-index --chmod=+x " + local,
		},
	} {
		dir := filepath.Join(env.Home, name)
		for _, file := range []string{".a", ".abcdefgh", ".claude/" + strings.Repeat("long", 50), local, "z"} {
			env.WriteFile(filepath.Join(dir, file), "")
		}
		git(t, dir, steps...)
		repo, _ := Find(dir)
		if !tracks(t, repo, filepath.Join(dir, local)) || tracks(t, repo, filepath.Join(dir, ".claude", "settings.json")) {
			t.Errorf("%s: wrong answer", name)
		}
	}
}

func TestASplitIndexForgetsWhatIsRemoved(t *testing.T) {
	env := storetest.New(t)
	for i := range 200 {
		env.WriteFile(filepath.Join(env.Project, ".a", strconv.Itoa(i)), "")
	}
	env.WriteFile(filepath.Join(env.Project, local), "")
	env.WriteFile(filepath.Join(env.Project, "z"), "")
	listed := git(t, env.Project, "add -f .", "update-index --split-index",
		keepSplit+"rm --cached .a/7 "+local, "ls-files")
	repo, _ := Find(env.Project)
	if got := sortedNames(repo); !slices.Equal(got, strings.Fields(string(listed))) {
		t.Errorf("Names() = %q, but git lists %s", got, listed)
	}
	if tracks(t, repo, filepath.Join(env.Project, local)) {
		t.Error("the removed file counts as tracked")
	}
}

func TestASparseIndexTracksWhatIsInAFolderLeftOut(t *testing.T) {
	env := storetest.New(t)
	env.WriteFile(filepath.Join(env.Project, local), "")
	env.WriteFile(filepath.Join(env.Project, "src", "a"), "")
	git(t, env.Project, "add -f .", "commit -m first", "sparse-checkout set --cone --sparse-index src")
	repo, _ := Find(env.Project)
	if !tracks(t, repo, filepath.Join(env.Project, local)) || tracks(t, repo, filepath.Join(env.Project, "src", local)) {
		t.Errorf("wrong answer for the names %q", sortedNames(repo))
	}
}

func TestABareRepositoryHoldsTheTrustOfItsWorktrees(t *testing.T) {
	env := storetest.New(t)
	bare, tree := filepath.Join(env.Home, "bare.git"), filepath.Join(env.Home, "tree")
	git(t, env.Project, "commit --allow-empty -m first", "clone --bare . ../bare.git")
	git(t, bare, "worktree add ../tree")
	if repo, _ := Find(tree); repo.TrustKey() != bare || repo.Root != tree {
		t.Errorf("the trust is kept under %s, and the root is %s", repo.TrustKey(), repo.Root)
	}
	if repo, _ := Find(env.Project); repo.TrustKey() != env.Project {
		t.Errorf("a plain repository's trust is kept under %s", repo.TrustKey())
	}
}

func FuzzBitmap(f *testing.F) {
	f.Add(
		[]byte("\x00\x00\x00\x40\x00\x00\x00\x02\x00\x00\x00\x02\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x01"),
		uint16(0),
	)
	f.Fuzz(func(t *testing.T, data []byte, n uint16) {
		if bitmap(data).has(int(n)) && len(data) < 16 {
			t.Error("a bitmap without words has a member")
		}
	})
}

func TestWorktrees(t *testing.T) {
	env := storetest.New(t)
	git(t, env.Project, "commit --allow-empty -m first", "worktree add ../tree")
	tree := filepath.Join(env.Home, "tree")
	repo, ok := Find(filepath.Join(tree, "sub"))
	if !ok || repo.Top != tree || repo.Root != env.Project ||
		!slices.Equal(repo.Checkouts(), []string{env.Project, tree}) {
		t.Errorf("Find() = %+v with the checkouts %q", repo, repo.Checkouts())
	}

	env.WriteFile(filepath.Join(tree, local), "{}")
	if err := Exclude(repo.ExcludeFile("**/"+local), "**/"+local); err != nil {
		t.Fatal(err)
	}
	if status := git(t, tree, "status --porcelain"); len(status) > 0 || repo.ExcludeFile("**/"+local) != "" {
		t.Errorf("the file is not ignored: %s", status)
	}

	posing := filepath.Join(env.Home, "download")
	env.WriteFile(filepath.Join(posing, ".git"), env.ReadFile(filepath.Join(tree, ".git")))
	if repo, _ := Find(posing); repo.Root != posing {
		t.Errorf("a copied .git file leads to the root %s", repo.Root)
	}
}

func TestASubmoduleIsItsOwnRoot(t *testing.T) {
	env := storetest.New(t)
	sub := filepath.Join(env.Project, "lib")
	env.WriteFile(filepath.Join(sub, ".git"), "gitdir: ../.git/modules/lib\n")
	if repo, _ := Find(sub); repo.Root != sub {
		t.Errorf("the root is %s", repo.Root)
	}
}

func TestExcludeFollowsNoSymlink(t *testing.T) {
	env := storetest.New(t)
	env.Symlink(filepath.Join(env.Home, ".profile"), filepath.Join(env.Project, ".git", "info", "exclude"))
	if repo, _ := Find(env.Project); repo.ExcludeFile(local) != "" {
		t.Error("the pattern would be written outside the repository")
	}
}

func tracks(t *testing.T, repo Repo, path string) bool {
	t.Helper()
	tracked, err := repo.Tracks(path)
	if err != nil {
		t.Fatal(err)
	}
	return tracked
}

func sortedNames(repo Repo) []string { return slices.Sorted(maps.Keys(maps.Collect(repo.Names()))) }
