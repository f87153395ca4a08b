package schema_test

import (
	"encoding/json"
	"strings"
	"testing"

	"permtui/model"
	"permtui/model/internal/schema"
)

var withHooks = strings.NewReplacer("GROUPS", `[{"hooks": [{"type": "command", "command": "x"}]}]`,
	"HANDLERS", `[{"type": "command", "command": "x"}]`)

// strayHooks says which files with hooks in odd places are invalid.
var strayHooks = map[string]bool{
	`{"PreToolUse": GROUPS}`:                                              true,
	`{"PreToolUse": []}`:                                                  false,
	`{"PermissionRequest": "x"}`:                                          true,
	`{"Stop": GROUPS}`:                                                    false,
	`{"Stop": {"a": GROUPS}}`:                                             false,
	`{"Stop": [{"PreToolUse": GROUPS}]}`:                                  true,
	`{"stop": GROUPS}`:                                                    true,
	`{"Hooks": {"Stop": GROUPS}}`:                                         false,
	`{"Hooks": {"PreToolUse": GROUPS}}`:                                   true,
	`{"permissions": {"hooks": {"PreToolUse": GROUPS}}}`:                  true,
	`{"permissions": {"hooks": {"Stop": GROUPS}}}`:                        false,
	`{"a": {"b": {"c": {"d": {"PreToolUse": GROUPS}}}}}`:                  true,
	`{"a": {"b": {"c": {"d": {"e": {"PreToolUse": 1}}}}}}`:                false,
	`{"a": {"b": {"c": GROUPS}}}`:                                         true,
	`{"a": {"b": {"c": {"d": GROUPS}}}}`:                                  false,
	`{"a": {"hooks": []}}`:                                                false,
	`{"a": {"hooks": ["x"]}}`:                                             true,
	`{"a": {"hooks": {"type": "command"}}}`:                               true,
	`{"a": {"matcher": "x", "hooks": {}}}`:                                true,
	`{"a": HANDLERS}`:                                                     false,
	`{"env": {"PreToolUse": "x"}}`:                                        false,
	`{"a": {"mcpServers": {"PreToolUse": "x"}}}`:                          false,
	`{"hooks": GROUPS}`:                                                   true,
	`{"hooks": [GROUPS]}`:                                                 true,
	`{"hooks": ["x"]}`:                                                    false,
	`{"hooks": {"hooks": HANDLERS}}`:                                      true,
	`{"hooks": {"Stop": GROUPS, "hooks": HANDLERS}}`:                      false,
	`{"hooks": {"hooks": {"Stop": GROUPS}}}`:                              false,
	`{"hooks": {"hooks": {"PreToolUse": GROUPS}}}`:                        true,
	`{"hooks": {"preToolUse": GROUPS}}`:                                   false,
	`{"hooks": {"preToolUse": {"hooks": HANDLERS}}}`:                      true,
	`{"hooks": {"Foo": {"a": GROUPS}}}`:                                   true,
	`{"hooks": {"Foo": [{"a": GROUPS}]}}`:                                 false,
	`{"hooks": {"Foo": [{"PreToolUse": GROUPS}]}}`:                        true,
	`{"hooks": {"Stop": {"hooks": HANDLERS}}}`:                            false,
	`{"hooks": {"Stop": {"PreToolUse": GROUPS}}}`:                         true,
	`{"hooks": {"Stop": [{"PreToolUse": GROUPS}]}}`:                       true,
	`{"hooks": {"Stop": [{"hooks": [{"PreToolUse": 1}]}]}}`:               true,
	`{"hooks": {"Stop": [{"hooks": [{"a": {"b": {"PreToolUse": 1}}}]}]}}`: false,
	`{"hooks": {"PreToolUse": HANDLERS}}`:                                 true,
}

func invalid(text string) *model.Fault { return model.ParseFile(model.User, "f", []byte(text)).Invalid }

func TestHooksInOddPlaces(t *testing.T) {
	for text, want := range strayHooks {
		if got := invalid(withHooks.Replace(text)); (got != nil) != want {
			t.Errorf("%s: the fault is %v, want one: %v", text, got, want)
		}
	}
}

