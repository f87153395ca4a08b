package workspace_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"permtui/model"
	"permtui/tui/internal/app"
	"permtui/tui/internal/uitest"
)

func TestDirectoriesComplete(t *testing.T) {
	u := uitest.New(t)
	u.Check(os.MkdirAll(filepath.Join(u.Home, "library", "docs"), 0o700))
	u.Open("workspace").Sees("~/proj working directory").Press("a").Type("~/li").Press("tab").Sees("› ~/library/")
	u.Press("tab enter").ListIs(model.User, model.Directory, "~/library/docs/")
	u.Press("d y").ListIs(model.User, model.Directory)
}

func TestADirectoryThatAppearsIsNoLongerAProblem(t *testing.T) {
	u := uitest.New(t).With(model.User, `{"permissions":{"additionalDirectories":["~/later"]}}`)
	u.Open("workspace").Sees("1 warning")
	u.Check(os.Mkdir(filepath.Join(u.Home, "later"), 0o700))
	u.Send(app.Tick{}).Lacks("1 warning")
}

func TestTheDefaultMode(t *testing.T) {
	u := uitest.New(t).With(model.User, `{"permissions":{"defaultMode":"manual"}}`).Open("workspace")
	u.Find("defaultMode").Sees("Default mode user manual").Press("enter").Sees("▸ default")
	for _, m := range model.Modes() {
		u.Sees(string(m) + " " + m.Meaning()[:12])
	}
	u.Press("down down down enter").FileIs(model.User, `{"permissions":{"defaultMode":"auto"}}`).Sees("· auto mode")
	u.Press("enter shift+tab").Sees("[project]").Lacks("A classifier decides", "bypassPermissions")
	u.Press("down enter").Sees("Default mode project acceptEdits", "auto in ~/.claude/settings.json:1 · overridden")
	u.Press("d y").Sees("Default mode user auto")
}

func TestSwitches(t *testing.T) {
	u := uitest.New(t).With(model.Managed, `{"permissions":{"disableBypassPermissionsMode":"disable"}}`).Open("workspace")
	u.Find("disableBypass").Sees("managed on").Press("enter").Sees("Read-only").Press("esc")
	u.Find("useAutoMode").Sees("on (not set)").Press("enter shift+tab").Sees("[local]").Lacks(" project local")
	u.Press("up enter").Sees("Auto mode while planning local off")
	if !strings.Contains(u.Read(model.Local), `"useAutoModeDuringPlan": false`) {
		t.Fatalf("not saved: %s", u.Read(model.Local))
	}
}

func TestFilesAndTheirStates(t *testing.T) {
	u := uitest.New(t).With(model.User, uitest.SomeRules).With(model.Project, `{"permissions":{"allow":["Bash(make *)"]}}`)
	u.WriteFile(filepath.Join(u.ConfigDir, ".claude.json"), "{}")
	u.With(model.Managed, "// policy\n{}").Open("workspace").Resize(100, 60)
	u.Lacks("local absent").Press("end").Sees("▸ [+] Settings files ✗ 1 invalid").Press("enter")
	u.Sees("~/.claude/settings.json user read", "project ! waiting for trust", "local absent",
		"managed ✗ stops Claude Code: line 1")
	u.Press("2").Sees("Bash(make *) project ! waiting for trust")
}

func TestHooksComeAndGoWithoutTrace(t *testing.T) {
	u := uitest.New(t).With(model.User, uitest.SomeRules).Open("workspace")
	u.Find("hooks").Sees("not installed").Lacks("d remove")
	u.Press("enter").Sees("Install the hooks?", "PermissionDenied", "▸ No").Press("y").Lacks("not installed")
	u.Press("d y").Sees("not installed").FileIs(model.User, uitest.SomeRules)
}

func TestTheSandboxIsShownInWordsAndEdited(t *testing.T) {
	u := uitest.New(t).With(model.User, `{"sandbox": {"enabled": true, "excludedCommands": ["make"]}}`).Open("workspace")
	u.Find("Runs outside").Sees("Runs outside make user", "only the bare command").Press("a 6").Type("github.com")
	u.Press("enter")
	u.ListIs(model.User, model.AllowedDomain, "github.com").Press("esc")
	u.Find("Auto-allow").Sees("off (not set)", "sandbox.autoAllowBashIfSandboxed")
}

func TestAnUntrustedRepositoryIsVetted(t *testing.T) {
	u := uitest.New(t).With(model.Project, `{"apiKeyHelper": "./key.sh"}`)
	u.WriteFile(filepath.Join(u.ConfigDir, ".claude.json"), "{}")
	u.Open("workspace").Press("down down").Sees("[+] Once trusted, this repository…", "apiKeyHelper")
}

func TestTheHomeFolderIsNotVettedByAnotherName(t *testing.T) {
	u := uitest.New(t).With(model.User, `{"apiKeyHelper": "./key.sh"}`)
	u.WriteFile(filepath.Join(u.ConfigDir, ".claude.json"), "{}")
	u.WriteFile(filepath.Join(u.Home, ".mcp.json"), `{"mcpServers": {"db": {"command": "./db.sh"}}}`)
	link := filepath.Join(t.TempDir(), "u")
	u.Symlink(u.Home, link)
	t.Setenv("HOME", link)
	u.Project = u.Home
	u.Open("workspace").Sees("Directories").Lacks("Once trusted")
}

func TestANewerClaudeCodeIsMentioned(t *testing.T) {
	u := uitest.New(t)
	u.Session.Version = "2.1.1000"
	u.Ran("ls", 1).Open("workspace").Sees("Claude Code 2.1.1000, which is newer")
}

func TestOnlyTheDirectoriesAreUnfoldedAtFirst(t *testing.T) {
	const settings = `{"permissions": {"additionalDirectories": ["/tmp"]}, "sandbox": {"enabled": true}}`
	u := uitest.New(t).With(model.User, settings).Open("workspace")
	u.Sees("/tmp user", "[+] Modes", "[+] Sandbox on", "[+] Limits none set", "hooks not installed").Lacks("Default mode")
	u.Press("down down down enter").Sees("[-] Modes").Press("down").Sees("▸ Default mode")
	u.Press("up enter end").Lacks("Default mode")
}
