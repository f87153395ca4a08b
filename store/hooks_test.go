package store

import (
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"permtui/model"
	"permtui/store/hooks"
	"permtui/store/internal/files"
)

// executable makes a stand-in for a permtui binary below the home folder. It is never run.
func (r *rig) executable(dir string) string {
	r.t.Helper()
	path := filepath.Join(r.Home, dir, "permtui")
	if runtime.GOOS == "windows" {
		path += ".exe"
	}
	r.WriteFile(path, "#!/bin/sh\n# "+dir)
	r.ok(os.Chmod(path, 0o755))
	return path
}

// runAs makes the Machine take a new stand-in for the running program.
func (r *rig) runAs(dir string) string {
	r.t.Helper()
	path := r.executable(dir)
	r.program = func() (hooks.Program, error) { return hooks.FindProgram(path, path), nil }
	return path
}

func (r *rig) wantHooks(state hooks.State, advice ...string) {
	r.t.Helper()
	status := r.Hooks(r.Load())
	if status.State != state || status.Working() != (state == hooks.Installed || state == hooks.OtherBinary) {
		r.t.Fatalf("the hooks are %+v, want %s", status, state)
	}
	r.wantText(status.Advice, advice...)
}

const usersHooks = `{
	"hooks": {
		"PreToolUse": [
			{"matcher": "Bash", "hooks": [{"type": "command", "command": "guard", "args": ["hook", "pre"]}]}
		],
		"Stop": []
	}
}`

func TestInstalledHooks(t *testing.T) {
	r := newRig(t)
	command, _ := json.Marshal(r.runAs("my bin"))
	r.Write(model.User, `{"a":1}`)
	r.wantHooks(hooks.NotInstalled, "permtui hooks install")
	r.save(r.HookInstaller().Install(r.Load()))
	handler := `[{"hooks":[{"type":"command","command":` + string(command)
	r.wantFile(model.User, `{"a":1,"hooks":{`+
		`"PermissionDenied":`+handler+`,"args":["hook","denied"],"asyncRewake":true,"timeout":86400}]}],`+
		`"PreToolUse":`+handler+`,"args":["hook","pre"],"timeout":5}]}],`+
		`"PermissionRequest":`+handler+`,"args":["hook","prompt"],"timeout":86400}]}]}}`)
	r.wantHooks(hooks.Installed)
	if plan := r.save(r.HookInstaller().Install(r.Load())); len(plan.Files) > 0 {
		t.Errorf("installing twice changes %+v", plan.Files)
	}
}

func TestHooksAreRemovedWithoutTrace(t *testing.T) {
	for _, text := range []string{"absent", "", "{ }", `{"hooks": {}}`, `{"hooks": {"PreToolUse": [ ]}}`, usersHooks} {
		r := newRig(t)
		if text != "absent" {
			r.Write(model.User, text)
		}
		for _, dir := range []string{"old", "new"} {
			r.runAs(dir)
			r.save(r.HookInstaller().Install(r.Load()))
		}
		r.save(r.HookInstaller().Uninstall(r.Load()))
		if text != "absent" {
			r.wantFile(model.User, text)
		} else if files.Exists(r.Path(model.User)) {
			t.Error("the file that was made for the hooks is still there")
		}
	}
}

func TestRemovingHooksKeepsWhatCameLater(t *testing.T) {
	r := newRig(t)
	r.runAs("bin")
	r.Write(model.User, usersHooks)
	r.save(r.HookInstaller().Install(r.Load()))
	later := strings.NewReplacer(`"Stop"`, `"SessionEnd"`)
	r.Write(model.User, later.Replace(r.Read(model.User)))
	r.save(r.HookInstaller().Uninstall(r.Load()))
	r.wantFile(model.User, later.Replace(usersHooks))
	if plan := r.save(r.HookInstaller().Uninstall(r.Load())); len(plan.Files) > 0 {
		t.Errorf("removing twice changes %+v", plan.Files)
	}
}

