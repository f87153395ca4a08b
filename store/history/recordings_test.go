package history_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"permtui/model/activity"
	"permtui/model/denial"
	"permtui/store/history"
	"permtui/store/history/historytest"
)

const mockReason = "[Mock Rule] mock says no"

// recordings says what each transcript in testdata holds. An empty kind means no denial.
var recordings = map[string]struct {
	kind         denial.Kind
	call, reason string
}{
	"builtin-dialog-approve":    {},
	"interrupted-not-a-denial":  {},
	"wake-then-hook-allow":      {},
	"classifier-block":          {denial.Classifier, "Bash(touch /home/u/BLOCK1)", mockReason},
	"classifier-block-headless": {denial.Classifier, "Bash(touch /home/u/BLOCKp)", mockReason},
	"classifier-block-subagent": {denial.Classifier, "Bash(touch /home/u/BLOCKsub)", mockReason},
	"classifier-block-write":    {denial.Classifier, "Write(/home/u/proj/.claude/BLOCK2.json)", mockReason},
	"classifier-block-no-explanation": {denial.Classifier, "Bash(touch /home/u/BLOCKQ1)",
		"The server-side auto mode classifier judged this action dangerous (it gave no explanation)"},
	"classifier-no-verdict":          {denial.NoVerdict, "Bash(touch /home/u/GARBLE1)", ""},
	"classifier-unavailable":         {denial.NoVerdict, "Bash(touch /home/u/UNAVAILp)", ""},
	"classifier-unavailable-2.1.246": {denial.NoVerdict, "Bash(touch /home/u/BLOCK)", ""},
	"classifier-unparsable":          {denial.NoVerdict, "Bash(touch /home/u/BLOCKl)", ""},
	"deny-rule":                      {denial.Rule, "Bash(touch /home/u/BLOCKdeny)", ""},
	"deny-rule-2.1.246":              {denial.Rule, "Bash(touch /home/u/denied)", ""},
	"deny-rule-subagent":             {denial.Rule, "Bash(touch /home/u/denied)", ""},
	"deny-rule-fetch-2.1.246":        {denial.Rule, "WebFetch(https://no.test/)", ""},
	"deny-rule-read-2.1.246":         {denial.Rule, "Read(/home/u/proj/.env)", ""},
	"deny-rule-read": {denial.Rule, "Read(/home/u/proj/.env)",
		"File is in a directory that is denied by your permission settings."},
	"dont-ask": {denial.Mode, "Bash(touch /home/u/x1)",
		"Permission to use Bash has been denied because Claude Code is running in don't ask mode."},
	"dont-ask-2.1.246":           {denial.Mode, "Bash(touch /home/u/x)", ""},
	"headless-no-prompt":         {denial.Unattended, "Bash(touch /home/u/x2)", ""},
	"headless-no-prompt-2.1.246": {denial.Unattended, "Write(a/../rel.txt)", ""},
	"hook-block":                 {denial.Hook, "Bash(touch /home/u/hookdeny)", ""},
	"hook-block-2.1.246":         {denial.Hook, "Bash(touch hookjson)", "json nope"},
	"sdk-refusal":                {denial.User, "Bash(touch sdk-deny)", "Not now"},
	"rewritten-call": {denial.Classifier, "Bash(touch /home/u/BLOCK1)",
		"Auto mode flagged this Bash call as written, and a hook then changed it, so nothing has reviewed what would run."},
	"read-block":              {denial.ReadBlock, "Read(/home/u/out.txt)", ""},
	"read-block-bash":         {denial.ReadBlock, "Bash(cat /home/u/out.txt)", ""},
	"write-block":             {denial.WriteBlock, "Write(/home/u/o.txt)", ""},
	"deny-instead":            {denial.DenyInstead, "Bash(touch x)", ""},
	"deny-instead-ask-rule":   {denial.MustAsk, "Bash(touch x)", ""},
	"deny-instead-protected":  {denial.MustAsk, "Write(/home/u/proj/.git/config)", ""},
	"deny-instead-read-block": {denial.ReadBlock, "Bash(cat /home/u/out.txt)", ""},
	"headless-ask-rule":       {denial.Unattended, "Bash(touch x)", ""},
	"user-rejected":           {denial.User, "Bash(touch /home/u/BLOCKask)", ""},
}

func recording(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name+".jsonl"))
	check(t, err)
	return string(data)
}

