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
	"permtui/model/internal/programs"
	"permtui/model/tidy"
)

func run(s *model.Settings, past model.History, steps ...tidy.Step) *tidy.Pass {
	pass := tidy.Start(s, modeltest.Disk{}, tidy.Largest(s), past, model.History{})
	for _, step := range steps {
		pass = pass.With(pass.Propose(step))
	}
	return pass
}

func TestEachStep(t *testing.T) {
	var entries []string
	for rule := range strings.SplitSeq("Bash(done) ‖ Bash(make lint) ‖ Bash(make lint) ‖ Bash(go test ./a) ‖ Bash(go test -race ./b:*) ‖ "+
		"Bash(rm -rf a) ‖ Bash(rm -rf b) ‖ Bash(docker *) ‖ Bash(TOKEN=hunter22 make old)", " ‖ ") {
		entries = append(entries, "local allow "+rule)
	}
	past := model.History{Since: time.Now().Add(-time.Hour)}
	for _, command := range []string{"docker ps -a", "docker logs web | tail", "docker compose down", "go test ./a", "make lint", "rm -rf a"} {
		past.Total, past.Calls = past.Total+1, append(
			past.Calls,
			model.PastCall{Call: model.NewCall("Bash", command), Count: 1},
		)
	}
	s := modeltest.Settings(entries...)
	for n, want := range [][2]string{
		{"", "Bash(done)"}, {"Bash(go test *)", "Bash(go test ./a)"}, {"Bash(docker logs *)", "Bash(docker *)"}, {"", "Bash(rm -rf b)"},
	} {
		after := s.With(run(s, past, tidy.Steps()[:n+1]...).Change())
		before := s.With(run(s, past, tidy.Steps()[:n]...).Change())
		has := func(s *model.Settings, text string) bool { return len(s.Find(model.Allow, text)) > 0 }
		if want[0] != "" && !has(after, want[0]) || has(after, want[1]) || !has(before, want[1]) {
			t.Errorf("after step %d the rules are %v", n+1, after.Entries(model.Allow))
		}
		engine := decide.New(after, modeltest.Disk{})
		for _, call := range past.Calls {
			if engine.Judge(call.Call, model.ModeDefault) != model.VerdictAllow {
				t.Errorf("after step %d, %s no longer runs", n+1, call)
			}
		}
		if !has(after, "Bash(TOKEN=hunter22 make old)") || has(after, "Bash(rm *)") {
			t.Errorf("step %d took a secret, or widened a removal", n+1)
		}
	}
}

// The files are other people's, and so are not in the repository. With -v, this prints how far each shrinks.
func TestPublicFilesShrinkAndAllowNoNewHarm(t *testing.T) {
	paths, _ := filepath.Glob("../../../shared/data/settings/*.json")
	var all []*model.Settings
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, modeltest.Parse(true, map[model.Scope]string{model.Local: string(data)}))
	}
	if len(all) == 0 {
		t.Skip("the public settings files are absent")
	}
	slices.SortFunc(
		all,
		func(a, b *model.Settings) int { return len(b.Entries(model.Allow)) - len(a.Entries(model.Allow)) },
	)
	for _, s := range all[:min(len(all), 5)] {
		change := run(s, model.History{}, tidy.Steps()...).Change()
		t.Log(change.Summary)
		both := decide.Compare(decide.New(s, modeltest.Disk{}), decide.New(s.With(change), modeltest.Disk{}))
		for _, h := range programs.Examples() {
			was, is := both.Judge(model.NewCall("Bash", h.Command), model.ModeDefault)
			if is == model.VerdictAllow && was != is && !h.Side {
				t.Errorf("%q runs after the pass", h.Command)
			}
		}
	}
}

func TestDroppingACoveredRuleNeedsItsCover(t *testing.T) {
	s := modeltest.Settings("local allow Bash(make lint)", "local allow Bash(make lint *)")
	change := run(s, model.History{}, tidy.Dead).Change()
	if s.Unmet(change) != nil || modeltest.Settings("local allow Bash(make lint)").Unmet(change) == nil {
		t.Errorf("the change needs %v", change.Needs)
	}
}
