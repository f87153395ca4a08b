package store

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"permtui/model"
	"permtui/store/internal/files"
	"permtui/store/internal/journal"
	"permtui/store/storetest"
)

func TestEdits(t *testing.T) {
	type edit = model.Edit
	for name, c := range map[string]struct {
		edit          edit
		before, after string
	}{
		"add to an empty file": {
			edit{Op: model.OpAdd, List: model.Deny, Text: "Bash(a && b > <é>)"},
			"", "{\n  \"permissions\": {\n    \"deny\": [\n      \"Bash(a && b > <é>)\"\n    ]\n  }\n}\n",
		},
		"add what is there in other escapes": {
			edit{Op: model.OpAdd, List: model.Allow, Text: "Read"}, allowing(`\u0052ead`), allowing(`\u0052ead`),
		},
		"add to the last of duplicate keys": {
			edit{Op: model.OpAdd, List: model.Ask, Text: "A"},
			`{"permissions":{"ask":[]},"permissions":{"ask":["x"],"ask":[1]}}`,
			`{"permissions":{"ask":[]},"permissions":{"ask":["x"],"ask":[1,"A"]}}`,
		},
		"keys are case-sensitive": {
			edit{Op: model.OpAdd, List: model.Ask, Text: "A"},
			`{"permissions": {"Ask": ["A"]}}`, `{"permissions": {"Ask": ["A"], "ask": ["A"]}}`,
		},
		"prepend": {edit{Op: model.OpPrepend, List: model.Allow, Text: "A"}, allowing("B"), allowing("A", "B")},
		"remove the second of three": {
			edit{Op: model.OpRemove, List: model.Allow, Text: "A", Nth: 1},
			allowing("A", "B", "A", "C", "A"), allowing("A", "B", "C", "A"),
		},
		"remove the only entry": {
			edit{Op: model.OpRemove, List: model.Allow, Text: "A"}, allowing("A"), `{"permissions": {"allow": []}}`,
		},
		"remove what has gone": {edit{Op: model.OpRemove, List: model.Allow, Text: "A"}, "{}", "{}"},
		"remove a Windows-1252 entry": {
			edit{Op: model.OpRemove, List: model.Allow, Text: "caf\ufffd"}, allowing("caf\xe9", "\xfc"), allowing("\xfc"),
		},
		"replace": {
			edit{Op: model.OpReplace, List: model.Allow, Text: "A", NewText: `"Z"`},
			allowing("A", "B"), allowing(`\"Z\"`, "B"),
		},
		"set a boolean": {
			edit{Op: model.OpSet, Key: model.ClassifyAllShell, Text: "true"},
			`{"a": 1}`, `{"a": 1, "autoMode": {"classifyAllShell": true}}`,
		},
		"set in place": {
			edit{Op: model.OpSet, Key: model.DefaultMode, Text: "plan"},
			`{"permissions": {"defaultMode" : "auto" , "x": 1}}`, `{"permissions": {"defaultMode" : "plan" , "x": 1}}`,
		},
		"set what stands at its second path": {
			edit{Op: model.OpSet, Key: model.DisableAutoMode, Text: "disable"},
			`{"permissions": {"disableAutoMode": "disable"}}`, `{"permissions": {"disableAutoMode": "disable"}}`,
		},
		"unset every path and duplicate": {
			edit{Op: model.OpUnset, Key: model.DisableAutoMode},
			`{"disableAutoMode": "x", "permissions": {"disableAutoMode": "disable"}, "disableAutoMode": "disable"}`,
			`{"permissions": {}}`,
		},
		"reset auto mode": {
			edit{Op: model.OpResetAutoMode}, `{"autoMode": {"allow": ["a"]}, "b": 1, "autoMode": {}}`, `{"b": 1}`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.Write(model.User, c.before)
			c.edit.Scope = model.User
			plan := r.save(editing(c.edit), nil)
			r.wantFile(model.User, c.after)
			if changes := c.before != c.after; changes != (len(plan.Files) == 1) || changes != files.Exists(r.StateDir()) {
				t.Errorf("the plan is %+v, and the state folder exists: %v", plan, files.Exists(r.StateDir()))
			}
		})
	}
}

