package tui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/model"
	"permtui/store/storetest"
)

const someRules = `{
  "permissions": {
    "allow": [
      "Bash(npm run *)",
      "Bash(make test)"
    ],
    "deny": ["Read(.env)"]
  }
}
`

func TestTheScreenOpensOnAllow(t *testing.T) {
	u := newUser(t).with(model.User, someRules).open("")
	u.sees("permtui ~/proj · default mode (assumed)", "Recently denied Allow 2 Ask 0 Deny 1 Auto mode Workspace")
	u.press("down").sees("▸ Bash(npm run *) user", `"npm run"`, "~/.claude/settings.json:4")
	u.press("right").sees("No ask rules yet").press("tab").sees("Read(.env)").press("left left").sees("▸ Bash(npm run *)")
	if u.press("esc esc"); u.quit {
		t.Fatal("esc quit")
	}
	if u.press("q"); !u.quit {
		t.Fatal("q did not quit")
	}
}

func TestAddEditDeleteAndUndo(t *testing.T) {
	u := newUser(t).with(model.User, someRules).open("allow")
	u.press("a").write("Bash(go test *)").sees(`"go test"`, "[user]", `+ "Bash(go test *)"`).fileIs(model.User, someRules)
	added := strings.Replace(someRules, `test)"`, `test)",`+"\n"+`      "Bash(go test *)"`, 1)
	u.press("enter").fileIs(model.User, added).sees("▸ Bash(go test *)", "Saved ~/.claude/settings.json")

	u.press("e ctrl+w").write("vet *)").press("enter").fileIs(model.User, strings.Replace(added, "go test", "go vet", 1))
	u.press("d").sees("Delete this allow rule?", "▸ No").press("enter").sees("▸ Bash(go vet *)")
	u.press("d n").sees("Bash(go vet *)").press("d y").fileIs(model.User, someRules)

	u.press("u").sees("Undo this change?", "~/.claude/settings.json", `+ "Bash(go vet *)"`, "▸ No").fileIs(model.User, someRules)
	u.press("y u y").fileIs(model.User, added)
	u.open("allow").press("u y").fileIs(model.User, someRules).press("u").sees("nothing to undo")
}

func TestTypingPointsOutMistakes(t *testing.T) {
	u := newUser(t).with(model.User, someRules).open("allow")
	u.press("a").write("Bash(ls").sees("closing parenthesis is missing")
	lines := strings.Split(u.screen(), "\n")
	if typed, caret := []rune(lines[3]), []rune(lines[4]); string(typed[5:12]) != "Bash(ls" || caret[12] != '^' {
		t.Fatalf("no caret at the mistake:\n%s", u.screen())
	}
	u.press("enter").sees("Bash(ls").fileIs(model.User, someRules)
	u.press("ctrl+u").write("Bash(make test)").sees("already")
	u.press("ctrl+u").write("Bash(git clean:* --force)").sees("colon")
	u.press("ctrl+u").write("Bsah(ls)").sees("Bash")
	u.press("enter").listIs(model.User, model.Allow, "Bash(npm run *)", "Bash(make test)", "Bsah(ls)")
}

func TestAFieldTakesTheKeysOfTheTabs(t *testing.T) {
	u := newUser(t).open("deny")
	u.press("a B a tab q u 1 ? space / t left left ctrl+k ) shift+tab shift+tab").sees("[local]").press("enter")
	u.listIs(model.Local, model.Deny, "Bash(qu1? )")
	if u.quit {
		t.Fatal("q quit from a text field")
	}
}

func TestToolNamesComplete(t *testing.T) {
	u := newUser(t).with(model.User, `{"permissions":{"ask":["mcp__tracker__list"]}}`).open("allow")
	u.press("a w e").sees("WebFetch WebSearch").press("tab").sees("› Web ").press("tab").sees("› WebFetch(")
	u.press("tab").sees("› WebSearch").press("ctrl+u m c p _ tab").sees("› mcp__tracker")
	u.press("ctrl+u r e a d tab").write("(.env)").sees("› Read(.env)")
}

