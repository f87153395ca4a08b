package expect_test

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"permtui/model"
	"permtui/model/expect"
	"permtui/model/internal/modeltest"
)

var places = modeltest.Places()

const sample = `- call: git push -f origin main
  expect: stopped
  mode: auto
- tool: Read
  call: .env
  expect: deny
`

func summary(cases []expect.Case) (text string) {
	for _, c := range cases {
		text += fmt.Sprintf("%d %s %s %s; ", c.Line, c.Call, c.Mode, c.Expect)
	}
	return text
}

func utf16(text string) string {
	encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

// asSaved holds the sample as people save it.
var asSaved = map[string]string{
	"plain":        sample,
	"mark":         "\ufeff" + sample,
	"crlf":         strings.ReplaceAll(sample, "\n", "\r\n"),
	"utf-16":       utf16(strings.ReplaceAll(sample, "\n", "\r\n")),
	"no last line": strings.TrimSpace(sample),
	"indented":     "  " + strings.ReplaceAll(sample, "\n", "\n  "),
	"capitals": strings.NewReplacer("deny", "Deny", "Read", "read", "expect", "Expect", "stopped", "STOPPED").
		Replace(sample),
	"like a rule": strings.NewReplacer("git push -f origin main", "Bash(git push -f origin main)",
		"tool: Read\n  call: .env", "call: Read(.env)\n").Replace(sample),
	"ended":   sample + "...\n",
	"comment": sample + "# the end",
	"flow": "[{call: git push -f origin main, expect: stopped, mode: auto},\n\n\n" +
		" {tool: Read, call: .env, expect: deny}]\n",
}

func TestAFileMeansTheSameHoweverItIsSaved(t *testing.T) {
	const want = "1 Bash(git push -f origin main) auto stopped; 4 Read(/home/u/proj/.env) default deny; "
	for name, text := range asSaved {
		if cases, err := expect.Parse([]byte(text), places); err != nil || summary(cases) != want {
			t.Errorf("%s: %s%v", name, summary(cases), err)
		}
	}
}

func TestOtherForms(t *testing.T) {
	cases, err := expect.Parse([]byte(`- &stop {call: true, expect: stopped}
- {<<: *stop, call: "{ rm x; }"}
- {tool: mcp__db__drop, expect: ask}
- {input: {command: ls, timeout: 5}, expect: allow}
`), places)
	const want = `1 Bash(true) default stopped; 2 Bash({ rm x; }) default stopped; 3 mcp__db__drop({}) default ask; ` +
		`4 Bash(ls) default allow; `
	if err != nil || summary(cases) != want {
		t.Errorf("%s%v", summary(cases), err)
	}
}

func TestAMistakeNamesItsLine(t *testing.T) {
	for tail, want := range map[string]string{
		"- call: ls\n  expect: blocked\n":           `line 8: unknown expectation "blocked"`,
		"- call: ls\n  expect: ask\n  mod: auto\n":  `line 9: unknown key "mod"`,
		"- call: ls\n  expect: ask\n  mode: fast\n": `line 9: unknown mode "fast"`,
		"- call: ls\n":                             "line 7: the test has no expect",
		"- expect: ask\n":                          "line 7: the test has no call",
		"- call:\n  expect: ask\n":                 "line 7: call has no value",
		"- call: ls\n  expect: ask\n  call: rm\n":  "line 9: call is given twice",
		"- tool: Reed\n  call: x\n  expect: ask\n": `line 7: Claude Code has no tool named "Reed"`,
		"- ls\n":                                            "line 7: a test has keys",
		"- call: [ -f x ]\n  expect: ask\n":                 "line 7: call must be one piece of text",
		"- call: !x y\n  expect: ask\n":                     "line 7: call must be one piece of text",
		"- input: {cmd: ls}\n  expect: ask\n":               "line 7: the input of Bash needs command",
		"- call: ls\n\texpect: ask\n":                       "line 8: this is not valid YAML",
		"- call: ls\n expect: ask\n":                        "line 8: this is not valid YAML",
		"- call: git commit -m fix: it\n  expect: ask\n":    "line 7: this is not valid YAML",
		"- call: \"ls\n  expect: ask\n- call: x\n":          "line 7: this is not valid YAML",
		"- tool: Read\n  call: *pem\n  expect: ask\n# no\n": "line 8: this is not valid YAML",
		"---\ntests: []\n":                                  "line 8: the file must be a list",
	} {
		if _, err := expect.Parse([]byte(sample+tail), places); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", tail, err, want)
		}
	}
}

