package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"permtui/cmd/permtui/internal/output"
	"permtui/model"
	"permtui/model/lint"
)

type lintCmd struct {
	*app
	scope       *model.Scope
	ignored     *codeList
	fix, dryRun *bool
	format      *format
}

func newLintCmd(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:        "lint",
		SuggestFor: []string{"check", "problems"},
		Short:      "Find rules that are broken, dead, too broad or leak a secret",
		Long: `Report what is wrong with the settings: where, what follows from it, and the
fix. The exit status is 1 if there is an error or a warning; notes do not count.

--fix applies the fixes that change no verdict, as one step of undo. The others
are only offered.`,
		Example: `  permtui lint
  permtui lint --fix --dry-run
  permtui lint --scope project --ignore broad    # in CI`,
		Args: takesSubcommand,
	}
	c := lintCmd{
		app: a, ignored: ignoreFlag(cmd), dryRun: dryRunFlag(cmd), format: formatFlags(cmd),
		scope: anyScopeFlag(cmd, "only the findings in user, project, local, flag or managed settings"),
		fix:   cmd.Flags().Bool("fix", false, "apply the safe fixes"),
	}
	cmd.RunE = a.withSettings(c.run)
	cmd.AddCommand(newSilenceCmd(a), newUnsilenceCmd(a), newSilencedCmd(a))
	return cmd
}

func (c lintCmd) run(_ *cobra.Command, _ []string, settings *model.Settings) error {
	if *c.dryRun && !*c.fix {
		return usagef("--dry-run goes with --fix; without that, lint changes nothing")
	}
	findings, silenced := c.check(settings)
	var diff string
	if change := lint.FixAll(settings, findings); *c.fix && len(change.Edits) > 0 {
		var err error
		if diff, err = c.applyFixes(change); err != nil {
			return err
		}
		findings, silenced = c.check(c.store.Load())
	}
	return c.conclude(findingsReport{output.Map(findings, reportFinding), silenced, diff}, *c.format)
}

func (c lintCmd) check(settings *model.Settings) (shown []lint.Finding, silenced int) {
	findings := lint.Check(settings, c.store.Disk())
	if *c.scope != "" {
		file := settings.File(*c.scope)
		findings = slices.DeleteFunc(findings, func(f lint.Finding) bool { return file == nil || f.Scope != file.Scope })
	}
	return c.sift(findings, *c.ignored)
}

// applyFixes prints what it does, or for JSON and SARIF returns the diff.
func (c lintCmd) applyFixes(change model.Change) (diff string, err error) {
	if *c.format == (format{}) {
		defer c.out.Line("")
		return "", c.applyWithDiff(change, *c.dryRun, "those entries are gone already")
	}
	plan, err := c.carryOut(change, *c.dryRun)
	for _, f := range plan.Files {
		diff += f.Diff
	}
	for _, note := range plan.Notes {
		c.errOut.Line("%s", note)
	}
	return diff, err
}
