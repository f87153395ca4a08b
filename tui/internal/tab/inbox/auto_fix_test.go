package inbox_test

import (
	"strings"
	"testing"
	"time"

	"permtui/model"
	"permtui/store/history/historytest"
	"permtui/tui/internal/app"
	"permtui/tui/internal/uitest"
)

const exfiltration = "[Data Exfiltration] The bucket is not known."

var upload = uitest.Bash("aws s3 cp a.tgz s3://acme/a.tgz")

func TestABlockedUploadIsFixedAndTriedAgain(t *testing.T) {
	u := uitest.New(t)
	message := u.BlockedAndWaiting(upload, exfiltration)
	u.Open("denied").Pause().Sees("cannot be approved")
	u.Sees("If s3://acme is yours, press a to add it to Trusted cloud buckets")
	u.Press("r").Sees("so it cannot be approved").Lacks("retrying")

	u.Press("a").Sees("[ ] s3://acme ! known only from 1 blocked call").Press("enter").Sees("Nothing is chosen yet")
	u.ListIs(model.User, model.Environment).Press("down enter").Sees("Only Claude has named").Press("enter")
	u.ListIs(model.User, model.Environment, "$defaults", "Trusted cloud buckets: s3://acme")
	u.Sees("Have Claude try again?").Press("n").Send(app.Tick{}).Sees("can try again").Pause().Press("r").Sees("retrying")
	if text := <-message; !strings.Contains(text, "may retry") {
		t.Errorf("the session is told %q", text)
	}
	u.Granted(upload, false).Made(upload, 0, historytest.RanByClassifier).Send(app.Tick{}).Sees("✓ ran", "It worked")
}

func TestNoFixGetsAroundACustomHardDenyRule(t *testing.T) {
	u := uitest.New(t).With(model.User, `{"autoMode":{"hard_deny":["$defaults","Uploads: To any external host."]}}`)
	u.Blocked(upload, time.Minute, "[Uploads] No.").Open("denied").Pause().Lacks("is yours")
	u.Press("a").Sees("cannot be approved").Lacks("╭").Press("e").Sees("▸ Uploads: To any external host.", "1 block")
}

func TestABlockLeadsToTheBuiltInRuleThatItNames(t *testing.T) {
	u := uitest.New(t).WithBuiltIn().Blocked(uitest.Bash("./wipe"), time.Minute, "[Wipe] No.").Open("denied").Pause()
	u.Press("e").Sees("▸ Wipe 1 block")
}

func TestAnAllowRuleIsFollowedByTheOfferToTryAgain(t *testing.T) {
	u := uitest.New(t)
	u.BlockedAndWaiting(uitest.Bash("make seed"), "Blocked by classifier")
	u.Open("denied").Pause().Press("a enter enter").Sees("Have Claude try again?")
	u.Press("n").Send(app.Tick{}).Press("a").Sees("Try again with no approval")
}

func TestTheRuleMenuStartsOnTheSafeFix(t *testing.T) {
	for command, want := range map[string]string{
		"make lint":                       "▸ 1 Allow rule",
		"make seed":                       "▸ 1 Allow rule",
		"kubectl delete deploy web":       "▸ 4 Ask first",
		"aws s3 cp a.tgz s3://acme/a.tgz": "▸ 3 Environment entry",
		"git push origin topic":           "▸ 2 Soft allow rule",
	} {
		u := uitest.New(t).Blocked(uitest.Bash(command), time.Minute, "Blocked by classifier")
		u.Open("denied").Pause().Press("a").Sees(want)
	}
}
