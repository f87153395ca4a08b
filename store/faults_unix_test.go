//go:build unix

package store

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"permtui/model"
	"permtui/store/internal/journal"
)

const writerVariable = "STORE_TEST_WRITER"

// TestMain lets the test binary act as a writer in a process of its own.
func TestMain(m *testing.M) {
	if job := os.Getenv(writerVariable); job != "" {
		if err := runWriter(job, os.Args[1], os.Args[2], os.Args[3]); err != nil {
			fmt.Println(err)
			os.Exit(1)
		}
		return
	}
	m.Run()
}

func runWriter(job, home, project, rule string) error {
	s, err := Open(Options{Home: home, Project: project, ManagedDir: home})
	if err != nil {
		return err
	}
	add := addEdit(model.Project, model.Allow, rule)
	remove := model.Edit{Op: model.OpRemove, Scope: model.Project, List: model.Allow, Text: rule}
	switch job {
	case "move on a full disk":
		if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 4096, Max: 4096}); err != nil {
			return err
		}
		_, err = s.Save(editing(addEdit(model.User, model.Allow, rule), remove))
	case "churn":
		fmt.Println("ready")
		for undo := false; err == nil; undo = !undo {
			var plan Plan
			if plan, err = s.Save(editing(add)); err == nil && undo {
				_, err = s.Undo(plan.ID)
			} else if err == nil {
				_, err = s.Save(editing(remove))
			}
		}
	default:
		_, err = s.Save(editing(add))
	}
	return err
}

func writerProcess(job, home, project, rule string) *exec.Cmd {
	self, _ := os.Executable()
	cmd := exec.Command(self, home, project, rule)
	cmd.Env = append(os.Environ(), writerVariable+"="+job)
	return cmd
}

func TestConcurrentWritersLoseNoRule(t *testing.T) {
	r := newRig(t)
	// Writers with different homes share no journal, and meet only at the file's own lock.
	homes := []string{r.Home, t.TempDir()}
	var want []string
	var group sync.WaitGroup
	for i := range 32 {
		rule := fmt.Sprintf("Bash(writer %02d)", i)
		want = append(want, rule)
		group.Go(func() {
			if out, err := writerProcess("add", homes[i%2], r.Project, rule).CombinedOutput(); err != nil {
				t.Errorf("%v: %s", err, out)
			}
		})
	}
	group.Wait()
	var got []string
	for _, e := range r.Load().Entries(model.Allow) {
		got = append(got, e.Text)
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Fatalf("the rules are %q", got)
	}
	for range 16 {
		r.undo()
	}
	r.wantNothingToUndo()
	if left := len(r.Load().Entries(model.Allow)); left != 16 {
		t.Errorf("%d rules are left, want the other journal's 16", left)
	}
}

func TestKilledWriters(t *testing.T) {
	const machines = 4
	kills := 1000
	if testing.Short() {
		kills = 40
	}
	base := newRig(t)
	for seed := range uint64(machines) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			r := (&rig{Env: base.Env, t: t}).reopen(Options{Home: t.TempDir(), Project: t.TempDir()})
			r.killWriters(kills/machines, rand.New(rand.NewPCG(seed, 0)))
		})
	}
}

func (r *rig) killWriters(count int, random *rand.Rand) {
	// A lock left behind would outlast this wait.
	r.lockWait = 5 * time.Second
	path := projectFile(r.places.Cwd)
	old := allowing("Old")
	r.WriteFile(path, old)
	start := time.Now()
	r.save(editing(addEdit(model.Project, model.Deny, "Probe")), nil)
	r.undo()
	cycle := min(time.Since(start), 10*time.Millisecond)

	for range count {
		r.killWriter(time.Duration(random.Int64N(int64(cycle))))
		text := r.ReadFile(path)
		if text != old && text != allowing("Old", "New") {
			r.t.Fatalf("a killed writer left %q", text)
		}
		entry, _, err := r.latest(r.concerns)
		if err == nil && !journal.Same(entry.Files[0].After, []byte(text)) || err != nil && text != old {
			r.t.Fatalf("the file is %q, and the journal has %+v, %v", text, entry, err)
		}
		if text == old {
			r.save(editing(addEdit(model.Project, model.Deny, "Probe")), nil)
		}
		r.undo()
		if left, _ := os.ReadDir(filepath.Dir(path)); len(left) != 1 || r.ReadFile(path) != old {
			r.t.Fatalf("after the next write the folder has %v, and the file is %q", left, r.ReadFile(path))
		}
		r.ok(os.RemoveAll(string(r.journal())))
	}
}

