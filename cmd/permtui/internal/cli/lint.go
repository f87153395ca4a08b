package cli

import (
	"context"
	"runtime/debug"

	"github.com/spf13/cobra"

	"permtui/model"
	"permtui/model/lint"
	"permtui/store/ops"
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
	found, err := c.check(cmd.Context(), settings)
	if err != nil {
		return err
	}
	c.warnOfGaps(found.Gaps)
	c.warnOfSilences(found.SilenceErr)
	var diff string
	if *c.fix {
		if change := lint.FixAll(settings, found.Shown); len(change.Edits) > 0 {
			if diff, err = c.applyFixes(change); err != nil {
				return err
			}
			if found, err = c.check(cmd.Context(), c.store.Load()); err != nil {
				return err
			}
		}
	}
	if *c.format == (format{}) {
		defer c.pointToProjects(*c.all)
	}
	report := findingsReport{findings: found.Shown, Silenced: len(found.Silenced), Diff: diff, all: *c.all}
	report.present = func(f lint.Finding) reportedFinding {
		reported := reportFinding(f)
		reported.Projects = f.Projects
		if f.Projects == nil {
			reported.Project = found.Owners[f.File]
		}
		return reported
	}
	return c.conclude(report, *c.format)
}

// limitMemory sets a soft limit, near which garbage is collected more often. Without one, the heap would grow to
// several times the size of all projects' findings.
func limitMemory(projectCount int) {
	const perProject, fewestProjects = 390 << 10, 200
	debug.SetMemoryLimit(int64(max(projectCount, fewestProjects)) * perProject)
}

func (c lintCmd) check(ctx context.Context, settings *model.Settings) (ops.Findings, error) {
	progress, finish := c.projectProgress()
	defer finish()
	afterEach := func(r projects.Report, index, done, total int) {
		if done == 1 {
			limitMemory(total)
		}
		progress(r, index, done, total)
	}
	return c.ops.Findings(ctx, settings, ops.FindingsQuery{
		All: *c.all, Progress: afterEach, Scope: *c.scope, Ignored: *c.ignored,
		Past: func() ops.Past {
			past, _ := c.past(ctx, true) // Without the history, the findings stand.
			return past
		},
	})
}

// applyFixes prints what it does, or for JSON and SARIF returns the diff.
func (c lintCmd) applyFixes(change model.Change) (diff string, err error) {
	if *c.format == (format{}) {
		defer c.out.Line("")
		return "", c.applyWithDiff(change, *c.dryRun, "those entries are gone already")
	}
	plan, err := c.saveOrPlan(change, *c.dryRun)
	for _, f := range plan.Files {
		diff += f.Diff
	}
	for _, note := range plan.Notes {
		c.errOut.Line("%s", note)
	}
	return diff, err
}
