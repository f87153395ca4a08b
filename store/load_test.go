package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"permtui/model"
)

func TestLoadReadsEveryScopeAndCreatesNothing(t *testing.T) {
	r := newRig(t)
	for _, scope := range []model.Scope{model.User, model.Project, model.Local, model.Flag, model.Managed} {
		r.Write(scope, "{\n\"permissions\": {\n\"deny\": [\"Bash("+string(scope)+")\"]}}")
	}
	r = r.reopen(Options{Settings: r.Path(model.Flag)})
	before := r.tree()
	r.wantList(model.Deny,
		"user:Bash(user)", "project:Bash(project)", "local:Bash(local)", "flag:Bash(flag)", "managed:Bash(managed)")
	for _, e := range r.Load().Entries(model.Deny) {
		if e.File != r.Path(e.Scope) || e.Line != 3 {
			t.Errorf("%s is at %s:%d", e.Text, e.File, e.Line)
		}
	}
	if got := r.Places().FlagDir; got != filepath.Dir(r.Path(model.Flag)) {
		t.Errorf("FlagDir = %s", got)
	}
	_, err := r.Plan(editing(addEdit(model.User, model.Ask, "Edit")))
	r.ok(err)
	if log, err := r.Log(); log != nil || err != nil {
		t.Errorf("Log() = %v, %v", log, err)
	}
	if _, err := r.PlanUndo(); !errors.Is(err, ErrNothingToUndo) {
		t.Errorf("PlanUndo() = %v", err)
	}
	if after := r.tree(); !slices.Equal(before, after) {
		t.Errorf("reading changed the home folder to %q", after)
	}
}

func TestLoadListsAbsentFiles(t *testing.T) {
	r := newRig(t)
	var scopes []model.Scope
	for _, f := range r.Load().Files {
		scopes = append(scopes, f.Scope)
		if f.Exists || f.Invalid != nil || f.Path != r.Path(f.Scope) {
			t.Errorf("%+v, want an absent file", f)
		}
	}
	if want := []model.Scope{model.User, model.Project, model.Local, model.Managed}; !slices.Equal(scopes, want) {
		t.Errorf("scopes = %v, want %v", scopes, want)
	}
}

func TestOpenRefusesWhatIsMissing(t *testing.T) {
	r := newRig(t)
	r.Write(model.User, "{}")
	for want, o := range map[string]Options{
		"the project folder":  {Project: filepath.Join(r.Home, "nowhere")},
		"is a file":           {Project: r.Path(model.User)},
		"the --settings file": {Project: r.Project, Settings: "nothing.json"},
	} {
		_, err := Open(o)
		r.wantError(err, want)
	}
}

func TestInlineSettings(t *testing.T) {
	r := newRig(t).reopen(Options{Settings: " " + allowing("Read")})
	r.wantList(model.Allow, "flag:Read")
	if r.reopen(Options{Settings: "{oops"}).Load().File(model.Flag).Invalid == nil {
		t.Error("invalid inline JSON was accepted")
	}
}

func TestHomeOptionIgnoresTheEnvironment(t *testing.T) {
	r := newRig(t)
	home := t.TempDir()
	r.WriteFile(filepath.Join(home, ".claude", "settings.json"), allowing("Read"))
	r.Trust()
	r.ok(os.Rename(filepath.Join(r.ConfigDir, ".claude.json"), filepath.Join(home, ".claude.json")))
	r.Write(model.User, allowing("Edit"))
	r.Write(model.Project, allowing("Grep"))
	r.reopen(Options{Home: home}).wantList(model.Allow, "user:Read", "project:Grep")
}

func TestInTheHomeFolderTheProjectFileIsTheUserFile(t *testing.T) {
	r := newRig(t)
	r = r.reopen(Options{Project: r.Home})
	r.add(model.Allow, "Read", model.Project)
	r.wantList(model.Allow, "user:Read")
}

func TestProjectAllowRulesWaitForTrust(t *testing.T) {
	r := newRig(t)
	r.Write(model.Project, allowing("Read"))
	r.Write(model.Local, allowing("Edit"))
	r.wantList(model.Allow, "local:Edit")
	r.Trust()
	r.wantList(model.Allow, "project:Read", "local:Edit")

	nested := filepath.Join(r.Project, "vendor", "clone")
	r.InitRepo(nested)
	if r.reopen(Options{Project: nested}).Load().Trusted {
		t.Error("trust reaches into a nested repository")
	}
	if !r.reopen(Options{Project: filepath.Dir(nested)}).Load().Trusted {
		t.Error("trust does not cover the repository's own folders")
	}
}

