package store

import (
	"os"
	"slices"
	"strings"
	"testing"

	"permtui/model"
	"permtui/store/hooks"
)

func (r *rig) wantKinds(want string) {
	r.t.Helper()
	s := r.Load()
	if got := strings.Join(s.KindArgs(), " "); got != want {
		r.t.Fatalf("the kinds are %q, want %q, in %s", got, want, r.Read(model.User))
	}
	if strings.Contains(r.Read(model.User), "permissions") {
		r.t.Fatalf("a kind went under permissions: %s", r.Read(model.User))
	}
}

func (r *rig) removeKind(l model.List, name string) {
	r.t.Helper()
	s := r.Load()
	change, err := s.Remove(s.Find(l, name)...)
	r.save(change, err)
	if planned, saved := s.With(change).KindArgs(), r.Load().KindArgs(); !slices.Equal(planned, saved) {
		r.t.Errorf("the preview has the kinds %v, and the file %v", planned, saved)
	}
}

// The two folders give the two forms of a handler: a shell command, and one with args.
var programFolders = []string{"bin", "my bin"}

func TestKindsAreStoredWithTheHook(t *testing.T) {
	for _, dir := range programFolders {
		r := newRig(t)
		r.runAs(dir)
		r.Write(model.User, usersHooks)
		r.add(model.Ask, "@Git", model.User)
		r.add(model.Allow, "@build", model.User)
		r.wantKinds("--ask=@git --allow=@build")
		if plan := r.add(model.Ask, "@git/clean", model.User); len(plan.Files) > 0 {
			t.Errorf("adding a harm of a kind that is there changes %+v", plan.Files)
		}
		r.removeKind(model.Ask, "@git/clean")
		r.wantKinds("--ask=@git --allow=@build --ask-except=@git/clean")

		s := r.Load()
		r.save(s.Move(s.Find(model.Ask, "@git"), model.Deny, ""))
		r.wantKinds("--allow=@build --deny=@git --deny-except=@git/clean")
		s = r.Load()
		r.save(s.Move(s.Find(model.Deny, "@git/drop-stash"), model.Ask, ""))
		r.add(model.Deny, "@git/clean", model.User)
		r.wantKinds("--allow=@build --deny=@git --ask=@git/drop-stash --deny-except=@git/drop-stash")

		r.removeKind(model.Deny, "@git")
		r.removeKind(model.Ask, "@git/drop-stash")
		r.removeKind(model.Allow, "@build")
		r.wantFile(model.User, usersHooks)
	}
}

func TestKindsSurviveAnInstallAndComeBackWithUndo(t *testing.T) {
	for _, dir := range programFolders {
		r := newRig(t)
		r.runAs("old")
		r.add(model.Deny, "@secrets", model.User)
		newer := strings.NewReplacer( // The arguments are in the command, or on Windows in args.
			"hook pre", "hook pre --warn=@later --ask=@newer", `"pre"`, `"pre", "--warn=@later", "--ask=@newer"`)
		r.Write(model.User, newer.Replace(r.Read(model.User)))
		r.runAs(dir)
		r.save(r.HookInstaller().Install(r.Load()))
		r.wantHooks(hooks.Installed)
		r.wantKinds("--warn=@later --ask=@newer --deny=@secrets")
		if all := r.Load().AllKinds(); all[0].Standing != model.Active || all[1].Standing != model.KindUnknown {
			t.Errorf("the kinds are %+v", all)
		}
		plan := r.save(r.HookInstaller().Uninstall(r.Load()))
		r.wantNote(plan, "@secrets in Deny")
		r.wantKinds("")
		_, err := r.Undo(plan.ID)
		r.ok(err)
		r.wantKinds("--warn=@later --ask=@newer --deny=@secrets")
	}
}

