package cli

import (
	"encoding/json"
	"time"

	"github.com/spf13/cobra"

	"permtui/cmd/permtui/internal/output"
	"permtui/model"
	"permtui/model/activity"
	"permtui/model/display"
	"permtui/model/kind"
	"permtui/model/prompt"
	"permtui/store/inbox"
)

type sessionsReport struct {
	Sessions []listedSession `json:"sessions"`
}

type listedSession struct {
	ID      string         `json:"id"`
	Name    string         `json:"name"`
	Cwd     string         `json:"cwd"`
	Status  prompt.Status  `json:"status"`
	Prompts []listedPrompt `json:"prompts"`
	PID     int            `json:"pid"`
	Pane    string         `json:"pane,omitempty"`
}

type listedPrompt struct {
	Tool       string          `json:"tool"`
	Input      json.RawMessage `json:"input"`
	Kind       prompt.Kind     `json:"kind"`
	Since      time.Time       `json:"since"`
	Answerable bool            `json:"answerable"`
	Kinds      []kind.Kind     `json:"kinds"`
}

func newSessionsCmd(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:        "sessions",
		SuggestFor: []string{"prompts", "waiting", "status"},
		Short:      "Print the running sessions, and what they wait for",
		Long: `Print every running session of Claude Code, in any project: whether it is busy,
idle or waiting, and the prompts that it waits at. No command answers a prompt:
open the screen for that.

With --brief, print "2 waiting", or nothing if nothing waits.`,
		Example: `  permtui sessions
  tmux set -g status-right '#(permtui sessions --brief)'`,
		Args: takes(),
	}
	asJSON, brief := jsonFlag(cmd), cmd.Flags().Bool("brief", false, "print only how many prompts wait, for a status bar")
	cmd.MarkFlagsMutuallyExclusive("json", "brief")
	mask := revealFlag(cmd)
	cmd.RunE = a.withStore(func(*cobra.Command, []string) error {
		sessions, prompts := inbox.New(a.store).Sessions()
		if *brief {
			if len(prompts) > 0 {
				a.out.Line("%s waiting", display.Number(len(prompts)))
			}
			return nil
		}
		explainer := a.ops.NewExplainer()
		report := sessionsReport{
			output.Map(sessions, func(s prompt.Session) listedSession { return listSession(s, prompts, explainer, mask) }),
		}
		if *asJSON {
			return a.out.JSON(report)
		}
		a.out.Reveal(mask.reveal)
		a.printSessions(report)
		return nil
	})
	return cmd
}

func listSession(s prompt.Session, prompts []prompt.Prompt, x *activity.Explainer, mask *masker) listedSession {
	listed := listedSession{
		ID: s.ID, Name: mask.text(s.Name), Cwd: s.Cwd, Status: s.Status, PID: s.PID, Pane: s.Pane,
		Prompts: []listedPrompt{},
	}
	for _, p := range prompts {
		if p.Session.ID != s.ID || p.Session.PID != s.PID {
			continue
		}
		if p.Call.Input == nil {
			p.Call.Input = json.RawMessage("{}")
		}
		kinds := []kind.Kind{}
		if p.Call.Tool != "" {
			kinds = kindsOf(x.Inspect(p.Call, s.Cwd))
		}
		listed.Prompts = append(listed.Prompts, listedPrompt{
			Tool: p.Call.Tool, Input: mask.json(p.Call.Input), Kind: p.Kind(), Since: p.Since,
			Answerable: p.Obstacle() == "", Kinds: kinds,
		})
	}
	return listed
}

func (a *app) printSessions(report sessionsReport) {
	if len(report.Sessions) == 0 {
		a.errOut.Line("No session is running.")
	}
	for _, s := range report.Sessions {
		style := map[prompt.Status]func(string) output.Text{
			prompt.Busy: output.Info, prompt.Idle: output.Faint, prompt.Waiting: output.Warn,
		}[s.Status]
		a.out.Line("%s  %s  %s", style(string(s.Status)), output.Strong(a.store.Places().Tilde(s.Cwd)), s.Name)
		for _, p := range s.Prompts {
			what := model.Call{Tool: p.Tool, Input: p.Input}.String()
			if p.Tool == "" || p.Kind != prompt.Permission {
				what = "a " + string(p.Kind) + " prompt"
			}
			a.out.Line("  %s  %s", what, output.Faint(display.Ago(p.Since, time.Now())))
		}
	}
}