func TestALocalFileBehindASymlinkedFolderWaitsForTrust(t *testing.T) {
	r := newRig(t)
	r.WriteFile(filepath.Join(r.Project, "conf", localName), allowing("Edit"))
	r.Symlink("conf", filepath.Join(r.Project, ".claude"))
	r.wantList(model.Allow)
	if f := r.Load().File(model.Local); !f.Tracked || f.RealPath != filepath.Join(r.Project, "conf", localName) {
		t.Errorf("%+v", f)
	}
}

func TestLocalFilePlace(t *testing.T) {
	r := newRig(t)
	sub := filepath.Join(r.Project, "sub")
	for name, c := range map[string]struct {
		home, goos, want string
	}{
		"at the git root":      {r.Home, "linux", r.Project},
		"on Windows":           {r.Home, "windows", sub},
		"the root is the home": {r.Project, "linux", sub},
	} {
		sources := writableSources(model.Places{Home: c.home, ConfigDir: r.ConfigDir, Cwd: sub, Root: r.Project}, c.goos)
		if want := filepath.Join(c.want, ".claude", localName); sources[2].path != want {
			t.Errorf("%s: the local file is %s, want %s", name, sources[2].path, want)
		}
	}
}

func TestAnOldLocalFileInTheStartFolder(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("on Windows the start folder has the only local file")
	}
	r := newRig(t)
	sub := filepath.Join(r.Project, "sub")
	old := filepath.Join(sub, ".claude", localName)
	r.Write(model.Project, allowing("NotReadFromAParent"))
	r.Write(model.Local, `{"permissions": {"allow": ["Read"], "defaultMode": "plan"}}`)
	r.WriteFile(old, `{"permissions": {"allow": ["Edit"], "defaultMode": "dontAsk"}}`)
	r.Trust()
	r = r.reopen(Options{Project: sub})
	r.wantList(model.Allow, "local:Read", "local:Edit")
	if v := r.Load().Value(model.DefaultMode); v.Text != "plan" {
		t.Errorf("the mode is %s, want the root's", v.Text)
	}

	r.add(model.Allow, "Grep", model.Local)
	r.save(r.Load().Remove(r.Load().Find(model.Allow, "Edit")...))
	r.save(r.Load().Unset(model.DefaultMode, model.Local))
	r.wantFile(model.Local, allowing("Read", "Grep"))
	if got := r.ReadFile(old); got != `{"permissions": {"allow": []}}` {
		t.Errorf("the old file is %s", got)
	}
}

func TestManagedDropIns(t *testing.T) {
	r := newRig(t)
	r.Write(model.Managed, allowing("Main"))
	for _, name := range []string{"20.json", "10.json", ".hidden.json", "notes.txt"} {
		r.WriteFile(filepath.Join(r.ManagedDir, "managed-settings.d", name), allowing(name))
	}
	r.WriteFile(filepath.Join(r.ManagedDir, "managed-settings.d", "15.json"), "{broken")
	r.WriteFile(filepath.Join(r.ConfigDir, "remote-settings.json"), allowing("ReplacedByManagedDir"))
	r.wantList(model.Allow, "managed:Main", "managed:10.json", "managed:20.json")
}

func TestTheFirstManagedSourceWithAKeyWins(t *testing.T) {
	r := newRig(t)
	var machine, user string
	system := func(text *string) []systemSource {
		return []systemSource{{label: "registry", read: func() ([]byte, error) {
			if *text == "" {
				return nil, fs.ErrNotExist
			}
			return []byte(*text), nil
		}}}
	}
	remote := filepath.Join(r.ConfigDir, "remote-settings.json")
	r.policy = policy{remote: remote, system: system(&machine), dir: r.ManagedDir, user: system(&user)}

	user = allowing("HKCU")
	r.wantList(model.Allow, "managed:HKCU")
	r.Write(model.Managed, allowing("File"))
	r.wantList(model.Allow, "managed:File")
	machine = "{not JSON"
	r.wantList(model.Allow, "managed:File")
	machine = allowing("HKLM")
	r.WriteFile(remote, "{}")
	r.wantList(model.Allow, "managed:HKLM")
	r.WriteFile(remote, `{"model": "any key"}`)
	r.wantList(model.Allow)
	for _, e := range r.Load().Entries(model.Allow) {
		if e.Standing != model.Superseded {
			t.Errorf("%s is %q", e.Text, e.Standing)
		}
	}
}