func (r *rig) killWriter(after time.Duration) {
	cmd := writerProcess("churn", r.places.Home, r.places.Cwd, "New")
	out, err := cmd.StdoutPipe()
	r.ok(err)
	r.ok(cmd.Start())
	_, err = out.Read(make([]byte, 16))
	time.Sleep(after)
	_ = cmd.Process.Kill()
	_ = cmd.Wait()
	if err != nil || cmd.ProcessState.Exited() {
		r.t.Fatalf("the writer ended by itself: %v", cmd.ProcessState)
	}
}

// A limit on file size fails a write half way, as a full disk does, and needs no privilege.
func TestAFullDiskChangesNothing(t *testing.T) {
	for want, padding := range map[string]int{"cannot save": 5000, "cannot write the journal": 3500} {
		r := newRig(t)
		text := allowing("Moved", strings.Repeat("x", padding))
		r.Write(model.User, "{}")
		r.Write(model.Project, text)
		out, _ := writerProcess("move on a full disk", r.Home, r.Project, "Moved").CombinedOutput()
		r.wantText(string(out), want, "file too large; nothing was changed")
		r.wantFile(model.User, "{}")
		r.wantFile(model.Project, text)
		r.wantNothingToUndo()
		for _, path := range r.tree() {
			if strings.Contains(filepath.Base(path), ".json.") {
				t.Errorf("%s is left behind", path)
			}
		}
	}
}

func TestPipesAndDevicesDoNotHang(t *testing.T) {
	r := newRig(t)
	r.Symlink("/dev/zero", r.Path(model.Project))
	r.Symlink("/dev/zero", filepath.Join(r.ConfigDir, ".claude.json"))
	r.ok(syscall.Mkfifo(r.Path(model.User), 0o600))
	r.ok(syscall.Mkfifo(filepath.Join(r.ManagedDir, "managed-settings.d"), 0o600))
	r.ok(syscall.Mkfifo(filepath.Join(r.Project, ".git", "index"), 0o600))
	r.Write(model.Local, "{}")
	r.wantInvalid(model.User, "pipe", true)
	r.wantInvalid(model.Project, "device", true)
}

func TestFilePermissions(t *testing.T) {
	r := newRig(t)
	defer syscall.Umask(syscall.Umask(0o022))
	r.Write(model.User, "{}")
	r.ok(os.Chmod(r.Path(model.User), 0o660))
	owner := os.Geteuid()
	if os.Chown(r.Path(model.User), owner+1, -1) == nil {
		owner++
	}
	for _, scope := range model.WritableScopes() {
		r.add(model.Deny, "Read", scope)
	}
	for path, want := range map[string]os.FileMode{
		r.Path(model.User): 0o660, r.Path(model.Project): 0o644, r.Path(model.Local): 0o600,
		r.StateDir(): 0o700, string(r.journal()): 0o700, filepath.Join(r.StateDir(), "lock"): 0o600,
		filepath.Join(string(r.journal()), "00000001.done.json"): 0o600,
	} {
		if info, err := os.Stat(path); err != nil || info.Mode().Perm() != want {
			t.Errorf("%s: %v, %v, want mode %v", path, info, err, want)
		}
	}
	if info, _ := os.Stat(r.Path(model.User)); int(info.Sys().(*syscall.Stat_t).Uid) != owner {
		t.Error("the user file has a new owner")
	}
}

func TestAFolderThatCannotBeWritten(t *testing.T) {
	if os.Geteuid() == 0 {
		t.Skip("root may write any folder")
	}
	r := newRig(t)
	r.Write(model.Project, "{}")
	folder := filepath.Dir(r.Path(model.Project))
	r.ok(os.Chmod(folder, 0o555))
	defer func() { r.ok(os.Chmod(folder, 0o755)) }()
	_, err := r.Save(editing(addEdit(model.Project, model.Deny, "Read")))
	r.wantError(err, r.Path(model.Project), "permission denied")
	r.wantFile(model.Project, "{}")
}