func TestKindsThatTheHookCannotEnforce(t *testing.T) {
	r := newRig(t)
	want := func(standing model.Standing) {
		t.Helper()
		if got := r.Load().Kinds(model.Ask)[0].Standing; got != standing {
			t.Fatalf("the standing is %q, want %q", got, standing)
		}
	}
	old := r.runAs("old")
	r.add(model.Ask, "@git", model.User)
	want(model.Active)
	r.runAs("new")
	want(model.HookOther)
	r.ok(os.Remove(old))
	want(model.HookMissing)
	r.add(model.Ask, "@git", model.User)
	want(model.Active)
	for _, limit := range []string{`5, "async": true`, `5, "if": "Bash(ls)"`, "0.001"} {
		r.Write(model.User, strings.Replace(r.Read(model.User), `"timeout": 5`, `"timeout": `+limit, 1))
		want(model.HookLimited)
		r.add(model.Ask, "@git", model.User)
		want(model.Active)
	}
	r.Write(model.Project, `{"disableAllHooks": true}`)
	want(model.HooksOff)
}

func TestKindsThatAreRefused(t *testing.T) {
	s := newRig(t).Load()
	for _, c := range []struct {
		list  model.List
		text  string
		scope model.Scope
		want  string
	}{
		{model.Allow, "@git", model.User, "takes only @read"},
		{model.Allow, "@unknown", model.User, "takes only @read"},
		{model.Ask, "@secret", model.User, "did you mean @secrets?"},
		{model.Ask, "@", model.User, "@outward"},
		{model.Ask, "@git", model.Project, "only be in user settings"},
	} {
		if _, err := s.Add(c.list, c.text, c.scope); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("adding %s to %s gives %v, want %q", c.text, c.list, err, c.want)
		}
	}
}

func preHookFile(handler string) string {
	return `{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", ` + handler + `}]}]}}`
}

func TestOtherPeoplesCommandsAreNeverRewritten(t *testing.T) {
	for _, command := range []string{
		`othertool hook pre --config=@rules.json`,
		`permtui hook pre --ask=@git; audit`,
		`permtui hook pre --ask=@git | tee log`,
		`permtui hook pre --ask=@git >/dev/null`,
		`permtui hook pre --ask=@git &`,
		`permtui hook pre --ask=@git --settings $HOME/s.json`,
		`permtui hook pre --ask=@git --settings ~/s.json`,
		`permtui hook pre --ask=@git\naudit`,
	} {
		r := newRig(t)
		r.runAs("bin")
		r.Write(model.User, preHookFile(`"command": "`+command+`"`))
		r.add(model.Deny, "@files", model.User)
		r.wantKinds("--deny=@files")
		r.save(r.HookInstaller().Uninstall(r.Load()))
		r.wantFile(model.User, preHookFile(`"command": "`+command+`"`))
	}
}

func TestAChangeOfKindsKeepsTheHooksOtherArguments(t *testing.T) {
	for _, dir := range programFolders {
		for _, handler := range []string{
			`"command": "/a b/permtui", "args": ["hook", "pre", "--ask=@git", "--managed-dir", "/it's x", "--ask=@files"]`,
			`"command": "/a\\ b/permtui hook pre --ask=@git --managed-dir \"/it's x\" '--ask=@files'"`,
			`"command": "'/a b/permtui'\thook\tpre\t--ask=@git\t--managed-dir\t\"/it's x\"\t--ask=@files"`,
		} {
			r := newRig(t)
			r.runAs(dir)
			r.Write(model.User, preHookFile(handler))
			want := []string{"hook", "pre", "--managed-dir", "/it's x", "--ask=@files"}
			r.removeKind(model.Ask, "@git")
			if program, args := r.Load().KindHook().Words(); program != "/a b/permtui" || !slices.Equal(args, want) {
				t.Errorf("after a removal the file is %s", r.Read(model.User))
			}
			r.add(model.Deny, "@git", model.User)
			if _, args := r.Load().KindHook().Words(); !slices.Equal(args, append(want, "--deny=@git")) {
				t.Errorf("after an addition the file is %s", r.Read(model.User))
			}
		}
	}
}
