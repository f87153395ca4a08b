package store

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"permtui/model"
	"permtui/model/decide"
)

// failReads puts a file at the path that opens, and then fails every read with an input/output error.
func (r *rig) failReads(path string) {
	r.ok(os.RemoveAll(path))
	r.Symlink("/proc/self/mem", path)
}

func (r *rig) wantDoubt(call model.Call, texts ...string) {
	r.t.Helper()
	d := decide.New(r.Load(), r.Disk()).Explain(call, model.ModeDefault)
	r.wantText(strings.Join(d.Doubts, "\n"), texts...)
}

func TestAFailedReadLeavesTrustUnknown(t *testing.T) {
	for scope, name := range map[model.Scope]string{model.Project: ".claude.json", model.Local: "index"} {
		r := newRig(t)
		r.Write(scope, allowing("Bash(make)"))
		r.WriteFile(r.trust.File, "{}")
		if scope == model.Project {
			r.failReads(r.trust.File)
			_, err := r.KnownFolders()
			r.wantError(err, "permtui could not read")
		} else {
			r.failReads(r.repo.IndexFile())
		}
		for _, s := range []*model.Settings{r.Load(), r.SettingsForHook(r.Project)} {
			if got := s.Entries(model.Allow)[0].Standing; got != model.TrustUnknown {
				t.Errorf("without %s, the rule is %q", name, got)
			}
		}
		r.wantDoubt(model.NewCall("Bash", "make"), "permtui could not read", name+" (input/output error)")
	}
}

func TestAnUnreadPluginOrSkillMakesNoVerdictCertain(t *testing.T) {
	r := newRig(t)
	r.Write(model.User, `{"enabledPlugins": {"guard@market": true}}`)
	hookAllows := func() bool {
		engine := decide.New(r.SettingsForHook(r.Project), r.Disk())
		answer := engine.HookAnswer(model.KindArgs{"--allow=@build"}, model.NewCall("Bash", "go test"), model.ModeDefault)
		return answer.Verdict == model.VerdictAllow
	}
	if !hookAllows() {
		t.Fatal("the hook does not allow the call while the files are absent")
	}
	for _, name := range []string{"plugins/installed_plugins.json", "skills/ship/SKILL.md"} {
		path := filepath.Join(r.ConfigDir, name)
		r.WriteFile(path, "")
		r.ok(os.Truncate(path, model.MaxFileBytes+1))
	}
	r.wantDoubt(model.NewCall("Bash", "go test"), "could not read", "installed_plugins.json")
	r.wantDoubt(model.NewCall("Skill", "ship"), "could not read", "SKILL.md")
	if hookAllows() {
		t.Error("the hook allows the call beside a plugin that it could not read")
	}
}
