package denial

import (
	"slices"
	"strings"
	"testing"
	"time"
)

var now = time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)

func ago(d time.Duration) time.Time { return now.Add(-d) }

func TestStateAndAdvice(t *testing.T) {
	grant := Record{Denial: "a", Expires: now.Add(time.Hour)}
	justWoken, woken, used, lapsed := grant, grant, grant, grant
	justWoken.Woken, woken.Woken, used.Used, lapsed.Expires = now, ago(time.Minute), ago(time.Minute), now
	dismissal := Record{Denial: "a", Dismissed: true}
	ended := Row{Denial: Denial{ID: "a", Kind: Classifier, Time: ago(time.Hour), Session: "s; rm", Start: "/my proj"}}
	running := ended
	running.Running = true
	waiting, repeated, repeatedEarly := running, running, running
	waiting.Wakeable = true
	repeated.ID, repeated.Time, repeatedEarly.ID = "b", now, "b"
	for _, c := range []struct {
		row    Row
		rec    Record
		retry  Outcome
		idle   bool
		want   State
		advice string
	}{
		{waiting, grant, NoResult, true, Approved, "until 13:00. Retry to wake the session"},
		{running, grant, NoResult, true, Approved, "The session cannot be woken, so tell Claude to try again."},
		{ended, grant, NoResult, true, Approved, `cd '/my proj' && claude --resume 's; rm'`},
		{running, justWoken, NoResult, true, Retrying, "may retry"},
		{running, woken, NoResult, false, Retrying, "may retry"},
		{running, woken, NoResult, true, NotRetried, "The approval stands until 13:00"},
		{ended, woken, NoResult, false, NotRetried, "claude --resume"},
		{running, used, NoResult, true, Retrying, "Waiting for its result"},
		{ended, used, NoResult, true, Expired, "without a result"},
		{running, used, Finished, true, Ran, "used up"},
		{running, used, Stopped, true, DeniedAgain, "used up"},
		{repeated, used, Finished, true, DeniedAgain, "used up"},
		{repeatedEarly, used, Finished, true, Ran, "used up"},
		{repeated, grant, NoResult, true, DeniedAgain, "hooks may not be running"},
		{running, lapsed, NoResult, true, Expired, "expired unused"},
		{repeated, lapsed, NoResult, true, None, "Approve this call once"},
		{running, dismissal, NoResult, true, Dismissed, "Dismissed"},
		{repeated, dismissal, NoResult, true, None, "Approve this call once"},
	} {
		got := c.row.With(c.rec, c.retry, c.idle, now)
		if got.State != c.want || !strings.Contains(got.Advice(), c.advice) {
			t.Errorf("got %q: %s\nwant %q: %s", got.State, got.Advice(), c.want, c.advice)
		}
	}
}

func TestViews(t *testing.T) {
	row := func(key string, kind Kind, age time.Duration, state State) Row {
		status := Status{State: state, Granted: state == Approved, Used: ago(age)}
		return Row{Key: key, Denial: Denial{Kind: kind, Time: ago(age)}, Status: status}
	}
	rows := []Row{
		row("fresh rule", Rule, time.Minute, None),
		row("mine", User, time.Minute, None),
		row("dismissed", Classifier, time.Minute, Dismissed),
		row("just ran", Classifier, time.Minute, Ran),
		row("ran", Classifier, time.Hour, Ran),
		row("expired", Classifier, 2*time.Hour, Expired),
		row("old", Classifier, 25*time.Hour, None),
		row("old, approved", Classifier, 25*time.Hour, Approved),
	}
	var got []string
	for _, r := range (Filter{}).Apply(rows, now) {
		got = append(got, r.Key)
	}
	if want := []string{"fresh rule", "just ran", "expired", "old, approved"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := Unhandled(rows, now); got != 2 {
		t.Errorf("%d are unhandled, want 2", got)
	}
	if Urgent(rows, now) || !Urgent(append(rows, row("block", Classifier, 59*time.Minute, DeniedAgain)), now) {
		t.Error("only an unhandled block under an hour old is urgent")
	}
}

func TestPause(t *testing.T) {
	none, some := Counts{}.Pause(), Counts{2, 7}.Pause()
	if none != "" || some != "2 of 3 blocks in a row, 7 of 20 in total" {
		t.Errorf("got %q and %q", none, some)
	}
}

func TestAPromptThatAHookRefusedIsTheUsersOwnRefusal(t *testing.T) {
	rows := Fold([]Denial{{Kind: Hook, AtPrompt: true}}, func(Denial) string { return "" })
	if r := rows[0]; r.Kind != User || !strings.Contains(Approval(r.Denial, nil, nil).Why, "in permtui") {
		t.Errorf("got %+v", r)
	}
}
