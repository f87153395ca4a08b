package history_test

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"testing"
	"time"

	"permtui/model"
	"permtui/store/history/historytest"
)

func TestCallsAreCountedOnceWithoutTheirProse(t *testing.T) {
	source, s := start(t)
	began := time.Date(2026, 3, 1, 9, 0, 0, 0, time.UTC)
	call := func(s *historytest.Session, minute int, tool, input string) string {
		s.Time = began.Add(time.Duration(minute) * time.Minute)
		return s.Call(model.Call{Tool: tool, Input: json.RawMessage(input)})
	}
	s.Finish(call(s, 0, "Bash", `{"command":"make","description":"Build","timeout":5}`), "")
	s.Block(call(s, 1, "Bash", `{"timeout":5,"description":"Build again","command":"make"}`), "no")
	call(s, 2, "Write", `{"file_path":"/a","content":"one"}`)
	call(s.Subagent("a1"), 3, "Write", `{"file_path":"/a","content":"two"}`)
	call(s, 4, "Agent", `{"subagent_type":"Explore","model":"opus","prompt":"Look around"}`)
	call(s, 5, "TodoWrite", `{"todos":[{"content":"x"}]}`)
	call(historytest.New(t, source.ConfigDir, "neighbour", project+"-web"), 6, "Bash", `{"command":"make"}`)

	past, skipped, err := source.Calls(t.Context(), nil)
	check(t, err)
	var got []string
	for _, c := range past.Calls {
		got = append(got, fmt.Sprintf("%s %s %d/%d %v", c.Tool, c.Input, c.Denied, c.Count, c.Last.Sub(began)))
		if c.Cwd != project {
			t.Errorf("%s is in %q", c, c.Cwd)
		}
	}
	want := []string{
		`TodoWrite {} 0/1 5m0s`,
		`Agent {"model":"opus","subagent_type":"Explore"} 0/1 4m0s`,
		`Write {"file_path":"/a"} 0/2 3m0s`,
		`Bash {"command":"make","timeout":5} 1/2 1m0s`,
	}
	if !slices.Equal(got, want) || past.Total != 6 || !past.Since.Equal(began) || skipped.String() != "" {
		t.Errorf("got %q, %d calls since %v, %v", got, past.Total, past.Since, skipped)
	}
}

func TestLatestMode(t *testing.T) {
	source, older := start(t)
	if got := source.LatestMode(); got != "" {
		t.Errorf("with no session: got %q", got)
	}
	latest := historytest.New(t, source.ConfigDir, "latest", project)
	silent := historytest.New(t, source.ConfigDir, "silent", project)
	neighbour := historytest.New(t, source.ConfigDir, "neighbour", project+"-web")
	older.Prompt(model.ModePlan)
	latest.Prompt(model.ModeDefault)
	latest.Prompt(model.ModeAuto)
	latest.Finish(latest.Call(bash("cat")), `{"permissionMode":"bypassPermissions"}`)
	silent.Call(bash("ls"))
	neighbour.Prompt(model.ModeDontAsk)
	for i, s := range []*historytest.Session{older, latest, silent, neighbour} {
		when := time.Now().Add(time.Duration(i-9) * time.Minute)
		check(t, os.Chtimes(s.Path, when, when))
	}
	if got := source.LatestMode(); got != model.ModeAuto {
		t.Errorf("got %q, want auto", got)
	}
}