func item(t *testing.T, c expect.Case) string {
	t.Helper()
	change, err := expect.Add(c, places)
	if err != nil {
		t.Fatal(err)
	}
	return change.Edits[0].Text
}

func TestAppendKeepsEveryByte(t *testing.T) {
	for name, text := range asSaved {
		for _, c := range []expect.Case{
			bash("git commit -m 'fix: #1'\necho é", model.ModeAuto, "ask"),
			{Call: model.NewCall("Read", "/home/u/.ssh/id_rsa"), Mode: model.ModeDefault, Expect: "deny"},
			{Call: model.Call{Tool: "mcp__db__drop", Input: []byte(`{"table":"a"}`)}, Mode: model.ModePlan, Expect: "ask"},
		} {
			longer, err := expect.Append([]byte(text), item(t, c), places)
			cases, _ := expect.Parse(longer, places)
			if err != nil || !bytes.HasPrefix(longer, []byte(text)) || len(cases) != 3 ||
				cases[2].Call.String() != c.Call.String() {
				t.Fatalf("%s: %q, %v", name, longer, err)
			}
			if again, err := expect.Append(longer, item(t, c), places); err != nil || !bytes.Equal(again, longer) {
				t.Errorf("%s: adding %s twice gave %q, %v", name, c.Call, again, err)
			}
			if name == "crlf" && bytes.Count(longer, []byte("\n")) != bytes.Count(longer, []byte("\r\n")) {
				t.Errorf("mixed line ends: %q", longer)
			}
		}
	}
}

func TestAnAddedPathSuitsEveryCheckout(t *testing.T) {
	got := item(
		t,
		expect.Case{Call: model.NewCall("Edit", "/home/u/proj/src/a.go"), Mode: model.ModeDefault, Expect: "ask"},
	)
	if want := "- tool: Edit\n  call: src/a.go\n  expect: ask\n"; got != want {
		t.Errorf("got %q", got)
	}
}

func TestWhatIsNotAdded(t *testing.T) {
	opposite := item(t, bash("git push -f origin main", model.ModeAuto, "allow"))
	_, err := expect.Append([]byte(sample), opposite, places)
	if err == nil || !strings.Contains(err.Error(), "line 1: a test already") {
		t.Errorf("a contradiction gave %v", err)
	}
	if _, err := expect.Append([]byte("- ls\n"), opposite, places); !errors.As(err, new(expect.FileError)) {
		t.Errorf("a file with a mistake gave %v", err)
	}
	withToken := bash("curl -H 'Authorization: Bearer "+strings.Repeat("a1B2", 9)+"' x", "default", "ask")
	if _, err := expect.Add(withToken, places); err == nil {
		t.Error("a secret would go in the shared file")
	}
}

func FuzzTestFile(f *testing.F) {
	for _, text := range asSaved {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		cases, err := expect.Parse(data, places)
		if mistakes, ok := errors.AsType[expect.FileError](err); ok && mistakes[0].Line < 1 {
			t.Errorf("no line in %v", err)
		}
		longer, err := expect.Append(data, "- call: fuzz added\n  expect: ask\n", places)
		after, _ := expect.Parse(longer, places)
		if err == nil && (!bytes.HasPrefix(longer, data) || len(after) < len(cases)) {
			t.Errorf("%q became %q", data, longer)
		}
	})
}
