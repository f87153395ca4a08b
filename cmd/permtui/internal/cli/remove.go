package cli

import (
	"github.com/spf13/cobra"

	"permtui/model"
	"permtui/store/ops"
)

func newRemoveCmd(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:        "remove LIST TEXT",
		Aliases:    []string{"rm"},
		SuggestFor: []string{"delete"},
		Short:      "Remove a rule or a directory",
		Long: `Remove an entry from one scope, with any duplicates that it has there. TEXT must
be the entry's exact text. Removing an entry with a secret is final: it leaves
permtui's journal too, so undo cannot bring it back.

` + aboutLists,
		Example: `  permtui remove allow 'Bash(npm run *)'
  permtui remove deny 'Read(./.env)' --scope project --dry-run`,
		Args:              takes("LIST", "TEXT"),
		ValidArgsFunction: byPosition(completeLists, a.completeEntries),
	}
	chosen, dryRun := scopeFlag(cmd, "scope", aboutSourceScope), dryRunFlag(cmd)
	cmd.RunE = a.withSettings(func(_ *cobra.Command, args []string, settings *model.Settings) error {
		entries, err := a.locate(settings, args, *chosen)
		if err != nil {
			return err
		}
		change, err := ops.Remove(settings, entries...)
		if err != nil {
			return err
		}
		a.warnOfVoids(settings)
		return a.apply(change, *dryRun, "it is gone already")
	})
	return cmd
}
