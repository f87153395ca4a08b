package cli

import (
	"github.com/spf13/cobra"

	"permtui/model"
)

func newMoveCmd(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "move LIST TEXT",
		Aliases: []string{"mv"},
		Short:   "Move a rule to another scope or list",
		Long: `Move an entry to another scope, another list, or both, as one step of undo. A
path rule whose meaning depends on its file is rewritten so that it keeps that
meaning.

` + aboutLists,
		Example: `  permtui move allow 'Bash(npm test)' --scope local --to project
  permtui move allow 'Bash(git push *)' --scope user --to-list ask`,
		Args:              takes("LIST", "TEXT"),
		ValidArgsFunction: byPosition(completeLists, a.completeEntries),
	}
	from, dryRun := scopeFlag(cmd, "scope", aboutSourceScope), dryRunFlag(cmd)
	to, toList := scopeFlag(cmd, "to", "the scope to move it to"), listFlag(cmd, "to-list", "the list to move it to")
	cmd.RunE = a.withSettings(func(_ *cobra.Command, args []string, settings *model.Settings) error {
		if *to == "" && *toList == "" {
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
		a.warnOfVoids(settings)
		return a.apply(change, *dryRun, "it is there already")
	})
	return cmd
}
