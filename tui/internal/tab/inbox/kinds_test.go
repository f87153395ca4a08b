package inbox_test

import (
	"testing"
	"time"

	"permtui/model"
	"permtui/store/history/historytest"
	"permtui/tui/internal/uitest"
)

// withKind puts a kind in a list, and opens the inbox.
func withKind(u *uitest.User, l model.List, name string) *uitest.User {
	u.Open("denied")
	change, err := u.Config.Store.Load().Add(l, name, model.User)
	u.Check(err)
	_, err = u.Config.Store.Save(change)
	u.Check(err)
	return u.Open("denied").Pause()
}

func TestAHarmfulCallHasABadgeAndAsksFirst(t *testing.T) {
	u := uitest.New(t)
	a := u.Asks("one", u.Project, uitest.Bash("git push --force"))
	u.Asks("two", u.Project, uitest.Bash("npm run lint"))
	u.Open("denied").Pause().Sees("git push --force @git", "npm run lint @build")
	u.Press("enter").Sees("Allow this call anyway?", "overwrites a remote branch", "2 waiting").Press("y")
	wantDecision(t, a, `"allow"`)
}

func TestAPromptThatAKindCausesLeadsToItsHarm(t *testing.T) {
	u := uitest.New(t)
	u.IsMadeToAsk("one", u.Project, uitest.Bash("git push --force"))
	withKind(u, model.Ask, "@git").Sees("Asks because @git/force-push is in your Ask list").Lacks("A hook")
	u.Press("e").Sees("▸", "@git/force-push", "@git/clean")
}

func TestADenialThatAKindCausesLeadsToItsHarm(t *testing.T) {
	stopped := historytest.DeniedByHook("PreToolUse", "permtui stopped this call because it deletes untracked files.")
	u := uitest.New(t).Made(uitest.Bash("git clean -fd"), time.Minute, stopped)
	withKind(u, model.Deny, "@git").Sees("Kind: @git/clean, in your Deny list").Lacks("Another hook")
	u.Press("enter").Sees("@git/clean", "@git/force-push")
}

func TestAPromptCanBeAnsweredWithAKind(t *testing.T) {
	u := uitest.New(t)
	for range 3 {
		u.Made(uitest.Bash("go vet ./..."), time.Hour, historytest.RanByPerson)
	}
	a := u.Asks("one", u.Project, uitest.Bash("npm test"))
	covered := u.Asks("two", otherProject(u), uitest.Bash("cargo test"))
	u.Open("denied").Pause().Press("a").Sees("› @build", "run the project's own code", "[user]").Press("enter")
	wantDecision(t, a, `"allow"`)
	u.Sees("It covers 1 other waiting prompt").Press("y")
	wantDecision(t, covered, `"allow"`)
}

func TestTheRuleFormScrollsOnASmallScreen(t *testing.T) {
	u := uitest.New(t)
	u.Asks("one", u.Project, uitest.Bash("cd src && npm test && touch x"))
	u.Open("denied").Resize(60, 20)
	u.Pause().Press("a").Sees("@build In default and acceptEdits mode", "more lines").Lacks("It goes in").Fits()
	u.Press("pgdown pgdown").Sees("It goes in ~/.claude/settings.json")
}

func TestAnArrowWithNoOtherRuleKeepsWhatWasTyped(t *testing.T) {
	u := uitest.New(t)
	u.Asks("one", u.Project, uitest.Bash("make lint"))
	u.Open("denied").Pause().Press("a ctrl+u").Type("Bash(make lint *)").Press("up").Sees("› Bash(make lint *)")
}

func TestANarrowRuleFormStillSaysWhatARuleSpares(t *testing.T) {
	u, call := uitest.New(t), uitest.Bash("cargo test -p retries")
	u.Made(call, time.Hour, historytest.RanByPerson).Asks("one", u.Project, call)
	u.Open("denied").Resize(60, 20)
	u.Pause().Press("a").Sees("Bash(cargo test -p retries) 1 prompt fewer")
}

func TestTheLongestKindIsWholeAt80Columns(t *testing.T) {
	u := uitest.New(t)
	u.Blocked(uitest.Bash("terraform destroy -auto-approve -var-file=environments/production.tfvars"), time.Minute, "No.")
	u.Asks("the-nightly-release-notes", u.Project, uitest.Bash("npm test"))
	u.Open("denied").Resize(80, 24)
	u.Sees("@infrastructure proj", "terraform destroy").Fits()
}