func TestHookStates(t *testing.T) {
	r := newRig(t)
	old := r.runAs("old")
	r.save(r.HookInstaller().Install(r.Load()))
	r.runAs("new")
	named := filepath.Join("old", "permtui")
	r.wantHooks(hooks.OtherBinary, named)
	r.ok(os.Remove(old))
	r.wantHooks(hooks.BinaryGone, named)
	r.save(r.HookInstaller().Install(r.Load()))
	r.wantHooks(hooks.Installed)

	r.Write(model.Project, `{"disableAllHooks": true}`)
	r.wantHooks(hooks.Disabled, "disableAllHooks", "project", "Remove it")
	installed := r.Read(model.User)
	r.Write(model.User, strings.Replace(installed, "{", `{"disableAllHooks": true,`, 1))
	r.Write(model.Project, `{"disableAllHooks": false}`)
	r.wantHooks(hooks.Disabled, "disableAllHooks", "user")
	r.Write(model.Local, `{"disableAllHooks": false, "allowManagedHooksOnly": true}`)
	r.wantHooks(hooks.Installed)
	r.Write(model.Managed, `{"allowManagedHooksOnly": true}`)
	r.wantHooks(hooks.Disabled, "allowManagedHooksOnly", "administrator")
	r.wantNote(r.save(r.HookInstaller().Install(r.Load())), "allowManagedHooksOnly")

	r.Write(model.User, "{,}")
	r.wantHooks(hooks.Invalid, "line 1")
	_, err := r.HookInstaller().Install(r.Load())
	r.wantError(err, "line 1")
}

func TestInstallMendsHooksWrittenByHand(t *testing.T) {
	r := newRig(t)
	r.runAs("bin")
	r.Write(model.User, `{"hooks": {
		"PermissionDenied": [{"hooks": [{"type": "command", "command": "~/bin/permtui hook denied"}]}],
		"PreToolUse": [{"matcher": "Bash", "hooks": [
			{"type": "command", "command": "$HOME/bin/permtui hook pre"}, {"type": "command", "command": "mine"}]}]}}`)
	r.wantHooks(hooks.Partial)
	r.save(r.HookInstaller().Install(r.Load()))
	r.wantHooks(hooks.Installed)
	if all := r.Load().File(model.User).Hooks; len(all) != 4 || all[1].Command != "mine" {
		t.Errorf("the hooks are %+v", all)
	}
	r.wantText(r.Read(model.User), `"asyncRewake": true`)
}

func TestHooksOfTheWrongShapeAreLeftAlone(t *testing.T) {
	r := newRig(t)
	r.runAs("bin")
	const text = `{"hooks": {"PermissionDenied": {"Bash": "mine"}}}`
	r.Write(model.User, text)
	change, err := r.HookInstaller().Install(r.Load())
	r.ok(err)
	_, err = r.Save(change)
	r.wantError(err, "hooks.PermissionDenied must be an array")
	r.save(r.HookInstaller().Uninstall(r.Load()))
	r.wantFile(model.User, text)
}

func TestHooksSurviveAnUpgradeThroughASymlink(t *testing.T) {
	r := newRig(t)
	v1, link := r.executable("cellar/1"), filepath.Join(r.Bin, "permtui")
	r.Symlink(v1, link)
	r.program = func() (hooks.Program, error) { return hooks.FindProgram(v1, v1), nil }
	r.save(r.HookInstaller().Install(r.Load()))
	r.wantHooks(hooks.Installed, link)

	r.ok(os.Remove(link))
	r.ok(os.Remove(v1))
	r.Symlink(r.runAs("cellar/2"), link)
	r.wantHooks(hooks.Installed, link)

	offPath := filepath.Join(r.Home, "opt", "permtui")
	v3 := r.executable("cellar/3")
	r.Symlink(v3, offPath)
	if got := hooks.FindProgram(v3, offPath).Path; got != offPath {
		t.Errorf("started as %s, the program is known as %s", offPath, got)
	}
}

