package auto_test

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"permtui/model"
	"permtui/store/history/historytest"
	"permtui/tui/internal/uitest"
)

// withSlots installs a claude whose invented rules have the form of the real ones.
func withSlots(t *testing.T) *uitest.User {
	u := uitest.New(t)
	u.FakeDefaults(model.AutoRules{
		SoftDeny: []string{
			"Quiet: Nothing.",
			"Wipe [named+specifics — **must name:** the store]: Emptying a store (of any kind). Even a **small** one.",
		},
		HardDeny: []string{"Data Exfiltration: Data that leaves the trust boundary."},
		Environment: []string{
			"**Organization**: None configured", "**Source control**: The repo.", "**Trusted cloud buckets**: None configured",
		},
	})
	return u
}

func TestARuleShowsItsGistAndItsBlocksInAnyProject(t *testing.T) {
	u := withSlots(t).Blocked(uitest.Bash("./wipe cache"), 40*24*time.Hour, "[Wipe] No.")
	other := historytest.New(t, u.ConfigDir, "other", filepath.Join(u.Home, "api"))
	other.Block(other.Call(uitest.Bash("./wipe logs")), "[wipe] No.")
	u.Open("auto").Sees("1 block in 30 days", "▸ 1×", "add an exception to Wipe", "2 built-in · 0 custom · 2 blocks")
	u.Press("o").Sees("▸ Wipe 2 blocks · Emptying a store Quiet", "api ./wipe logs", "proj ./wipe cache")
	u.Lacks("named+specifics").Press("enter").Sees("Even a small one.", "your own request names the store")
}

func TestASlotIsFilledInFromProposals(t *testing.T) {
	u := withSlots(t)
	u.WriteFile(filepath.Join(u.Project, ".git", "config"),
		"[remote \"origin\"]\n\turl = https://bob:hunter2@github.com/acme/shop.git\n")
	u.Open("auto").Find("Source control").Press("enter").Sees("[ ] github.com/acme git remote of ~/proj").Lacks("hunter2")
	u.Press("down enter").Sees("[x] github.com/acme", `+ "Source control: github.com/acme"`).Press("enter")
	u.ListIs(model.User, model.Environment, "$defaults", "Source control: github.com/acme")
	u.Sees("▸ Source control github.com/acme").Lacks("The repo")
	u.Press("enter").Type(" and gitlab.com").Sees("Anyone can use gitlab.com").Press("ctrl+u enter")
	u.Sees("▸ Source control The repo")
}

func TestWhatTheClassifierSeesAndWhatMoreWouldCost(t *testing.T) {
	u := uitest.New(t).With(model.User,
		`{"permissions":{"allow":["Bash(make test *)","Bash(git push *)","Bash(python3 *)"]}}`)
	u.Session.Prompt(model.ModeAuto)
	u.Ran("python3 x.py", 2).Made(uitest.Bash("ls"), time.Hour, historytest.RanByCommandCheck)
	for range 5 {
		u.Made(uitest.Bash("make test -j2"), 14*24*time.Hour-time.Minute, historytest.RanByCommandCheck)
	}
	u.Open("auto").Sees("25% of 8 calls · 1 risky rule skips it", "on would cost 3 more calls a week")
	u.Press("end enter").Sees("about 3 more calls a week").Press("n up enter")
	u.Sees("Bash(git push *) ! skips it, and allows harm Bash(make test *) skips it · 5 calls " +
		"Bash(python3 *) suspended · 2 calls")
	u.Press("down enter").Sees("Add a new rule", "▸ Bash(git push *)").Lacks("Soft deny")
}

func TestAnExceptionIsFollowedByARetryWithNoGrant(t *testing.T) {
	u, call := withSlots(t), uitest.Bash("./seed.sh staging")
	message := u.BlockedAndWaiting(call, "Blocked by classifier")
	u.Open("auto").Sees("add a soft allow rule").Press("enter").Sees("./seed.sh staging").Press("enter")
	u.Sees("Have Claude try again?", "▸ No").Press("y").Sees("Nothing is approved", "✓ now has a soft allow rule")
	if text := <-message; !strings.Contains(text, "No allowance exists") {
		t.Errorf("the session is told %q", text)
	}
	u.Granted(call, false)
}

func TestARuleThatLetsNothingRunDoesNotSkipTheClassifier(t *testing.T) {
	u := uitest.New(t).With(model.User,
		`{"permissions":{"allow":["Bash(make test)","Bash(git push origin main)"],"ask":["Bash(git push *)"]}}`)
	u.Open("auto").Sees("1 rule skips it").Press("end up enter").Sees("Bash(make test) skips it").Lacks("git push")
}

func TestBlocksAreNotGroupedByALeadingCd(t *testing.T) {
	u := uitest.New(t).Blocked(uitest.Bash("cd src && grep -rn item ."), time.Minute, "No.")
	u.Open("auto").Sees("1× grep")
}