func TestUnreadableFilesAreInvalidAndTakeNoChange(t *testing.T) {
	for name, c := range map[string]struct {
		make   func(r *rig, path string)
		cause  string
		unread bool
	}{
		"dangling link": {func(r *rig, path string) { r.Symlink("gone.json", path) }, "symlink to gone.json", false},
		"dangling folder": {
			func(r *rig, path string) { r.Symlink("gone", filepath.Dir(path)) }, ".claude is a symlink to gone", false,
		},
		"link to itself": {func(r *rig, path string) { r.Symlink("settings.json", path) }, "settings.json", false},
		"folder":         {func(r *rig, path string) { r.ok(os.MkdirAll(path, 0o755)) }, "folder", false},
		"too large": {func(r *rig, path string) {
			r.WriteFile(path, "")
			r.ok(os.Truncate(path, model.MaxFileBytes+1))
		}, "limit of 16 MiB", true},
		"too deep": {
			func(r *rig, path string) { r.WriteFile(path, `{"a":`+strings.Repeat("[", 1<<20)) }, "limit of 200", true,
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			c.make(r, r.Path(model.Project))
			r.wantInvalid(model.Project, c.cause, c.unread)
		})
	}
}

// wantInvalid checks that a file is invalid past repair, and that a save fails and touches nothing.
func (r *rig) wantInvalid(scope model.Scope, cause string, unread bool) {
	r.t.Helper()
	before := r.tree()
	if f := r.Load().File(scope); f.Invalid == nil || f.Unread != unread || !f.Exists || f.Repairable {
		r.t.Fatalf("%+v, want an invalid file with Unread %v", f, unread)
	}
	for _, c := range []model.Change{editing(addEdit(scope, model.Deny, "Read")), model.RepairChange(scope)} {
		_, err := r.Save(c)
		r.wantError(err, r.Path(scope), cause)
	}
	if after := r.tree(); !slices.Equal(before, after) {
		r.t.Errorf("the refusal changed the home folder to %q", after)
	}
}

func TestDisk(t *testing.T) {
	r := newRig(t)
	link, target := filepath.Join(r.Home, "link"), filepath.Join(r.Project, "later")
	r.Symlink(target, link)
	disk := r.Disk()
	if got, want := disk.Resolve(filepath.Join(link, "a", "b")), filepath.Join(target, "a", "b"); got != want {
		t.Errorf("Resolve = %s, want %s", got, want)
	}
	if !disk.IsLink(link) || disk.Exists(link) || disk.IsDir(link) || disk.IsLink(r.Home) {
		t.Error("wrong answer for a dangling link")
	}
	r.ok(os.Mkdir(target, 0o755))
	if disk.IsDir(link) || !r.Disk().IsDir(link) {
		t.Error("an old Disk must keep its answer, and a new one must look again")
	}
}

func TestCompleteDir(t *testing.T) {
	r := newRig(t)
	for _, file := range []string{"docs/a", "dist/web/a", "data.txt"} {
		r.WriteFile(filepath.Join(r.Project, file), "")
	}
	r.Symlink("docs", filepath.Join(r.Project, "dlink"))
	for prefix, want := range map[string][]string{
		"":              {"dist/", "dlink/", "docs/"},
		"do":            {"docs/"},
		"dist/":         {"dist/web/"},
		".g":            {".git/"},
		"..":            {"../"},
		"../p":          {"../proj/"},
		"~":             {"~/"},
		"~/":            {"~/proj/"},
		r.Home + "/pro": {r.Home + "/proj/"},
		"nowhere/":      nil,
	} {
		if got := r.CompleteDir(prefix); !slices.Equal(got, want) {
			t.Errorf("CompleteDir(%q) = %q, want %q", prefix, got, want)
		}
	}
}

func TestAnEditGoesToItsOwnLocalFile(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("on Windows the start folder has the only local file")
	}
	for name, c := range map[string]struct {
		make func(*model.Settings, model.Entry) (model.Change, error)
		want string
	}{
		"delete": {func(s *model.Settings, e model.Entry) (model.Change, error) { return s.Remove(e) }, allowing("Z")},
		"edit": {
			func(s *model.Settings, e model.Entry) (model.Change, error) { return s.Replace(e, "B", e.Scope) },
			allowing("B", "Z"),
		},
		"move": {
			func(s *model.Settings, e model.Entry) (model.Change, error) {
				return s.Move([]model.Entry{e}, model.Ask, "")
			},
			`{"permissions": {"allow": ["Z"], "ask": ["A"]}}`,
		},
	} {
		r := newRig(t)
		sub := filepath.Join(r.Project, "sub")
		r.Write(model.Local, allowing("A", "B"))
		r.WriteFile(localFile(sub), allowing("A", "Z"))
		r = r.reopen(Options{Project: sub})
		before := r.Load()
		change, err := c.make(before, before.Find(model.Allow, "A")[1])
		r.save(change, err)
		r.wantFile(model.Local, allowing("A", "B"))
		if got := r.ReadFile(localFile(sub)); got != c.want {
			t.Errorf("%s: the start folder's file is %s", name, got)
		}
		preview, saved := before.With(change).Entries(model.Allow), r.Load().Entries(model.Allow)
		if !slices.Equal(preview, saved) {
			t.Errorf("%s: the preview has %v, and the files %v", name, preview, saved)
		}
	}
}