func TestAMistakeNamesItsKeyAndWhatWasExpected(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"{\n\"statusLine\": {\"type\": \"command\"}}", `line 2, column 15: statusLine needs "command", which is a string`},
		{`{"attribution": "none"}`, `attribution must be true or false or an object, not "none"`},
		{`{"tui": "full"}`, `tui must be "default" or "fullscreen", not "full"`},
		{`{"skillListingBudgetFraction": 5}`, "must be a number above 0 and up to 1, not 5"},
		{
			`{"sandbox": {"network": {"allowLocalPorts": [80, 1.5]}}}`,
			"sandbox.network.allowLocalPorts[1] must be a whole number",
		},
		{`{"enabledPlugins": {"a@b": 1}}`, "enabledPlugins.a@b must be true or false or an array, not 1"},
		{
			`{"hooks": {"PreToolUse": [{"hooks": [{"type": "shell"}]}]}}`,
			`hooks.PreToolUse[0].hooks[0].type must be "command", `,
		},
		{`{"attribution": false, "theme": 7, "model": 1, "model": "a"}`, ""},
	} {
		text, want := c.text, c.want
		if got := invalid(text); (got == nil) != (want == "") || got != nil && !strings.Contains(got.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, got, want)
		}
	}
}

func TestRepair(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{`{"verbose":  "True" , "a": "true"}`, `{"verbose":  true , "a": "true"}`},
		{`{"cleanupPeriodDays": "30"}`, `{"cleanupPeriodDays": 30}`},
		{
			`{"permissions": {"deny": "Read", "defaultMode": "accept-edits"}}`,
			`{"permissions": {"deny": ["Read"], "defaultMode": "acceptEdits"}}`,
		},
		{`{"disableAutoMode": true}`, `{"disableAutoMode": "disable"}`},
		{`{"a": 1, "disableAutoMode": false}`, `{"a": 1}`},
		{"{\n \"model\": null,\n \"tui\": null,\n \"a\": 1\n}", "{\n \"a\": 1\n}"},
		{`{"sandbox": true}`, `{"sandbox": {"enabled": true}}`},
		{`{"statusLine": "~/s.sh"}`, `{"statusLine": {"type": "command", "command": "~/s.sh"}}`},
		{
			"{\"statusLine\": {\r\n\t\"command\": \"s\"}}",
			"{\"statusLine\": {\r\n\t\"type\": \"command\",\r\n\t\"command\": \"s\"}}",
		},
		{
			`{"hooks": {"PreToolUse": {"hooks": {"command": "x", "timeout": "5"}}}}`,
			`{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "x", "timeout": 5}]}]}}`,
		},

		// These have no reading, or several.
		{`{"verbose": "yes"}`, ""},
		{`{"cleanupPeriodDays": "0"}`, ""},
		{`{"cleanupPeriodDays": "30 // days"}`, ""},
		{`{"statusLine": {"type": "command"}}`, ""},
		{`{"model": "a", "model": null}`, ""},
		{`{"sandbox": {"excludedCommands": "docker, git"}}`, ""},
		{`{"hooks": {"PreToolUse": [{"hooks": [{"prompt": "x"}]}]}}`, ""},
		{`{"sandbox": {"limits": "All"}}`, ""},
	} {
		text, want := c.text, c.want
		if want == "" {
			want = text
		}
		if got := string(model.RepairValues([]byte(text))); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func checkRepair(t *testing.T, text []byte) {
	t.Helper()
	repaired := model.RepairValues(text)
	if !json.Valid(repaired) || invalid(string(text)) == nil && string(repaired) != string(text) {
		t.Errorf("%s became %s", text, repaired)
	}
}

func TestRepairLeavesJSONAndSparesGoodFiles(t *testing.T) {
	for key, values := range schema.Samples() {
		for _, value := range values {
			checkRepair(t, encode(map[string]any{key: value}))
		}
	}
}

func FuzzRepair(f *testing.F) {
	f.Add([]byte(`{"model": null, "sandbox": {"enabled": "true", "excludedCommands": "a"}, "cleanupPeriodDays": "1"}`))
	f.Add([]byte(`{"hooks": {"PreToolUse": {"hooks": {"command": "x"}}}, "statusLine": {"command": "x"}}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		if json.Valid(text) {
			checkRepair(t, text)
		}
	})
}
