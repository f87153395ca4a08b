package protections_test

import (
	"strings"
	"testing"

	"permtui/model"
	"permtui/tui/internal/uitest"
)

func TestOneChangeSwitchesAllSevenOn(t *testing.T) {
	u := uitest.New(t).With(model.User, `{"permissions": {"defaultMode": "default"}}`)
	u.Config.DefaultScope = model.Local
	u.Open("deny").Press("s").Sees("@secrets", "gaps", "@system", "holds in this mode only").Fits()
	u.Press("a").Sees("All seven", "Denies @secrets. Asks before @git", "[user]")
	u.Press("enter").Sees("holds").Lacks("gaps", "this mode only")
	u.Press("esc").Sees("Ask 6", "[+] @secrets").Press("u y")
	u.FileIs(model.User, `{"permissions": {"defaultMode": "default"}}`)
}

func TestAProjectGetsPlainRules(t *testing.T) {
	u := uitest.New(t).Open("ask").Press("s down enter tab").Sees("[project]", "Plain rules").Press("enter")
	if u.Sees("by rules that stop"); !strings.Contains(u.Read(model.Project), "Bash(git push* --force*)") {
		t.Errorf("the project has %s", u.Read(model.Project))
	}
	u.FileIs(model.User, "")
}

func TestAProtectionThatIsOnLeadsToItsRow(t *testing.T) {
	u := uitest.New(t).Open("deny").Press("s down").Sees("enter switch on…").Press("enter enter").Sees("enter go to it")
	u.Press("enter").Sees("▸ [+] @git").Press("enter down d").Sees("@git then no longer stops a call that")
}
