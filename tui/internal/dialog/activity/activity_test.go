package activity_test

import (
	"testing"
	"time"

	"permtui/model"
	"permtui/store/history/historytest"
	"permtui/tui/internal/uitest"
)

func TestActivityIsLiveAndDraftsARule(t *testing.T) {
	u := uitest.New(t).With(model.User, `{"permissions": {"allow": ["Bash(make *)"]}}`)
	u.Made(uitest.Bash("make build"), time.Minute, historytest.RanByCommandCheck)
	u.Made(uitest.Bash("git push origin a"), time.Second, historytest.RanByPerson)
	u.Open("allow").Press("L").Sees("Asked 1 time", "git push ×1").Press("enter").Sees("person", "likely rule")
	u.Made(uitest.Bash("npm publish"), 0, historytest.RanByClassifier).Wait().Sees("▸ npm publish")
	u.Press("c").Sees("by person").Lacks("make build").Press("a").Sees("Add an ask rule", "Bash(git push").Press("enter")
	if u.Read(model.User) == `{"permissions": {"allow": ["Bash(make *)"]}}` {
		t.Error("the rule was not saved")
	}
}
