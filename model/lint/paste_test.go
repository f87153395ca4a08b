package lint_test

import (
	"strings"
	"testing"

	"permtui/model"
	"permtui/model/internal/modeltest"
	"permtui/model/lint"
)

var pastes = map[string]string{
	"Bash(rm *)\nBash(sudo *)":                   "Bash(rm *) ‖ Bash(sudo *)",
	"Bash(rm *)\r\nRead(.env)\r\nWebFetch":       "Bash(rm *) ‖ Read(.env) ‖ WebFetch",
	"Bash(rm *), Bash(sudo *)":                   "Bash(rm *) ‖ Bash(sudo *)",
	"Bash(rm *) Bash(sudo *)":                    "Bash(rm *) ‖ Bash(sudo *)",
	"[\n  \"Bash(rm *)\",\n  \"Read(.env)\",\n]": "Bash(rm *) ‖ Read(.env)",
	"- Bash(rm *)\n- mcp__db":                    "Bash(rm *) ‖ mcp__db",
	"Edit, Write":                                "Edit ‖ Write",
	`Bash("rm *")`:                               "Bash(rm *)",
	`Bash('rm':*)`:                               "Bash(rm:*)",
	"Bash(rm: *)":                                "Bash(rm *)",
	"Bash(rm:*, sudo:*)":                         "Bash(rm:*) ‖ Bash(sudo:*)",
	"Bash(rm –rf *)":                             "Bash(rm -rf *)",
	"Bash(git push —force *)":                    "Bash(git push --force *)",
	"Bash(git push –force *)":                    "Bash(git push --force *)",
	"Bash(find * –delete)":                       "Bash(find * -delete)",
	"Bash(git commit -m “wip”)":                  `Bash(git commit -m "wip")`,
	"“Bash(rm\u00a0*)”":                          "Bash(rm *)",
	`Read(".env")`:                               "Read(.env)",
	"Read(“.env”)":                               "Read(.env)",
	"Read(.env, .env.local)":                     "Read(.env) ‖ Read(.env.local)",
	`Read(".env", "secrets/**")`:                 "Read(.env) ‖ Read(secrets/**)",
	"Read( .env)":                                "Read(.env)",
	"WebFetch(domain:a.com, b.com)":              "WebFetch(domain:a.com) ‖ WebFetch(domain:b.com)",
	` "Bash(git commit -m \"a, Read(b\")", `:     `Bash(git commit -m "a, Read(b")`,
	"\ufeffBash(rm *),":                          "Bash(rm *)",
}

func TestPastedRulesAreReadAsMeant(t *testing.T) {
	for text, want := range pastes {
		if got, note, err := lint.CleanInput(model.Deny, text); strings.Join(got, " ‖ ") != want || note == "" || err != nil {
			t.Errorf("%q: got %q, %q, %v; want %s", text, got, note, err, want)
		}
	}
	for text, want := range map[string]string{
		"bash(rm *)": "Bash(rm *)", "Bash (rm *)": "Bash(rm *)", "- Bash(rm *)": "Bash(rm *)", "Bash($ rm *)": "Bash(rm *)",
		"Bash(rm …)": "Bash(rm *)", "Bash(rm :*)": "Bash(rm *)", "WebFetch(domain: a.com)": "WebFetch(domain:a.com)",
		`Read(.\secrets\**)`: "Read(./secrets/**)", "Read(.env .env.local)": "Read(.env) Read(.env.local)",
		"Read(.env;*.pem)": "Read(.env) Read(*.pem)", "Read(~/My Documents/**)": "Read(~/My Documents/**)",
		"Bash(go vet ...)": "Bash(go vet ...)", "Bash(^rm)": "",
	} {
		if got, _, _ := lint.CleanInput(model.Deny, text); strings.Join(got, " ") != want {
			t.Errorf("%q: got %q, want %s", text, got, want)
		}
	}
	for text, want := range map[string]string{
		"~/.ssh": "Read(~/.ssh)", "/etc/**": "Read(//etc/**)", "https://a.com/b": "WebFetch(domain:a.com)",
	} {
		if got, _, _ := lint.CleanInput(model.Deny, text); got[0] != want {
			t.Errorf("%q: got %q", text, got)
		}
	}
	if got, _, _ := lint.CleanInput(model.Directory, "'~/proj',"); got[0] != "~/proj" {
		t.Errorf("a quoted directory is read as %q", got)
	}
	_, _, err := lint.CleanInput(model.Deny, "Bash(git add –all)")
	if err == nil || !strings.Contains(err.Error(), "dash") {
		t.Errorf("a dash that may be one or two: got %v", err)
	}
}

func TestSoundRulesAreNotTakenForPasted(t *testing.T) {
	for _, text := range []string{
		`Bash("./my tool" *)`, `Bash("/opt/my tool")`, `Bash(git commit -m "it’s – done")`, "Bash(git commit -m fix: *)",
		"Bash(cut -d, -f1 *)", "Bash(echo a, Bash(b))", "Read(~/Smith, John/**)", "Bash(timeout: *)",
		"Bash(python3 -c \"a()\nRead(b\")",
		"Bash(for a in b; do\nls\ndone)", "WebFetch", "mcp__a__*",
	} {
		if got, note, err := lint.CleanInput(model.Deny, text); note != "" || err != nil || got[0] != text {
			t.Errorf("%q: got %q, %q, %v", text, got, note, err)
		}
	}
}

func TestAPastedDenyRuleInAFileIsAnErrorWithAFix(t *testing.T) {
	for text, want := range pastes {
		s := modeltest.Settings("deny " + text)
		findings := lint.Check(s, modeltest.Disk{})
		if len(findings) != 1 || findings[0].Severity != lint.Error || findings[0].Fix == nil {
			t.Errorf("%q: got %s", text, brief(findings))
			continue
		}
		var got []string
		for _, e := range s.With(findings[0].Fix.Change).Entries(model.Deny) {
			got = append(got, e.Text)
		}
		if strings.Join(got, " ‖ ") != want {
			t.Errorf("%q: the fix gives %q, want %s", text, got, want)
		}
	}
}

func FuzzAsMeant(f *testing.F) {
	for text := range pastes {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if entries, _, err := lint.CleanInput(model.Deny, text); err == nil && len(entries) == 0 {
			t.Errorf("%q is read as nothing", text)
		}
	})
}