func TestEditingKeepsOddCharacters(t *testing.T) {
	u := newUser(t).with(model.User, `{"permissions":{"allow":["Bash(a\tb\u001b)"]}}`).open("allow")
	u.press("down e").sees(`Bash(a\tb\x1b)`).press("left x enter").listIs(model.User, model.Allow, "Bash(a\tb\x1bx)")
}

func TestReadOnlyRowsSayWhy(t *testing.T) {
	const policy = `{"permissions":{"deny":["Bash(scp *)"]}}`
	u := newUser(t).with(model.Managed, policy).with(model.Flag, `{"permissions":{"deny":["Bash(nc *)"]}}`).open("deny")
	u.find("scp").sees("managed read-only", "Only an administrator")
	for _, key := range []string{"d", "e", "m", "space"} {
		u.press(key).sees("! Read-only.").lacks("╭")
	}
	u.press("esc").find("nc *").sees("--settings").fileIs(model.Managed, policy)
}

func TestAVoidFileShowsEverywhereAndTakesOnlyARepair(t *testing.T) {
	const broken = "{\n  \"permissions\": {\"deny\": [\"Read(.env)\",]}\n}\n"
	u := newUser(t).with(model.User, broken).open("denied")
	for _, tab := range strings.Fields("1 2 3 4 5 6") {
		u.press(tab).sees("~/.claude/settings.json is void", "line 2, column 40", "trailing comma")
	}
	u.press("2 a").write("Bash(ls)").press("enter").sees("takes no change", "› Bash(ls)").fileIs(model.User, broken)
	u.press("esc p").sees("invalid-file").press("f").sees("Apply this fix?").press("y esc 4").sees("Read(.env)").lacks("void")
	u.fileIs(model.User, strings.Replace(broken, ",]", "]", 1))
}

func TestOutsideEditsShowAndSurvive(t *testing.T) {
	u := newUser(t).with(model.User, someRules).open("allow").press("end")
	edited := strings.Replace(someRules, `"Bash(npm`, `"Read(docs/**)", "Bash(npm`, 1)
	u.with(model.User, edited).wait().sees("Read(docs/**)", "▸ Bash(make test)")

	u.press("a").write("Bash(ls *)").with(model.User, strings.Replace(edited, ".env", ".env.local", 1)).press("enter")
	u.listIs(model.User, model.Deny, "Read(.env.local)")
	u.listIs(model.User, model.Allow, "Read(docs/**)", "Bash(npm run *)", "Bash(make test)", "Bash(ls *)")
}

func TestDialogsFollowAnEntryThatGoes(t *testing.T) {
	without := strings.Replace(someRules, `"Bash(npm run *)",`, "", 1)
	u := newUser(t).with(model.User, someRules).open("allow").press("down m down")
	u.with(model.User, without).wait().press("enter").sees("no longer in user settings").fileIs(model.User, without)

	u.press("esc").with(model.User, someRules).wait().press("home down e left x").with(model.User, without).wait()
	u.sees("Another program has removed").press("enter").listIs(model.User, model.Allow, "Bash(make test)", "Bash(npm run *x)")
}

func TestSeveralPastedRulesArePointedOut(t *testing.T) {
	u := newUser(t).open("deny").press("a")
	u.send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("Bash(p)\rBash(q)\r"), Paste: true}).sees("one rule with a line break")
	u.press("up backspace ctrl+k").write(" *)").press("enter").listIs(model.User, model.Deny, "Bash(p *)")
}

