package lint_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"permtui/model"
	"permtui/model/internal/modeltest"
	"permtui/model/lint"
	"permtui/model/meaning"
)

func TestFileFindings(t *testing.T) {
	type texts = map[model.Scope]string
	const rules = `{"permissions": {"allow": ["Bash(a)", "Bash(b)"], "deny": ["Bash(c)"]}}`
	for _, c := range []struct {
		trusted bool
		texts   texts
		want    string
	}{
		{true, texts{model.User: `{"a": 1,}`}, "error invalid-file"},
		{true, texts{model.Managed: `{"permissions": {"defaultMode": "yolo"}}`}, "error invalid-file"},
		{true, texts{model.User: `{"permissions": {"allow": [1], "deny": [null]}}`}, "error malformed + warning malformed"},
		{true, texts{model.User: `{"permissions": {"deny": ["Bash(a)"], "deny": []}}`}, "error ignored-here"},
		{true, texts{model.Project: `{"permissions": {"defaultMode": "auto"}}`}, "warning ignored-here unset"},
		{true, texts{model.User: `{"allowManagedPermissionRulesOnly": true}`}, "error ignored-here unset"},
		{true, texts{model.Local: `{"autoMode": {"allow": ["A: b", "C: d"]}}`}, "warning ignored-here"},
		{true, texts{model.Local: `{"autoMode": {"classifyAllShell": true}}`}, "error ignored-here"},
		{true, texts{model.User: `{"disableAutoMode": "disable", "permissions": {"allow": ["Agent"]}}`}, ""},
		{true, texts{model.User: `{"Permissions": {"deny": ["Bash(a)"]}}`}, "error ignored-here"},
		{true, texts{model.User: `{"permissions.ask": ["Bash(a)"]}`}, "error ignored-here"},
		{true, texts{model.User: `{"deny": [], "environment": {"A": "b"},
			"permissions": {"disableAutoMode": "disable"}}`}, ""},
		{true, texts{model.Project: rules}, ""},
		{false, texts{model.Project: rules}, "note ignored-here"},
		{false, texts{model.Project: rules, model.Local: `{"permissions": {"allow": ["Bash(a)"]}}`}, "note ignored-here"},
		{true, texts{model.User: rules, model.Managed: `{"allowManagedPermissionRulesOnly": true}`},
			"error ignored-here + warning ignored-here"},
	} {
		if got := brief(check(modeltest.Parse(c.trusted, c.texts))); got != c.want {
			t.Errorf("%v\n got %s\nwant %s", c.texts, got, c.want)
		}
	}
}

