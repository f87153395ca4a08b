//go:build unix

package store

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"permtui/model"
	"permtui/store/internal/files"
)

func TestWhatAKilledWriterStagedIsIgnoredAndThenRemoved(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	r := newRig(t)
	r.add(model.Deny, "A", model.User)
	repo := filepath.Join(r.Home, "repo")
	r.WriteFile(localFile(repo), allowing(secretRule))
	r.WriteFile(filepath.Join(repo, ".gitignore"), localName+"\n")
	_, err := files.Stage(localFile(repo), []byte(allowing(secretRule, "B")), 0o600)
	r.ok(err)
	r.WriteFile(filepath.Join(r.StateDir(), "staging"), localFile(repo)+"\x00")

	git := exec.Command("sh", "-c", "git init -q && git ls-files --others --exclude-standard")
	git.Dir = repo
	if out, err := git.Output(); err != nil || string(out) != ".gitignore\n" {
		t.Errorf("git would add %q, %v", out, err)
	}
	r.add(model.Deny, "B", model.User)
	if left := files.List(filepath.Dir(localFile(repo))); len(left) != 1 {
		t.Errorf("after a save in another project, the folder has %q", left)
	}
}

func TestALackOfFileDescriptorsIsNotBlamedOnAFile(t *testing.T) {
	r := newRig(t)
	r.Trust()
	r.add(model.Deny, "A", model.User)
	r.WriteFile(r.silencesPath(), "{}")
	r = r.reopen(Options{})

	var limit syscall.Rlimit
	r.ok(syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit))
	r.ok(syscall.Setrlimit(syscall.RLIMIT_NOFILE, &syscall.Rlimit{Cur: 0, Max: limit.Max}))
	f := r.Load().File(model.User)
	_, saveErr := r.Save(editing(addEdit(model.User, model.Deny, "B")))
	_, logErr := r.Log()
	_, silencesErr := r.Silences()
	_, repairErr := r.Plan(f.Repair())
	r.ok(syscall.Setrlimit(syscall.RLIMIT_NOFILE, &limit))

	if !f.Unread || strings.Contains(f.InvalidMeaning(), "ignores") {
		t.Errorf("the file is %+v", f)
	}
	for _, err := range []error{saveErr, logErr, silencesErr, repairErr} {
		r.wantError(err, "too many open files")
		if blame := regexp.MustCompile(`ignores|invalid|mend |fix |delete`); blame.MatchString(err.Error()) {
			t.Errorf("the file is blamed: %v", err)
		}
	}
	if !r.Load().Trusted {
		t.Error("the failed read of the trust record was remembered")
	}
	r.undo()
	if _, err := os.Stat(r.Path(model.User)); err == nil {
		t.Error("undo left the file")
	}
}

func TestAChangeToMoreProjectsThanThereAreFileDescriptors(t *testing.T) {
	const descriptors = 48
	r := newRig(t)
	var edits []model.Edit
	for i := range descriptors {
		path := localFile(filepath.Join(r.Home, fmt.Sprint("project", i)))
		r.WriteFile(path, allowing("A"))
		edits = append(edits, model.Edit{Op: model.OpRemove, Scope: model.Local, File: path, List: model.Allow, Text: "A"})
	}
	var limit syscall.Rlimit
	r.ok(syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit))
	r.ok(syscall.Setrlimit(syscall.RLIMIT_NOFILE, &syscall.Rlimit{Cur: descriptors, Max: limit.Max}))
	defer syscall.Setrlimit(syscall.RLIMIT_NOFILE, &limit)
	if plan := r.save(editing(edits...), nil); len(plan.Files) != descriptors {
		t.Errorf("%d files changed", len(plan.Files))
	}
}
