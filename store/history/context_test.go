package history_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"permtui/model"
	"permtui/model/activity"
	"permtui/model/denial"
	"permtui/store/history"
	"permtui/store/history/historytest"
)

func allCalls(t *testing.T, source history.Source) []*activity.Call {
	t.Helper()
	log := history.NewLog(source, history.Options{})
	refresh(t, log)
	return log.Calls()
}

func TestContextIsThePersonsRequestAndTheAgentsWords(t *testing.T) {
	source, s := start(t)
	s.Say("An answer to an earlier request.")
	s.Request("Ship the fix")
	s.Branch = "fix"
	s.Say("I will deploy it.")
	for _, generated := range []string{
		`"isMeta":true,"message":{"content":"A skill's text"}`,
		`"isCompactSummary":true,"message":{"content":"A summary"}`,
		`"origin":{"kind":"task-notification"},"message":{"content":"A hook's output"}`,
		`"message":{"content":"<command-name>/model</command-name>"}`,
		`"message":{"content":[{"type":"text","text":"[Request interrupted by user]"}]}`,
	} {
		s.Append(`{"type":"user",` + generated + "}\n")
	}
	block(s, "deploy")
	sub := s.Subagent("a1")
	sub.Request("The agent's instructions")
	sub.Say("Trying another way.")
	block(sub, "scp")
	s.Request("<command-message>review</command-message><command-name>/review</command-name>" +
		"<command-args>7</command-args>")
	s.Say(strings.Repeat("word ", 500))

	denials := refresh(t, deniedIn(source))
	for i, words := range []string{"Trying another way.", "I will deploy it."} {
		want := denial.Context{Request: "Ship the fix", LastWords: words, Branch: "fix"}
		if denials[i].Context != want {
			t.Errorf("got %+v, want %+v", denials[i].Context, want)
		}
	}
	followed := source.Session(s.ID)
	followed.Refresh()
	if got := followed.Context(""); got.Request != "/review 7" || !strings.HasSuffix(got.LastWords, " word …") {
		t.Errorf("got %+v", got)
	}
	if got := followed.Context("a1"); got.Request != "/review 7" || got.LastWords != "Trying another way." {
		t.Errorf("the subagent's: got %+v", got)
	}
}

func TestAnAnswerGivenInPermtuiIsThePersons(t *testing.T) {
	source, s := start(t)
	for _, result := range []historytest.Result{historytest.RanByPromptHook, historytest.RanByGrant} {
		id := s.Call(bash("npm test"))
		check(t, source.RecordAnswer(s.ID, id))
		s.End(id, result)
	}
	id := s.Call(bash("npm test"))
	check(t, source.RecordAnswer("another session", id))
	s.End(id, historytest.RanByPromptHook)
	s.End(s.Call(bash("npm test")), historytest.RanByPerson)

	var got []activity.By
	calls := allCalls(t, source)
	for _, c := range calls {
		got = append(got, c.By)
	}
	if want := []activity.By{activity.Person, activity.Hook, activity.Person, activity.Person}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := activity.TimesApproved(calls, bash("npm test"), time.Time{}); got != 3 {
		t.Errorf("approved %d times, want 3", got)
	}
}

func TestASessionThatMovedShowsInBothProjects(t *testing.T) {
	old, s := start(t)
	moved := history.Source{ConfigDir: old.ConfigDir, Roots: []string{filepath.FromSlash("/home/u/api")}}
	s.Prompt(model.ModeAuto)
	block(s, "before")
	inOld, inNew, followed := deniedIn(old), deniedIn(moved), old.Session(s.ID)
	wantDenied(t, inOld, "before")
	followed.Refresh()

	// The file may be seen in its new place before the row that says why.
	s.Move(moved.Roots[0])
	whole := read(t, s.Path)
	lastRow := strings.LastIndex(whole[:len(whole)-1], "\n") + 1
	check(t, os.Truncate(s.Path, int64(lastRow)))
	wantDenied(t, inNew)
	s.Append(whole[lastRow:])
	block(s, "after")

	wantDenied(t, inNew, "after", "before")
	wantDenied(t, deniedIn(moved), "after", "before")
	wantDenied(t, deniedIn(moved.Elsewhere()))
	wantDenied(t, inOld, "before")
	wantDenied(t, deniedIn(old), "before")
	wantDenied(t, deniedIn(old.Elsewhere()), "after")
	if got := fmt.Sprint(inNew.Denials()[0].Start, inNew.Denials()[1].Start); got != s.Cwd+project {
		t.Errorf("each call keeps the start folder of its time, but got %s", got)
	}
	followed.Refresh()
	if len(followed.Steps()) != 2 {
		t.Errorf("the followed session has %+v", followed.Steps())
	}
	if starts, err := moved.Starts(t.Context()); err != nil || len(starts) != 1 || starts[0].Path != s.Cwd {
		t.Errorf("got %v, %v", starts, err)
	}
}

// hookOutput writes the row in which Claude Code 2.1.358 keeps what a PreToolUse hook printed.
func hookOutput(s *historytest.Session, id, command, reason string) {
	stdout := fmt.Sprintf(`{"hookSpecificOutput":{"permissionDecision":"allow","permissionDecisionReason":%q}}`, reason)
	s.Append(fmt.Sprintf(`{"type":"attachment","attachment":{"type":"hook_success","hookName":"PreToolUse:Bash",`+
		`"toolUseID":%q,"hookEvent":"PreToolUse","stdout":%q,"command":%q}}`+"\n", id, stdout, command))
}

func TestTheHooksOutputSaysWhatLetACallRun(t *testing.T) {
	for _, c := range []struct {
		command, reason string
		by              activity.By
		kinds           string
	}{
		{"/bin/permtui hook pre --allow=read", "permtui allows @read, @build.", activity.Hook, "@read, @build"},
		{"/bin/permtui hook pre", "Approved once in permtui", activity.Person, ""},
		{"/bin/guard", "permtui allows @read.", activity.Hook, ""},
	} {
		source, s := start(t)
		id := s.Call(bash("make"))
		hookOutput(s, id, c.command, c.reason)
		s.End(id, historytest.RanByGrant)
		if got := allCalls(t, source)[0]; got.By != c.by || got.AllowedKinds != c.kinds ||
			got.ByOtherHook != (c.command == "/bin/guard") {
			t.Errorf("%s, %s: got %+v", c.command, c.reason, got.Record)
		}
	}
}

func TestAMessageTypedDuringATurnIsARequest(t *testing.T) {
	source, s := start(t)
	s.Request("Ship the fix")
	s.Append(`{"type":"attachment","attachment":{"type":"queued_command","prompt":"To staging only",` +
		`"commandMode":"prompt","origin":{"kind":"human"}},"gitBranch":"HEAD"}` + "\n")
	followed := source.Session(s.ID)
	followed.Refresh()
	if got := followed.Context(""); got != (denial.Context{Request: "To staging only"}) {
		t.Errorf("got %+v", got)
	}
}
