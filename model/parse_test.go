package model_test

import (
	"fmt"
	"strings"
	"testing"

	"permtui/model"
	"permtui/model/jsontree"
)

func TestFaultsThatInvalidateAFile(t *testing.T) {
	for text, want := range map[string]string{
		"{\n  \"a\": 1,\n}":                       "line 2, column 9: a trailing comma",
		"{\n  // note\n}":                         "line 2, column 3: a comment",
		"{\"a\": [\"é\"\n \"b\"]}":                "line 2, column 2: a comma is missing",
		"{\"é\": \"C:\\Users\"}":                  "line 1, column 11: a backslash",
		"{\"a\": \"open\n}":                       "closing quote may be missing",
		"{\"a\": [1]\n":                           "line 1, column 10: the file ends too early",
		"{}\r\n{}":                                "line 2, column 1: there is more text",
		"\xfe\xff\x00{\x00}":                      "UTF-16BE",
		"[]":                                      "must hold an object, not an array",
		`{"permissions": null}`:                   "permissions must be an object",
		`{"cleanupPeriodDays": "30"}`:             `cleanupPeriodDays must be a whole number from 1 up, not "30"`,
		`{"useAutoModeDuringPlan": "false"}`:      "must be true or false",
		`{"disableAutoMode": true}`:               `must be "disable", not true`,
		permissions(`"defaultMode": "Plan"`):      `not "Plan"`,
		permissions(`"deny": "Read"`):             "permissions.deny must be an array",
		`{"autoMode": {"hard_deny": ["a", 1]}}`:   "autoMode.hard_deny[1] must be a string",
		strings.Repeat("[", jsontree.MaxDepth+1):  "deeper than permtui's limit",
		strings.Repeat(" ", model.MaxFileBytes+1): "over permtui's limit",
	} {
		f := model.ParseFile(model.User, "file", []byte(text))
		if f.Invalid == nil || !strings.Contains(f.Invalid.Error(), want) || f.Unread != strings.Contains(want, "limit") {
			t.Errorf("%.40q: Invalid = %v and Unread = %v, want %q", text, f.Invalid, f.Unread, want)
		}
	}
}

func TestOddFilesThatAreRead(t *testing.T) {
	clean := permissions(`"deny": ["A"]`)
	for text, want := range map[string]string{
		"":                     "",
		"\t\r\n":               "",
		"\xef\xbb\xbf" + clean: "user:A",
		"\xff\xfe" + strings.Join(strings.Split(clean, ""), "\x00") + "\x00": "user:A",

		permissions("\"deny\": [\"caf\xe9\"]"):             "user:caf\ufffd",
		permissions(`"deny": ["A"], "deny": ["B"]`):        "user:B",
		permissions(`"deny": 1, "d\u0065ny": ["B"]`):       "user:B",
		permissions(`"Deny": ["A"]`):                       "",
		permissions(`"deny": [null, "Bash(", ["B"], "A"]`): "user:Bash( user:A",
		`{"text": "` + strings.Repeat("[", 500) + `"}`:     "",
	} {
		f := model.ParseFile(model.User, "file", []byte(text))
		if got := listed(f.Entries); got != want || f.Invalid != nil {
			t.Errorf("%.60q: got %q and %v, want %q", text, got, f.Invalid, want)
		}
	}
}

func TestAManagedFileLosesOnlyItsInvalidKey(t *testing.T) {
	f := model.ParseFile(model.Managed, "file", []byte(`{"model": 1, "permissions": {"deny": ["A"]}}`))
	if f.Invalid != nil || listed(f.Entries) != "managed:A" || len(f.Skipped) != 1 {
		t.Errorf("got %+v", f)
	}
}

func TestPlacesInAFile(t *testing.T) {
	f := model.ParseFile(model.User, "file", []byte(strings.Join([]string{
		`{"permissions": {"deny": ["Hidden"]},`,
		`"permissions": {"ask": ["A", 7,`,
		`"A"]},`,
		`"hooks": {"Stop": [{"matcher": "m", "hooks": [{"type": "command", "command": "c", "args": ["x"]}]}]}}`,
	}, "\r\n")))
	if e := f.Entries[1]; e.Line != 3 || e.Nth != 1 || e.File != "file" {
		t.Errorf("the second entry is %+v", e)
	}
	if len(f.Skipped) != 1 || f.Skipped[0].Line != 2 || len(f.Overridden) != 1 || f.Overridden[0].Line != 1 {
		t.Errorf("skipped %+v, overridden %+v", f.Skipped, f.Overridden)
	}
	if h := f.Hooks[0]; h.Event != "Stop" || h.Matcher != "m" || h.Command != "c" || h.Args[0] != "x" || h.Line != 4 {
		t.Errorf("the hook is %+v", h)
	}
}

func FuzzParseFile(f *testing.F) {
	for _, seed := range []string{
		permissions(`"allow": ["A", 1], "defaultMode": "plan"`), `{"hooks": {"a": [{"hooks": [{}]}]},}`, "\xff\xfe{\x00",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		file := model.ParseFile(model.User, "file", data)
		if file.Invalid != nil && (file.Invalid.Cause == "" || len(file.Entries)+len(file.Values)+len(file.Hooks) > 0) {
			t.Errorf("an invalid file is %+v", file)
		}
	})
}

func TestManyValuesCostLittle(t *testing.T) {
	file := func(values int) model.File {
		text := `{"permissions": {"deny": [` + strings.Repeat("0,", values) + `"Read"]}}`
		return model.ParseFile(model.User, "f", []byte(text))
	}
	if f := file(100_000); len(f.Entries) != 1 || len(f.Skipped) != 100 {
		t.Errorf("got %d entries and %d faults, want 1 and 100", len(f.Entries), len(f.Skipped))
	}
	if f := file(8_000_000); !f.Unread || !strings.Contains(f.Invalid.Cause, "500,000") {
		t.Errorf("got %v, want a refusal that names the limit", f.Invalid)
	}
}

func BenchmarkParseFile(b *testing.B) {
	for _, rules := range []int{20, 5000} {
		var text strings.Builder
		for i := range rules {
			fmt.Fprintf(&text, "      \"Bash(npm run task-%d -- --flag *)\",\n", i)
		}
		data := []byte("{\n  \"permissions\": {\n    \"allow\": [\n" + text.String() + "      \"Read\"\n    ]\n  }\n}\n")
		b.Run(fmt.Sprint(rules, " rules"), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				model.ParseFile(model.User, "settings.json", data)
			}
		})
	}
}
