package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"permtui/cmd/permtui/internal/output"
	"permtui/model"
	"permtui/model/tidy"
	"permtui/model/usage"
	"permtui/store/ops"
)

type tidyReport struct {
	File   string       `json:"file"`
	Before int          `json:"before"`
	After  int          `json:"after"`
	Steps  []tidiedStep `json:"steps"`
}

type tidiedStep struct {
	Step tidy.Step `json:"step"`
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

func newTidyCmd(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:        "tidy",
		SuggestFor: []string{"clean", "cleanup", "prune"},
		Short:      "Shrink a pile of allow rules",
		Long: `Go through the allow rules of one file: drop the dead and the covered, replace
each family of one-off rules with one safe rule, narrow a wide rule to what was
really used, and offer to drop what has not been used. Each step shows its
effect on past calls.

Nothing is saved without --apply, and then all is one step of undo. To choose
rule by rule, press T on the Allow tab.`,
		Example: `  permtui tidy
  permtui tidy --scope local --drop-unused --apply`,
		Args: takes(),
	}
	asJSON, dryRun := jsonFlag(cmd), dryRunFlag(cmd)
	scope := scopeFlag(cmd, "scope", "user, project or local (default: the file with the most allow rules)")
	apply := cmd.Flags().Bool("apply", false, "save the result")
	dropUnused := cmd.Flags().Bool("drop-unused", false, "also drop the rules that no past call matches")
	cmd.RunE = a.withSettings(func(cmd *cobra.Command, _ []string, settings *model.Settings) error {
		file := tidy.Largest(settings)
		if *scope != "" {
			file = settings.File(*scope)
		}
		if file.Void != nil {
			return &model.VoidError{File: *file}
		}
		report, change, err := a.tidy(cmd, settings, file, *dropUnused)
		switch {
		case err != nil:
			return err
		case *asJSON && *apply:
			if _, err := a.carryOut(change, *dryRun); err != nil {
				return err
			}
			fallthrough
		case *asJSON:
			return a.out.JSON(report)
		}
		a.printTidy(report)
		if *apply || *dryRun || len(change.Edits) == 0 {
			return a.apply(change, *dryRun, settings.Places.Short(file.Path)+" is tidy")
		}
		a.errOut.Line("%s: to do that, add --apply.", change.Summary)
		return nil
	})
	return cmd
}

func (a *app) tidy(cmd *cobra.Command, s *model.Settings, file *model.File, dropUnused bool) (tidyReport, model.Change, error) {
	var elsewhere model.History
	here, err := a.pastCalls(cmd.Context(), a.transcripts())
	if err == nil && !file.Scope.InRepository() {
		elsewhere, err = a.pastCalls(cmd.Context(), a.transcripts().Elsewhere())
	}
	pass := tidy.Start(s, a.store.Disk(), file, here, elsewhere)
	report := tidyReport{File: file.Path, Before: len(pass.Rules())}
	for _, step := range tidy.Steps() {
		proposals := pass.Propose(step)
		var impact usage.Impact
		if err == nil {
			impact, err = a.ops.Replay(cmd.Context(), pass.Settings, pass.Edits(proposals), ops.Past{Here: here, Elsewhere: elsewhere}, model.ModeDefault)
		}
		taken := step.Default() || dropUnused
		report.Steps = append(
			report.Steps,
			tidiedStep{step, taken, output.Map(proposals, func(p tidy.Proposal) tidiedProposal {
				return tidiedProposal{
					output.Map(p.Drop, func(e model.Entry) string { return e.Text }),
					append([]string{}, p.Add...),
					p.Why,
				}
			}), impact.Summary()},
		)
		if taken {
			pass = pass.With(proposals)
		}
	}
	report.After = len(pass.Rules())
	return report, pass.Change(), err
}

func (a *app) printTidy(report tidyReport) {
	for _, step := range report.Steps {
		if len(step.Proposals) == 0 {
			continue
		}
		title := step.Step.Title()
		if !step.Taken {
			title += " (only with --drop-unused)"
		}
		a.out.Line("%s", output.Strong(title))
		for _, p := range step.Proposals {
			if len(p.Add) == 0 {
				a.out.Line("  %s %s  %s", output.Bad("-"), p.Drop[0], output.Faint(p.Why))
				continue
			}
			a.out.Line("  %s %s  %s", output.Good("+"), strings.Join(p.Add, ", "), output.Faint(p.Why))
			for _, text := range p.Drop {
				a.out.Line("    %s %s", output.Bad("-"), text)
			}
		}
		a.out.Line("  %s, in default mode.\n", step.Effect)
	}
}
