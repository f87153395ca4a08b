package try_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"permtui/model"
	"permtui/tui/internal/uitest"
)

func TestATriedCallIsStoppedByADraftedRule(t *testing.T) {
	u := uitest.New(t).Open("allow").Press("t").Type("make deploy").Sees("default ask")
	u.Press("ctrl+x").Sees("Add a deny rule", "Bash(make deploy").Press("enter").Sees("default deny")
}

func TestATriedCallIsKeptAsATest(t *testing.T) {
	u := uitest.New(t).With(model.User, uitest.SomeRules).Open("allow").Press("t").Type("Read .env")
	u.Press("ctrl+t").Sees("Add a test", "Passes now.", "Fails now").Press("enter")
	saved, err := os.ReadFile(filepath.Join(u.Project, ".claude", "permission-tests.yaml"))
	u.Check(err)
	if text := string(saved); !strings.Contains(text, "call: .env") || !strings.Contains(text, "expect: stopped") {
		t.Errorf("the tests are:\n%s", text)
	}
}
