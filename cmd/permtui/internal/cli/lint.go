package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"permtui/cmd/permtui/internal/output"
	"permtui/model"
	"permtui/model/lint"
	"permtui/store/history"
	"permtui/store/projects"
)

type lintCmd struct {
	*app
	scope            *model.Scope
	ignored          *codeList
	fix, dryRun, all *bool
	format           *format
}

func newLintCmd(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:        "lint",
		SuggestFor: []string{"check", "problems"},
		Short:      "Find rules that are broken, dead, too broad or leak a secret",
		Long: `Report what is wrong with the settings: where, what follows from it, and the
fix. The exit status is 1 if there is an error or a warning; notes do not count.

--fix applies the fixes that change no verdict, as one step of undo. The others
are only offered.

--all checks every project. A finding in the user or managed settings is
reported once, and so is a rule that three or more projects repeat.`,
		Example: `  permtui lint
  permtui lint --fix --dry-run
  permtui lint --all
  permtui lint --scope project --ignore broad    # in CI`,
		Args: takesSubcommand,
	}
	c := lintCmd{
		app: a, ignored: ignoreFlag(cmd), dryRun: dryRunFlag(cmd), format: formatFlags(cmd),
		scope: anyScopeFlag(cmd, "only the findings in user, project, local, flag or managed settings"),
		fix:   cmd.Flags().Bool("fix", false, "apply the safe fixes"),
		all:   allFlag(cmd, "check every project"),
	}
	cmd.RunE = a.withSettings(c.run)
	cmd.AddCommand(newSilenceCmd(a), newUnsilenceCmd(a), newSilencedCmd(a))
	return cmd
}

func (c lintCmd) run(cmd *cobra.Command, _ []string, settings *model.Settings) error {
	if *c.dryRun && !*c.fix {
		return usagef("--dry-run goes with --fix; without that, lint changes nothing")
	}
	var folders []projects.Folder
	if *c.all {
		folders = c.findProjects(cmd.Context())
		c.warnOfUnreadable(folders)
	}
	findings, report, err := c.check(cmd.Context(), settings, folders)
	if err == nil && *c.fix {
		if change := lint.FixAll(settings, findings); len(change.Edits) > 0 {
			diff, failure := c.applyFixes(change)
			if failure != nil {
				return failure
			}
			_, report, err = c.check(cmd.Context(), c.store.Load(), folders)
			report.Diff = diff
		}
	}
	if err != nil {
		return err
	}
	if *c.format == (format{}) {
		defer c.pointToProjects(*c.all)
	}
	return c.conclude(report, *c.format)
}

// check returns the findings to show, and their report. It looks at the folders only with --all.
func (c lintCmd) check(
	ctx context.Context, settings *model.Settings, folders []projects.Folder,
) (findings []lint.Finding, report findingsReport, err error) {
	scope, owners := *c.scope, map[string]string{}
	if *c.all {
		survey, err := c.checkProjects(ctx, folders)
		if err != nil {
			return nil, report, err
		}
		findings, owners, report.all = survey.Findings(settings, c.store.Disk()), survey.Owners(), true
	} else if findings = lint.Check(settings, c.store.Disk()); settings.File(scope) != nil {
		scope = settings.File(scope).Scope
	}
	findings = slices.DeleteFunc(findings, func(f lint.Finding) bool { return scope != "" && f.Scope != scope })
	if lint.DoubtsServers(findings) {
		past, err := c.pastCalls(ctx, history.Source{ConfigDir: settings.Places.ConfigDir})
		if err == nil {
			findings = lint.WithoutUsedServers(findings, past)
		}
	}
	findings, report.Silenced = c.sift(findings, *c.ignored)
	report.Findings = output.Map(findings, func(f lint.Finding) reportedFinding {
		reported := reportFinding(f)
		if reported.Projects = f.Projects; f.Projects == nil {
			reported.Project = owners[f.File]
		}
		return reported
	})
	return findings, report, nil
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
