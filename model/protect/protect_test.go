package protect_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/expect"
	"permtui/model/internal/modeltest"
	"permtui/model/kind"
	"permtui/model/lint"
	"permtui/model/protect"
)

var (
	places = modeltest.Places()
	disk   = modeltest.Disk{}
)

func check(s *model.Settings, mode model.Mode, k kind.Kind) protect.Report {
	return protect.Check(s, disk, mode, []kind.Kind{k})[0]
}

func apply(t *testing.T, s *model.Settings, scope model.Scope, names ...string) (*model.Settings, model.Change) {
	t.Helper()
	named, err := protect.Named(names...)
	if err != nil {
		t.Fatal(err)
	}
	change, err := protect.Apply(s, disk, named, scope)
	if err != nil {
		t.Fatal(err)
	}
	after := s.With(change)
	if again, err := protect.Apply(after, disk, named, scope); err != nil || len(again.Edits) > 0 {
		t.Errorf("a second time it makes %+v, %v", again.Edits, err)
	}
	return after, change
}

func ruleTexts(s *model.Settings) []string {
	var texts []string
	for _, e := range slices.Concat(s.Entries(model.Deny), s.Entries(model.Ask)) {
		texts = append(texts, e.Text)
	}
	return texts
}

// released returns the entries that the release before kinds wrote in a scope, for modeltest.Settings.
func released(t *testing.T, scope model.Scope) []string {
	data, err := os.ReadFile("released_rules.txt")
	if err != nil {
		t.Fatal(err)
	}
	var entries []string
	var list model.List
	for line := range strings.Lines(strings.ReplaceAll(string(data), "CONFIG", "~/.claude")) {
		switch line = strings.TrimSpace(line); {
		case line == "" || line[0] == '#':
		case line[0] == '[':
			list = protect.ListOf(kind.Kind(strings.Trim(line, "[]")))
		default:
			entries = append(entries, string(scope)+" "+string(list)+" "+line)
		}
	}
	return entries
}

func TestSevenKindsStopEverySampleAndNoHarmlessOne(t *testing.T) {
	s, _ := apply(t, modeltest.Settings("project deny Read(**/.env)", "project ask Bash(git *)"), model.User)
	if kinds, rules := len(s.AllKinds()), len(s.File(model.User).Entries); kinds != 7 || rules != 12 {
		t.Errorf("the user's file has %d kinds and %d rules", kinds, rules)
	}
	s, _ = apply(t, modeltest.Settings(), model.User)
	engine := decide.New(s, disk)
	for _, k := range kind.Protections() {
		for _, mode := range model.Modes() {
			if r := check(s, mode, k); r.Basis != protect.ByKind || r.State() != "holds" || len(r.Bypasses) == 0 {
				t.Errorf("%s in %s mode: %s, with %d bypasses", k, mode, r.State(), len(r.Bypasses))
			}
		}
		for _, topic := range protect.SamplesOf(k, places).Topics {
			for i, call := range slices.Concat(topic.Harmful, topic.Harmless) {
				if got := engine.Judge(call, model.ModeBypass); (got == model.VerdictAllow) != (i >= len(topic.Harmful)) {
					t.Errorf("%s: %s gets %s", k, expect.Label(call, places), got)
				}
			}
		}
	}
	for _, f := range lint.Check(s, disk) {
		t.Errorf("lint finds %+v", f)
	}
}

func TestPlainRulesWhereTheHookCannotServe(t *testing.T) {
	managed := modeltest.Parse(true, map[model.Scope]string{model.Managed: `{"allowManagedHooksOnly": true}`})
	for scope, before := range map[model.Scope]*model.Settings{model.Project: modeltest.Settings(), model.User: managed} {
		s, change := apply(t, before, scope)
		if rules := len(ruleTexts(s)); rules > 80 || len(s.AllKinds()) > 0 || !strings.Contains(change.Notes[0], "%") {
			t.Errorf("%s: %d rules, the kinds %v, and the notes %q", scope, rules, s.AllKinds(), change.Notes)
		}
		engine := decide.New(s, disk)
		for _, k := range kind.Protections() {
			if r := check(s, model.ModeBypass, k); r.Basis != protect.ByPlainRules || !strings.Contains(r.State(), "%") {
				t.Errorf("%s, %s: %s", scope, k, r.State())
			}
			for _, topic := range protect.SamplesOf(k, places).Topics {
				for _, call := range topic.Harmless {
					if got := engine.Judge(call, model.ModeBypass); got != model.VerdictAllow {
						t.Errorf("%s: %s gets %s", k, expect.Label(call, places), got)
					}
				}
			}
		}
		for _, f := range lint.Check(s, disk) {
			t.Errorf("lint finds %+v", f)
		}
	}
}