func TestHooksNeverPointAtATemporaryBuild(t *testing.T) {
	r := newRig(t)
	for _, dir := range []string{"tmp/go-build123/b001/exe", "cache/ab/" + strings.Repeat("ab", 32) + "-d"} {
		build := r.runAs(dir)
		text := r.ReadFile(build)
		change, err := r.HookInstaller().Install(r.Load())
		r.ok(err)
		plan, err := r.Plan(change)
		r.ok(err)
		r.wantNote(plan, "temporary build")
		if r.ReadFile(r.HookInstaller().CopyPath()) == text {
			t.Error("planning made the copy")
		}
		r.save(change, nil)
		r.wantHooks(hooks.Installed, r.HookInstaller().CopyPath())
		r.ok(os.Remove(build))
		if r.ReadFile(r.HookInstaller().CopyPath()) != text {
			t.Error("the copy is not of this build")
		}
	}
	r.wantNote(r.save(r.HookInstaller().Uninstall(r.Load())), "You can delete")
	if hooks.FindProgram("/home/u/go-builds/permtui", "").Temporary {
		t.Error("a folder of the user's is taken for the go command's")
	}
}

func TestHooksOfAProgramWithASimilarNameAreLeftAlone(t *testing.T) {
	r := newRig(t)
	r.runAs("bin")
	const text = `{"hooks": {"PreToolUse": [{"hooks": [
		{"type": "command", "command": "/home/me/bin/permtui-audit hook pre"},
		{"type": "command", "command": "my-permtui", "args": ["hook", "pre"], "timeout": 5}]}],
		"PermissionDenied": [{"hooks": [{"type": "command", "command": "my-permtui", "args": ["hook", "denied"]}]}]}}`
	r.Write(model.User, text)
	r.wantHooks(hooks.NotInstalled)
	r.save(r.HookInstaller().Install(r.Load()))
	r.wantHooks(hooks.Installed)
	r.wantText(r.Read(model.User), "permtui-audit", "my-permtui")
	r.save(r.HookInstaller().Uninstall(r.Load()))
	r.wantFile(model.User, text)
}

func TestHooksOfARenamedPermtuiAreFound(t *testing.T) {
	r := newRig(t)
	renamed := filepath.Join(r.Home, "gone", "pt")
	r.program = func() (hooks.Program, error) { return hooks.FindProgram(renamed, renamed), nil }
	r.save(r.HookInstaller().Install(r.Load()))
	r.runAs("bin")
	const versioned = `{"hooks": {"PreToolUse": [{"hooks": [
		{"type": "command", "command": "/gone/permtui-v1.2 hook pre"}]}]}}`
	for _, text := range []string{r.Read(model.User), versioned} {
		r.Write(model.User, text)
		r.wantHooks(hooks.BinaryGone, "gone")
		r.save(r.HookInstaller().Uninstall(r.Load()))
		if left := r.Load().File(model.User).Hooks; len(left) > 0 {
			t.Errorf("these are left: %+v", left)
		}
	}
}

func TestHooksInTheHomeFolderWorkOnAnotherMachine(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the entries name the executable there")
	}
	first := newRig(t)
	first.runAs("bin")
	first.save(first.HookInstaller().Install(first.Load()))
	text := first.Read(model.User)
	if !strings.Contains(text, `"exec \"$HOME/bin/permtui\" hook prompt"`) || strings.Contains(text, first.Home) {
		t.Fatalf("the user file is %s", text)
	}
	next := newRig(t)
	next.Write(model.User, text)
	next.wantHooks(hooks.BinaryGone)
	next.runAs("bin")
	next.wantHooks(hooks.Installed)
}

func TestSafeModeAndPluginOnlySwitchTheHooksOff(t *testing.T) {
	for scope, text := range map[model.Scope]string{
		model.User: `{"env": {"CLAUDE_CODE_SAFE_MODE": "1"}}`, model.Managed: `{"strictPluginOnlyCustomization": ["hooks"]}`,
	} {
		r := newRig(t)
		r.Write(scope, text)
		r.wantHooks(hooks.Disabled, "runs none of your hooks")
	}
}
