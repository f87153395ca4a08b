package activity_test

import (
	"path/filepath"
	"testing"
	"time"

	"permtui/model"
	"permtui/store/history/historytest"
	"permtui/tui/internal/uitest"
)

func TestActivityIsLiveAndDraftsARule(t *testing.T) {
	u := uitest.New(t).With(model.User, `{"permissions": {"allow": ["Bash(make *)"]}}`)
	u.Made(uitest.Bash("make build"), time.Minute, historytest.RanByCommandCheck)
	u.Made(uitest.Bash("git push origin a"), time.Second, historytest.RanByPerson)
	u.Open("allow").Press("L").Sees("Asked 1 time", "git push ×1").Press("enter").Sees("person", "likely rule")
	u.Made(uitest.Bash("npm publish"), 0, historytest.RanByClassifier).Wait().Sees("▸ npm publish")
	u.Press("c").Sees("by person").Lacks("make build")
	u.Press("a").Sees("Add an ask rule", "Bash(git push").Press("enter")
	if u.Read(model.User) == `{"permissions": {"allow": ["Bash(make *)"]}}` {
		t.Error("the rule was not saved")
	}
}

// night records a session that did something of every sort, and a quiet one in another project.
func night(t *testing.T) *uitest.User {
	u := uitest.New(t)
	u.Made(uitest.Bash("git clean -fd"), 48*time.Hour, historytest.RanByMode)
	s, failed := u.Session, historytest.RanByMode
	failed.Failed = true
	s.Time = time.Now().Add(-5 * time.Hour)
	s.Request("Tidy up staging")
	s.Title("Staging")
	u.Made(uitest.Bash("gh pr view 7"), 4*time.Hour, historytest.RanByMode)
	u.Made(uitest.Bash("set -e\ncd infra\nterraform destroy -auto-approve"), 3*time.Hour, historytest.RanByMode)
	u.Made(uitest.Bash("curl https://status.example.com"), 3*time.Hour, historytest.RanByMode)
	u.Made(uitest.Bash("go test ./..."), 3*time.Hour, failed)
	u.Made(model.NewCall("Write", filepath.Join(u.Project, "notes.md")), 3*time.Hour, historytest.RanByMode)
	u.Made(model.NewCall("Write", filepath.Join(u.Project, "not-written.md")), 3*time.Hour, failed)
	u.Blocked(uitest.Bash("./deploy.sh prod"), 2*time.Hour, "[Deploy] No.")
	s.Time = time.Now().Add(-100 * time.Minute)
	first, second := s.Call(uitest.Bash("make a")), s.Call(uitest.Bash("make b"))
	s.Time = s.Time.Add(25 * time.Minute)
	s.End(first, historytest.RanByPerson)
	s.End(second, historytest.RanByPerson)

	other := historytest.New(t, u.ConfigDir, "other", filepath.Join(u.Home, "blog"))
	other.Time = time.Now().Add(-time.Minute)
	other.End(other.Call(uitest.Bash("ls")), historytest.RanByCommandCheck)
	return u
}

func TestTheDigestTellsWhatEachSessionDid(t *testing.T) {
	u := night(t).Open("allow")
	u.Resize(120, 30)
	u.Press("L").Sees(
		"in the last 24 hours", "▸ proj · Staging", "waited 25m at 2 prompts", "Tidy up staging",
		"8 calls, 2 failed: 1 @infrastructure", "@infrastructure … terraform destroy -auto-approve",
		"curl https://status.example.com", "./deploy.sh prod", "1 file: notes.md", "blog · other",
	).Lacks("git clean", "gh pr view", "not-written").Fits()
	u.Press("r").Sees("risky only", "terraform destroy").Lacks("blog", "curl")
	u.Press("w").Sees("in the last hour", "No call here falls under a protection")
	u.Press("w w w").Sees("in the last 7 days", "git clean -fd")
	u.Press("r A").Sees("this project").Lacks("blog")
}

func TestEnterGoesDownToTheCallsAndEscBack(t *testing.T) {
	u := night(t).Open("allow")
	u.Resize(120, 30)
	u.Press("L down down down enter").Sees("▸ … terraform destroy", "failed: go test", "gh pr view 7", "cd infra")
	u.Lacks("blog").Press("r").Sees("2 calls in the last 24 hours").Lacks("gh pr view")
	u.Press("r esc").Sees("Tidy up staging", "blog").Press("v").Sees("In full", "Tidy up staging")
	u.Press("esc G enter").Sees("10 calls", "blog")
}

func TestTheDigestStartsAtTheLastLook(t *testing.T) {
	u := night(t).Open("allow").Press("L").Sees("terraform").Press("esc")
	u.After(10*time.Minute).Press("L").Sees("in the last 24 hours", "terraform").Press("esc")
	u.After(10 * time.Minute).Press("L").Sees("Nothing ran since you last looked (20 minutes ago)").Press("esc")
	u.Made(uitest.Bash("git push --force"), -time.Hour, historytest.RanByMode)
	u.Press("L").Sees("since you last looked", "git push --force", "Tidy up staging").Lacks("terraform")
}

func TestSecretsAreMaskedAndTextIsInert(t *testing.T) {
	const secret, hostile = "API_TOKEN=s3cr3tT0kenValue99", " \x1b[2J\u202e"
	u := uitest.New(t).Ran("ls", 1)
	u.Session.Request("Use " + secret + hostile)
	u.Session.Title(secret + hostile)
	u.Session.Say("I used " + secret + hostile)
	u.Made(uitest.Bash("true\n"+secret+" git push --force"+hostile), 0, historytest.RanByMode)
	u.Blocked(uitest.Bash(secret+" make"), 0, "It shows "+secret)
	u.Open("allow").Resize(160, 40)
	for _, presses := range []string{"L", "v", "esc enter", "down"} {
		u.Press(presses).Sees("[masked]").Lacks("s3cr3t").Fits()
	}
}

func TestACutListOfBlocksShowsTheHarmfulOnes(t *testing.T) {
	u := uitest.New(t)
	for _, command := range []string{"./a", "./b", "./c", "./d", "./e", "terraform destroy", "./f", "./g", "./h", "./i"} {
		u.Blocked(uitest.Bash(command), time.Hour, "No.")
	}
	u.Open("allow").Press("L").Sees("Blocked @infrastructure terraform destroy", "and 6 more")
}
