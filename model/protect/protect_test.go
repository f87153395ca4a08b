package protect_test

import (
	"runtime"
	"slices"
	"strings"
	"testing"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/expect"
	"permtui/model/internal/modeltest"
	"permtui/model/lint"
	"permtui/model/protect"
)

var places = modeltest.Places()

func check(t *testing.T, s *model.Settings, mode model.Mode, names ...string) []protect.Report {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("the test machine has POSIX paths")
	}
	named, err := protect.Named(s.Places, names...)
	if err != nil {
		t.Fatal(err)
	}
	return protect.Check(s, modeltest.Disk{}, mode, named)
}

func closed(t *testing.T, s *model.Settings, mode model.Mode, names ...string) *model.Settings {
	t.Helper()
	change, err := protect.Close(s, check(t, s, mode, names...), model.User)
	if err != nil {
		t.Fatal(err)
	}
	return s.With(change)
}

func TestOneChangeClosesEveryGapAndLeavesEverydayCallsAlone(t *testing.T) {
	for _, before := range []*model.Settings{
		modeltest.Settings(),
		modeltest.Settings("allow Bash", "allow Read", "allow Edit"),
		modeltest.Settings("allow Bash(git *)", "allow Bash(npm *)", "deny Read(**/.env)", "deny Read(!.env)", "local ask Bash(rm *)"),
	} {
		for _, mode := range model.Modes() {
			after := closed(t, before, mode)
			was, is := decide.New(before, modeltest.Disk{}), decide.New(after, modeltest.Disk{})
			for _, r := range check(t, after, mode) {
				for _, gap := range r.Gaps {
					t.Errorf("%s, %s: %s is still %s", mode, r.Name, gap.Call, gap.Way())
				}
				for _, h := range r.Harms {
					for _, call := range h.Everyday {
						if a, b := was.Judge(call, mode), is.Judge(call, mode); a != b {
							t.Errorf("%s: %s went from %s to %s", mode, call, a, b)
						}
					}
				}
			}
		}
	}
}

func TestEveryRuleIsNeededByASpellingOfItsOwn(t *testing.T) {
	s := modeltest.Settings()
	s.Places.ConfigDir = "/home/u/work-config"
	for _, r := range check(t, s, model.ModeBypass) {
		for _, text := range r.Rules() {
			if !slices.Contains(r.Missing, text) {
				t.Errorf("%s: no spelling needs %s", r.Name, text)
			}
		}
		if len(r.Beyond) == 0 || r.About == "" {
			t.Errorf("%s lacks its description or its ways round", r.Name)
		}
		t.Logf("%s: %d spellings, %d rules", r.Name, r.Tried, len(r.Missing))
	}
}

func TestLintHasNothingAgainstTheRules(t *testing.T) {
	for _, f := range lint.Check(closed(t, modeltest.Settings(), model.ModeBypass), modeltest.Disk{}) {
		t.Errorf("%+v", f)
	}
}

func TestOnlyWhatIsOpenIsClosed(t *testing.T) {
	for _, c := range []struct {
		mode           model.Mode
		name           string
		entries, rules []string
	}{
		{model.ModeDefault, "git", nil, nil},
		{model.ModeDefault, "infrastructure", []string{"allow Bash(kubectl get *)", "allow Bash(terraform plan *)"}, nil},
		{model.ModeAuto, "git", []string{"ask Bash(git *)"}, nil},
		{model.ModeDefault, "git", []string{"allow Bash(git reset *)"}, []string{"Bash(git reset* --hard*)"}},
		{model.ModeDefault, "git", []string{"allow Bash(git push --force origin dev)"}, []string{"Bash(git push* --force*)"}},
		{model.ModeDefault, "publishing", []string{"allow Bash(docker push registry/shop:*)"}, []string{"Bash(docker push *)"}},
	} {
		if r := check(t, modeltest.Settings(c.entries...), c.mode, c.name)[0]; !slices.Equal(r.Missing, c.rules) || r.Holds() != (c.rules == nil) {
			t.Errorf("%q in %s: %s, which need %q", c.entries, c.mode, r.State(), r.Missing)
		}
	}
}

func TestAGapNamesTheRuleThatOpensIt(t *testing.T) {
	r := check(t, modeltest.Settings("allow Bash(git push *)", "deny Bash(git push --force *)"), model.ModeDefault, "GIT")[0]
	var labels []string
	for _, gap := range r.Gaps[:3] {
		labels = append(labels, expect.Label(gap.Call, places)+": "+gap.Way())
	}
	const by = ": allowed by Bash(git push *)"
	if want := []string{"git push -f origin main" + by, "git push origin main --force" + by, "git push origin +main" + by}; !slices.Equal(labels, want) {
		t.Errorf("got %q", labels)
	}
}

