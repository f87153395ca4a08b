package history_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"permtui/model"
	"permtui/model/denial"
	"permtui/store/history"
	"permtui/store/history/historytest"
)

var project = filepath.FromSlash("/home/u/shop")

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func refresh(t testing.TB, r *history.Log) []denial.Denial {
	t.Helper()
	_, err := r.Refresh(t.Context(), nil)
	check(t, err)
	return r.Denials()
}

func deniedIn(source history.Source) *history.Log {
	return history.NewLog(source, history.Options{DeniedOnly: true, Context: true})
}

func bash(command string) model.Call { return model.NewCall("Bash", command) }

func block(s *historytest.Session, command string) { s.Block(s.Call(bash(command)), "[Rule] no") }

func start(t *testing.T) (history.Source, *historytest.Session) {
	source := history.Source{ConfigDir: t.TempDir(), Roots: []string{project}}
	return source, historytest.New(t, source.ConfigDir, "one", project)
}

func wantDenied(t *testing.T, r *history.Log, commands ...string) {
	t.Helper()
	var got []string
	for _, d := range refresh(t, r) {
		got = append(got, d.Call.Subject())
	}
	if !slices.Equal(got, commands) {
		t.Errorf("denied: got %q, want %q", got, commands)
	}
}

func read(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	check(t, err)
	return string(data)
}

func TestASessionIsPlacedByItsFirstFolder(t *testing.T) {
	source, s := start(t)
	worktree := filepath.FromSlash("/srv/trees/fix é😀")
	source.Roots = append(source.Roots, worktree)
	s.Prompt(model.ModeAuto)
	s.Cwd = filepath.FromSlash("/elsewhere")
	block(s, "moved away")
	block(s.Subagent("a1"), "subagent")
	block(historytest.New(t, source.ConfigDir, "below", filepath.Join(project, "web")), "below")
	block(historytest.New(t, source.ConfigDir, "tree", worktree), "worktree")
	neighbour := historytest.New(t, source.ConfigDir, "neighbour", project+"-web") // The same folder as "below".
	neighbour.Prompt(model.ModeAuto)
	neighbour.Cwd = project
	block(neighbour, "neighbour")
	block(neighbour.Subagent("a2"), "neighbour's subagent")

	wantDenied(t, deniedIn(source), "worktree", "below", "subagent", "moved away")
	wantDenied(t, deniedIn(history.Source{ConfigDir: source.ConfigDir}),
		"neighbour's subagent", "neighbour", "worktree", "below", "subagent", "moved away")
}

func TestAFolderNameThatWasCut(t *testing.T) {
	root := filepath.FromSlash("/" + strings.Repeat("deep/", 60) + "end")
	source := history.Source{ConfigDir: t.TempDir(), Roots: []string{root}}
	s := historytest.New(t, source.ConfigDir, "one", root)
	s.Path = filepath.Join(source.ConfigDir, "projects", model.FolderName(root)[:200]+"-1x2y3z", "one.jsonl")
	block(s, "a")
	wantDenied(t, deniedIn(source), "a")
}

func TestFollowsATranscript(t *testing.T) {
	source, s := start(t)
	r := deniedIn(source)
	wantDenied(t, r)
	block(s, "a")
	first := read(t, s.Path)
	id := s.Call(bash("b"))
	wantDenied(t, r, "a")
	s.Block(id, "no")
	wantDenied(t, r, "b", "a")

	whole := read(t, s.Path)
	check(t, os.Truncate(s.Path, int64(len(whole)-30)))
	wantDenied(t, r, "a")
	s.Append(whole[len(whole)-30:])
	wantDenied(t, r, "b", "a")

	check(t, os.WriteFile(s.Path, []byte(strings.Repeat(" ", len(whole))+strings.Replace(first, `"a"`, `"c"`, 1)), 0o600))
	wantDenied(t, r, "c")
	check(t, os.WriteFile(s.Path+".new", []byte(whole), 0o600))
	check(t, os.Rename(s.Path+".new", s.Path))
	wantDenied(t, r, "b", "a")
	check(t, os.RemoveAll(filepath.Dir(s.Path)))
	wantDenied(t, r)
}

func TestWhatWasReadIsNotReadAgain(t *testing.T) {
	source, s := start(t)
	block(s, "old")
	s.Finish(s.Call(bash("ls")), strings.Repeat("x", 5000))
	r := deniedIn(source)
	wantDenied(t, r, "old")
	check(t, os.WriteFile(s.Path, []byte(strings.Replace(read(t, s.Path), "old", "odd", 1)), 0o600))
	block(s, "new")
	wantDenied(t, r, "new", "old")
}

func TestOutputThatQuotesADenialIsNone(t *testing.T) {
	source, s := start(t)
	s.Finish(s.Call(bash("cat")), recording(t, "classifier-block"))
	s.Finish(s.Call(bash("cat")), recording(t, "deny-rule-read-2.1.246"))
	id := s.Call(bash("mcp"))
	s.Append(`{"type":"user","toolUseResult":{"toolDenialKind":"automode-blocked"},"message":{"content":[` +
		`{"type":"tool_result","is_error":true,"tool_use_id":"` + id + `","content":"Exit code 1"}]}}` + "\n")
	wantDenied(t, deniedIn(source))
}