func denialsIn(t testing.TB, text string) []denial.Denial {
	t.Helper()
	source := history.Source{ConfigDir: t.TempDir()}
	historytest.New(t, source.ConfigDir, "one", project).Append(text)
	return refresh(t, deniedIn(source))
}

func TestRecordings(t *testing.T) {
	if paths, _ := filepath.Glob("testdata/*.jsonl"); len(paths) != len(recordings) {
		t.Errorf("testdata has %d transcripts, and the table %d", len(paths), len(recordings))
	}
	for name, want := range recordings {
		t.Run(name, func(t *testing.T) {
			got := denialsIn(t, recording(t, name))
			if want.kind == "" && len(got) == 0 {
				return
			}
			if len(got) != 1 {
				t.Fatalf("got %d denials: %+v", len(got), got)
			}
			d := got[0]
			if d.Kind != want.kind || d.Call.String() != want.call || want.reason != "" && d.Reason != want.reason {
				t.Errorf("got %s %s %q, want %+v", d.Kind, d.Call, d.Reason, want)
			}
			if d.ID == "" || d.Reason == "" || d.Time.IsZero() || len(d.Session) != 36 || d.Cwd != "/home/u/proj" ||
				(d.Subagent != "") != strings.Contains(name, "subagent") {
				t.Errorf("incomplete: %+v", d)
			}
		})
	}
}

