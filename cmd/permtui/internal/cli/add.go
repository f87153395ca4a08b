package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"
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
		Short: "Add a rule, a directory or a sandbox entry",
		Long: `Add an entry to a list, and say what it means and what looks wrong with it. Text
pasted with quotes, a comma or several rules is saved as it was meant. Only a
malformed or ambiguous rule is refused. Adding what is there changes nothing.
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
		return a.add(settings, list, args[1], a.targetScope(*chosen, list.Scopes()), *dryRun, *spellings)
	})
	return cmd
}

func (a *app) add(settings *model.Settings, list model.List, typed string, scope model.Scope, dryRun, spellings bool) error {
	texts, note, err := lint.AsMeant(list, typed)
	if err != nil {
		return fmt.Errorf("%s: %w", typed, err)
	}
	text := texts[0]
	change, err := settings.AddAll(list, texts, scope)
	if mistake, ok := errors.AsType[*model.RuleError](err); ok && text != "" {
		return fmt.Errorf("%s, column %d: %w", text, utf8.RuneCountInString(text[:mistake.Offset])+1, err)
	} else if err != nil {
		return err
	}
	var notes []string
	if note != "" {
		notes = []string{note}
	}
	for _, text := range texts {
		notes = append(notes, meaning.Of(list, text, scope, settings.Places))
	}
	change.Notes = append(notes, change.Notes...)
	already := fmt.Sprintf("%s settings already have the %s %s", scope, list.Noun(), strings.Join(texts, " and "))
	added, missed := slices.Clone(change.Edits), protect.Misses(settings, a.store.Disk(), list, text, scope, texts[1:]...)
	if spellings {
		if change, err = missed.Extend(settings, change, list, scope); err != nil {
			return err
		}
	}
	if err := a.applyShowing(change, dryRun, dryRun || spellings, already); err != nil {
		return err
	}
	if !spellings {
		a.offerSpellings(missed, list, text, scope)
	}
	for _, edit := range added {
		if slices.Contains(texts, edit.Text) {
			for _, f := range lint.Draft(settings, a.store.Disk(), list, edit.Text, scope, nil) {
				a.printDraftFinding(f)
			}
		}
	}
	a.warnOfVoids(settings)
	return nil
}

// printDraftFinding never says "error", since the entry is saved all the same.
func (a *app) printDraftFinding(f lint.Finding) {
	if f.Severity == lint.Note {
		a.errOut.Line("%s %s [%s]", output.Info("note:"), f.Message, f.Code)
	} else {
		a.warn("%s [%s]", f.Message, f.Code)
	}
}