func TestReleasedRulesStillHold(t *testing.T) {
	s := modeltest.Settings(released(t, model.Project)...)
	for _, k := range kind.Protections() {
		if r := check(s, model.ModeBypass, k); r.Holds() != (k != kind.System) {
			t.Errorf("%s: %s", k, r.State())
		}
	}
}

func TestReleasedRulesAreTakenOut(t *testing.T) {
	own := []string{"ask Bash(git rebase *)", "deny Read(./private/**)", "deny Bash(git push* --force*)"}
	elsewhere := []string{"local ask Bash(git stash drop*)"}
	before := modeltest.Settings(slices.Concat(released(t, model.User), own, elsewhere)...)
	s, change := apply(t, before, model.User, "git")
	texts := ruleTexts(s)
	if slices.Contains(texts, "Bash(git reset* --hard*)") || !slices.Contains(texts, "Bash(dropdb *)") {
		t.Errorf("after protecting git there are %q", texts)
	}
	if !strings.Contains(change.Notes[0], "depends on permtui's hook") {
		t.Errorf("the notes are %q", change.Notes)
	}
	s, _ = apply(t, s, model.User, "files")
	if got := decide.New(s, disk).Judge(model.NewCall("Bash", "mkfs.ext4 /dev/sda1"), model.ModeBypass); got != "ask" {
		t.Errorf("a harm that has moved to another protection gets %s", got)
	}
	s, _ = apply(t, s, model.User)
	if texts := ruleTexts(s); len(texts) != 12+len(own)+1 {
		t.Errorf("after protecting all there are %q", texts)
	}
}

func TestRulesThatAPersonWroteStay(t *testing.T) {
	own := []string{"deny Read(~/.ssh/**)", "deny Read(**/*.pem)", "ask Bash(sudo rm *)", "ask Bash(gh repo delete *)"}
	for _, scope := range []model.Scope{model.User, model.Project} {
		var entries []string
		for _, entry := range own {
			entries = append(entries, string(scope)+" "+entry)
		}
		_, change := apply(t, modeltest.Settings(entries...), scope)
		if slices.ContainsFunc(change.Edits, func(e model.Edit) bool { return e.Op == model.OpRemove }) {
			t.Errorf("%s: %s", scope, change.Summary)
		}
	}
}

func TestAHarmThatIsOffIsAGap(t *testing.T) {
	s, _ := apply(t, modeltest.Settings(), model.User)
	change, err := s.Remove(s.Find(model.Ask, "@git/clean")...)
	if err != nil {
		t.Fatal(err)
	}
	s = s.With(change)
	for _, mode := range model.Modes() {
		if r := check(s, mode, kind.Git); r.Holds() || r.State() != "1 harm off" {
			t.Errorf("in %s mode: %s", mode, r.State())
		}
	}
	if s, _ = apply(t, s, model.User, "@Git"); !check(s, model.ModeBypass, kind.Git).Holds() {
		t.Error("applying it again leaves the gap")
	}
}

func TestAHookThatCannotRunIsAnError(t *testing.T) {
	s, _ := apply(t, modeltest.Settings(), model.User)
	s.File(model.User).HookProgram = model.HookMissing
	if r := check(s, model.ModeDefault, kind.Git); r.Holds() || !strings.Contains(r.Problem(), "no longer exists") {
		t.Errorf("%s: %s", r.State(), r.Problem())
	}
	if s, _ = apply(t, s, model.User, "git"); !check(s, model.ModeDefault, kind.Git).Holds() {
		t.Error("applying it again does not repair the hook")
	}

	s = modeltest.Parse(true, map[model.Scope]string{
		model.User: `{"permissions": {"ask": ["Bash(git -* stash drop*)"]}}`, model.Project: `{"disableAllHooks": true}`,
	})
	s, change := apply(t, s, model.User, "git")
	if r := check(s, model.ModeDefault, kind.Git); r.Holds() || r.Problem() == "" || len(ruleTexts(s)) != 1 {
		t.Errorf("in a repository that disables hooks: %s, after %+v", r.State(), change)
	}
}

