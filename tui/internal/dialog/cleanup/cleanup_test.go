package cleanup_test

import (
	"testing"

	"permtui/model"
	"permtui/tui/internal/uitest"
)

func TestAPileIsTidiedInOneStepOfUndo(t *testing.T) {
	const pile = `{"permissions": {"allow": ["Bash(done)", "Bash(go test ./a)", "Bash(go test ./b)", "Bash(docker *)", "Bash(make old)"]}}`
	u := uitest.New(t).With(model.Local, pile).Ran("docker compose logs web", 2).Ran("go test ./c", 3).Open("allow").Wait()
	u.Press("T").Sees("step 1 of 4", "[x] Bash(done)", "5 → 4 rules")
	u.Press("enter").Sees("[x] Bash(go test *)", "3 past calls would no longer prompt")
	u.Press("enter").Sees("Bash(docker *)", "+ Bash(docker compose logs *)")
	u.Press("enter").Sees("[ ] Bash(make old)").Press("space enter").Sees("from 5 allow rules to 2").Press("y")
	u.ListIs(model.Local, model.Allow, "Bash(go test *)", "Bash(docker compose logs *)").Press("u y").FileIs(model.Local, pile)
}
