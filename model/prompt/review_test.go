package prompt

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/denial"
)

func settingsOf(user string) *model.Settings {
	places := model.Places{Home: "/h", Cwd: "/h/p", Root: "/h/p", ConfigDir: "/h/.claude"}
	return model.NewSettings(places, true, []model.File{
		model.ParseFile(model.Local, "/h/p/.claude/settings.local.json", []byte("{}")),
		model.ParseFile(model.User, "/h/.claude/settings.json", []byte(user)),
	})
}

func review(user string, req Request) Review {
	s := settingsOf(user)
	return ReviewOf(req, denial.NewDetails(req.Call, denial.Diff{}), s, decide.New(s, model.EmptyDisk{}), denial.Counts{})
}

func TestWhatMustBeConfirmed(t *testing.T) {
	const hook = `{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "guard"}]}]}}`
	for _, c := range []struct {
		settings string
		req      Request
		// want is in the warnings. If it is empty, there are none.
		want string
	}{
		{"{}", Request{Call: bash("make")}, ""},
		{"{}", Request{Call: bash("git push --force")}, "@git/force-push"},
		{"{}", Request{Call: bash("./deploy.sh"), Mode: model.ModeAuto}, "Auto mode has paused"},
		{"{}", Request{Call: bash("ls")}, "cannot tell why"},
		{"{}", Request{Call: bash("cd /tmp && git status"), Forced: true}, ""},
		{hook, Request{Call: bash("make")}, ""},
		{hook, Request{Call: bash("make"), Forced: true}, "guard"},
		{hook, Request{Call: bash("./deploy.sh"), Mode: model.ModeAuto, Forced: true}, "guard"},
		{hook, Request{Call: bash("touch .git/x")}, "guard"},
	} {
		got := strings.Join(review(c.settings, c.req).Warnings, " ")
		if !strings.Contains(got, c.want) || c.want == "" && got != "" || c.req.Forced && strings.Contains(got, "paused") {
			t.Errorf("%s under %s: the warnings are %q, want %q", c.req.Call, c.settings, got, c.want)
		}
	}
}

func TestAReviewShowsNoSecret(t *testing.T) {
	command := "guard " + strings.Repeat("x", 60) + " ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2"
	hook := fmt.Sprintf(`{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": %q}]}]}}`, command)
	call := model.Call{Tool: "mcp__db__connect", Input: json.RawMessage(`{"user": "me", "password": "swordfish"}`)}
	r := review(hook, Request{Call: call, Forced: true})
	if got := strings.Join(r.Warnings, " "); !strings.Contains(got, "ghp_[masked]") {
		t.Errorf("the warnings are %q", got)
	}
	if r.Masked.Field("password") != "[masked]" || r.Masked.Field("user") != "me" || !r.HasSecret {
		t.Errorf("the fields are %q", r.Masked.Fields)
	}
}

func TestPermits(t *testing.T) {
	plain, harmful := review("{}", Request{Call: bash("./a.sh")}), review("{}", Request{Call: bash("git push -f")})
	denied := review(`{"permissions": {"deny": ["Bash"]}}`, Request{Call: bash("./a.sh")})
	question, plan := review("{}", Request{Call: questionCall}), review("{}", Request{Call: planCall})
	unreadable := review("{}", Request{Call: model.Call{Tool: "AskUserQuestion",
		Input: json.RawMessage(`{"questions":1}`)}})
	for name, c := range map[string]struct {
		now, seen Review
		answer    Answer
		permitted bool
	}{
		"a plain allow":           {plain, plain, Answer{Allow: true}, true},
		"a confirmed warning":     {harmful, harmful, Answer{Allow: true}, true},
		"a new warning":           {harmful, plain, Answer{Allow: true}, false},
		"a new deny rule":         {denied, plain, Answer{Allow: true}, false},
		"any refusal":             {denied, plain, Answer{}, true},
		"an offered rule":         {plain, plain, Answer{Allow: true, Rules: []string{"Bash(./a.sh)"}}, true},
		"another rule":            {plain, plain, Answer{Allow: true, Rules: []string{"Bash"}}, false},
		"an offered mode":         {plan, plan, Answer{Allow: true, Mode: model.ModeAcceptEdits}, true},
		"another mode":            {plan, plan, Answer{Allow: true, Mode: model.ModeBypass}, false},
		"a reply":                 {question, question, Answer{Allow: true, Replies: map[string]string{"Why?": "So."}}, true},
		"no reply":                {question, question, Answer{Allow: true}, false},
		"a question of no format": {unreadable, unreadable, Answer{Allow: true}, false},
	} {
		if err := c.now.Permits(c.answer, c.seen); (err == nil) != c.permitted {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestTheBestCandidateSparesMostAndIsNarrowest(t *testing.T) {
	for want, earlier := range map[string][]string{
		"[Bash(cargo test -p a)]": {"cargo test -p b", "npm test", "./deploy.sh"},
		"[Bash(cargo test *)]":    {"cargo test -p a", "cargo test -p b", "cargo test -p c"},
		"[@build]":                {"cargo test -p b", "npm test", "go vet ./..."},
	} {
		var allowed []model.Call
		for _, command := range earlier {
			allowed = append(allowed, bash(command))
		}
		p := Prompt{Request: Request{Call: bash("cargo test -p a")}}
		p.Review = review("{}", p.Request)
		candidates := Candidates(p, settingsOf("{}"), model.EmptyDisk{}, allowed)
		if got := fmt.Sprint(candidates[Best(candidates)].Entries); got != want {
			t.Errorf("after %q: got %s of %+v, want %s", earlier, got, candidates, want)
		}
	}
}