func TestPlanIsWhatSaveDoes(t *testing.T) {
	r := newRig(t)
	const secret = "sk-ant-api03-Zx81kQpL0aVb7YtRw3NcUe52HdMf"
	text := "{\r\n\t\"env\": {\"ANTHROPIC_API_KEY\": \"" + secret + "\"}\r\n}\r\n"
	r.Write(model.User, text)
	change, err := r.Load().Add(model.Ask, "Bash(use "+secret+")", model.User)
	r.ok(err)
	plan, err := r.Plan(change)
	r.ok(err)
	r.wantFile(model.User, text)
	saved := r.save(change, nil)
	if plan.ID = 1; !reflect.DeepEqual(plan, saved) {
		t.Errorf("planned %+v\nsaved %+v", plan, saved)
	}
	r.wantText(r.Read(model.User), "\r\n\t\t\t\"Bash(use "+secret+")\"\r\n")
	r.wantText(plan.Files[0].Diff, "+++ "+r.Path(model.User)+"\n", "\n+\t\t\"ask\": [\n")
	if shown := plan.Summary + plan.Files[0].Diff; strings.Contains(shown, secret) {
		t.Errorf("the secret is shown: %s", shown)
	}
}

func TestAnEditMadeWhileADialogIsOpenIsKept(t *testing.T) {
	r := newRig(t)
	r.Write(model.User, allowing("A", "B"))
	settings := r.Load()
	r.Write(model.User, allowing("New", "B"))
	r.save(settings.Add(model.Allow, "C", model.User))
	r.save(settings.Remove(settings.Find(model.Allow, "B")...))
	r.wantFile(model.User, allowing("New", "C"))

	change, err := settings.Replace(settings.Find(model.Allow, "A")[0], "Z", model.User)
	r.ok(err)
	_, err = r.Save(change)
	r.wantError(err, "A is no longer there")

	r.Write(model.User, "{broken")
	_, err = r.Save(change)
	if _, ok := errors.AsType[*model.InvalidFileError](err); !ok {
		t.Errorf("saving to a file that broke meanwhile: %v", err)
	}
}

func TestSaveRefusals(t *testing.T) {
	r := newRig(t)
	r.Write(model.User, "{}")
	for want, e := range map[string]model.Edit{
		"does not write the managed scope": addEdit(model.Managed, model.Allow, "A"),
		"would not be valid":               {Op: model.OpSet, Scope: model.User, Key: model.DefaultMode, Text: "fast"},
		"unknown edit":                     {Op: "juggle", Scope: model.User},
	} {
		_, err := r.Save(editing(e))
		r.wantError(err, want)
	}
	r.wantFile(model.User, "{}")
}

func TestAChangeMayNotTakeAFilePastTheLimit(t *testing.T) {
	r := newRig(t)
	r.Write(model.User, "{}")
	_, err := r.Plan(editing(addEdit(model.User, model.Allow, strings.Repeat("x", model.MaxFileBytes))))
	r.wantError(err, "limit of 16 MiB")
}

func TestAPathCannotForgeDiffLines(t *testing.T) {
	change := fileChange(journal.File{Path: "a\n+b", RealPath: "a\n+b", After: []byte("{}\n")})
	if want := "--- /dev/null\n+++ a\\n+b\n@@ -0,0 +1 @@\n+{}\n"; change.Diff != want {
		t.Errorf("the diff is %q", change.Diff)
	}
}

func TestByteOrderMarks(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(allowing("Read(日本)"))
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{"\xef\xbb\xbf" + allowing("Read(日本)"), utf16} {
		r := newRig(t)
		r.Write(model.User, text)
		r.save(editing(addEdit(model.User, model.Allow, "Read(日本)")), nil)
		r.wantFile(model.User, text)
		r.wantNote(r.add(model.Allow, "Edit", model.User), "byte-order mark")
		r.wantFile(model.User, allowing("Read(日本)", "Edit"))
		r.undo()
		r.wantFile(model.User, text)
	}
}

