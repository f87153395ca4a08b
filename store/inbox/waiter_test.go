package inbox

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"permtui/model/denial"
)

const patience = 20 * time.Second

// wait blocks a call and starts its PermissionDenied hook, as a child of this test's parent.
func (w *rig) wait() (denial.Row, <-chan string) {
	w.Helper()
	row := w.block(deploy, "no")
	input, message := w.session.HookInput("PermissionDenied", row.ID, deploy), make(chan string, 1)
	ended := make(chan struct{})
	w.Cleanup(func() { <-ended }) // The hook writes until it has seen the context end.
	go func() {
		defer close(ended)
		text, err := Denied(w.Context(), w.env.ConfigDir, strings.NewReader(input))
		if err != nil {
			text = err.Error()
		}
		message <- text
	}()
	for deadline := time.Now().Add(patience); w.inbox.waiters.read(row.Key, waiting).Denial != row.ID; {
		if time.Now().After(deadline) {
			w.Fatal("the hook does not wait")
		}
		time.Sleep(time.Millisecond)
	}
	return w.row(), message
}

func (w *rig) ended(message <-chan string) string {
	w.Helper()
	select {
	case text := <-message:
		return text
	case <-time.After(patience):
		w.Fatal("the hook still waits")
		return ""
	}
}

func newRunningWorld(t *testing.T) *rig {
	w := newRig(t)
	w.session.RunIn(os.Getpid(), "idle")
	return w
}

func TestRetryWakesTheWaiterAndApproveDoesNot(t *testing.T) {
	w := newRunningWorld(t)
	row, message := w.wait()
	w.check(w.inbox.Approve(w.Context(), row, w.options))
	if row = w.row(); row.State != denial.Approved || !row.Wakeable || !row.Running {
		t.Fatalf("got %+v", row)
	}
	w.session.RunIn(os.Getpid(), "busy")
	w.check(w.inbox.Retry(w.Context(), row, w.options))
	text := w.ended(message)
	if !strings.Contains(text, "one-time allowance") || !strings.Contains(text, "may retry") ||
		!strings.Contains(text, "./deploy.sh") {
		t.Errorf("got %q", text)
	}
	w.check(w.inbox.Retry(w.Context(), w.row(), w.options)) // An impatient second key press.
	w.wantState(denial.Retrying)
	if left, _ := os.ReadDir(w.inbox.waiters.dir()); len(left) > 0 || w.row().Wakeable {
		t.Errorf("the waiter left %v", left)
	}
	if _, allowed := w.try(deploy); !allowed {
		t.Error("the retry was not allowed")
	}
}

func TestAWaiterLeavesInSilence(t *testing.T) {
	for name, end := range map[string]func(*rig, denial.Row){
		"dismissed": func(w *rig, row denial.Row) { w.check(w.inbox.Dismiss(row)) },
		"cleared": func(w *rig, _ denial.Row) {
			w.session.ID = "after-clear"
			w.session.RunIn(os.Getpid(), "idle")
		},
		"made again with its grant": func(w *rig, row denial.Row) {
			w.check(w.inbox.Approve(w.Context(), row, w.options))
			w.try(deploy)
		},
		"followed by a newer one": func(w *rig, _ denial.Row) {
			row, message := w.wait()
			w.check(w.inbox.Retry(w.Context(), row, w.options))
			if !strings.Contains(w.ended(message), row.ID) {
				w.Error("the newer waiter was not woken")
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newRunningWorld(t)
			row, message := w.wait()
			end(w, row)
			if text := w.ended(message); text != "" {
				t.Errorf("got %q", text)
			}
		})
	}
}

func TestNothingWaitsForASessionThatHasCrashed(t *testing.T) {
	w := newRig(t)
	w.session.RunIn(1<<30, "busy")
	input := w.session.HookInput("PermissionDenied", "toolu_1", deploy)
	if message, err := Denied(t.Context(), w.env.ConfigDir, strings.NewReader(input)); message != "" || err != nil {
		t.Errorf("got %q, %v", message, err)
	}
}

func TestAKilledWaiterIsNotWoken(t *testing.T) {
	w := newRunningWorld(t)
	row, gone := w.block(deploy, "no"), waiter{}
	gone.PID = 1 << 30
	w.check(w.inbox.waiters.enter(row.Key, gone))
	w.check(w.inbox.Retry(w.Context(), row, w.options))
	if row = w.row(); row.State != denial.Approved || row.Wakeable {
		t.Errorf("got %+v", row)
	}
}

func TestWaitersAreBounded(t *testing.T) {
	w := newRig(t)
	for i := range maxWaiters + 3 {
		w.check(w.inbox.waiters.enter(fmt.Sprint(i), waiter{}))
	}
	if files, _ := os.ReadDir(w.inbox.waiters.dir()); len(files) != maxWaiters {
		t.Errorf("got %d files", len(files))
	}
}
