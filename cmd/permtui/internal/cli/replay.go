package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"permtui/cmd/permtui/internal/output"
	"permtui/model"
	"permtui/model/display"
	"permtui/model/secret"
	"permtui/model/usage"
)

type replayReport struct {
	Calls   int                   `json:"calls"`
	Before  map[model.Verdict]int `json:"before"`
	After   map[model.Verdict]int `json:"after"`
	Changed int                   `json:"changed"`
	Mode    model.Mode            `json:"mode"`
	Changes []changedCall         `json:"changes"`
}

type changedCall struct {
	Call   string        `json:"call"`
	Count  int           `json:"count"`
	Before model.Verdict `json:"before"`
	After  model.Verdict `json:"after"`
}

func newReplayCmd(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "replay",
		Short: "Show what a change would have done to past calls",
		Long: `Judge every call in the project's transcripts twice, with the rules as they are
and with a change, in one mode. A rule is added as if to your user settings, and
removed from every file. Nothing is saved, and no call is run.

With --all, or when a user or managed rule is removed, the calls of every
project count, each under its own settings.`,
		Example: `  permtui replay --add 'allow:Bash(npm run *)'
  permtui replay --add 'deny:Bash(git push *)' --remove 'ask:Bash(git push *)'
  permtui replay --mode auto --json`,
		Args: takes(),
	}
	asJSON, chosen := jsonFlag(cmd), modeFlag(cmd, aboutMode)
	add := cmd.Flags().StringArray("add", nil, "a `LIST:RULE` to add; may be repeated")
	remove := cmd.Flags().StringArray("remove", nil, "a `LIST:RULE` to remove; may be repeated")
	all := allFlag(cmd, "replay the calls of every project")
	must(cmd.RegisterFlagCompletionFunc("remove", a.completeListedRules))
	cmd.RunE = a.withSettings(func(cmd *cobra.Command, _ []string, settings *model.Settings) error {
		a.warnOfInvalidFiles(settings)
		change, err := usage.Edits(settings, *add, *remove)
		if err != nil {
			return err
		}
		removesShared := func(e model.Edit) bool {
			return e.Op == model.OpRemoveKind || e.Op == model.OpRemove && !e.Scope.InRepository()
		}
		past, err := a.past(cmd.Context(), *all || slices.ContainsFunc(change.Edits, removesShared))
		if err != nil {
			return err
		}
		start := a.startMode(settings, *chosen)
		impact, err := a.ops.Replay(cmd.Context(), settings, change, past, start.Mode)
		if err != nil {
			return err
		}
		if *asJSON {
			return a.out.JSON(replayReport{
				impact.Calls, impact.Before, impact.After, impact.Changed, start.Mode, output.Map(impact.Changes, changeCall),
			})
		}
		a.printImpact(impact)
		a.errOut.Line("%s", describeHistory(past.Here.Plus(past.Elsewhere), describeMode(start)))
		return nil
	})
	return cmd
}

func changeCall(c usage.Change) changedCall {
	return changedCall{secret.Mask(c.Call.String()), c.Count, c.Before, c.After}
}

func (a *app) printImpact(impact usage.Impact) {
	const mostShown = 15
	a.out.Line("%s.", output.Strong(impact.Summary()))
	if impact.Calls == 0 {
		return
	}
	rows := [][]output.Text{{output.Plain(""), output.Faint("before"), output.Faint("after")}}
	for _, v := range []model.Verdict{model.VerdictAllow, model.VerdictAsk, model.VerdictClassifier, model.VerdictDeny} {
		rows = append(rows, []output.Text{
			verdictText(v), output.Plain(display.Number(impact.Before[v])), output.Plain(display.Number(impact.After[v])),
		})
	}
	a.out.Line("")
	a.out.Table("  ", rows)
	a.out.Line("")
	if impact.Changed == 0 {
		return
	}
	a.out.Table("  ", output.Map(impact.Changes[:min(mostShown, len(impact.Changes))], func(c usage.Change) []output.Text {
		return []output.Text{
			output.Plain(display.Number(c.Count) + "×"), verdictText(c.Before), output.Faint("→"), verdictText(c.After),
			output.Plain(brief(c.Call.String())),
		}
	}))
	if more := len(impact.Changes) - mostShown; more > 0 {
		a.out.Line("  and %s more; --json lists them all", display.Number(more))
	}
	a.out.Line("")
}

// completeListedRules offers the rules that exist, as LIST:RULE.
func (a *app) completeListedRules(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	var completions []cobra.Completion
	for _, e := range a.completable(append(model.RuleLists(), model.Directory)...) {
		if listed := string(e.List) + ":" + e.Text; strings.HasPrefix(listed, typed) {
			completions = append(completions, listed)
		}
	}
	return completions, inOrder
}
