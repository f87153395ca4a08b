package cli

import (
	"cmp"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"

	"permtui/cmd/permtui/internal/output"
	"permtui/model"
	"permtui/model/display"
	"permtui/model/secret"
	"permtui/store/ops"
)

type suggestReport struct {
	Suggestions []suggestion `json:"suggestions"`
	Mode        model.Mode   `json:"mode"`
	Calls       int          `json:"calls"`
	Since       time.Time    `json:"since,omitzero"`
}

type suggestion struct {
	Rule     string   `json:"rule"`
	Calls    int      `json:"calls"`
	Examples []string `json:"examples"`
	With     []string `json:"with,omitempty"`
	// With --all, Project is the one whose calls the rule spares, or Projects are the several.
	Project  string   `json:"project,omitempty"`
	Projects []string `json:"projects,omitempty"`
}

func newSuggestCmd(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "suggest",
		Short: "Find the allow rules that would spare the most prompts",
		Long: `Read the project's transcripts, and print the few narrow allow rules that would
have spared the most prompts. No suggestion is broad or destructive, undoes a
deny or ask rule, or covers calls that were often denied. Nothing is added.

With --all, do so for every project, each by its own settings.`,
		Example: `  permtui suggest
  permtui suggest --all --mode auto --json`,
		Args: takes(),
	}
	asJSON, chosen := jsonFlag(cmd), modeFlag(cmd, "the mode to count prompts in (default: default)")
	all := allFlag(cmd, "read the transcripts of every project")
	cmd.RunE = a.withSettings(func(cmd *cobra.Command, _ []string, settings *model.Settings) error {
		a.warnOfVoids(settings)
		past, err := a.past(cmd.Context(), *all)
		if err != nil {
			return err
		}
		mode := cmp.Or(*chosen, model.ModeDefault)
		found, err := a.ops.Suggest(cmd.Context(), settings, past, mode, *all)
		if err != nil {
			return err
		}
		a.warnOfGaps(found.Gaps)
		report := suggestReport{
			Suggestions: output.Map(found.Rules, newSuggestion), Mode: mode, Calls: found.Calls, Since: found.Since,
		}
		if *asJSON {
			return a.out.JSON(report)
		}
		a.printSuggestions(report.Suggestions)
		a.errOut.Line("%s", describeHistory(model.History{Total: found.Calls, Since: found.Since}, string(mode)+" mode"))
		if len(report.Suggestions) > 0 {
			a.errOut.Line("To take one, run 'permtui add allow RULE'.")
		}
		a.pointToProjects(*all)
		return nil
	})
	return cmd
}

func newSuggestion(s ops.SuggestedRule) suggestion {
	item := suggestion{Rule: s.Rule, Calls: s.Calls, Examples: s.Examples, With: s.With}
	if len(s.Folders) == 1 {
		item.Project = s.Folders[0]
	} else {
		item.Projects = s.Folders
	}
	return item
}

func (a *app) printSuggestions(suggestions []suggestion) {
	if len(suggestions) == 0 {
		a.errOut.Line("No rule to suggest.")
	}
	for _, s := range suggestions {
		together := ""
		if s.Project != "" {
			together = " in " + a.store.Places().Tilde(s.Project)
		} else if s.Projects != nil {
			together = " in " + display.Count(len(s.Projects), "project")
		}
		if len(s.With) > 0 {
			together += ", together with " + strings.Join(s.With, " and ")
		}
		a.out.Line("%s  %s%s", output.Strong(s.Rule), output.Good(display.Count(s.Calls, "call")), together)
		for _, example := range s.Examples {
			a.out.Line("  %s", output.Faint(brief(example)))
		}
		a.out.Line("")
	}
}

// describeHistory says how far back the history reaches, and in what mode it was judged.
func describeHistory(past model.History, mode string) string {
	if past.Total == 0 {
		return "Claude Code has no transcript with a tool call for this project."
	}
	return "From " + display.Count(past.Total, "call") + " since " + past.Since.Local().Format(time.DateOnly) +
		", judged in " + mode + "."
}

// brief cuts a call that is shown only as an example. It masks first, since half a secret no longer looks like one.
func brief(call string) string {
	const widest = 100
	return ansi.Truncate(display.Line(secret.Mask(call)), widest, "…")
}
