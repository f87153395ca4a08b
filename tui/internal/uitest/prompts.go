package uitest

import (
	"os"
	"strings"
	"time"

	"permtui/model"
	"permtui/store/history/historytest"
	"permtui/store/inbox"
	"permtui/tui/internal/app"
)

// Asking is a session that waits at a prompt, with the real hook running in this process.
type Asking struct {
	*historytest.Session
	user     *User
	id       string
	decision chan string
}

// Asks has a new session in a folder come to a prompt, and waits until its hook has published it.
func (u *User) Asks(name, folder string, call model.Call) *Asking {
	u.T.Helper()
	return u.asks(name, folder, call, `{"permission_suggestions":[],`)
}

// IsMadeToAsk is Asks for a prompt that an ask rule or a hook has opened.
func (u *User) IsMadeToAsk(name, folder string, call model.Call) *Asking {
	u.T.Helper()
	return u.asks(name, folder, call, "{")
}

func (u *User) asks(name, folder string, call model.Call, inputStart string) *Asking {
	u.T.Helper()
	a := &Asking{Session: historytest.New(u.T, u.ConfigDir, name, folder), user: u, decision: make(chan string, 1)}
	a.LiveName = name
	a.Prompt(model.ModeDefault)
	a.id = a.Call(call)
	a.Ask(os.Getpid(), "name", name)
	ended := make(chan struct{})
	u.T.Cleanup(func() { <-ended })
	go func() {
		defer close(ended)
		input := inputStart + a.HookInput("PermissionRequest", "", call)[1:]
		decision, _ := inbox.Prompt(u.T.Context(), u.ConfigDir, strings.NewReader(input))
		a.decision <- decision
	}()
	watcher := inbox.New(u.open())
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		_, prompts := watcher.Sessions()
		for _, p := range prompts {
			if p.Session.ID == name && p.ID != "" {
				return a
			}
		}
	}
	u.T.Fatal("the hook offers no prompt")
	return nil
}

// Decision waits for what the hook prints.
func (a *Asking) Decision() string { return <-a.decision }

// Ends has the call end, as after an answer from anywhere, and shows the screen the result.
func (a *Asking) Ends(result historytest.Result) *User {
	a.End(a.id, result)
	a.RunIn(os.Getpid(), "idle")
	return a.user.Send(app.Tick{})
}
