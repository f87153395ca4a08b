package cli

import (
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"permtui/cmd/permtui/internal/output"
	"permtui/model"
	"permtui/model/lint"
	"permtui/model/meaning"
	"permtui/model/protect"
)

func newAddCmd(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "add LIST TEXT",
		Short: "Add a rule or a directory",
		Long: `Add an entry to a list, and say what it means and what looks wrong with it. Only
a malformed rule is refused. Adding what is already there changes nothing.
For a deny or ask rule, name the common spellings that it misses.

` + aboutLists,
		Example: `  permtui add allow 'Bash(npm run *)'
  permtui add deny 'Read(./.env)' --scope project
  permtui add ask 'Bash(git push --force *)' --spellings
  permtui add soft-deny 'Migrations: Running one against a shared database.'
  permtui add directory ~/code/lib --scope local --dry-run`,
		Args:              takes("LIST", "TEXT"),
		ValidArgsFunction: byPosition(completeLists, completeNewEntry),
	}
	chosen, dryRun := scopeFlag(cmd, "scope", aboutTargetScope), dryRunFlag(cmd)
	spellings := cmd.Flags().Bool("spellings", false, "also add rules for the spellings that a deny or ask rule misses")
	cmd.RunE = a.withSettings(func(_ *cobra.Command, args []string, settings *model.Settings) error {
		list, err := model.ParseList(args[0])
		if err != nil {
			return usageError{err}
		}
		text, scope := args[1], a.targetScope(*chosen, list.Scopes())
		change, err := settings.Add(list, text, scope)
		if mistake, ok := errors.AsType[*model.RuleError](err); ok && text != "" {
			return fmt.Errorf("%s, column %d: %w", text, utf8.RuneCountInString(text[:mistake.Offset])+1, err)
		} else if err != nil {
			return err
		}
		change.Notes = append([]string{meaning.Of(list, text, scope, settings.Places)}, change.Notes...)
		already := fmt.Sprintf("%s settings already have the %s %s", scope, list.Noun(), text)
		isNew, missed := len(change.Edits) > 0, protect.Misses(settings, a.store.Disk(), list, text, scope)
		if *spellings {
			if change, err = missed.Extend(settings, change, list, scope); err != nil {
				return err
			}
		}
		if err := a.applyShowing(change, *dryRun, *dryRun || *spellings, already); err != nil {
			return err
		}
		if !*spellings {
			a.offerSpellings(missed, list, text, scope)
		}
		if isNew {
			for _, f := range lint.Draft(settings, a.store.Disk(), list, text, scope, nil) {
				a.printDraftFinding(f)
			}
		}
		a.warnOfVoids(settings)
		return nil
	})
	return cmd
}

// printDraftFinding never says "error", since the entry is saved all the same.
func (a *app) printDraftFinding(f lint.Finding) {
	if f.Severity == lint.Note {
		a.errOut.Line("%s %s [%s]", output.Info("note:"), f.Message, f.Code)
	} else {
		a.warn("%s [%s]", f.Message, f.Code)
	}
}
