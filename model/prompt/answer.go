package prompt

import (
	"cmp"
	"encoding/json"
	"strings"

	"permtui/model"
	"permtui/model/internal/pattern"
)

// Answer is what the user says to a prompt. It is passed to the hook as JSON.
type Answer struct {
	Allow bool `json:"allow"`
	// Rules holds allow rules for the rest of the session.
	Rules []string `json:"rules,omitempty"`
	// Message is what the model reads of a refusal. It may be empty.
	Message string `json:"message,omitempty"`
}

// HookOutput returns what the PermissionRequest hook prints to give the answer:
// https://code.claude.com/docs/en/hooks#permissionrequest-decision-control. It never echoes the call's input, since
// under an ask rule the prompt would then stay.
func (a Answer) HookOutput() (string, error) {
	type object = map[string]any
	decision := object{"behavior": "allow"}
	var rules []object
	for _, text := range a.Rules {
		r, err := model.ParseRule(model.Allow, text)
		if err != nil {
			return "", err
		}
		rules = append(rules, object{"toolName": r.Tool})
		if !r.Bare() {
			rules[len(rules)-1]["ruleContent"] = pattern.Unescape(r.Specifier)
		}
	}
	if !a.Allow {
		decision = object{"behavior": "deny", "message": cmp.Or(strings.TrimSpace(a.Message), "The user refused this call.")}
	} else if rules != nil {
		decision["updatedPermissions"] = []object{
			{"type": "addRules", "behavior": "allow", "destination": "session", "rules": rules},
		}
	}
	data, err := json.Marshal(
		object{"hookSpecificOutput": object{"hookEventName": "PermissionRequest", "decision": decision}},
	)
	return string(data), err
}