func TestRefusalsAtAPrompt(t *testing.T) {
	var got []string
	for _, d := range denialsIn(t, recording(t, "activity/session")) {
		got = append(got, fmt.Sprint(d.Call.Subject(), ": ", d.Kind, " ", d.Remedy() != d.Kind.Remedy()))
	}
	want := []string{"touch no: user false", "touch stopped: user false", "touch refused: hook true"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnAppsRefusalNamesTheApp(t *testing.T) {
	if d := denialsIn(t, recording(t, "sdk-refusal"))[0]; !strings.HasPrefix(d.Remedy(), "The app") {
		t.Errorf("the advice is %q", d.Remedy())
	}
}

// The names are those that Claude Code 2.1.358 gave the folders.
func TestFoldersWithNonASCIINames(t *testing.T) {
	long := "/home/u/" + strings.Repeat("😀", 50) + "/" + strings.Repeat("é", 100) + "/tail"
	for cwd, name := range map[string]string{
		"/home/u/😀 café 日本":               "-home-u----caf----",
		"/home/u/cafe\u0301-\u304b\u3099": "-home-u-cafe----",
		long:                              "-home-u" + strings.Repeat("-", 194) + "9ugz41",
	} {
		source := history.Source{ConfigDir: t.TempDir(), Roots: []string{filepath.FromSlash(cwd)}}
		s := historytest.New(t, source.ConfigDir, "one", source.Roots[0])
		s.Path = filepath.Join(source.ConfigDir, "projects", name, "one.jsonl")
		block(s, "a")
		wantDenied(t, deniedIn(source), "a")
	}
}

// respell writes every row with sorted keys, escaped "<" and generous spacing.
func respell(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		var row map[string]any
		_ = json.Unmarshal([]byte(line), &row)
		data, _ := json.MarshalIndent(row, "", "\t")
		data = bytes.ReplaceAll(bytes.ReplaceAll(data, []byte("\n"), []byte(" ")), []byte(`": `), []byte(`" : `))
		out.Write(append(data, '\n'))
	}
	return out.String()
}

func TestRecordingsSavedOtherwise(t *testing.T) {
	variants := map[string]func(string) string{
		"respelt":          respell,
		"CRLF":             func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
		"byte-order mark":  func(s string) string { return "\uFEFF" + s },
		"no last line end": func(s string) string { return strings.TrimSuffix(s, "\n") },
		"among rubbish":    func(s string) string { return strings.ReplaceAll(s, "\n", "\n\n[1]\nnull\n{\"a\":\xff\n") },
	}
	gist := func(denials []denial.Denial) []denial.Denial {
		for i := range denials {
			denials[i].Call.Input = json.RawMessage(denials[i].Call.Subject())
		}
		return denials
	}
	for name := range recordings {
		text := recording(t, name)
		want := gist(denialsIn(t, text))
		for variant, change := range variants {
			if got := gist(denialsIn(t, change(text))); !reflect.DeepEqual(got, want) {
				t.Errorf("%s, %s: got %+v, want %+v", name, variant, got, want)
			}
		}
	}
}

func TestACommandCannotPoseAsAnotherKind(t *testing.T) {
	text := strings.ReplaceAll(recording(t, "deny-rule-2.1.246"), "touch /home/u/denied",
		"echo has been denied because Claude Code is running in don't ask mode")
	if got := denialsIn(t, text); len(got) != 1 || got[0].Kind != denial.Rule {
		t.Errorf("got %+v, want one denial by a rule", got)
	}
}

// streamedEqualsLog checks that EachCall and a Log give the same calls, and returns them.
func streamedEqualsLog(t *testing.T, source history.Source) []*activity.Call {
	t.Helper()
	describe := func(c *activity.Call) string {
		return fmt.Sprintln(c.ID, c.Session, c.SessionName, c.Subagent, c.Tool, string(c.Input), c.Cwd, c.Start, c.Mode,
			c.Record, c.Outcome, c.Time().UnixMicro())
	}
	var streamed, logged []string
	_, err := source.EachCall(t.Context(), time.Time{}, nil, func(c *activity.Call) error {
		streamed = append(streamed, describe(c))
		return nil
	})
	check(t, err)
	calls := slices.DeleteFunc(allCalls(t, source), func(c *activity.Call) bool { return !c.Ran() && !c.Refused() })
	for _, c := range calls {
		logged = append(logged, describe(c))
	}
	if !slices.Equal(slices.Sorted(slices.Values(streamed)), slices.Sorted(slices.Values(logged))) {
		t.Errorf("streamed: %q\nlogged: %q", streamed, logged)
	}
	return calls
}

func TestTheRecordedCausesOfCalls(t *testing.T) {
	source, s := start(t)
	source.Roots = nil
	s.Append(recording(t, "activity/session"))
	s.Append(recording(t, "activity/session")) // As a resumed session may.
	calls := streamedEqualsLog(t, source)
	cases := strings.Split(strings.TrimSpace(read(t, "testdata/activity/causes.tsv")), "\n")[1:]
	if len(calls) != len(cases) {
		t.Fatalf("got %d calls, want %d", len(calls), len(cases))
	}
	for i, line := range cases {
		c, fields := calls[len(calls)-1-i], strings.Split(line, "\t")
		id, cause, fails := fields[0], fields[3], strings.HasSuffix(line, "fails")
		right := string(c.By) == cause || c.Gap == activity.EachPartPassed || cause == "denied" && c.Refused()
		if c.ID != id || !right || fails != (c.Outcome == activity.Failed) {
			t.Errorf("%s: got %+v", line, c)
		}
	}
}

// FuzzTranscript checks that any bytes give usable calls, and the same denials whether read at once or as they grow.
func FuzzTranscript(f *testing.F) {
	for name := range recordings {
		f.Add(recording(f, name), 1500)
	}
	f.Add(`{"type":"user","cwd":"/a","message":{"content":"Go"}}`+"\n"+`{"relocatedCwd":"/home/u/shop"}`+"\n"+
		recording(f, "classifier-block"), 60)
	source := history.Source{ConfigDir: f.TempDir()}
	f.Fuzz(func(t *testing.T, text string, cut int) {
		// A part that is valid JSON is taken for a whole line, so the cut goes elsewhere.
		cut = min(max(cut, 0), len(text))
		last := text[strings.LastIndex(text[:cut], "\n")+1 : cut]
		if json.Valid([]byte(strings.TrimPrefix(last, "\uFEFF"))) {
			cut -= len(last)
		}
		s := historytest.New(t, source.ConfigDir, "one", project)
		defer os.Remove(s.Path)
		s.Append(text[:cut])
		growing := deniedIn(source)
		refresh(t, growing)
		s.Append(text[cut:])
		got, want := refresh(t, growing), refresh(t, deniedIn(source))
		if !reflect.DeepEqual(got, want) {
			t.Errorf("in two parts: %+v\nat once: %+v", got, want)
		}
		for _, d := range want {
			if d.ID == "" || d.Session == "" || d.Call.Tool == "" || !json.Valid(d.Call.Input) || d.Call.Input[0] != '{' {
				t.Errorf("unusable denial: %+v", d)
			}
		}
		streamedEqualsLog(t, source)
		past, _, err := source.Calls(t.Context(), nil)
		check(t, err)
		for _, call := range past.Calls {
			if !json.Valid(call.Input) || call.Denied > call.Count {
				t.Errorf("unusable call: %+v", call)
			}
		}
	})
}
