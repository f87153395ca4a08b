package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"permtui/model"
)

func newAddCmd(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "add LIST TEXT",
		Short: "Add a rule or a directory",
		Long: `Add an entry to a list, and say what it means and what looks wrong with it. Only
a malformed rule is refused. Adding what is already there changes nothing.

` + aboutLists,
		Example: `  permtui add allow 'Bash(npm run *)'
  permtui add deny 'Read(./.env)' --scope project
  permtui add soft-deny 'Migrations: Running one against a shared database.'
  permtui add directory ~/code/lib --scope local --dry-run`,
		Args:              takes("LIST", "TEXT"),
		ValidArgsFunction: byPosition(completeLists, completeNewEntry),
	}
	chosen, dryRun := scopeFlag(cmd, "scope", aboutTargetScope), dryRunFlag(cmd)
	cmd.RunE = a.withSettings(func(_ *cobra.Command, args []string, settings *model.Settings) error {
		list, err := model.ParseList(args[0])
		if err != nil {
			return usageError{err}
		}
		text, scope := args[1], a.targetScope(*chosen, list.Scopes())
		change, err := settings.Add(list, text, scope)
		if err != nil {
			return err
		}
		if err := a.apply(change, *dryRun, fmt.Sprintf("%s settings already have the %s %s", scope, list.Noun(), text)); err != nil {
			return err
		}
		a.warnOfVoids(settings)
		return nil
	})
	return cmd
}