func TestRepair(t *testing.T) {
	bigEndian, err := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(allowing("A"))
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{bigEndian, `{"permissions": {"allow": ["A",]}}`, "// mine\n" + allowing("A")} {
		r := newRig(t)
		r.Write(model.User, text)
		if f := r.Load().File(model.User); f.Invalid == nil || !f.Repairable {
			t.Fatalf("%+v, want an invalid file that can be repaired", f)
		}
		r.save(model.RepairChange(model.User), nil)
		r.wantFile(model.User, allowing("A"))
		r.wantNote(r.undo(), "again ignore")
		r.wantFile(model.User, text)
	}
	r := newRig(t)
	r.Write(model.User, `{"permissions": {"defaultMode": "fast",}}`)
	r.wantInvalid(model.User, "trailing comma", false)
}

func TestPublicFiles(t *testing.T) {
	r := newRig(t)
	invalid, repaired := 0, 0
	for _, path := range storetest.PublicSettings(t) {
		text := r.ReadFile(path)
		r.Write(model.User, text)
		switch f := r.Load().File(model.User); {
		case f.Invalid == nil:
			r.roundTrip(text)
		case f.Repairable:
			r.save(model.RepairChange(model.User), nil)
			r.roundTrip(r.Read(model.User))
			invalid, repaired = invalid+1, repaired+1
		default:
			r.wantInvalid(model.User, "line ", false)
			r.wantFile(model.User, text)
			invalid++
		}
	}
	if invalid != 6 || repaired != 4 {
		t.Errorf("%d files are invalid and %d were repaired, want 6 and 4", invalid, repaired)
	}
}

// roundTrip adds a rule to each list of the user file, and takes it out again.
func (r *rig) roundTrip(text string) {
	r.t.Helper()
	const rule = "Bash(a rule of this test)"
	for _, l := range model.RuleLists() {
		count := len(r.Load().Entries(l))
		r.add(l, rule, model.User)
		if !isSubsequence(text, r.Read(model.User)) || len(r.Load().Entries(l)) != count+1 {
			r.t.Fatalf("an add did more than insert a rule:\n%s", r.Read(model.User))
		}
		if count > 0 {
			r.save(r.Load().Remove(r.Load().Find(l, rule)...))
		} else {
			r.undo()
		}
		r.wantFile(model.User, text)
	}
}

func TestSaveGoesThroughASymlink(t *testing.T) {
	r := newRig(t)
	target := filepath.Join(r.Home, "dotfiles", "claude.json")
	r.WriteFile(target, allowing("A"))
	r.Symlink(target, r.Path(model.User))
	plan := r.add(model.Allow, "B", model.User)
	r.wantNote(plan, target)
	if f := plan.Files[0]; f.Outside || f.RealPath != target || !files.IsLink(f.Path) {
		t.Errorf("%+v, or the link is gone", f)
	}
	r.wantFile(model.User, allowing("A", "B"))
}

func TestASymlinkOutOfTheProjectNeedsConsent(t *testing.T) {
	for target, outside := range map[string]bool{"../elsewhere": true, "inside": false} {
		for scope, name := range map[model.Scope]string{model.Project: "settings.json", model.Local: localName} {
			r := newRig(t)
			realPath := filepath.Join(r.Project, target, name)
			r.WriteFile(realPath, "{}")
			r.Symlink(target, filepath.Join(r.Project, ".claude"))
			change := editing(addEdit(scope, model.Deny, "Read"))
			if outside {
				_, err := r.Save(change)
				r.wantError(err, "out of the project", realPath)
				r.wantFile(scope, "{}")
			}
			shown, change, err := r.PlanOutside(change)
			r.wantNote(r.save(change, err), realPath)
			r.wantList(model.Deny, string(scope)+":Read")
			if shown.Files[0].Outside != outside || r.undo().Files[0].Outside != outside {
				t.Errorf("with .claude at %s, Outside is not %v", target, outside)
			}
		}
	}
}

func TestAHardLinkedFileIsRefused(t *testing.T) {
	r := newRig(t)
	r.Write(model.User, allowing("A"))
	r.ok(os.Link(r.Path(model.User), filepath.Join(r.Home, "dotfile")))
	_, err := r.Plan(editing(addEdit(model.User, model.Deny, "B")))
	r.wantError(err, "hard link", "nothing was changed")
}

