package history_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"permtui/model"
	"permtui/model/denial"
	"permtui/store/history"
	"permtui/store/history/historytest"
)

func TestASessionsOpenCalls(t *testing.T) {
	source, s := start(t)
	followed := source.Session(s.ID)
	wantOpen := func(commands ...string) {
		t.Helper()
		followed.Refresh()
		var got []string
		for _, step := range followed.Steps() {
			if step.Open() {
				got = append(got, step.Subagent+step.Call.Subject())
			}
		}
		if !slices.Equal(got, commands) {
			t.Errorf("open: got %q, want %q", got, commands)
		}
	}
	wantOpen()
	s.Prompt(model.ModePlan)
	s.Start(s.NextID()) // Claude Code can write the start first.
	early := s.Call(bash("early"))
	a, b := s.Call(bash("a")), s.Call(bash("b"))
	sub := s.Subagent("sub ")
	c := sub.Call(bash("c"))
	wantOpen("a", "b", "sub c")
	s.Start(a)
	s.End(b, historytest.DeniedByHook("PermissionRequest", "no"))
	wantOpen("sub c")
	sub.Block(c, "no")
	s.End(early, historytest.RanByPerson)
	s.Rename("mine")
	s.Title("the model's")
	wantOpen()

	var got []string
	for _, step := range followed.Steps() {
		got = append(got, fmt.Sprint(step.Started, step.Outcome, step.ByHook))
	}
	if want := []string{"true 1 false", "true 0 false", "false 2 true", "false 2 false"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	name := followed.Calls()[0].SessionName
	if name != "mine" || followed.Mode() != model.ModePlan || followed.Counts() != (denial.Counts{InTotal: 1}) {
		t.Errorf("got %q, %q, %+v", name, followed.Mode(), followed.Counts())
	}
	if followed.Refresh() {
		t.Error("nothing changed")
	}
}

func TestAGrantedRetryLeavesTheCountInARow(t *testing.T) {
	source, s := start(t)
	s.Title("Deploy")
	block(s, "a")
	s.End(s.Call(bash("a")), historytest.RanByGrant)
	block(s, "b")
	r := deniedIn(source)
	got := r.Counts(refresh(t, r)[0])
	if got != (denial.Counts{InARow: 2, InTotal: 2}) || r.Denials()[0].SessionName != "Deploy" {
		t.Errorf("got %+v in %q", got, r.Denials()[0].SessionName)
	}
}

func TestATallyFollowsNewAndRemovedCalls(t *testing.T) {
	source, s := start(t)
	other := historytest.New(t, source.ConfigDir, "other", filepath.Join(project, "web"))
	tally := history.NewTally(source)
	want := func(changes bool, total int) {
		t.Helper()
		changed, err := tally.Refresh(t.Context(), nil)
		if err != nil || changed != changes || tally.History().Total != total {
			t.Errorf("got %v, %v and %d calls, want %v and %d", changed, err, tally.History().Total, changes, total)
		}
	}
	s.Call(bash("a"))
	want(true, 1)
	want(false, 1)
	s.Call(bash("a"))
	other.Call(bash("b"))
	want(true, 3)
	if got := tally.History().Calls[0].Start; got != other.Cwd {
		t.Errorf("started in %q", got)
	}
	check(t, os.Remove(s.Path))
	want(true, 1)
	check(t, os.Truncate(other.Path, 0))
	want(true, 0)
}

func TestStartsAndVersions(t *testing.T) {
	source := history.Source{ConfigDir: t.TempDir()}
	var want []history.Start
	for i, made := range []struct{ cwd, version string }{
		{project + "-web", "2.1.99"}, {filepath.Join(project, "web"), "2.1.358"},
		{project + "/é😀", "odd"}, {project + "-web", "2.0.400"},
	} {
		s := historytest.New(t, source.ConfigDir, fmt.Sprint(i), made.cwd)
		s.Version = made.version
		s.Title("A row with no folder")
		s.Prompt(model.ModeAuto)
		s.Cwd = "/moved"
		s.Call(bash("ls"))
		used := time.Unix(int64(1e9-i), 0)
		check(t, os.Chtimes(s.Path, used, used))
		want = append(want, history.Start{Path: made.cwd, LastUsed: used})
	}
	got, err := source.Starts(t.Context())
	check(t, err)
	if !slices.Equal(got, want[:3]) {
		t.Errorf("got %v, want %v", got, want[:3])
	}
	if got := source.NewestVersion(); got != "2.1.358" {
		t.Errorf("got version %q", got)
	}
}
