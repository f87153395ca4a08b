package rules_test

import (
	"fmt"
	"strings"
	"testing"

	"permtui/model"
	"permtui/tui/internal/uitest"
)

func TestALongListFoldsByProgram(t *testing.T) {
	rules := []string{`"Bash(make lint)"`, `"Bash(git log)"`, `"Bash(CI=1 git diff:*)"`, `"Bash(/usr/bin/git *)"`}
	for i := range 40 {
		rules = append(rules, fmt.Sprintf(`"Bash(docker logs web%d)"`, i))
	}
	u := uitest.New(t).With(model.User, `{"permissions": {"allow": [`+strings.Join(rules, ",")+`]}}`).Open("allow")
	u.Sees("[+] docker 40 rules user [+] git 3 rules user ! ", "Bash(make lint)").Lacks("web1")
	u.Press("down down enter down").Sees("[-] git", "▸ Bash(git log)")
	u.Find("web17").Press("esc").Sees("▸ Bash(docker logs web17)")
	u.Press("home down enter d").Sees("Delete 40 allow rules?").Press("y").Sees("Allow 4").Lacks("[+]", "[-]")
}

func TestManyLooseRulesShareALastFold(t *testing.T) {
	rules := []string{`"Bash(git log)"`, `"Bash(git diff)"`, `"Bash(git show)"`}
	for i := range 41 {
		rules = append(rules, fmt.Sprintf(`"Bash(tool%d)"`, i))
	}
	u := uitest.New(t).With(model.User, `{"permissions": {"allow": [`+strings.Join(rules, ",")+`]}}`).Open("allow")
	u.Sees("[+] git 3 rules user [+] Other programs 41 rules").Lacks("tool0")
	u.Press("end enter down").Sees("▸ Bash(tool0)")
}

func TestRulesThatOverlapOnlyInTheoryAreNotRelated(t *testing.T) {
	const settings = `{"permissions": {"allow": ["Bash(make *)"], "ask": ["Bash(* --force*)", "Bash(* --prod*)"]}}`
	u := uitest.New(t).With(model.User, settings).Ran("make up --prod", 1).Open("allow")
	u.Resize(200, 50)
	u.Press("down").Sees("Loses to", "Bash(* --prod*)").Lacks("--force")
}

func TestDeletingARuleNamesItsOtherCopy(t *testing.T) {
	u := uitest.New(t).With(model.User, uitest.SomeRules).With(model.Local, uitest.SomeRules).Open("deny")
	u.Press("down d").Sees("It is still in", "settings (")
}