func TestOneFileWithSeveralNamesLosesNoRule(t *testing.T) {
	r := newRig(t)
	r.Write(model.User, allowing("A"))
	r.Trust()
	stale, err := r.Load().Move(r.Load().Entries(model.Allow), "", model.Project)
	r.ok(err)
	r.Symlink(r.Path(model.User), r.Path(model.Project))
	r.Symlink(r.Path(model.User), r.Path(model.Local))
	r.wantList(model.Allow, "user:A")

	_, err = r.Save(stale)
	r.wantError(err, "are one file")
	added, err := r.Load().Add(model.Allow, "B", model.Project)
	r.ok(err)
	_, err = r.Save(added)
	r.wantError(err, "out of the project")
	_, err = r.Load().Move(r.Load().Entries(model.Allow), "", model.Local)
	r.wantError(err, "link to the user settings")
	r.wantFile(model.User, allowing("A"))
}

func TestANewLocalFileIsIgnoredByGit(t *testing.T) {
	r := newRig(t)
	exclude := filepath.Join(r.Project, ".git", "info", "exclude")
	r.WriteFile(exclude, "*.log")
	r.wantNote(r.add(model.Allow, "A", model.Local), "is a new file", "makes git ignore it")
	r.undo()
	r.add(model.Allow, "A", model.Local)
	if got := r.ReadFile(exclude); got != "*.log\n"+localPattern+"\n" {
		t.Errorf("the exclude file is %q", got)
	}
}

func TestAReadOnlyFileStopsAWholeMove(t *testing.T) {
	r := newRig(t)
	r.Write(model.User, allowing("A"))
	r.ok(os.Chmod(r.Path(model.User), 0o444))
	change, err := r.Load().Move(r.Load().Find(model.Allow, "A"), "", model.Local)
	r.ok(err)
	_, err = r.Save(change)
	r.wantError(err, r.Path(model.User), "read-only")
	r.wantList(model.Allow, "user:A")
}

func TestClaudeCodesLock(t *testing.T) {
	r := newRig(t)
	r.Write(model.User, allowing("A"))
	lock := r.Path(model.User) + ".lock"
	change := editing(addEdit(model.User, model.Allow, "Mine"))

	r.ok(os.Mkdir(lock, 0o755))
	r.lockWait = 50 * time.Millisecond
	_, err := r.Save(change)
	r.wantError(err, lock, "nothing was changed")
	r.wantFile(model.User, allowing("A"))

	r.lockWait = time.Minute
	saved := make(chan error)
	go func() {
		_, err := r.Save(change)
		saved <- err
	}()
	time.Sleep(50 * time.Millisecond)
	r.Write(model.User, allowing("A", "Claude"))
	r.ok(os.Remove(lock))
	r.ok(<-saved)
	r.wantFile(model.User, allowing("A", "Claude", "Mine"))

	r.lockWait = time.Second
	r.ok(os.Mkdir(lock, 0o755))
	r.ok(os.Chtimes(lock, time.Time{}, time.Now().Add(-11*time.Second)))
	r.add(model.Allow, "AfterStale", model.User)
	if files.Exists(lock) {
		t.Error("the lock is left behind")
	}
}

func TestANewerStateFormatIsRefused(t *testing.T) {
	r := newRig(t)
	r.WriteFile(filepath.Join(r.StateDir(), "version"), "2\n")
	_, err := r.Save(editing(addEdit(model.User, model.Allow, "A")))
	r.wantError(err, "upgrade permtui")
	_, err = r.Log()
	r.wantError(err, "upgrade permtui")
	r.wantFile(model.User, "")
}

func BenchmarkPlan(b *testing.B) {
	env := storetest.New(b)
	var rules []string
	var bulk model.Change
	for i := range 10_000 {
		rules = append(rules, "Bash(tool"+strconv.Itoa(i)+" --flag *)")
		if i%6 == 0 {
			bulk.Edits = append(bulk.Edits, model.Edit{Op: model.OpRemove, Scope: model.User, List: model.Allow, Text: rules[i]})
		}
	}
	env.Write(model.User, strings.ReplaceAll(allowing(rules...), ", ", ",\n    "))
	s, err := Open(Options{Project: env.Project, ManagedDir: env.ManagedDir})
	if err != nil {
		b.Fatal(err)
	}
	add := editing(addEdit(model.User, model.Allow, "A"))
	for name, change := range map[string]model.Change{"add": add, "bulk": bulk} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := s.Plan(change); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
