package inbox

import (
	"os"
	"strings"
	"testing"
	"time"

	"permtui/model"
	"permtui/model/denial"
	"permtui/store/history/historytest"
)

const withBucket = `{"autoMode":{"environment":["$defaults","Trusted cloud buckets: s3://acme"]}}`

func (w *rig) recheck(wantWoken bool) {
	w.Helper()
	woken, err := w.inbox.Recheck(w.row().Denial)
	if w.check(err); woken != wantWoken {
		w.Fatalf("the session is woken: %t, want %t", woken, wantWoken)
	}
}

func (w *rig) wantChanged(want bool) {
	w.Helper()
	if got := w.row().CanRecheck(denial.Review{}); got != want {
		w.Fatalf("a recheck is offered: %t, want %t", got, want)
	}
}

func TestARecheckWakesTheSessionAndGrantsNothing(t *testing.T) {
	w := newRunningWorld(t)
	w.env.Write(model.User, `{"autoMode":{"allow":["$defaults"]}}`)
	row, message := w.wait()
	w.env.Write(model.User, `{"model":"opus","autoMode":{"allow":["$defaults"]}}`)
	w.wantChanged(false)
	w.env.Write(model.User, withBucket)
	w.wantChanged(true)

	w.check(w.inbox.Approve(t.Context(), row, w.options))
	w.recheck(true)
	w.wantState(denial.Retrying)
	if text := w.ended(message); !strings.Contains(text, "may retry") || !strings.Contains(text, "No allowance exists") {
		t.Errorf("the session is told %q", text)
	}
	if w.allowed(w.session.HookInput("PreToolUse", w.session.NextID(), deploy)) {
		t.Fatal("the call skips the classifier")
	}
	w.session.End(w.session.Call(model.NewCall("Bash", "ls")), historytest.RanByCommandCheck)
	if row := w.row(); row.State == denial.Ran {
		t.Fatal("another call counts as the retry")
	}
	w.session.End(w.session.Call(deploy), historytest.RanByClassifier)
	w.wantState(denial.Ran)
	w.inbox = openInbox(t, w.env)
	if row := w.row(); !strings.HasPrefix(row.Advice(), "It worked") {
		t.Errorf("after a restart the advice is %q", row.Advice())
	}
}

func TestARecheckThatIsBlockedAgainWaitsForAnotherChange(t *testing.T) {
	w := newRunningWorld(t)
	w.session.Time = time.Now().Add(-time.Hour)
	w.block(deploy, "no")
	w.wantChanged(false)
	w.env.Write(model.User, withBucket)
	earlier := time.Now().Add(-time.Minute)
	w.check(os.Chtimes(w.env.Path(model.User), earlier, earlier))
	w.wantChanged(true)

	w.recheck(false)
	w.wantState(denial.NotRetried)
	w.session.Time = time.Time{}
	if row := w.block(deploy, "no"); row.State != denial.DeniedAgain || !strings.HasPrefix(row.Advice(), "It did not") {
		t.Errorf("the row is %q: %s", row.State, row.Advice())
	}
	w.wantChanged(false)
	w.check(w.inbox.Approve(t.Context(), w.row(), w.options))
	w.wantState(denial.Approved)
}

func TestAnEarlierRunOfTheCallIsNoRetry(t *testing.T) {
	w := newRunningWorld(t)
	w.session.End(w.session.Call(deploy), historytest.RanByClassifier)
	w.block(deploy, "no")
	w.recheck(false)
	w.wantState(denial.NotRetried)
}

func TestAManagedChangeCountsBesideAWaiter(t *testing.T) {
	w := newRunningWorld(t)
	w.session.Time = time.Now().Add(-time.Minute)
	w.wait()
	w.env.Write(model.Managed, withBucket)
	w.wantChanged(true)
}
