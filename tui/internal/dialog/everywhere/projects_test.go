package everywhere_test

import (
	"path/filepath"
	"strings"
	"testing"

	"permtui/model"
	"permtui/store/history/historytest"
	"permtui/tui/internal/uitest"
)

// withProjects gives the user three more projects with one rule in common, and one that is gone.
func withProjects(t *testing.T) *uitest.User {
	u := uitest.New(t)
	for _, name := range []string{"api", "web", "🚀 docs", "old"} {
		dir := filepath.Join(u.Home, name)
		s := historytest.New(t, u.ConfigDir, "session-"+name[len(name)-3:], dir)
		s.Finish(s.Call(uitest.Bash("make lint")), "")
		if name != "old" {
			u.InitRepo(dir)
			u.WriteFile(
				filepath.Join(dir, ".claude", "settings.local.json"),
				`{"permissions": {"allow": ["Bash(make lint)", "Bash(curl *)"]}}`,
			)
		}
	}
	return u
}

func TestEnterSwitchesTheWholeScreen(t *testing.T) {
	u := withProjects(t).Open("allow").Lacks("Bash(curl *)").Press("P").Sees("~/api 2 – 1", "~/🚀 docs", "Gone", "~/old")
	u.Find("web").Press("enter").Sees("permtui ~/web", "Bash(curl *)")
}

func TestARepeatedRuleIsSaidOnce(t *testing.T) {
	u := withProjects(t).Open("allow").Press("p A").Sees("Problems of every project", "3 warnings", "repeated")
	u.Find("make lint").Press("f").Sees("Apply this fix?").Press("y")
	u.ListIs(model.User, model.Allow, "Bash(make lint)").Lacks("repeated")
	local := filepath.Join(u.Home, "api", ".claude", "settings.local.json")
	if strings.Contains(u.ReadFile(local), "make lint") {
		t.Error("a local copy is left")
	}
	u.Press("esc esc").Sees("Bash(make lint) user 4 uses").Press("u y").ListIs(model.User, model.Allow)
	if !strings.Contains(u.ReadFile(local), "make lint") {
		t.Error("undo did not bring the copy back")
	}
}

func TestTheRulesOfEveryProjectAreListed(t *testing.T) {
	withProjects(t).Open("allow").
		Press("A").Sees("Allow rules of every project", "Bash(curl *) local ~/api", "Bash(curl *) local ~/web")
}
