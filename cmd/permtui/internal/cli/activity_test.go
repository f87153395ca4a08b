package cli

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"permtui/model"
	"permtui/model/activity"
	"permtui/model/kind"
	"permtui/store/history/historytest"
)

type activityReport struct {
	Calls   []listedCall    `json:"calls"`
	Summary activitySummary `json:"summary"`
}

func ran(s *historytest.Session, command string, result historytest.Result) {
	s.End(s.Call(model.NewCall("Bash", command)), result)
}

func TestActivityFiltersAndExplains(t *testing.T) {
	const heredoc, destroy = "cat > main.go <<'EOF'\npackage main\nEOF", "cd infra\nterraform destroy"
	m := newMachine(t)
	if got := m.succeed("activity", "--json").stdout; !strings.Contains(got, `"calls": [],`) {
		t.Errorf("with no transcripts: got %s", got)
	}
	s := historytest.New(t, m.ConfigDir, "one", m.Project)
	s.Prompt(model.ModeAcceptEdits)
	ran(s, heredoc, historytest.RanByCommandCheck)
	ran(s, "ls", historytest.RanByCommandCheck)
	ran(s, "git push --force", historytest.Result{Failed: true}) // Claude Code 2.1.246 records no cause.
	ran(s, destroy, historytest.RanByPerson)
	ran(s, "npm test", historytest.RanByGrant)
	m.succeed("add", "allow", "@build @read") // This must not change the guesses at calls that no hook allowed.

	if both := report[activityReport](m, "activity", "--kind=git", "--kind=infrastructure"); len(both.Calls) != 2 {
		t.Errorf("two kinds give %d calls, want 2", len(both.Calls))
	}
	for flags, want := range map[string][]string{
		"--risky":               {destroy, "git push --force"},
		"--kind=@Git":           {"git push --force"},
		"--kind=git/force-push": {"git push --force"},
		"--kind='@git',secrets": {"git push --force"},
		"--kind=secrets":        nil,
		"--by=person":           {destroy, "git push --force"},
	} {
		var got []string
		for _, c := range report[activityReport](m, "activity", flags).Calls {
			got = append(got, model.Call{Tool: c.Tool, Input: c.Input}.Subject())
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", flags, got, want)
		}
	}
	all := report[activityReport](m, "activity")
	if push := all.Calls[2]; !push.Failed || !slices.Contains(push.Kinds, kind.Git) || all.Calls[1].Failed {
		t.Errorf("got %+v", push)
	}
	if all.Calls[3].Likely != activity.ReadOnly || all.Calls[4].Likely != activity.Mode || all.Summary.Calls != 5 {
		t.Errorf("got %+v", all)
	}
	text := m.succeed("activity").stdout
	for _, want := range []string{
		"likely @build", "Bash(… terraform destroy)", "Bash(git push --force) failed", filepath.Base(m.Project) + " · one",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in:\n%s", want, text)
		}
	}
}

func TestSessionsSecretsAreMaskedUnlessRevealed(t *testing.T) {
	const token = "s3cr3tT0kenValue99"
	m := newMachine(t)
	s := historytest.New(t, m.ConfigDir, "one", m.Project)
	command := "API_TOKEN=" + token + " git push --force"
	tool := model.Call{Tool: "mcp__shop__login", Input: json.RawMessage(`{"auth":{"api_key":"` + token + `"}}`)}
	m.Write(model.Local, `{"permissions": {"allow": ["Bash(`+command+`)"]}}`)
	m.Trust()
	ran(s, command, historytest.RanByRule("localSettings"))
	s.Finish(s.Call(tool), "")
	s.Block(s.Call(model.NewCall("Bash", command)), "It sends API_TOKEN="+token)
	s.Call(model.NewCall("Bash", command))
	s.Ask(os.Getpid())
	for _, name := range []string{"activity", "denials", "sessions"} {
		asJSON := m.succeed(name, "--json").stdout
		if !json.Valid([]byte(asJSON)) || !strings.Contains(asJSON, `"git"`) {
			t.Errorf("%s gives no JSON with kinds: %s", name, asJSON)
		}
		for _, got := range []string{asJSON, m.succeed(name).stdout} {
			if strings.Contains(got, token) || !strings.Contains(got, "API_TOKEN=[masked]") {
				t.Errorf("%s does not mask: %s", name, got)
			}
		}
		for _, got := range []string{m.succeed(name, "--json", "--reveal").stdout, m.succeed(name, "--reveal").stdout} {
			if !strings.Contains(got, token) || strings.Contains(got, "[masked]") {
				t.Errorf("%s does not reveal: %s", name, got)
			}
		}
	}
}
