package cli

import (
	"strings"
	"testing"
	"time"

	"permtui/model"
	"permtui/model/denial"
	"permtui/store/history/historytest"
)

func TestDenials(t *testing.T) {
	m := newMachine(t)
	if got := m.succeed("denials", "--json").stdout; !strings.Contains(got, `"denials": []`) {
		t.Errorf("with no transcripts: got %s", got)
	}
	here := historytest.New(t, m.ConfigDir, "here", m.Project)
	here.Time = time.Date(2020, 1, 2, 3, 4, 5, 0, time.UTC)
	here.Block(here.Call(model.NewCall("Bash", "echo \x1b[2J\u202e")), "[Rule] \x1b]0;title\a")
	here.Time = time.Time{}
	subagent := here.Subagent("a1")
	subagent.DenyByRule(subagent.Call(model.NewCall("Read", ".env")))
	elsewhere := historytest.New(t, m.ConfigDir, "elsewhere", m.Home)
	elsewhere.Block(elsewhere.Call(model.NewCall("Bash", "make")), "no")

	got := report[denialsReport](m, "denials").Denials
	if len(got) != 2 || got[0].Kind != denial.Rule || got[0].Subagent != "a1" || got[0].Tool != "Read" {
		t.Fatalf("got %+v", got)
	}
	if d := got[1]; d.ID != "toolu_1" || d.Kind != denial.Classifier || d.Reason != "[Rule] \x1b]0;title\a" ||
		d.Time != "2020-01-02T03:04:05.000Z" || d.Session != "here" || d.Cwd != m.Project {
		t.Errorf("got %+v", d)
	}
	if all := report[denialsReport](m, "denials", "--all").Denials; len(all) != 3 || all[0].Session != "elsewhere" {
		t.Errorf("with --all: got %+v", all)
	}
	text := m.succeed("denials").stdout
	if !strings.Contains(text, `classifier  Bash(echo \x1b[2J\u202e)`) || strings.ContainsAny(text, "\x1b\a\u202e") {
		t.Errorf("got %q", text)
	}
}
