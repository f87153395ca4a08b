package rules_test

import (
	"path/filepath"
	"strings"
	"testing"

	"permtui/model"
	"permtui/tui/internal/uitest"
)

func TestAddEditDeleteAndUndo(t *testing.T) {
	u := uitest.New(t).With(model.User, uitest.SomeRules).Open("allow")
	u.Press("a").Type("Bash(go test *)").Sees(`"go test"`, "[user]", `+ "Bash(go test *)"`)
	u.FileIs(model.User, uitest.SomeRules)
	added := strings.Replace(uitest.SomeRules, `test)"`, `test)",`+"\n"+`      "Bash(go test *)"`, 1)
	u.Press("enter").FileIs(model.User, added).Sees("▸ Bash(go test *)", "Saved ~/.claude/settings.json")

	u.Press("e ctrl+w").Type("vet *)").Press("enter").FileIs(model.User, strings.Replace(added, "go test", "go vet", 1))
	u.Press("d").Sees("Delete this allow rule?", "▸ No").Press("enter").Sees("▸ Bash(go vet *)")
	u.Press("d n").Sees("Bash(go vet *)").Press("d y").FileIs(model.User, uitest.SomeRules)

	u.Press("u").Sees("Undo this change?", "~/.claude/settings.json", `+ "Bash(go vet *)"`, "▸ No")
	u.FileIs(model.User, uitest.SomeRules)
	u.Press("y u y").FileIs(model.User, added)
	u.Open("allow").Press("u y").FileIs(model.User, uitest.SomeRules).Press("u").Sees("nothing to undo")
}

func TestReadOnlyRowsSayWhy(t *testing.T) {
	const policy = `{"permissions":{"deny":["Bash(scp *)"]}}`
	u := uitest.New(t).With(model.Managed, policy).With(model.Flag, `{"permissions":{"deny":["Bash(nc *)"]}}`).Open("deny")
	u.Find("scp").Sees("managed read-only", "Only an administrator")
	for _, key := range []string{"d", "e", "m", "space"} {
		u.Press(key).Sees("! Read-only.").Lacks("╭")
	}
	u.Press("esc").Find("nc *").Sees("--settings").FileIs(model.Managed, policy)
}

func TestAnInvalidFileShowsEverywhereAndTakesOnlyARepair(t *testing.T) {
	const broken = "{\n  \"permissions\": {\"deny\": [\"Read(.env)\",]}\n}\n"
	u := uitest.New(t).With(model.User, broken).Open("denied")
	for _, tab := range strings.Fields("1 2 3 4 5 6") {
		u.Press(tab).Sees("~/.claude/settings.json is invalid", "line 2, column 40", "trailing comma")
	}
	u.Press("2 a").Type("Bash(ls)").Press("enter").Sees("cannot change it", "› Bash(ls)").FileIs(model.User, broken)
	u.Press("esc p").Sees("invalid-file").Press("f").Sees("Apply this fix?")
	u.Press("y esc 4").Sees("Read(.env)").Lacks("is invalid")
	u.FileIs(model.User, strings.Replace(broken, ",]", "]", 1))
}

func TestOutsideEditsShowAndSurvive(t *testing.T) {
	u := uitest.New(t).With(model.User, uitest.SomeRules).Open("allow").Press("end")
	edited := strings.Replace(uitest.SomeRules, `"Bash(npm`, `"Read(docs/**)", "Bash(npm`, 1)
	u.With(model.User, edited).Wait().Sees("Read(docs/**)", "▸ Bash(make test)")

	u.Press("a").Type("Bash(ls *)").With(model.User, strings.Replace(edited, ".env", ".env.local", 1)).Press("enter")
	u.ListIs(model.User, model.Deny, "Read(.env.local)")
	u.ListIs(model.User, model.Allow, "Read(docs/**)", "Bash(npm run *)", "Bash(make test)", "Bash(ls *)")
}

func TestDialogsFollowAnEntryThatGoes(t *testing.T) {
	without := strings.Replace(uitest.SomeRules, `"Bash(npm run *)",`, "", 1)
	u := uitest.New(t).With(model.User, uitest.SomeRules).Open("allow").Press("down m down")
	u.With(model.User, without).Wait().Press("enter").Sees("no longer in user settings").FileIs(model.User, without)

	u.Press("esc").With(model.User, uitest.SomeRules).Wait().Press("home down e left x").With(model.User, without).Wait()
	u.Sees("Another program has removed").Press("enter")
	u.ListIs(model.User, model.Allow, "Bash(make test)", "Bash(npm run *x)")
}

