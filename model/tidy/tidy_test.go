package tidy_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/internal/modeltest"
	"permtui/model/kind"
	"permtui/model/lint"
	"permtui/model/tidy"
)

// input has some allow rules in the local file, and one past call for each command.
func input(rules []string, commands ...string) tidy.Input {
	var entries []string
	for _, rule := range rules {
		entries = append(entries, "local allow "+rule)
	}
	in := inputOf(modeltest.Settings(entries...))
	for _, command := range commands {
		in.Here.Since = time.Now().Add(-time.Hour)
		in.Here.Total++
		in.Here.Calls = append(in.Here.Calls, model.PastCall{Call: model.NewCall("Bash", command), Count: 1})
	}
	return in
}

func inputOf(s *model.Settings) tidy.Input {
	return tidy.Input{Settings: s, Disk: modeltest.Disk{}, File: tidy.Largest(s)}
}

func result(r *tidy.Review) *model.Settings { return r.Settings.With(r.Change()) }

func wantRules(t *testing.T, r *tidy.Review, want ...string) {
	t.Helper()
	var got []string
	for _, e := range result(r).Entries(model.Allow) {
		got = append(got, e.Text)
	}
	slices.Sort(got)
	if !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		t.Errorf("the review leaves %q, want %q", got, want)
	}
}

func TestEachGroup(t *testing.T) {
	const withSecret = "Bash(TOKEN=hunter22 make old)"
	in := input([]string{
		"Bash(done)", "Bash(make lint)", "Bash(make lint)", "Bash(go test ./a)", "Bash(go test -race ./b:*)",
		"Bash(./old.sh)", "Bash(docker *)", "Bash(sudo bash -c *)", withSecret,
	}, "docker compose logs web | tail", "go test ./a", "make lint")
	review := tidy.New(in)
	stay := []string{"Bash(make lint)", "Bash(go test *)", "Bash(docker compose logs *)", withSecret}
	wantRules(t, review, append(stay, "Bash(./old.sh)")...)
	wantRules(t, review.TakeAll(true, tidy.Unused), stay...)
	wantRules(t, review.TakeAll(true, tidy.Kinds, tidy.Unused, tidy.Kept), withSecret)
	if kinds := result(review).AllKinds(); len(kinds) > 0 {
		t.Errorf("the review adds %v unasked", kinds)
	}
	if review.Settings.Unmet(review.Change()) != nil {
		t.Errorf("the change needs %v", review.Change().Needs)
	}
}

func TestADangerousRuleThatIsLeftKeepsItsNarrowRules(t *testing.T) {
	review := tidy.New(input([]string{"Bash(docker *)", "Bash(docker compose logs *)", "Bash(python3 *)"}))
	wantRules(t, review, "Bash(docker compose logs *)")
	docker := review.Group(tidy.Dangerous).Proposals[0]
	wantRules(t, review.Take(tidy.Dangerous, docker, false), "Bash(docker *)", "Bash(docker compose logs *)")
}

func TestKindsReplaceOnlyWhatTheHookWouldAllow(t *testing.T) {
	in := input([]string{"Bash(npm test *)", "Bash(cargo build)", "Bash(gh pr view *)", "Bash(./up.sh)"}, "npm test")
	review := tidy.New(in).TakeAll(true, tidy.Kinds)
	wantRules(t, review, "Bash(./up.sh)")
	if kinds := review.AddedKinds(); !slices.Equal(kinds, []string{"@build", "@fetch"}) {
		t.Errorf("the review adds %q", kinds)
	}
	engine := decide.New(result(review), in.Disk)
	if verdict := engine.Judge(in.Here.Calls[0].Call, model.ModeDefault); verdict != model.VerdictAllow {
		t.Errorf("npm test gets %s", verdict)
	}
	noHooks := modeltest.Parse(true, map[model.Scope]string{
		model.Local: `{"disableAllHooks": true, "permissions": {"allow": ["Bash(npm test *)"]}}`,
	})
	wantRules(t, tidy.New(inputOf(noHooks)).TakeAll(true, tidy.Kinds), "Bash(npm test *)")
}

func TestAKeptRuleSaysWhy(t *testing.T) {
	in := input([]string{"Bash(python3 *)", "Bash(./up.sh)", "Bash(TOKEN=hunter22 make old)"}, "./up.sh", "python3 x.py")
	in.Silences = []lint.Silence{{Code: lint.Broad}}
	var reasons []string
	for _, p := range tidy.New(in).Group(tidy.Kept).Proposals {
		reasons = append(reasons, p.Why)
	}
	if want := []string{"you silenced its finding", "used 1 time", "holds a secret"}; !slices.Equal(reasons, want) {
		t.Errorf("the reasons are %q, want %q", reasons, want)
	}
}

func TestDroppingACoveredRuleNeedsItsCover(t *testing.T) {
	in := input([]string{"Bash(make lint)", "Bash(make lint *)"})
	change := tidy.New(in).Change()
	if in.Settings.Unmet(change) != nil || modeltest.Settings("local allow Bash(make lint)").Unmet(change) == nil {
		t.Errorf("the change needs %v", change.Needs)
	}
}

// largestPublicFiles reads other people's files, which are not in the repository.
func largestPublicFiles(t *testing.T) (all []*model.Settings) {
	paths, _ := filepath.Glob("../../../shared/data/settings/*.json")
	if len(paths) == 0 {
		t.Skip("the public settings files are absent")
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, modeltest.Parse(true, map[model.Scope]string{model.Local: string(data)}))
	}
	slices.SortFunc(all, func(a, b *model.Settings) int {
		return len(b.Entries(model.Allow)) - len(a.Entries(model.Allow))
	})
	return all[:min(len(all), 5)]
}

// With -v, this prints how far each file shrinks.
func TestPublicFilesShrinkAndAllowNoNewHarm(t *testing.T) {
	for _, s := range largestPublicFiles(t) {
		review := tidy.New(inputOf(s))
		withKinds := review.TakeAll(true, tidy.Kinds)
		t.Logf("%s. Or: %s", review.Change().Summary, withKinds.Change().Summary)
		for _, f := range lint.Check(result(review), modeltest.Disk{}) {
			if f.Code == lint.Broad && f.List == model.Allow && !strings.Contains(f.Rule, "[masked]") {
				t.Errorf("%s stays, which %s", f.Rule, f.Short)
			}
		}
		both := decide.Compare(decide.New(s, modeltest.Disk{}), decide.New(result(withKinds), modeltest.Disk{}))
		for _, protection := range kind.Protections() {
			for _, harm := range protection.Harms() {
				was, is := both.Judge(model.NewCall("Bash", harm.Example()), model.ModeDefault)
				if is == model.VerdictAllow && was != is {
					t.Errorf("%q runs after the review", harm.Example())
				}
			}
		}
	}
}
