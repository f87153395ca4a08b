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
	// Mode is the permission mode that the session goes on in. It is empty to leave the mode alone.
	Mode model.Mode `json:"mode,omitempty"`
	// Replies holds the reply to each question of an AskUserQuestion call, by the question's text.
	Replies map[string]string `json:"replies,omitempty"`
	// Message is what the model reads of a refusal. It may be empty.
	Message string `json:"message,omitempty"`
}

// decision is what a PermissionRequest hook decides:
// https://code.claude.com/docs/en/hooks#permissionrequest-decision-control.
type decision struct {
	Behavior    string                     `json:"behavior"`
	Message     string                     `json:"message,omitempty"`
	Input       map[string]json.RawMessage `json:"updatedInput,omitzero"`
	Permissions []permissionUpdate         `json:"updatedPermissions,omitempty"`
}

type permissionUpdate struct {
	Type        string        `json:"type"`
	Destination string        `json:"destination"`
	Behavior    string        `json:"behavior,omitempty"`
	Rules       []sessionRule `json:"rules,omitempty"`
	Mode        model.Mode    `json:"mode,omitempty"`
}

type sessionRule struct {
	Tool    string `json:"toolName"`
	Content string `json:"ruleContent,omitempty"`
}

// HookOutput returns what the PermissionRequest hook prints to give this answer to a call's prompt.
func (a Answer) HookOutput(call model.Call) (string, error) {
	d, err := a.decision(call)
	if err != nil {
		return "", err
	}
	type object = map[string]any
	data, err := json.Marshal(object{"hookSpecificOutput": object{"hookEventName": "PermissionRequest", "decision": d}})
	return string(data), err
}

func (a Answer) decision(call model.Call) (decision, error) {
	if !a.Allow {
		refusal := "The user refused this call."
		if KindOf(call) == Plan {
			refusal = "The user did not accept this plan. Keep planning."
		}
		return decision{Behavior: "deny", Message: cmp.Or(strings.TrimSpace(a.Message), refusal)}, nil
	}
	d := decision{Behavior: "allow"}
	// A question and a plan need their input echoed. For any other call that would keep an ask rule's prompt open.
	if KindOf(call) != Permission {
		if err := json.Unmarshal(call.Input, &d.Input); err != nil {
			return d, err
		}
		if a.Replies != nil {
			d.Input["answers"], _ = json.Marshal(a.Replies) // A map of strings always encodes.
		}
	}
	var rules []sessionRule
	for _, text := range a.Rules {
		r, err := model.ParseRule(model.Allow, text)
		if err != nil {
			return d, err
		}
		rule := sessionRule{Tool: r.Tool}
		if !r.Bare() {
			rule.Content = pattern.Unescape(r.Specifier)
		}
		rules = append(rules, rule)
	}
	if rules != nil {
		d.Permissions = []permissionUpdate{{Type: "addRules", Destination: "session", Behavior: "allow", Rules: rules}}
	}
	if a.Mode != "" {
		d.Permissions = append(d.Permissions, permissionUpdate{Type: "setMode", Destination: "session", Mode: a.Mode})
	}
	return d, nil
}
