package uitest

import (
	"strings"
	"time"

	"permtui/model"
	"permtui/store/history/historytest"
)

// SomeRules is a small settings file.
const SomeRules = `{
  "permissions": {
    "allow": [
      "Bash(npm run *)",
      "Bash(make test)"
    ],
    "deny": ["Read(.env)"]
  }
}
`

// SessionID names the session that makes the calls.
const SessionID = "11111111-2222-3333-4444-555555555555"

// Made appends a call and its result to the transcript.
func (u *User) Made(call model.Call, age time.Duration, result historytest.Result) *User {
	u.Session.Time = time.Now().Add(-age)
	u.Session.End(u.Session.Call(call), result)
	return u
}

// Bash makes the call of a command.
func Bash(command string) model.Call { return model.NewCall("Bash", command) }

// Ran records a command that ran an hour ago.
func (u *User) Ran(command string, times int) *User {
	for range times {
		u.Made(Bash(command), time.Hour, historytest.RanByClassifier)
	}
	return u
}

// Blocked records a call that auto mode blocked.
func (u *User) Blocked(call model.Call, age time.Duration, reason string) *User {
	return u.Made(call, age, historytest.Blocked(reason))
}

// DeniedByRule records a command that a deny rule stopped.
func (u *User) DeniedByRule(command string) *User {
	return u.Made(Bash(command), time.Minute, historytest.DeniedByRule("userSettings"))
}

// WithBuiltIn installs a claude that prints these invented built-in rules.
func (u *User) WithBuiltIn() *User {
	u.FakeDefaults(model.AutoRules{
		Allow:       []string{"Scratch Work: Anything in a temporary folder."},
		SoftDeny:    []string{"Wipe: Deleting data.", "Long: " + strings.Repeat("word ", 1000) + "THE END"},
		HardDeny:    []string{"Leak: Sending secrets away."},
		Environment: []string{"Place: A laptop."},
	})
	return u
}
