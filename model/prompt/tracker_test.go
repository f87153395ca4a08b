package prompt

import (
	"testing"
	"time"

	"permtui/model"
	"permtui/model/denial"
)

var start = time.Date(2026, 1, 1, 9, 0, 0, 0, time.UTC)

func bash(command string) model.Call { return model.NewCall("Bash", command) }

// asking returns a session that waits at one prompt, with its hook.
func asking() Snapshot {
	return Snapshot{
		Session:  Session{ID: "one", Status: Waiting, Asks: Permission, Since: start},
		Requests: []Request{{ID: "hook", Call: bash("make"), Since: start}},
		ToolUses: []ToolUse{{ID: "call", Call: bash("make"), Time: start}},
	}
}

func only(t *testing.T, prompts []Prompt) Prompt {
	t.Helper()
	if len(prompts) != 1 {
		t.Fatalf("got %d prompts, want one: %+v", len(prompts), prompts)
	}
	return prompts[0]
}

func TestAPromptKeepsItsKeyAsItsHookComesAndGoes(t *testing.T) {
	var tracker Tracker
	withoutHook := asking()
	withoutHook.Requests = nil
	first := only(t, tracker.Update([]Snapshot{withoutHook}, start))
	second := only(t, tracker.Update([]Snapshot{asking()}, start))
	third := only(t, tracker.Update([]Snapshot{withoutHook}, start))
	if first.Key != second.Key || second.Key != third.Key || second.CallID != "call" {
		t.Errorf("the keys are %q, %q and %q, and the call %q", first.Key, second.Key, third.Key, second.CallID)
	}
	if first.Obstacle() == "" || second.Obstacle() != "" {
		t.Errorf("without a hook: %q; with one: %q", first.Obstacle(), second.Obstacle())
	}
}

func TestTheTranscriptSaysWhatBecameOfAnAnswer(t *testing.T) {
	for _, c := range []struct {
		allow, stillAsks bool
		use              ToolUse
		after            time.Duration
		want             State
	}{
		{allow: true, want: Sent},
		{allow: true, use: ToolUse{Started: true}, want: Allowed},
		{allow: true, use: ToolUse{Outcome: denial.Finished}, want: Ran},
		{allow: true, use: ToolUse{Outcome: denial.Stopped}, want: Overtaken},
		{use: ToolUse{Outcome: denial.Stopped}, want: Refused},
		{use: ToolUse{Started: true}, want: Overtaken},
		{allow: true, stillAsks: true, after: takeWithin + time.Second, want: Ignored},
		{allow: true, after: confirmWithin + time.Second, want: Unconfirmed},
	} {
		var tracker Tracker
		s := asking()
		tracker.Update([]Snapshot{s}, start)
		tracker.Sent("hook", Answer{Allow: c.allow}, start)
		s.Requests, s.ToolUses[0].Started, s.ToolUses[0].Outcome = nil, c.use.Started, c.use.Outcome
		if !c.stillAsks {
			s.Session.Asks = ""
		}
		if got := only(t, tracker.Update([]Snapshot{s}, start.Add(c.after))).State; got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
		stays := c.want == Sent || c.want == Ignored
		if left := tracker.Update([]Snapshot{s}, start.Add(c.after+keepAnswered)); (len(left) == 1) != stays {
			t.Errorf("%q: %d prompts are left", c.want, len(left))
		}
	}
}

func TestAHookThatOutlivesItsPromptIsNoPrompt(t *testing.T) {
	s := asking()
	s.ToolUses[0].Started, s.ToolUses[0].Settled = true, start.Add(time.Second)
	if prompts := new(Tracker).Update([]Snapshot{s}, start); len(prompts) != 0 {
		t.Errorf("got %+v", prompts)
	}
}

func TestEqualCallsOfOneSessionAreTwoPrompts(t *testing.T) {
	s := asking()
	s.Requests = append(s.Requests, Request{ID: "hook2", Call: bash("make"), Since: start})
	s.ToolUses = append(s.ToolUses, ToolUse{ID: "call2", Call: bash("make"), Time: start})
	prompts := new(Tracker).Update([]Snapshot{s}, start)
	if len(prompts) != 2 || prompts[0].Key == prompts[1].Key || prompts[0].CallID == prompts[1].CallID {
		t.Errorf("got %+v", prompts)
	}
}

func TestWithoutAHookTheCallIsOnlyAGuess(t *testing.T) {
	s := asking()
	s.Requests, s.ToolUses = nil, append(s.ToolUses, ToolUse{ID: "call2", Call: bash("make more"), Time: start})
	if p := only(t, new(Tracker).Update([]Snapshot{s}, start)); !p.Guessed || p.CallID != "call" {
		t.Errorf("got %+v", p)
	}
	s.Session.Asks = Sandbox
	if p := only(t, new(Tracker).Update([]Snapshot{s}, start)); p.Kind() != Sandbox || p.CallID != "" {
		t.Errorf("a sandbox request is taken for a call: %+v", p)
	}
}