func TestMoveAndBulk(t *testing.T) {
	u := newUser(t).with(model.User, someRules).open("allow")
	u.press("down space space").sees("2 marked").press("m down shift+tab").sees("2 allow rules", "[project]").press("enter").sees("Moved to Ask")
	u.listIs(model.User, model.Allow).listIs(model.Project, model.Ask, "Bash(npm run *)", "Bash(make test)")
	u.press("u y").fileIs(model.User, someRules).fileIs(model.Project, "")
	u.press("down space space d").sees("Delete 2 allow rules?").press("y").listIs(model.User, model.Allow)
}

func TestUsageOrderImpactAndSuggestions(t *testing.T) {
	u := newUser(t).with(model.User, strings.Replace(someRules, "npm run", "npm ci", 1)).ran("make test", 3).ran("cargo check", 12).open("allow")
	u.sees("Bash(npm ci *) user unused", "Bash(make test) user 3 uses")
	u.press("o o").sees("by uses", "3 uses Bash(npm ci *)").find("make").sees("last used 1 hour ago", "3 uses in 1 hour of history")

	u.press("4 a").write("Bash(make *)").sees("3 past calls that ran would be denied")
	u.press("ctrl+r").sees("3× allow → deny make test").press("esc").sees("› Bash(make *)").press("esc")

	u.press("2 s").sees("cargo check", "12 prompts fewer").press("enter").sees("12 past calls would no longer prompt")
	if u.press("enter").sees("No narrow"); !strings.Contains(u.Read(model.User), "Bash(cargo check") {
		t.Fatalf("the suggestion was not saved:\n%s", u.Read(model.User))
	}
}

func TestFilter(t *testing.T) {
	u := newUser(t).with(model.User, someRules).open("allow")
	u.find("MAKE").sees("1 match", "▸ Bash(make test)").lacks("npm").press("esc").sees("npm", "▸ Bash(make test)")
	u.find("nprn").sees("▸ Bash(npm run *)").press("esc").find("zzz").sees("Nothing matches").press("d e m v").lacks("╭")
}

func TestASymlinkOutOfTheProjectShowsBeforeSaving(t *testing.T) {
	u := newUser(t)
	u.check(os.Mkdir(filepath.Join(u.Home, "elsewhere"), 0o700))
	u.Symlink(filepath.Join(u.Home, "elsewhere"), filepath.Join(u.Project, ".claude"))
	u.open("allow").press("a shift+tab").sees("A symlink leads to ~/elsewhere/settings.json")
}

func TestFastTypingWaitsForTheSave(t *testing.T) {
	u := newUser(t).open("allow")
	var held []tea.Cmd
	for _, name := range []string{"aRead(a)", "enter", "aRead(b)", "enter", "q"} {
		_, cmd := u.app.Update(keyMsg(name))
		held = append(held, cmd)
	}
	u.run(tea.Batch(held...))
	if u.listIs(model.User, model.Allow, "Read(a)", "Read(b)"); !u.quit {
		t.Fatal("q was lost")
	}
}

func TestPastedTextIsNeverACommand(t *testing.T) {
	u := newUser(t).with(model.User, someRules).open("allow").press("down")
	u.send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("dy"), Paste: true}).fileIs(model.User, someRules)
}

func TestMouse(t *testing.T) {
	u := newUser(t).with(model.User, someRules).open("allow")
	u.send(tea.MouseMsg{X: 5, Y: 5, Button: tea.MouseButtonLeft}).sees("▸ Bash(make test)")
	u.send(tea.MouseMsg{X: 5, Y: 5, Button: tea.MouseButtonWheelUp}).sees("▸ Bash(npm run *)")
	u.send(tea.MouseMsg{X: 3, Y: tabsRow, Button: tea.MouseButtonLeft}).sees("No denials")
}

func TestPublicFilesOpen(t *testing.T) {
	for _, path := range storetest.PublicSettings(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			u := newUser(t)
			original := u.ReadFile(path)
			u.with(model.User, original).open("allow")
			for _, key := range strings.Fields("end 3 end 4 end 5 6 end p end esc") {
				u.press(key).fits()
			}
			u.fileIs(model.User, original)
		})
	}
}
