package app_test

import (
	"path/filepath"
	"testing"

	"permtui/model"
	"permtui/store/history/historytest"
	"permtui/tui/internal/uitest"
)

func TestUsesAndSuggestionsFollowNewCalls(t *testing.T) {
	u := uitest.New(t).With(model.User, uitest.SomeRules).Ran("make test", 1).Open("allow")
	u.Press("down down").Sees("1 use")
	u.Ran("make test", 2).Wait().Wait().Sees("3 uses")
	u.Press("s").Lacks("Bash(cargo check")
	u.Ran("cargo check", 5).Wait().Wait().Sees("Bash(cargo check")
}

func TestAUserRuleCountsEveryProject(t *testing.T) {
	u := uitest.New(t).With(model.User, `{"permissions": {"allow": ["Bash(make test)", "Edit(./src/**)"]}}`).
		With(model.Local, `{"permissions": {"allow": ["Bash(make *)"]}}`).Ran("make test", 1)
	other := historytest.New(t, u.ConfigDir, "other", filepath.Join(u.Home, "other"))
	run := func(call model.Call) { other.End(other.Call(call), historytest.RanByRule("userSettings")) }
	for range 3 {
		run(uitest.Bash("make test"))
	}
	u.Open("allow").Find("make test").Sees("4 uses").Press("esc").Find("make *").Sees("1 use").Lacks("4 uses")
	u.Press("esc").Find("src").Sees("no use in")

	run(model.NewCall("Edit", filepath.Join(other.Cwd, "src", "a.go")))
	u.Wait().Wait().Wait().Wait().Wait().Sees("1 use")
}
