package cli

import (
	"cmp"
	"slices"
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
	// Kinds and AcceptEdits stand apart from Suggestions, so that a script which adds all of those adds no kind.
	Kinds       []suggestedKind `json:"kinds"`
	AcceptEdits *suggestedMode  `json:"acceptEdits,omitempty"`
	Suggestions []suggestion    `json:"suggestions"`
	Mode        model.Mode      `json:"mode"`
	Calls       int             `json:"calls"`
	Since       time.Time       `json:"since,omitzero"`
}

type suggestedKind struct {
	// Kind and With hold names without their "@".
	Kind     string   `json:"kind"`
	Calls    int      `json:"calls"`
	Examples []string `json:"examples"`
	With     []string `json:"with,omitempty"`
}

type suggestedMode struct {
	Calls int `json:"calls"`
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
		Short: "Find the kinds and allow rules that would spare the most prompts",
		Long: `Read the project's transcripts, and print what would have spared the most
prompts: first the everyday kinds, then acceptEdits mode if edits are most of
the rest, then a few narrow allow rules. No rule is broad or destructive, undoes
a deny or ask rule, or covers calls that were often denied. Nothing is added.

With --all, do so for every project, each by its own settings.`,
		Example: `  permtui suggest
  permtui suggest --all --mode auto --json`,
		Args: takes(),
	}
	asJSON, chosen := jsonFlag(cmd), modeFlag(cmd, "the mode to count prompts in (default: default)")
	all := allFlag(cmd, "read the transcripts of every project")
	cmd.RunE = a.withSettings(func(cmd *cobra.Command, _ []string, settings *model.Settings) error {
		a.warnOfInvalidFiles(settings)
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
		if *asJSON {
			return a.out.JSON(newSuggestReport(found, mode))
		}
		a.printSuggestions(found)
		a.errOut.Line("%s", describeHistory(model.History{Total: found.Calls, Since: found.Since}, string(mode)+" mode"))
		a.printHowToTake(found)
		a.pointToProjects(*all)
		return nil
	})
	return cmd
}

func newSuggestReport(found ops.Suggestions, mode model.Mode) suggestReport {
	report := suggestReport{
		Suggestions: output.Map(found.Rules, newSuggestion), Mode: mode, Calls: found.Calls, Since: found.Since,
	}
	bare := func(entry string) string { return strings.TrimPrefix(entry, "@") }
	report.Kinds = output.Map(found.Kinds, func(s ops.Suggestion) suggestedKind {
		return suggestedKind{bare(s.Rule), s.Calls, s.Examples, output.Map(s.With, bare)}
	})
	if found.AcceptEdits != nil {
		report.AcceptEdits = &suggestedMode{found.AcceptEdits.Calls}
	}
	return report
}

func newSuggestion(s ops.Suggestion) suggestion {
	item := suggestion{Rule: s.Rule, Calls: s.Calls, Examples: s.Examples, With: s.With}
	if len(s.Folders) == 1 {
		item.Project = s.Folders[0]
	} else {
		item.Projects = s.Folders
	}
	return item
}

func (a *app) printSuggestions(found ops.Suggestions) {
	for _, s := range found.Kinds {
		a.printSuggestion(s, model.KindMeaning(model.Allow, s.Rule))
	}
	if found.AcceptEdits != nil {
		a.printSuggestion(*found.AcceptEdits, ops.AcceptEditsMeaning)
	}
	for _, s := range found.Rules {
		a.printSuggestion(s, s.Caution)
	}
	if len(found.Rules) == 0 {
		a.errOut.Line("No rule to suggest.")
	}
}

func (a *app) printSuggestion(s ops.Suggestion, meaning string) {
	together := ""
	if len(s.Folders) == 1 {
		together = " in " + a.store.Places().Tilde(s.Folders[0])
	} else if len(s.Folders) > 1 {
		together = " in " + display.Count(len(s.Folders), "project")
	}
	if len(s.With) > 0 {
		together += ", together with " + display.List(s.With)
	}
	a.out.Line("%s  %s%s", output.Strong(s.Rule), output.Good(display.Count(s.Calls, "call")), together)
	if meaning != "" {
		a.out.Line("  %s", meaning)
	}
	for _, example := range s.Examples {
		a.out.Line("  %s", output.Faint(brief(example)))
	}
	a.out.Line("")
}

func (a *app) printHowToTake(found ops.Suggestions) {
	if len(found.Kinds) > 0 {
		a.errOut.Line("To take a kind, run \"permtui add allow '%s'\". A call may count for a kind and for a rule.",
			strings.Join(append(slices.Clip(found.Kinds[0].With), found.Kinds[0].Rule), " "))
	}
	if found.AcceptEdits != nil {
		a.errOut.Line("To start sessions in that mode, run 'permtui set defaultMode acceptEdits'.")
	}
	if len(found.Rules) > 0 {
		a.errOut.Line("To take a rule, run 'permtui add allow RULE'.")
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
