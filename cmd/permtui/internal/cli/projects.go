package cli

import (
	"context"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"permtui/cmd/permtui/internal/output"
	"permtui/model"
	"permtui/model/display"
	"permtui/model/lint"
	"permtui/store/projects"
)

type projectsReport struct {
	Projects []listedProject `json:"projects"`
}

type listedProject struct {
	Path       string          `json:"path"`
	Rules      int             `json:"rules"`
	Errors     int             `json:"errors"`
	Warnings   int             `json:"warnings"`
	Sessions   int             `json:"sessions"`
	LastUsed   *time.Time      `json:"lastUsed"`
	Repository string          `json:"repository,omitempty"`
	Gone       bool            `json:"gone,omitempty"`
	Error      string          `json:"error,omitempty"`
	Worktrees  []listedProject `json:"worktrees,omitempty"`
}

func newProjectsCmd(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "projects",
		Short: "Print every project that Claude Code knows",
		Long: `Print each folder that Claude Code has been used in, the last used first: the
rules, errors and warnings of its own settings files, its running sessions, and
its last use. Worktrees stand under their repository, and folders that are gone
at the end.`,
		Example: `  permtui projects
  permtui projects --json | jq -r '.projects[] | select(.errors > 0).path'
  permtui --project ~/code/shop    # open one`,
		Args: takes(),
	}
	asJSON := jsonFlag(cmd)
	cmd.RunE = a.withSettings(func(cmd *cobra.Command, _ []string, settings *model.Settings) error {
		folders, err := a.ops.Projects(cmd.Context())
		if err != nil {
			a.warn("%s", err)
		}
		progress, finish := a.projectProgress()
		survey, err := a.ops.CheckProjects(cmd.Context(), folders, progress)
		finish()
		if err != nil {
			return err
		}
		silences, err := a.store.Silences()
		a.warnOfSilences(err)
		if *asJSON {
			return a.out.JSON(newProjectsReport(survey, silences))
		}
		a.printProjects(survey, silences, settings.Places)
		return nil
	})
	return cmd
}

func newProjectsReport(survey projects.Survey, silences []lint.Silence) projectsReport {
	all := []listedProject{}
	for _, r := range survey {
		c := r.Counts(silences)
		p := listedProject{
			Path: r.Path, Rules: c.Rules, Errors: c.Errors, Warnings: c.Warnings, Sessions: r.Sessions,
			Repository: r.Repository, Gone: r.Gone, Error: r.Trouble(),
		}
		if !r.LastUsed.IsZero() {
			p.LastUsed = &r.LastUsed
		}
		if i := slices.IndexFunc(all, func(p listedProject) bool { return r.Worktree && p.Path == r.Repository }); i >= 0 {
			all[i].Worktrees = append(all[i].Worktrees, p)
		} else {
			all = append(all, p)
		}
	}
	return projectsReport{all}
}

func (a *app) printProjects(survey projects.Survey, silences []lint.Silence, places model.Places) {
	if len(survey) == 0 {
		a.errOut.Line("Claude Code knows no project yet.")
		return
	}
	rows := [][]output.Text{
		output.Map([]string{"Project", "Rules", "Errors", "Warnings", "Running", "Last used"}, output.Faint),
	}
	count := func(n int, style func(string) output.Text) output.Text {
		if n == 0 {
			return output.Faint("0")
		}
		return style(display.Number(n))
	}
	var gone []string
	var faults int
	for _, r := range survey {
		c, name, used := r.Counts(silences), r.Name(places), "–"
		faults += c.Errors + c.Warnings
		if !r.LastUsed.IsZero() {
			used = display.Ago(r.LastUsed, time.Now())
		}
		if r.Repository != "" {
			name = "  " + name
		}
		if r.Gone {
			gone = append(gone, name)
			continue
		}
		rows = append(rows, []output.Text{
			output.Plain(name), count(c.Rules, output.Plain), count(c.Errors, output.Bad), count(c.Warnings, output.Warn),
			count(r.Sessions, output.Info), output.Plain(used), output.Bad(r.Trouble()),
		})
	}
	a.out.Table("", rows)
	if len(gone) > 0 {
		a.out.Line("\n%s", output.Faint("Gone"))
	}
	for _, name := range gone {
		a.out.Line("%s", name)
	}
	if faults > 0 {
		a.errOut.Line("To see the errors and warnings, run 'permtui lint --all'.")
	}
}

func allFlag(cmd *cobra.Command, usage string) *bool { return cmd.Flags().Bool("all", false, usage) }

// warnOfGaps reports the projects that an operation on all of them could not see.
func (a *app) warnOfGaps(gaps []error) {
	for _, gap := range gaps {
		a.warn("%s", gap)
	}
}

func (a *app) readProjects(ctx context.Context) (projects.Survey, error) {
	survey, gaps, err := a.ops.ReadProjects(ctx)
	a.warnOfGaps(gaps)
	return survey, err
}

// projectProgress shows how many projects have been checked, until finish is called.
func (a *app) projectProgress() (update projects.Progress, finish func()) {
	bar := a.errOut.Progress("Checking the projects")
	return func(_ projects.Report, _, done, total int) { bar.Update(done, total) }, bar.Done
}

// pointToProjects tells a user who is outside any project, and has not asked for all, where to find them.
func (a *app) pointToProjects(all bool) {
	if !all && a.ops.Outside() {
		a.errOut.Line("This folder is not a project. To see yours, run 'permtui projects', or add --all.")
	}
}
