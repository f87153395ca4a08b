package cli

import (
	"github.com/spf13/cobra"

	"permtui/model"
	"permtui/model/kind"
	"permtui/model/protect"
	"permtui/store/ops"
)

func newRemoveCmd(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:        "remove LIST TEXT",
		Aliases:    []string{"rm"},
		SuggestFor: []string{"delete"},
		Short:      "Remove a rule, a kind or a directory",
		Long: `Remove an entry from one scope, with any duplicates that it has there. TEXT must
be the entry's exact text. Removing an entry with a secret is final: it leaves
permtui's journal too, so undo cannot bring it back.

Removing one harm of a protection, such as '@git/clean', switches that harm off.

` + aboutLists,
		Example: `  permtui remove allow 'Bash(npm run *)'
  permtui remove ask '@git/clean'
  permtui remove deny 'Read(./.env)' --scope project --dry-run`,
		Args:              takes("LIST", "TEXT"),
		ValidArgsFunction: byPosition(completeLists, a.completeEntries),
	}
	chosen, dryRun := scopeFlag(cmd, "scope", aboutSourceScope), dryRunFlag(cmd)
	withRules := cmd.Flags().Bool("with-rules", false, "with '@secrets', remove the Read rules that came with it too")
	cmd.RunE = a.withSettings(func(_ *cobra.Command, args []string, settings *model.Settings) error {
		change, err := a.removal(settings, args, *chosen, *withRules)
		if err != nil {
			return err
		}
		a.warnOfInvalidFiles(settings)
		return a.apply(change, *dryRun, "it is gone already")
	})
	return cmd
}

func (a *app) removal(s *model.Settings, args []string, scope model.Scope, withRules bool) (model.Change, error) {
	if withRules {
		if list, _ := model.ParseList(args[0]); list != model.Deny || model.KindName(args[1]) != kind.Secrets.Entry() {
			return model.Change{}, usagef("--with-rules is only for: permtui remove deny '@secrets'")
		}
		return ops.RemoveSecrets(s)
	}
	entries, err := a.locate(s, args, scope)
	if err != nil {
		return model.Change{}, err
	}
	change, err := ops.Remove(s, entries...)
	if len(protect.RulesUnder(s, entries[0])) > 0 {
		change.Notes = append(change.Notes, "To remove them too, run: permtui remove deny '@secrets' --with-rules")
	}
	return change, err
}
