package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"permtui/cmd/permtui/internal/output"
	"permtui/model"
	"permtui/model/display"
	"permtui/model/secret"
	"permtui/model/tidy"
	"permtui/store/ops"
)

type tidyReport struct {
	File   string       `json:"file"`
	Before int          `json:"before"`
	After  int          `json:"after"`
	Steps  []tidiedStep `json:"steps"`
	// Kinds stands apart from Steps, since the command never takes its proposals.
	Kinds []tidiedProposal `json:"kinds"`
	Kept  []keptRule       `json:"kept"`
}

type tidiedStep struct {
	Step tidy.Stage `json:"step"`
	// Taken is false for a step that is only offered.
	Taken     bool             `json:"taken"`
	Proposals []tidiedProposal `json:"proposals"`
	Effect    string           `json:"effect"`
}

type tidiedProposal struct {
	Drop []string `json:"drop"`
	Add  []string `json:"add"`
	Why  string   `json:"why"`
}

type keptRule struct {
	Rule string `json:"rule"`
	Why  string `json:"why"`
}

func newTidyCmd(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:        "tidy",
		SuggestFor: []string{"clean", "cleanup", "prune"},
		Short:      "Shrink a pile of allow rules",
		Long: `Review the allow rules of one file. Drop the dangerous ones, and write narrow
rules for the harmless calls that they allowed. Drop what is dead or covered,
and merge one-off rules. Each group shows its effect on past calls, and each
rule that stays says why.

Nothing is saved without --apply, and then all is one step of undo. The command
shows what kinds would replace, but adds none. To take those, or to choose rule
by rule, press T on the Allow tab.`,
		Example: `  permtui tidy
  permtui tidy --scope local --drop-unused --apply`,
		Args: takes(),
	}
	asJSON, dryRun := jsonFlag(cmd), dryRunFlag(cmd)
	scope := scopeFlag(cmd, "scope", "user, project or local (default: the file with the most allow rules)")
	apply := cmd.Flags().Bool("apply", false, "save the result")
	dropUnused := cmd.Flags().Bool("drop-unused", false, "also drop the rules that no past call matches")
	cmd.RunE = a.withSettings(func(cmd *cobra.Command, _ []string, settings *model.Settings) error {
		review, err := a.review(cmd, settings, *scope)
		if err != nil {
			return err
		}
		if *dropUnused {
			review = review.TakeAll(true, tidy.Unused)
		}
		effects, err := a.ops.ReplayTidy(cmd.Context(), review)
		if err != nil {
			return err
		}
		change := review.Change()
		if *asJSON {
			if *apply {
				if _, err := a.saveOrPlan(change, *dryRun); err != nil {
					return err
				}
			}
			return a.out.JSON(newTidyReport(review, effects, *dropUnused))
		}
		a.out.Batch(func() { a.printTidy(review, effects) })
		if *apply || *dryRun || len(change.Edits) == 0 {
			return a.apply(change, *dryRun, settings.Places.Short(review.File.Path)+" is tidy")
		}
		a.errOut.Line("%s: to do that, add --apply.", change.Summary)
		return nil
	})
	return cmd
}

// review reviews the file of a scope, or with "" the largest.
func (a *app) review(cmd *cobra.Command, settings *model.Settings, scope model.Scope) (*tidy.Review, error) {
	var named *model.File
	file := tidy.Largest(settings)
	if scope != "" {
		named = settings.File(scope)
		file = named
	}
	past, err := a.past(cmd.Context(), !file.Scope.InRepository())
	if err != nil {
		return nil, err
	}
	review, err := a.ops.Tidy(settings, named, past)
	if err == nil {
		a.warnOfInvalidFiles(settings)
	}
	return review, err
}

func newTidyReport(review *tidy.Review, effects ops.TidyEffects, dropUnused bool) tidyReport {
	report := tidyReport{File: review.File.Path}
	report.Before, report.After = review.Counts()
	// Scripts may rely on this order.
	for _, step := range []tidy.Stage{tidy.Dead, tidy.Families, tidy.Dangerous, tidy.Unused} {
		report.Steps = append(report.Steps, tidiedStep{
			Step: step, Taken: step != tidy.Unused || dropUnused, Effect: effects.ByStage[step].Summary(),
			Proposals: output.Map(review.Group(step).Proposals, newTidiedProposal),
		})
	}
	report.Kinds = output.Map(review.Group(tidy.Kinds).Proposals, newTidiedProposal)
	report.Kept = output.Map(review.Group(tidy.Kept).Proposals, func(p tidy.Proposal) keptRule {
		return keptRule{secret.Mask(p.Drop[0].Text), p.Why}
	})
	return report
}

func newTidiedProposal(p tidy.Proposal) tidiedProposal {
	dropped := output.Map(p.Drop, func(e model.Entry) string { return e.Text })
	return tidiedProposal{Drop: dropped, Add: append([]string{}, p.Add...), Why: p.Why}
}

func (a *app) printTidy(review *tidy.Review, effects ops.TidyEffects) {
	howToTake := map[tidy.Stage]string{
		tidy.Kinds: " (only with T on the Allow tab)", tidy.Unused: " (only with --drop-unused)",
	}
	for _, g := range review.Groups {
		if len(g.Proposals) == 0 {
			continue
		}
		if g.Stage == tidy.Kept {
			a.printKept(g.Proposals)
			continue
		}
		title := g.Stage.Title()
		if len(g.Taken()) == 0 {
			title += howToTake[g.Stage]
		}
		a.out.Line("%s", output.Strong(title))
		for _, p := range g.Proposals {
			a.printProposal(g.Stage, p)
		}
		a.out.Line("  %s\n", effects.ByStage[g.Stage].Sentence(model.ModeDefault))
	}
}

func (a *app) printProposal(step tidy.Stage, p tidy.Proposal) {
	if !step.Merges() {
		a.out.Line("  %s %s  %s", output.Bad("-"), p.Drop[0].Text, output.Faint(p.Why))
		for _, text := range p.Add {
			a.out.Line("    %s %s", output.Good("+"), text)
		}
		return
	}
	a.out.Line("  %s %s  %s", output.Good("+"), strings.Join(p.Add, ", "), output.Faint(p.Why))
	if p.Detail != "" {
		a.out.Line("    %s", p.Detail)
	}
	for _, e := range p.Drop {
		a.out.Line("    %s %s", output.Bad("-"), e.Text)
	}
}

// printKept lists the rules that stay, each with its reason.
func (a *app) printKept(kept []tidy.Proposal) {
	a.out.Line("%s", output.Strong("Keep "+display.Count(len(kept), "rule")))
	for _, p := range kept {
		a.out.Line("    %s  %s", secret.Mask(p.Drop[0].Text), output.Faint(p.Why))
	}
	a.out.Line("")
}