func TestMoveAndBulk(t *testing.T) {
	u := uitest.New(t).With(model.User, uitest.SomeRules).Open("allow")
	u.Press("down space space").Sees("2 marked").Press("m down shift+tab").Sees("2 allow rules", "[project]")
	u.Press("enter").Sees("Moved to Ask")
	u.ListIs(model.User, model.Allow).ListIs(model.Project, model.Ask, "Bash(npm run *)", "Bash(make test)")
	u.Press("u y").FileIs(model.User, uitest.SomeRules).FileIs(model.Project, "")
	u.Press("down space space d").Sees("Delete 2 allow rules?").Press("y").ListIs(model.User, model.Allow)
}

func TestUsageOrderImpactAndSuggestions(t *testing.T) {
	u := uitest.New(t).With(model.User, strings.Replace(uitest.SomeRules, "npm run", "npm ci", 1)).Ran("make test", 3)
	u.Ran("cargo check", 12).Open("allow")
	u.Sees("Bash(npm ci *) user unused", "Bash(make test) user 3 uses")
	u.Press("o o").Sees("by uses", "3 uses ━━━━━━ Bash(npm ci *)")
	u.Find("make").Sees("last used 1 hour ago", "3 uses in 1 hour of history")

	u.Press("4 a").Type("Bash(make *)").Sees("3 past calls that ran would be denied")
	u.Press("ctrl+r").Sees("3× allow → deny make test").Press("esc").Sees("› Bash(make *)").Press("esc")

	u.Press("2 s").Sees("cargo check", "12 prompts fewer")
	u.Press("end enter").Sees("12 past calls would skip the classifier")
	u.Press("enter").Sees("no narrow and safe rule")
	if !strings.Contains(u.Read(model.User), "Bash(cargo check") {
		t.Fatalf("the suggestion was not saved:\n%s", u.Read(model.User))
	}
}

func TestFilter(t *testing.T) {
	u := uitest.New(t).With(model.User, uitest.SomeRules).Open("allow")
	u.Find("MAKE").Sees("1 match", "▸ Bash(make test)").Lacks("npm").Press("esc").Sees("npm", "▸ Bash(make test)")
	u.Find("nprn").Sees("▸ Bash(npm run *)").Press("esc").Find("zzz").Sees("Nothing matches").Press("d e m v").Lacks("╭")
}

func TestDeletingASecretIsSaidToBeFinal(t *testing.T) {
	u := uitest.New(t).With(model.User, `{"permissions": {"allow": ["Bash(PGPASSWORD=hunter22 pg_isready)"]}}`)
	u.Open("allow")
	u.Press("down d").Sees("final").Press("y").Sees("evoke").ListIs(model.User, model.Allow).Press("u").Lacks("hunter22")
}

func TestASaveThatBreaksATestSaysSoFirst(t *testing.T) {
	u := uitest.New(t)
	u.WriteFile(filepath.Join(u.Project, ".claude", "permission-tests.yaml"), "- call: make deploy\n  expect: ask\n")
	u.Open("allow").Press("a").Type("Bash(make deploy)")
	u.Press("enter").Sees("Save anyway?", "permission-tests.yaml:1", "▸ No").FileIs(model.User, "")
}

func TestAWideDetailShowsCallsAndRelations(t *testing.T) {
	u := uitest.New(t)
	u.With(model.User, `{"permissions": {"allow": ["Bash(make *)", "mcp__db__read"], "ask": ["Bash(make deploy *)"]}}`)
	u.Ran("make lint", 2).Open("allow").Resize(200, 50)
	u.Sees("MCP server db").Press("down").Sees("Recent calls", "make lint", "Loses to", "Bash(make deploy *)")
}

func TestALargeCountOfUsesIsNotCut(t *testing.T) {
	uitest.New(t).With(model.User, uitest.SomeRules).Ran("make test", 1000).Open("allow").Sees("1,000 uses ━")
}
