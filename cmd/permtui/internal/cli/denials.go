package cli

import (
	"encoding/json"
	"time"

	"github.com/spf13/cobra"

	"permtui/cmd/permtui/internal/output"
	"permtui/model"
	"permtui/model/denial"
	"permtui/model/inspect"
	"permtui/model/kind"
	"permtui/store/history"
)

type denialsReport struct {
	Denials []reportedDenial `json:"denials"`
}

type reportedDenial struct {
	ID       string          `json:"id"`
	Kind     denial.Kind     `json:"kind"`
	Tool     string          `json:"tool"`
	Input    json.RawMessage `json:"input"`
	Reason   string          `json:"reason"`
	Time     string          `json:"time"`
	Session  string          `json:"session"`
	Cwd      string          `json:"cwd"`
	Subagent string          `json:"subagent,omitempty"`
	Kinds    []kind.Kind     `json:"kinds"`
}

func newDenialsCmd(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:        "denials",
		SuggestFor: []string{"denied", "blocked", "approve", "retry"},
		Short:      "Print the calls that Claude Code denied",
		Long: `Print the calls that Claude Code denied in this project, however long ago,
the newest first. They come from its transcripts, so nothing needs setting up.

What denied a call is one of classifier, no-verdict, rule, mode, hook,
unattended, read-block, write-block, deny-instead, must-ask and user.
No command approves a call: open the screen with 'permtui --tab denied'.`,
		Example: `  permtui denials
  permtui denials --all --json | jq -r '.denials[].reason'`,
		Args: takes(),
	}
	asJSON, all := jsonFlag(cmd), allFlag(cmd, "read the sessions of every project")
	mask := revealFlag(cmd)
	cmd.RunE = a.withStore(func(cmd *cobra.Command, _ []string) error {
		source := a.transcripts()
		if *all {
			source.Roots = nil
		}
		reader := history.NewLog(source, history.Options{DeniedOnly: true})
		progress := a.errOut.Progress("Reading the transcripts")
		_, err := reader.Refresh(cmd.Context(), progress.Update)
		progress.Done()
		if err != nil {
			return err
		}
		a.warnOfSkipped(reader.Skipped())
		if *asJSON {
			explainer := a.ops.NewExplainer()
			return a.out.JSON(denialsReport{output.Map(reader.Denials(), func(d denial.Denial) reportedDenial {
				return reportDenial(d, explainer.Inspect(d.Call, d.Start), mask)
			})})
		}
		a.out.Reveal(mask.reveal)
		a.out.Batch(func() { a.printDenials(reader.Denials(), a.store.Places(), *all) })
		return nil
	})
	return cmd
}

const asInTranscripts = "2006-01-02T15:04:05.000Z"

func reportDenial(d denial.Denial, does inspect.Report, mask *masker) reportedDenial {
	return reportedDenial{
		ID: d.ID, Kind: d.Kind, Tool: d.Call.Tool, Input: mask.json(d.Call.Input), Reason: mask.text(d.Reason),
		Time: d.Time.UTC().Format(asInTranscripts), Session: d.Session, Cwd: d.Cwd, Subagent: d.Subagent,
		Kinds: kindsOf(does),
	}
}

func (a *app) printDenials(denials []denial.Denial, places model.Places, all bool) {
	switch {
	case len(denials) == 0 && all:
		a.errOut.Line("Claude Code's transcripts hold no denial.")
	case len(denials) == 0:
		a.errOut.Line("This project's transcripts hold no denial. For every project's, add --all.")
	}
	for i, d := range denials {
		if i > 0 {
			a.out.Line("")
		}
		where := "in " + places.Tilde(d.Cwd) + ", session " + d.Session
		if d.SessionName != "" {
			where += " (" + d.SessionName + ")"
		}
		if d.Subagent != "" {
			where += ", subagent " + d.Subagent
		}
		a.out.Line("%s  %s  %s", output.Faint(d.Time.Local().Format(time.DateTime)), output.Bad(string(d.Kind)),
			output.Strong(d.Call.String()))
		a.out.Line("  %s", d.Reason)
		a.out.Line("  %s", output.Faint(where))
	}
}