func TestAGapNamesTheRuleThatOpensIt(t *testing.T) {
	for rule, want := range map[string]string{
		"Bash(git push *)":                  "git push -f origin main",
		"Bash(git push --force origin dev)": "git push --force origin dev",
	} {
		r := check(modeltest.Settings("allow "+rule), model.ModeDefault, kind.Git)
		if r.Holds() || r.Gaps[0].Call.Subject() != want || r.Gaps[0].Way() != "allowed by "+rule {
			t.Errorf("%s: %+v", rule, r.Gaps)
		}
	}
}

func TestAProtectionSaysWhatItRestsOn(t *testing.T) {
	if state := check(modeltest.Settings(), model.ModeDefault, kind.Git).State(); state != "holds in this mode only" {
		t.Errorf("the mode's prompt alone: %s", state)
	}
	hooked := modeltest.Parse(true, map[model.Scope]string{model.User: `{"permissions": {"ask": ["Bash(git *)"]},
		"hooks": {"PermissionRequest": [{"hooks": [{"type": "command", "command": "approve.sh"}]}]}}`})
	if state := check(hooked, model.ModeAuto, kind.Git).State(); state != "holds (not certain)" {
		t.Errorf("a hook that may answer: %s", state)
	}
}

func TestRulesThatWouldBeDroppedAreNotAdded(t *testing.T) {
	s := modeltest.Parse(true, map[model.Scope]string{model.Managed: `{"allowManagedPermissionRulesOnly": true}`})
	if _, err := protect.Apply(s, disk, kind.Protections(), model.Project); err == nil {
		t.Error("the change was made")
	}
	if s, _ = apply(t, s, model.User); len(ruleTexts(s)) > 0 || !check(s, model.ModeAuto, kind.Secrets).Holds() {
		t.Errorf("the user's file has %q", ruleTexts(s))
	}
}

func TestMisses(t *testing.T) {
	for _, c := range []struct{ entry, calls, rules, not string }{
		{"deny Bash(git push --force *)", "git push -f origin main; git push origin main --force; git push origin +main",
			"Bash(git push* -f*)", "--delete"},
		{"ask Bash(git push:*)", "git -C app push", "Bash(git -* push*)", "force"},
		{"deny Bash(rm -rf *)", "rm -fr example; rm -r -f example; rm -Rf example", "Bash(rm -fr *); Bash(rm * -rf*)", "~"},
		{"deny Bash(curl *)", "wget example", "Bash(wget *)", "curl"},
		{"ask Bash(npm publish)", "npm publish --access public; pnpm publish", "Bash(pnpm publish *)", "docker"},
		{"deny Bash(git commit --no-verify *)", "git commit -n example", "Bash(git commit * --no-verify*)", "push"},
		{"deny Bash(terraform destroy *)", "terraform -chdir=infra destroy", "Bash(terraform* destroy*)", "apply"},
		{"deny Read(./.env)", "Read .env.local; Read .env.production", "Read(**/.env.local)", "example"},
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
		left := protect.Misses(s.With(change), disk, model.List(list), text, model.User)
		if err != nil || len(left.Rules) > 0 || len(left.Calls) > 0 && !strings.Contains(left.Sentence(places), "'@") {
			t.Errorf("%s: the offer leaves %+v, %v", c.entry, left, err)
		}
	}
}

func TestWhatMissesNothing(t *testing.T) {
	for _, entry := range []string{
		"allow Bash(git push --force *)", "deny Bash(git *)", "deny Bash", "deny Read(./notes.txt)", "deny Bash(",
		"ask WebFetch",
	} {
		list, text, _ := strings.Cut(entry, " ")
		if missed := protect.Misses(modeltest.Settings(), disk, model.List(list), text, model.User); len(missed.Calls) > 0 {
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
