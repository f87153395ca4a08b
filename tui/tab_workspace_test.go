package tui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"permtui/model"
)

func TestDirectoriesComplete(t *testing.T) {
	u := newUser(t)
	u.check(os.MkdirAll(filepath.Join(u.Home, "library", "docs"), 0o700))
	u.open("workspace").sees("~/proj working directory").press("a").write("~/li").press("tab").sees("› ~/library/")
	u.press("tab enter").listIs(model.User, model.Directory, "~/library/docs/")
	u.press("d y").listIs(model.User, model.Directory)
}

func TestADirectoryThatAppearsIsNoLongerAProblem(t *testing.T) {
	u := newUser(t).with(model.User, `{"permissions":{"additionalDirectories":["~/later"]}}`).open("workspace").sees("1 problem")
	u.check(os.Mkdir(filepath.Join(u.Home, "later"), 0o700))
	u.send(pulseMsg{}).lacks("problem ")
}

func TestTheDefaultMode(t *testing.T) {
	u := newUser(t).with(model.User, `{"permissions":{"defaultMode":"manual"}}`).open("workspace")
	u.find("defaultMode").sees("defaultMode user manual").press("enter").sees("▸ default")
	for _, m := range model.Modes() {
		u.sees(string(m) + " " + m.Meaning()[:12])
	}
	u.press("down down down enter").fileIs(model.User, `{"permissions":{"defaultMode":"auto"}}`).sees("· auto mode")
	u.press("enter shift+tab").sees("[project]").lacks("A classifier decides", "bypassPermissions")
	u.press("down enter").sees("defaultMode project acceptEdits", "auto in ~/.claude/settings.json:1 · overridden")
	u.press("d y").sees("defaultMode user auto")
}

func TestSwitches(t *testing.T) {
	u := newUser(t).with(model.Managed, `{"permissions":{"disableBypassPermissionsMode":"disable"}}`).open("workspace")
	u.find("disableBypass").sees("managed disable").press("enter").sees("Read-only").press("esc")
	u.find("useAutoMode").sees("true (not set)").press("enter shift+tab").sees("[local]").lacks(" project local")
	if u.press("up enter").sees("useAutoModeDuringPlan local false"); !strings.Contains(u.Read(model.Local), `"useAutoModeDuringPlan": false`) {
		t.Fatalf("not saved: %s", u.Read(model.Local))
	}
}

func TestFilesAndTheirStates(t *testing.T) {
	u := newUser(t).with(model.User, someRules).with(model.Project, `{"permissions":{"allow":["Bash(make *)"]}}`)
	u.WriteFile(filepath.Join(u.ConfigDir, ".claude.json"), "{}")
	u.with(model.Managed, "// policy\n{}").open("workspace").resize(100, 60)
	u.sees("~/.claude/settings.json user read", "project ! waiting for trust", "local absent", "managed ✗ void: line 1")
	u.press("2").sees("Bash(make *) project ! waiting for trust")
}

func TestHooksComeAndGoWithoutTrace(t *testing.T) {
	u := newUser(t).with(model.User, someRules).open("workspace").find("hooks for").sees("not installed")
	u.press("enter").sees("Install the hooks?", "PermissionDenied", "▸ No").press("y").lacks("not installed")
	u.press("d y").sees("not installed").fileIs(model.User, someRules)
}
