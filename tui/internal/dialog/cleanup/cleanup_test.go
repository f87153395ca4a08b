package cleanup_test

import (
	"testing"

	"permtui/model"
	"permtui/tui/internal/uitest"
)

const pile = `{"permissions": {"allow": [
	"Bash(done)", "Bash(go test ./a)", "Bash(go test ./b)", "Bash(docker *)", "Bash(./old.sh)"
]}}`

func TestAPileIsTidiedInOneStepOfUndo(t *testing.T) {
	u := uitest.New(t).With(model.Local, pile).Ran("docker compose logs web", 2).Ran("go test ./c", 3).Open("allow").Wait()
	u.Press("T").Sees("5 → 3 rules", "3 past calls would no longer prompt", "▸ [+] ● Drop dangerous rules 1 rule")
	u.Sees("● Merge one-off rules 2 rules, adds 1, 3 prompts fewer", "○ Drop unused rules 1 rule")
	u.Press("right down").Sees("▸ ● Bash(docker *) can ", "+ Bash(docker compose logs *)")
	u.Press("left end space").Sees("5 → 2 rules", "● Drop unused rules")
	u.Press("enter").Sees("from 5 allow rules to 2").Press("y")
	u.ListIs(model.Local, model.Allow, "Bash(docker compose logs *)", "Bash(go test *)")
	u.Press("u y").FileIs(model.Local, pile)
}

func TestKindsAreTakenOnRequestAndUndoneWithTheRest(t *testing.T) {
	const rules = `{"permissions": {"allow": ["Bash(npm test *)", "Bash(cargo build)"]}}`
	u := uitest.New(t).With(model.User, "{}").With(model.Local, rules).Open("allow")
	u.Press("T").Sees("2 → 2 rules", "○ Replace rules with kinds 2 rules")
	u.Press("space").Sees("2 → 0 rules and 1 kind").Press("enter").Sees("the agent can change first")
	u.Sees("where a kind allows nothing. @build In default")
	u.Press("y").ListIs(model.Local, model.Allow)
	u.Press("t").Type("npm test").Sees("default allow", "@build").Press("esc")
	u.Press("u y").FileIs(model.Local, rules).FileIs(model.User, "{}")
}

func TestOneRuleOfAGroupIsLeft(t *testing.T) {
	u := uitest.New(t).With(model.Local, `{"permissions": {"allow": ["Bash(sh *)", "Bash(python3 *)"]}}`).Open("allow")
	u.Press("T right down space").Sees("◐ Drop dangerous rules 1 of 2 rules").Press("enter y")
	u.ListIs(model.Local, model.Allow, "Bash(sh *)")
}

func TestAnInvalidFileIsNotCalledTidy(t *testing.T) {
	u := uitest.New(t).With(model.Project, `{"permissions": {"allow": ["Bash(sh *)"],}}`).Open("allow")
	u.Press("T").Sees("settings.json", "line 1").Lacks("Tidy .claude")
}
