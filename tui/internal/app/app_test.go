package app_test

import (
	"path/filepath"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/model"
	"permtui/store/demo"
	"permtui/store/storetest"
	"permtui/tui/internal/uitest"
)

func TestTheScreenOpensOnAllow(t *testing.T) {
	u := uitest.New(t).With(model.User, uitest.SomeRules).Open("")
	u.Sees("permtui ~/proj · auto mode (assumed)", "Recently denied Allow 2 Ask 0 Deny 1 Auto mode Workspace")
	u.Press("down").Sees("▸ Bash(npm run *) user", `"npm run"`, "~/.claude/settings.json:4")
	u.Press("right").Sees("No ask rules yet").Press("tab").Sees("Read(.env)").Press("left left").Sees("▸ Bash(npm run *)")
	if u.Press("esc esc"); u.Quit {
		t.Fatal("esc quit")
	}
	if u.Press("q"); !u.Quit {
		t.Fatal("q did not quit")
	}
}

func TestFastTypingWaitsForTheSave(t *testing.T) {
	u := uitest.New(t).Open("allow")
	var held []tea.Cmd
	for _, name := range []string{"aRead(a)", "enter", "aRead(b)", "enter", "q"} {
		_, cmd := u.App.Update(uitest.Key(name))
		held = append(held, cmd)
	}
	u.Run(tea.Batch(held...))
	if u.ListIs(model.User, model.Allow, "Read(a)", "Read(b)"); !u.Quit {
		t.Fatal("q was lost")
	}
}

func TestPastedTextIsNeverACommand(t *testing.T) {
	u := uitest.New(t).With(model.User, uitest.SomeRules).Open("allow").Press("down")
	u.Send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("dy"), Paste: true}).FileIs(model.User, uitest.SomeRules)
}

func TestMouse(t *testing.T) {
	u := uitest.New(t).With(model.User, uitest.SomeRules).Open("allow")
	u.Send(tea.MouseMsg{X: 5, Y: 6, Button: tea.MouseButtonLeft}).Sees("▸ Bash(make test)")
	u.Send(tea.MouseMsg{X: 5, Y: 6, Button: tea.MouseButtonWheelUp}).Sees("▸ Bash(npm run *)")
	u.Send(tea.MouseMsg{X: 3, Y: 1, Button: tea.MouseButtonLeft}).Sees("No denials")
}

func TestPublicFilesOpen(t *testing.T) {
	for _, path := range storetest.PublicSettings(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			u := uitest.New(t)
			original := u.ReadFile(path)
			u.With(model.User, original).Open("allow")
			for _, key := range strings.Fields("end 3 end 4 end 5 6 end p end esc") {
				u.Press(key).Fits()
			}
			u.FileIs(model.User, original)
		})
	}
}

func TestTheHeaderCountsNoNotes(t *testing.T) {
	u := uitest.New(t).With(model.User, `{"permissions": {"allow": ["Bash(make)", "Bash(make)"]}}`).Open("")
	u.Lacks("note", "problem")
	u.With(model.User, `{"permissions": {"allow": ["Bash(rm *)"], "deny": ["Write(a)"]}}`).Wait()
	u.Sees("1 error · 1 warning", "p problems")
}

func TestEveryDialogFitsEverySize(t *testing.T) {
	sandbox, err := demo.Start()
	if err != nil {
		t.Fatal(err)
	}
	defer sandbox.Close()
	u := uitest.New(t)
	u.Config.Store = sandbox.Store()
	u.Open("allow")
	for _, size := range [][2]int{{50, 15}, {80, 24}, {200, 50}} {
		u.Resize(size[0], size[1])
		for _, presses := range []string{"1", "1 v", "2 down", "P", "L", "p", "p A", "2 T", "2 A", "2 s A", "4 s", "5", "6",
			"?"} {
			u.Press(presses).Fits().Press("esc esc")
		}
	}
}