func TestStrayKeys(t *testing.T) {
	findings := check(modeltest.Parse(true, map[model.Scope]string{model.User: `{"deny": ["Bash(a)"],
		"permissions": {"Deny": ["Bash(b)"]},
		"autoMode": {"softDeny": ["A: b"],
			"Allow": ["C: d"]},
		"defaultMode": "plan"}`}))
	want := []string{`error 1 "deny" inside "permissions"`, `error 2 "deny" inside "permissions"`,
		`error 3 "soft_deny" inside "autoMode"`, `warning 4 "allow" inside "autoMode"`,
		`warning 5 "defaultMode" inside "permissions"`}
	var got []string
	for _, f := range findings {
		_, meant, _ := strings.Cut(strings.TrimSuffix(f.Message, "."), "reads is ")
		got = append(got, fmt.Sprintf("%s %d %s", f.Severity, f.Line, meant))
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRepairIsOnlyOffered(t *testing.T) {
	s := modeltest.Parse(true, map[model.Scope]string{model.User: `{"a": 1,}`})
	s.File(model.User).Repairable = true
	if findings := check(s); brief(findings) != "error invalid-file repair" || len(lint.FixAll(s, findings).Edits) > 0 {
		t.Error(brief(findings))
	}
}

func TestFixAllKeepsOneOfEquals(t *testing.T) {
	s := modeltest.Settings("allow Bash(make:*)", "allow Bash(make *)", "allow Bash(make:*)", "allow Bash(make a)",
		"allow Bash(done)", "allow Bash(done)", "deny Write(a)", "deny Edit(a)", "deny Edit(a)", "deny Write(b)")
	var left []string
	for _, e := range s.With(lint.FixAll(s, check(s))).File(model.User).Entries {
		left = append(left, fmt.Sprint(e.Line, " ", e.Text))
	}
	if want := []string{"1 Bash(make:*)", "8 Edit(a)", "10 Write(b)"}; !reflect.DeepEqual(left, want) {
		t.Errorf("left %q, want %q", left, want)
	}
}

func TestNoTextHoldsASecret(t *testing.T) {
	const rule = "Bash(PGPASSWORD=hunter2 psql *)"
	s := modeltest.Settings(
		"allow "+rule,
		"allow "+rule,
		"allow Bash(PGPASSWORD=hunter2 psql -l)",
		"deny bash(PGPASSWORD=hunter2 a)",
		"soft-deny Logins: never use PGPASSWORD=hunter2",
		"directory /a/password=hunter2",
	)
	findings := append(check(s), lint.Critique(s, nil)...)
	shown := lint.FixAll(s, findings).Summary
	for _, f := range findings {
		shown += fmt.Sprintln(f.Rule, f.Short, f.Message, f.Silence())
		if f.Fix != nil {
			shown += fmt.Sprintln(f.Fix.Summary, f.Fix.Change.Summary, f.Fix.Change.Notes)
		}
	}
	if strings.Contains(shown, "hunter2") || !strings.Contains(shown, "[masked]") {
		t.Error(shown)
	}
}

func TestDraft(t *testing.T) {
	s := modeltest.Settings("allow Bash(make *)", "project allow Bash(go vet)", "deny Bash(helm *)", "directory ~/notes")
	editing := &s.Entries(model.Allow)[0]
	for _, c := range []struct {
		list        model.List
		text        string
		replacing   *model.Entry
		want, short string
	}{
		{model.Allow, "", nil, "", ""},
		{model.Allow, "Bash(cargo check)", nil, "", ""},
		{model.Allow, "Bash(make *)", nil, "note redundant", "already in user settings"},
		{model.Allow, "Bash(go vet)", nil, "note redundant", "already in project settings"},
		{model.Allow, "Bash(make test)", nil, "note redundant", "covered by Bash(make *)"},
		{model.Allow, "Bash(make test)", editing, "", ""},
		{model.Allow, "Bash(make *)", editing, "", ""},
		{model.Allow, "Bash(helm list)", nil, "warning shadowed", "deny Bash(helm *) wins"},
		{model.Allow, "WebFetc", nil, "warning unknown-tool", "did you mean WebFetch?"},
		{model.Deny, "Bash(git:* push)", nil, "error misplaced-wildcard", ":* works only at the end"},
		{model.Deny, "Bash(git", nil, "error malformed", "malformed"},
		{model.Directory, "~/gone", nil, "warning missing-directory", "does not exist"},
		{model.HardDeny, "Load: never run uptime", nil, "note unreachable", "may not stop uptime"},
	} {
		findings := lint.Draft(s, modeltest.Disk{}, c.list, c.text, model.User, c.replacing)
		if got := brief(findings); got != c.want || got != "" && findings[0].Short != c.short {
			t.Errorf("%s %s: got %s, %+v", c.list, c.text, got, findings)
		}
	}
}

func TestFilter(t *testing.T) {
	const leak = "Bash(PGPASSWORD=hunter2 pg_isready)"
	findings := check(modeltest.Settings("allow "+leak, "allow Write(a)", "allow Write(b)", "hard-deny A: b"))
	for want, silences := range map[string][]lint.Silence{
		"":                  {{Code: lint.Broad}, {Code: lint.Secret, Rule: "Write(a)"}},
		"Write(a) Write(b)": {{Code: lint.Inert}},
		"Write(b)":          {{Code: lint.Inert, Rule: "Write(b)"}},
		"/user.json":        {{Code: lint.DefaultsDropped, Rule: "/user.json"}},

		"Bash(PGPASSWORD=[masked] pg_isready)": {{Code: lint.Secret, Rule: leak}},
	} {
		shown, silenced := lint.Filter(findings, silences)
		var got []string
		for _, f := range silenced {
			if got = append(got, f.Silence().Rule); !silences[0].Hides(f) {
				t.Errorf("%v does not hide %v", silences[0], f)
			}
		}
		if strings.Join(got, " ") != want || len(shown)+len(silenced) != len(findings) {
			t.Errorf("%v silences %q, want %q", silences, got, want)
		}
	}
}

func TestCodes(t *testing.T) {
	for _, code := range lint.Codes() {
		if got, err := lint.ParseCode(string(code)); got != code || err != nil || code.Meaning() == "" {
			t.Errorf("%s: %v, %v", code, got, err)
		}
	}
	if _, err := lint.ParseCode("nope"); err == nil || !strings.Contains(err.Error(), "single-slash") {
		t.Error(err)
	}
}

// manyRules returns settings with n rules of every kind, most with a long start in common.
func manyRules(n int) *model.Settings {
	forms := []string{"allow Bash(npm run job%d *)", "allow Bash(git checkout topic-%d)", "deny Bash(*secret%d*)",
		"allow Read(src/pkg%d/**)", "deny Edit(**/*.x%d)", "allow WebFetch(domain:h%d.example.com)", "allow mcp__s__t%d",
		"ask Bash(tool%d:*)", "allow Bash(make * %d)", "allow Bash(make target%d)"}
	entries := make([]string, n)
	for i := range entries {
		entries[i] = fmt.Sprintf(forms[i%len(forms)], i)
	}
	return modeltest.Settings(entries...)
}

func BenchmarkCheck(b *testing.B) {
	s := manyRules(10_000)
	for b.Loop() {
		lint.Check(s, modeltest.Disk{})
	}
}

func BenchmarkDraft(b *testing.B) {
	s := manyRules(10_000)
	for b.Loop() {
		lint.Draft(s, modeltest.Disk{}, model.Allow, "Bash(cargo check *)", model.User, nil)
	}
}

// FuzzCheck holds any two texts, in every list, to this: no panic, and safe fixes leave no safe fix behind.
func FuzzCheck(f *testing.F) {
	f.Add("Bash(make * | a:*)", "Bash(\u00a0:*)")
	f.Add(`Read(!/a/**/[b\)`, "Write(C:\\a)")
	f.Add("Bash(git {a,b} (c|d).*-f)", `Read(^.*\.(a|b)$)`)
	f.Add("Bash(/bin/Rm -f | a *)", "Bash(sudo  -x)")
	f.Add("Read(a/**)", "Read(!**/a/)")
	f.Add("mcp__*__(a:b)", "WebFetch(domain:[)")
	f.Add("A: never run `git ` or \" \" git", "Bash(PGPASSWORD=hunter2 py*)")
	f.Fuzz(func(t *testing.T, a, b string) {
		var entries []string
		for _, l := range model.Lists() {
			entries = append(entries, string(l)+" "+a, string(l)+" "+b)
			if meaning.Of(l, a, model.User, modeltest.Places()) == "" {
				t.Errorf("%q has no meaning in %s", a, l)
			}
		}
		s := modeltest.Settings(entries...)
		findings := append(check(s), lint.Critique(s, nil)...)
		if e := s.Unmet(lint.FixAll(s, findings)); e != nil {
			t.Errorf("the safe fixes delete %s, which one of them needs", e.Text)
		}
		if again := lint.FixAll(s, check(s.With(lint.FixAll(s, findings)))); len(again.Edits) > 0 {
			t.Errorf("a second fix would %s", again.Summary)
		}
	})
}

func TestANoBreakSpaceIsNoSpace(t *testing.T) {
	settings := modeltest.Settings("deny Bash(rm\u00a0-rf *)", "allow Bash(say 'a\u00a0b')")
	findings := lint.Check(settings, modeltest.Disk{})
	if len(findings) != 1 || findings[0].Severity != lint.Error ||
		findings[0].Fix.Change.Edits[0].NewText != "Bash(rm -rf *)" {
		t.Errorf("got %+v, want one error whose fix has a plain space", findings)
	}
}

func TestARepeatedRuleThatDoesHarmIsNotOfferedToEveryProject(t *testing.T) {
	for text, offered := range map[string]bool{"Bash(make lint)": true, "Bash(git push origin main)": false} {
		var projects []*model.Settings
		for _, dir := range []string{"/a", "/b", "/c"} {
			file := model.ParseFile(model.Local, dir+"/local.json", []byte(`{"permissions": {"allow": ["`+text+`"]}}`))
			projects = append(
				projects,
				model.NewSettings(model.Places{Home: "/home/u", Cwd: dir, Root: dir}, true, []model.File{file}),
			)
		}
		found := lint.Repeats(modeltest.Settings(), modeltest.Disk{}, projects, nil)
		if len(found) != 1 || (found[0].Fix != nil) != offered {
			t.Errorf("%s: got %+v", text, found)
		}
	}
}
