package cli

import (
	"context"

	"github.com/spf13/cobra"

	"permtui/model"
	"permtui/model/lint"
)

func newMoveCmd(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "move LIST TEXT",
		Aliases: []string{"mv"},
		Short:   "Move a rule to another scope or list",
		Long: `Move an entry to another scope, another list, or both, as one step of undo. A
path rule whose meaning depends on its file is rewritten so that it keeps that
meaning.

With --to user --all, put it in your user settings and remove it from the local
settings of every project. Files that a repository shares are left alone.

` + aboutLists,
		Example: `  permtui move allow 'Bash(npm test)' --scope local --to project
  permtui move allow 'Bash(git push *)' --scope user --to-list ask
  permtui move allow 'Bash(npm test)' --to user --all --dry-run`,
		Args:              takes("LIST", "TEXT"),
		ValidArgsFunction: byPosition(completeLists, a.completeEntries),
	}
	from, dryRun := scopeFlag(cmd, "scope", aboutSourceScope), dryRunFlag(cmd)
	to, toList := scopeFlag(cmd, "to", "the scope to move it to"), listFlag(cmd, "to-list", "the list to move it to")
	all := allFlag(cmd, "take it from the local settings of every project")
	cmd.RunE = a.withSettings(func(cmd *cobra.Command, args []string, settings *model.Settings) error {
		switch {
		case *all && (*to != model.User || *toList != "" || *from != "" && *from != model.Local):
			return usagef("--all moves from local to user settings, in one list; write --to user --all")
		case *all:
			return a.moveAll(cmd.Context(), settings, args, *dryRun)
		case *to == "" && *toList == "":
			return usagef("say where to move it, with --to SCOPE, --to-list LIST or both")
		}
		entries, err := a.locate(settings, args, *from)
		if err != nil {
			return err
		}
		change, err := settings.Move(entries, *toList, *to)
		if err != nil {
			return err
		}
		a.warnOfInvalidFiles(settings)
		return a.apply(change, *dryRun, "it is there already")
	})
	return cmd
}

func (a *app) moveAll(ctx context.Context, settings *model.Settings, args []string, dryRun bool) error {
	list, err := model.ParseList(args[0])
	if err != nil {
		return usageError{err}
	}
	survey, err := a.readProjects(ctx)
	if err != nil {
		return err
	}
	change, err := survey.MoveAll(settings, list, args[1])
	if err != nil {
		return err
	}
	for _, f := range lint.Draft(settings, a.store.Disk(), list, args[1], model.User, nil) {
		if f.Code == lint.Broad {
			a.printDraftFinding(f)
		}
	}
	return a.apply(change, dryRun, "it is there already")
}
