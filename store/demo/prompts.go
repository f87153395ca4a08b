package demo

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"time"

	"permtui/model"
	"permtui/store/history/historytest"
	"permtui/store/inbox"
)

// startPrompts starts the sessions that wait at a prompt. Each uses the real hook, in this process, and runs nothing.
func (s *Sandbox) startPrompts(ctx context.Context, now time.Time) {
	edit, _ := json.Marshal(map[string]string{ // A map of strings always encodes.
		"file_path":  filepath.Join(s.folder("tax-fix"), "billing", "tax.go"),
		"old_string": "\treturn cents * rate / 100",
		"new_string": "\t// Round half up, as the invoice does.\n\treturn (cents*rate + 50) / 100",
	})
	for _, asking := range []struct {
		id, folder, name string
		call             model.Call
		waited           time.Duration
	}{
		{"3f9a6d10-52c7-4e8b-a1d4-7b0e9c2f5a68", "shop", "Release notes", model.NewCall("Bash", "npm publish --tag next"), 2 * time.Minute},
		{"b84e07c2-1a6f-4d39-9e55-c3d2a8f1067b", "tax-fix", "Fix tax rounding", model.Call{Tool: "Edit", Input: edit}, 70 * time.Second},
		{"e2d5c9a7-8b03-47f1-b6ac-54f09d1e3c72", "payments", "Refund retries", model.NewCall("Bash", "cargo test -p retries"), 12 * time.Second},
	} {
		t := historytest.New(&s.writes, s.configDir(), asking.id, s.folder(asking.folder))
		t.LiveName, t.Time = asking.id, now.Add(-5*time.Minute)
		t.Prompt(model.ModeDefault)
		t.Title(asking.name)
		t.Time = time.Time{}
		id := t.Call(asking.call)
		t.Ask(os.Getpid(), "name", asking.name, "statusUpdatedAt", now.Add(-asking.waited).UnixMilli())
		s.waiters.Go(func() { s.awaitAnswer(ctx, t, id, asking.call, asking.name) })
	}
}

func (s *Sandbox) awaitAnswer(ctx context.Context, t *historytest.Session, id string, call model.Call, name string) {
	// If the hook fails, the row says that the prompt must be answered in its session.
	decision, _ := inbox.Prompt(ctx, s.configDir(), strings.NewReader(t.HookInput("PermissionRequest", "", call)))
	switch {
	case decision == "":
		return
	case strings.Contains(decision, `"behavior":"deny"`):
		t.End(id, historytest.DeniedByHook("PermissionRequest", "The user refused this call."))
	default:
		t.Start(id)
		t.End(id, historytest.RanByPromptHook)
	}
	t.RunIn(os.Getpid(), "idle", "name", name)
}
