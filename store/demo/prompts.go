package demo

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"time"

	"permtui/model"
	"permtui/store/inbox"
	"permtui/store/internal/simulate"
)

// waitingSession is a session that waits at a prompt when the demo starts.
type waitingSession struct {
	opening
	// said is the agent's last words before the call.
	said   string
	call   model.Call
	waited time.Duration
	// allowedBefore is how often the sample user has allowed the same call this week.
	allowedBefore int
	// forced reports that an ask rule or a kind made the call ask. Claude Code then suggests no rule.
	forced bool
}

const (
	oldTaxLine  = "\treturn cents * rate / 100"
	newTaxLines = "\t// Round half up, as the invoice does.\n\treturn (cents*rate + 50) / 100"
	taxFile     = "package billing\n\n// Tax returns the tax on an amount, for a rate in percent.\n" +
		"func Tax(cents, rate int) int {\n" + oldTaxLine + "\n}\n\n// Total adds the tax to an amount.\n" +
		"func Total(cents, rate int) int { return cents + Tax(cents, rate) }\n"

	searchQuestion = `{"questions": [{"question": "Which search should the docs site use?", "header": "Search",
		"multiSelect": false, "options": [
		{"label": "Pagefind", "description": "A static index, built with the site"},
		{"label": "A hosted service", "description": "Better ranking, for a monthly fee"}]}]}`
	rateLimitPlan = "# Rate limits for the public API\n\n" +
		"1. Add a **token bucket** for each key in `middleware/limit.go`.\n" +
		"2. Answer `429` with a `Retry-After` header.\n3. Test a burst, a steady rate and two keys.\n"
)

func callWith(tool string, input map[string]string) model.Call {
	data, _ := json.Marshal(input) // A map of strings always encodes.
	return model.Call{Tool: tool, Input: data}
}

func (s *Sandbox) taxPath() string { return filepath.Join(s.folder("tax-fix"), "billing", "tax.go") }

func (s *Sandbox) waitingSessions() []waitingSession {
	return []waitingSession{{
		opening: opening{
			"3f9a6d10-52c7-4e8b-a1d4-7b0e9c2f5a68", "shop", "release-2.4", "Release notes",
			"Write the release notes for 2.4, and prepare a pre-release.", model.ModeDefault,
		},
		said: "The notes are written. I will publish under the next tag, so that nobody gets it by default.",
		call: callWith("Bash", map[string]string{
			"command": "npm run build && npm publish --tag next", "description": "Publish the pre-release",
		}),
		waited: 4 * time.Minute, forced: true,
	}, {
		opening: opening{
			"b84e07c2-1a6f-4d39-9e55-c3d2a8f1067b", "tax-fix", "tax-fix", "Fix tax rounding",
			"Invoices and the API disagree by a cent. Fix the rounding.", model.ModeDefault,
		},
		said: "The API rounds down, and the invoice rounds half up.",
		call: callWith("Edit", map[string]string{
			"file_path": s.taxPath(), "old_string": oldTaxLine, "new_string": newTaxLines,
		}),
		waited: 3 * time.Minute,
	}, {
		opening: opening{
			"51c0e8f3-6b2d-4a97-8d10-92e7f4a3b6c5", "docs-site", "search", "Add search",
			"Add a search box to the docs site.", model.ModeDefault,
		},
		said:   "There are two good ways to do this.",
		call:   model.Call{Tool: "AskUserQuestion", Input: json.RawMessage(searchQuestion)},
		waited: 2 * time.Minute,
	}, {
		opening: opening{
			"9a47d2e1-c385-4f0b-b7e6-1d58c0f3a294", "api", "main", "Rate limits",
			"Plan rate limits for the public API.", model.ModePlan,
		},
		said:   "Here is what I propose.",
		call:   callWith("ExitPlanMode", map[string]string{"plan": rateLimitPlan}),
		waited: 70 * time.Second,
	}, {
		opening: opening{
			"e2d5c9a7-8b03-47f1-b6ac-54f09d1e3c72", "payments", "refund-retries", "Refund retries",
			"Retry a failed refund three times, with a growing pause.", model.ModeDefault,
		},
		said:   "The pause now doubles each time. Running the tests again.",
		call:   callWith("Bash", map[string]string{"command": "cargo test -p retries", "description": "Run the tests"}),
		waited: 12 * time.Second, allowedBefore: 10,
	}}
}

// startPrompts starts the sessions that wait at a prompt. Each uses the real hook, in this process, and runs nothing.
func (s *Sandbox) startPrompts(ctx context.Context, now time.Time) {
	for _, w := range s.waitingSessions() {
		since := now.Add(-w.waited)
		t := s.newTranscript(w.opening, since.Add(-time.Duration(w.allowedBefore+1)*3*time.Minute))
		for range w.allowedBefore {
			t.Time = t.Time.Add(150 * time.Second)
			id := t.Call(w.call)
			t.Time = t.Time.Add(30 * time.Second)
			t.End(id, simulate.RanByPerson)
		}
		t.Time = since
		t.Say(w.said)
		id := t.Call(w.call)
		t.Time = time.Time{}
		waitingFor := "permission prompt"
		if w.call.Tool == "AskUserQuestion" {
			waitingFor = "input needed"
		}
		t.RunIn(os.Getpid(), "waiting", "name", w.title, "waitingFor", waitingFor, "statusUpdatedAt", since.UnixMilli())
		s.waiters.Go(func() { s.awaitAnswer(ctx, t, id, w) })
	}
}

func (s *Sandbox) awaitAnswer(ctx context.Context, t *simulate.Session, id string, w waitingSession) {
	input := t.HookInput("PermissionRequest", "", w.call)
	if !w.forced {
		input = `{"permission_suggestions":[],` + strings.TrimPrefix(input, "{")
	}
	// If the hook fails, the row says that the prompt must be answered in its session.
	decision, _ := inbox.Prompt(ctx, s.configDir(), strings.NewReader(input))
	switch {
	case decision == "":
		return
	case strings.Contains(decision, `"behavior":"deny"`):
		t.End(id, simulate.DeniedByHook("PermissionRequest", "The user refused this call."))
		t.Say("Understood. Tell me how to go on.")
	default:
		t.Start(id)
		t.End(id, simulate.RanByPromptHook)
		t.Say("That is done.")
	}
	t.RunIn(os.Getpid(), "idle", "name", w.title, "statusUpdatedAt", time.Now().UnixMilli())
}
