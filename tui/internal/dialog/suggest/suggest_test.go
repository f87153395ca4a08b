package suggest_test

import (
	"path/filepath"
	"testing"
	"time"

	"permtui/model"
	"permtui/store/history/historytest"
	"permtui/tui/internal/uitest"
)

func TestASuggestedRuleIsAdded(t *testing.T) {
	u := uitest.New(t).Ran("go test ./a", 2).Ran("go test ./b", 1).Ran("rm -rf src", 5).Open("allow").Press("s")
	u.Sees("From 8 calls", "Bash(go test *)", "3 prompts fewer").Lacks("rm -rf")
	u.Sees("auto mode, where a kind allows nothing").Press("end").Sees("an agent may have changed")
	u.Press("enter enter").ListIs(model.User, model.Allow, "Bash(go test *)").Lacks("prompts fewer")
}

func TestKindsComeFirstWithThoseThatTheyNeed(t *testing.T) {
	u := uitest.New(t).With(model.User, `{"permissions": {"defaultMode": "default"}}`)
	u.Ran("npm test", 4).Ran("cargo build && git commit -m x", 2).Open("allow").Press("s")
	u.Sees("▸ @build", "4 prompts fewer", "the project's own code", "Or by rules")
	u.Press("down").Sees("▸ @edit", "2 prompts fewer", "also need @build")
	u.Press("enter").Sees("6 past calls").Press("enter").Lacks("prompts fewer")
	u.Press("esc t").Type("cargo build && git commit -m y").Sees("default allow")
}

func TestAcceptEditsIsSuggestedWhereEditsAreMostPrompts(t *testing.T) {
	u := uitest.New(t).Ran("./up.sh", 1)
	for _, name := range []string{"a.go", "b.go", "c.go"} {
		u.Made(model.NewCall("Edit", filepath.Join(u.Project, name)), time.Hour, historytest.Result{})
	}
	u.Open("allow").Press("s").Sees("▸ acceptEdits", "3 prompts fewer")
	u.Press("enter").Sees(`"defaultMode": "acceptEdits"`).Press("y").Lacks("prompts fewer")
}

func TestWithoutAHistoryItSaysSo(t *testing.T) {
	uitest.New(t).Open("allow").Press("s").Sees("there are none yet")
}
