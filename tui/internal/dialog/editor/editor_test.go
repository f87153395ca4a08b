package editor_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/model"
	"permtui/tui/internal/uitest"
)

func TestTypingPointsOutMistakes(t *testing.T) {
	u := uitest.New(t).With(model.User, uitest.SomeRules).Open("allow")
	u.Press("a").Type("Bash(ls").Sees("closing parenthesis is missing")
	lines := strings.Split(u.Screen(), "\n")
	if typed, caret := []rune(lines[3]), []rune(lines[4]); string(typed[5:12]) != "Bash(ls" || caret[12] != '^' {
		t.Fatalf("no caret at the mistake:\n%s", u.Screen())
	}
	u.Press("enter").Sees("Bash(ls").FileIs(model.User, uitest.SomeRules)
	u.Press("ctrl+u").Type("Bash(make test)").Sees("already")
	u.Press("ctrl+u").Type("Bash(git clean:* --force)").Sees("colon")
	u.Press("ctrl+u").Type("Bsah(ls)").Sees("Bash")
	u.Press("enter").ListIs(model.User, model.Allow, "Bash(npm run *)", "Bash(make test)", "Bsah(ls)")
}

func TestAFieldTakesTheKeysOfTheTabs(t *testing.T) {
	u := uitest.New(t).Open("deny")
	u.Press("a B a tab q u 1 ? space / t left ctrl+k ) shift+tab shift+tab").Sees("[local]").Press("enter")
	u.ListIs(model.Local, model.Deny, "Bash(qu1? /)")
	if u.Quit {
		t.Fatal("q quit from a text field")
	}
}

func TestToolNamesComplete(t *testing.T) {
	u := uitest.New(t).With(model.User, `{"permissions":{"ask":["mcp__tracker__list"]}}`).Open("allow")
	u.Press("a w e").Sees("WebFetch WebSearch").Press("tab").Sees("› Web ").Press("tab").Sees("› WebFetch(")
	u.Press("tab").Sees("› WebSearch").Press("ctrl+u m c p _ tab").Sees("› mcp__tracker")
	u.Press("ctrl+u r e a d tab").Type("(.env)").Sees("› Read(.env)")
}

func TestEditingKeepsOddCharacters(t *testing.T) {
	u := uitest.New(t).With(model.User, `{"permissions":{"allow":["Bash(a\tb\u001b)"]}}`).Open("allow")
	u.Press("down e").Sees(`Bash(a\tb\x1b)`).Press("left x enter").ListIs(model.User, model.Allow, "Bash(a\tb\x1bx)")
}

func TestPastedRulesAreSavedAsMeant(t *testing.T) {
	u := uitest.New(t).Open("deny").Press("a")
	u.Send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("Bash(p)\rBash(q)\r"), Paste: true})
	u.Sees("It is read as Bash(p) and Bash(q).")
	u.Press("enter a").Type("~/.ssh").Sees("read as Read(~/.ssh)").Press("enter")
	u.ListIs(model.User, model.Deny, "Bash(p)", "Bash(q)", "Read(~/.ssh)")
}

func TestTheLastScopeIsRemembered(t *testing.T) {
	u := uitest.New(t).Open("deny").Press("a shift+tab").Type("Bash(p)").Press("enter left a").Sees("[project]")
	u.Type("Bash(q)").Press("enter").ListIs(model.Project, model.Ask, "Bash(q)")
}

func TestASymlinkOutOfTheProjectAsksBeforeSaving(t *testing.T) {
	u := uitest.New(t)
	u.Check(os.Mkdir(filepath.Join(u.Home, "elsewhere"), 0o700))
	u.Symlink(filepath.Join(u.Home, "elsewhere"), filepath.Join(u.Project, ".claude"))
	u.Open("allow").Press("a shift+tab").Type("Bash(make)").Sees("out of the project")
	u.Press("enter").Sees("Save anyway?", "elsewhere/settings.json", "▸ No")
	u.Press("enter").FileIs(model.Project, "").Press("enter y").ListIs(model.Project, model.Allow, "Bash(make)")
}

func TestAMistakeIsExplainedOnce(t *testing.T) {
	explainedOnce := func(u *uitest.User) {
		t.Helper()
		u.Sees("Matches nothing.")
		if n := strings.Count(u.Flowing(), "has no tool named Bsah"); n != 1 {
			t.Errorf("the mistake is explained %d times:\n%s", n, u.Screen())
		}
	}
	explainedOnce(uitest.New(t).Open("deny").Press("a").Type("Bsah(ls)"))
	explainedOnce(uitest.New(t).With(model.User, `{"permissions":{"deny":["Bsah(ls)"]}}`).Open("deny").Find("Bsah"))
}