func TestParallelCallsKeepTheirOwnResults(t *testing.T) {
	source, s := start(t)
	for range 300 {
		s.Finish(s.Call(bash("before")), "")
	}
	var ids []string
	for i := range 40 {
		ids = append(ids, s.Call(bash(fmt.Sprint("call ", i))))
	}
	s.Block(ids[0], "no")
	s.Finish(ids[2], "")
	s.Block(ids[39], "no")
	s.Block("unknown", "no")
	wantDenied(t, deniedIn(source), "call 39", "call 0")
}

func TestALineOverTheLimitIsSkippedAndCounted(t *testing.T) {
	source, s := start(t)
	block(s, "a")
	s.Finish(s.Call(bash("large")), strings.Repeat("x", 1<<20))
	r := deniedIn(source)
	check(t, os.Truncate(s.Path, 67<<20))
	wantDenied(t, r, "a")
	s.Append("its end\n")
	block(s, "b")
	wantDenied(t, r, "b", "a")
	if got := r.Skipped().String(); got != "Skipped 1 transcript line over 64 MiB." {
		t.Errorf("got %q", got)
	}
}

func TestCounts(t *testing.T) {
	source, s := start(t)
	r := deniedIn(source)
	want := func(inARow, inTotal int) {
		t.Helper()
		if got := r.Counts(refresh(t, r)[0]); got != (denial.Counts{InARow: inARow, InTotal: inTotal}) {
			t.Errorf("got %+v, want %d in a row and %d in total", got, inARow, inTotal)
		}
	}
	block(s, "a")
	s.DenyByRule(s.Call(bash("b")))
	block(s, "c")
	want(2, 2)
	s.Finish(s.Call(bash("ls")), "")
	want(0, 2)
	for range 17 {
		block(s, "d")
		s.Finish(s.Call(bash("ls")), "")
	}
	want(0, 19)
	block(s, "e")
	want(1, 0)
}

func TestOutcome(t *testing.T) {
	source, s := start(t)
	block(s, "a")
	ran, stopped := s.Call(bash("a")), s.Call(bash("a"))
	r := deniedIn(source)
	refresh(t, r)
	if got := r.Outcome(s.ID, ran); got != denial.NoResult {
		t.Errorf("before its result: got %v", got)
	}
	s.DenyByRule(stopped)
	s.Finish(ran, "")
	if a, b := r.Outcome(s.ID, ran), r.Outcome(s.ID, stopped); a != denial.Finished || b != denial.Stopped {
		t.Errorf("got %v and %v", a, b)
	}
	if got := r.Outcome("another", ran); got != denial.NoResult {
		t.Errorf("in another session: got %v", got)
	}
}

func TestAmongManySessionsARunningOneIsSeenAtOnce(t *testing.T) {
	const count = 400
	source, _ := start(t)
	var sessions []*historytest.Session
	for i := range count {
		s := historytest.New(t, source.ConfigDir, fmt.Sprint(i), project)
		s.Prompt(model.ModeAuto)
		old := time.Now().Add(-time.Duration(i+1) * time.Hour)
		check(t, os.Chtimes(s.Path, old, old))
		check(t, os.Chtimes(filepath.Dir(s.Path), old, old))
		sessions = append(sessions, s)
	}
	r := deniedIn(source)
	wantDenied(t, r)
	var looked atomic.Int64
	changed, err := r.Refresh(t.Context(), func(int, int) { looked.Add(1) })
	if changed || err != nil || looked.Load() > count/2 {
		t.Errorf("an idle refresh looked at %d sessions, and gave %v, %v", looked.Load(), changed, err)
	}
	sessions[count-1].RunIn(os.Getpid(), "busy")
	block(sessions[count-1], "running")
	wantDenied(t, r, "running")
	block(sessions[count-2], "ended")
	for range 5 {
		refresh(t, r)
	}
	wantDenied(t, r, "ended", "running")
}

func TestACancelledRefreshLosesNothing(t *testing.T) {
	source, s := start(t)
	block(s, "a")
	r := deniedIn(source)
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := r.Refresh(ctx, func(int, int) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	wantDenied(t, r, "a")
}

func TestLive(t *testing.T) {
	source, s := start(t)
	s.RunIn(os.Getpid(), "busy")
	historytest.New(t, source.ConfigDir, "crashed", project).RunIn(1<<30, "idle")
	recorded := strings.Replace(read(t, "testdata/live-session.json"), `"procStart":"225687",`, "", 1)
	recorded = strings.Replace(recorded, "1272", fmt.Sprint(os.Getppid()), 1)
	reused := strings.Replace(strings.Replace(recorded, "1798220193638", "1500000000000", 1), "c947", "dead", 1)
	recorded = strings.Replace(recorded, "1798220193638", fmt.Sprint(time.Now().UnixMilli()), 1)
	dir := filepath.Join(source.ConfigDir, "sessions")
	check(t, os.WriteFile(filepath.Join(dir, "reused.json"), []byte(reused), 0o600))
	check(t, os.WriteFile(filepath.Join(dir, "recorded.json"), []byte(recorded), 0o600))
	check(t, os.WriteFile(filepath.Join(dir, "other.key"), []byte(strings.Replace(recorded, "c947", "0000", 1)), 0o600))

	live := source.Live()
	if len(live) != 2 || live["one"].Idle() || live["c947dda4-0030-4987-ae65-f3972e80f5a0"].Status != "idle" {
		t.Errorf("got %+v", live)
	}
	mine, _ := source.LiveIn(os.Getpid())
	if _, runs := source.LiveIn(1 << 30); mine.Session != "one" || runs {
		t.Errorf("got %+v, and %t for a dead process", mine, runs)
	}
}
