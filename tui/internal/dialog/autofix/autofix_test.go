package autofix_test

import (
	"strings"
	"testing"
	"time"

	"permtui/model"
	"permtui/tui/internal/uitest"
)

const unknownBucket = "[Data Exfiltration] The bucket is not known."

var upload = uitest.Bash("aws s3 cp a.tgz s3://acme/a.tgz")

// atTheSlot opens the fix of a blocked upload.
func atTheSlot(u *uitest.User) *uitest.User {
	u.T.Helper()
	return u.Open("auto").Sees("add to Trusted cloud buckets").Press("enter").Sees("[ ] s3://acme").Fits()
}

func TestADestinationKnownOnlyFromABlockIsNotTakenUnasked(t *testing.T) {
	u := atTheSlot(uitest.New(t).Blocked(upload, time.Minute, unknownBucket))
	u.Press("enter").Sees("Nothing is chosen yet").FileIs(model.User, "")
	u.Press("down").Sees("Only Claude has named s3://acme", "enter take").Press("enter").Sees("[x] s3://acme")
	u.Press("tab").Sees("[ ] s3://acme").Press("space esc").FileIs(model.User, "")
}

func TestAProposalJoinsWhatTheSlotHolds(t *testing.T) {
	u := uitest.New(t).With(model.User, `{"autoMode":{"environment":["$defaults","Trusted cloud buckets: s3://old"]}}`)
	atTheSlot(u.Blocked(upload, time.Minute, unknownBucket)).Press("down enter enter").Lacks("Have Claude try again?")
	u.ListIs(model.User, model.Environment, "$defaults", "Trusted cloud buckets: s3://old, s3://acme")
}

func TestTheSlotWarnsOfASharedHostAndOfACredential(t *testing.T) {
	u := atTheSlot(uitest.New(t).Blocked(upload, time.Minute, unknownBucket))
	u.Type("s3.amazonaws.com").Sees("Anyone can use s3.amazonaws.com")
	u.Press("ctrl+u").Type("https://bob:hunter2@files.example.com").Sees("seems to hold a credential")
	u.Resize(50, 16)
	u.Fits()
}

func TestASavedFixOffersARetryThatApprovesNothing(t *testing.T) {
	u := uitest.New(t)
	message := u.BlockedAndWaiting(upload, unknownBucket)
	atTheSlot(u).Press("down enter enter").Sees("Have Claude try again?", "▸ No", "aws s3 cp a.tgz")
	u.Press("n").Sees("▸ 1× s3://acme ✓ now in the environment").Press("enter y").Sees("Nothing is approved")
	if text := <-message; !strings.Contains(text, "may retry") {
		t.Errorf("the session is told %q", text)
	}
	u.Granted(upload, false)
}

func TestARiskyBlockBecomesAPromptAndNotAnException(t *testing.T) {
	u := uitest.New(t).Blocked(uitest.Bash("terraform destroy"), time.Minute, "Blocked by classifier")
	u.Open("auto").Sees("have it ask you instead").Press("enter").Sees("Ask before @infrastructure", "▸ No").Press("y")
	u.Sees("Ask 1").ListIs(model.User, model.SoftAllow)
}
