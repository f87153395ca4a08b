package prompt

import (
	"encoding/json"
	"testing"

	"permtui/model"
)

var (
	planCall     = model.Call{Tool: "ExitPlanMode", Input: json.RawMessage(`{"plan":"Do it."}`)}
	questionCall = model.Call{Tool: "AskUserQuestion", Input: json.RawMessage(`{"questions":[{"question":"Why?"}]}`)}
)

func TestHookOutput(t *testing.T) {
	for _, c := range []struct {
		answer Answer
		call   model.Call
		want   string
	}{
		{Answer{Allow: true}, bash("make"), `{"behavior":"allow"}`},
		{Answer{Message: " Use just. "}, bash("make"), `{"behavior":"deny","message":"Use just."}`},
		{Answer{Rules: []string{"Bash"}}, bash("make"), `{"behavior":"deny","message":"The user refused this call."}`},
		{
			Answer{Allow: true, Rules: []string{`Bash(echo \(a\))`, "WebSearch"}}, bash("make"),
			`{"behavior":"allow","updatedPermissions":[{"type":"addRules","destination":"session","behavior":"allow",` +
				`"rules":[{"toolName":"Bash","ruleContent":"echo (a)"},{"toolName":"WebSearch"}]}]}`,
		},
		{
			Answer{Allow: true, Mode: model.ModeAuto}, planCall,
			`{"behavior":"allow","updatedInput":{"plan":"Do it."},` +
				`"updatedPermissions":[{"type":"setMode","destination":"session","mode":"auto"}]}`,
		},
		{
			Answer{Allow: true, Replies: map[string]string{"Why?": "Because."}}, questionCall,
			`{"behavior":"allow","updatedInput":{"answers":{"Why?":"Because."},"questions":[{"question":"Why?"}]}}`,
		},
	} {
		got, err := c.answer.HookOutput(c.call)
		want := `{"hookSpecificOutput":{"decision":` + c.want + `,"hookEventName":"PermissionRequest"}}`
		if got != want || err != nil {
			t.Errorf("got %s, %v\nwant %s", got, err, want)
		}
	}
	if got, err := (Answer{Allow: true, Rules: []string{"Bash(open"}}).HookOutput(bash("make")); err == nil {
		t.Errorf("a broken rule gives %s", got)
	}
}
