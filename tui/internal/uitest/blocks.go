package uitest

import (
	"os"
	"strings"
	"time"

	"permtui/model"
	"permtui/model/denial"
	"permtui/store/inbox"
)

// BlockedAndWaiting has auto mode block a call in a running session, with the real hook waiting in this process. The
// channel gives the message with which the hook wakes the session.
func (u *User) BlockedAndWaiting(call model.Call, reason string) <-chan string {
	u.T.Helper()
	u.Session.RunIn(os.Getpid(), "idle")
	id := u.Session.NextID()
	u.Blocked(call, time.Minute, reason)
	input, message, ended := u.Session.HookInput("PermissionDenied", id, call), make(chan string, 1), make(chan struct{})
	u.T.Cleanup(func() { <-ended })
	go func() {
		defer close(ended)
		text, _ := inbox.Denied(u.T.Context(), u.ConfigDir, strings.NewReader(input))
		message <- text
	}()
	call.Cwd = u.Project
	watcher := inbox.New(u.open())
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		if watcher.Waits(denial.Denial{Session: SessionID, Call: call}) {
			return message
		}
	}
	u.T.Fatal("the hook does not wait")
	return nil
}