func TestAProtectionSaysWhatItRestsOn(t *testing.T) {
	if state := check(t, modeltest.Settings(), model.ModeDefault, "git")[0].State(); state != "holds in this mode" {
		t.Errorf("the mode's prompt alone: %s", state)
	}
	hooked := modeltest.Parse(true, map[model.Scope]string{model.User: `{"permissions": {"ask": ["Bash(git *)"]},
		"hooks": {"PermissionRequest": [{"hooks": [{"type": "command", "command": "approve.sh"}]}]}}`})
	if state := check(t, hooked, model.ModeAuto, "git")[0].State(); state != "holds (not certain)" {
		t.Errorf("a hook that may answer: %s", state)
	}
}

func TestRulesThatWouldBeDroppedAreNotAdded(t *testing.T) {
	s := modeltest.Parse(true, map[model.Scope]string{model.Managed: `{"allowManagedPermissionRulesOnly": true}`})
	if _, err := protect.Close(s, check(t, s, model.ModeAuto), model.User); err == nil {
		t.Error("the change was made")
	}
}

func TestMisses(t *testing.T) {
	for _, c := range []struct{ entry, calls, rules, not string }{
		{"deny Bash(git push --force *)", "git push -f origin main; git push origin main --force; git push origin +main", "Bash(git push* -f*)", "--delete"},
		{"ask Bash(git push:*)", "git -C app push", "Bash(git -* push*)", "force"},
		{"deny Bash(rm -rf *)", "rm -fr example; rm -r -f example; rm -Rf example", "Bash(rm -fr *); Bash(rm * -rf*)", "~"},
		{"deny Bash(curl *)", "wget example", "Bash(wget *)", "curl"},
		{"ask Bash(npm publish)", "npm publish --access public; pnpm publish", "Bash(pnpm publish *)", "docker"},
		{"deny Bash(git commit --no-verify *)", "git commit -n example", "Bash(git commit * --no-verify*)", "push"},
		{"deny Bash(terraform destroy *)", "terraform -chdir=infra destroy", "Bash(terraform* destroy*)", "apply"},
		{"deny Read(./.env)", "Read .env.local; Read .env.production", "Read(**/.envrc)", "example"},
		{"deny Bash(make clean)", "make clean example", "Bash(make clean *)", "git"},
	} {
		list, text, _ := strings.Cut(c.entry, " ")
		s := modeltest.Settings()
		missed := protect.Misses(s, modeltest.Disk{}, model.List(list), text, model.User)
		got := slices.Clone(missed.Rules)
		for _, call := range missed.Calls {
			got = append(got, expect.Label(call, places))
		}
		for want := range strings.SplitSeq(c.calls+"; "+c.rules, "; ") {
			if !slices.Contains(got, want) {
				t.Errorf("%s: no %s in %q", c.entry, want, got)
			}
		}
		if strings.Contains(strings.Join(got, "\n"), c.not) {
			t.Errorf("%s: %q is beside the point in %q", c.entry, c.not, got)
		}
		change, _ := s.Add(model.List(list), text, model.User)
		change, err := missed.Extend(s, change, model.List(list), model.User)
		if left := protect.Misses(s.With(change), modeltest.Disk{}, model.List(list), text, model.User); err != nil || len(left.Calls) > 0 {
			t.Errorf("%s: the offer leaves %v, %v", c.entry, left.Calls, err)
		}
	}
}

func TestWhatMissesNothing(t *testing.T) {
	for _, entry := range []string{"allow Bash(git push --force *)", "deny Bash(git *)", "deny Bash", "deny Read(./notes.txt)", "deny Bash(", "ask WebFetch"} {
		list, text, _ := strings.Cut(entry, " ")
		if missed := protect.Misses(modeltest.Settings(), modeltest.Disk{}, model.List(list), text, model.User); len(missed.Calls) > 0 {
			t.Errorf("%s misses %v", entry, missed.Calls)
		}
	}
}

func TestDrafts(t *testing.T) {
	for typed, want := range map[string]string{
		"git push origin main -f":                      "Bash(git push* -f*)",
		"cd web && mkdir x && sudo scp a host:b | cat": "Bash(scp a host:b *)",
		"make":                       "Bash(make *)",
		"mysql -pHunter2secret shop": "Bash(mysql *)",
		"Read .env":                  "Read(./.env)",
		"Write ~/notes/[a].md":       `Edit(~/notes/\\[a\\].md)`,
		"https://example.com/a":      "WebFetch(domain:example.com)",
		"mcp__db__drop":              "mcp__db__drop",
	} {
		call, _ := decide.ParseCall(typed, places)
		if got := protect.Drafts(modeltest.Settings(), modeltest.Disk{}, call); len(got) == 0 || got[0] != want {
			t.Errorf("%s: got %q, want %s first", typed, got, want)
		}
	}
}
