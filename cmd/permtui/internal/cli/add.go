package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"permtui/cmd/permtui/internal/output"
	"permtui/model"
	"permtui/model/display"
	"permtui/model/lint"
	"permtui/model/meaning"
	"permtui/store/ops"
)

func newAddCmd(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "add LIST TEXT",
		Short: "Add a rule, a kind, a directory or a sandbox entry",
		Long: `Add an entry to a list, and say what it means and what looks wrong with it. Text
pasted with quotes, a comma or several rules is saved as it was meant. Only a
malformed or ambiguous rule is refused. Adding what is there changes nothing.
For a deny or ask rule, name the common spellings that it misses.

` + aboutKinds + "\n\n" + aboutLists,
		Example: `  permtui add allow 'Bash(npm run *)'
  permtui add allow '@read @build'
  permtui add ask '@git/force-push'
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
		draft := ops.Draft{List: list, Text: args[1], Scope: cmp.Or(*chosen, model.User), Spellings: *spellings}
		if !draft.IsKind() {
			draft.Scope = a.targetScope(*chosen, list.Scopes())
		}
		return a.add(settings, draft, *dryRun)
	})
	return cmd
}

func (a *app) add(settings *model.Settings, draft ops.Draft, dryRun bool) error {
	texts, note, _ := draft.Entries() // Add reports the error.
	added, err := a.ops.Add(settings, draft)
	if err != nil {
		return cmp.Or(malformedRule(draft.List, texts), err)
	}
	var notes []string
	if note != "" {
		notes = []string{note}
	}
	for _, text := range texts {
		notes = append(notes, meaning.Of(draft.List, text, draft.Scope, settings.Places))
	}
	change := added.Change
	change.Notes = append(notes, change.Notes...)
	already := fmt.Sprintf("%s settings already have the %s %s",
		draft.Scope, draft.List.Noun(), display.List(texts))
	if draft.IsKind() {
		already = fmt.Sprintf("the %s list already has %s", draft.List, display.List(texts))
	}
	if err := a.applyShowing(change, dryRun, dryRun || draft.Spellings, already); err != nil {
		return err
	}
	if !draft.Spellings {
		a.offerSpellings(added.Missed, draft.List, texts[0], draft.Scope)
	}
	for _, f := range added.Findings {
		if slices.ContainsFunc(change.Edits, func(e model.Edit) bool { return f.Entry == nil || e.Text == f.Entry.Text }) {
			a.printDraftFinding(f)
		}
	}
	a.warnOfInvalidFiles(settings)
	return nil
}

// malformedRule returns an error with the place of the first mistake in some rules, or nil.
func malformedRule(list model.List, texts []string) error {
	for _, text := range texts {
		mistake, ok := errors.AsType[*model.RuleError](model.CheckText(list, text))
		if !ok || text == "" {
			continue
		}
		if entry := "@" + model.KindName(text); slices.Contains(model.KindNames(list), entry) {
			return fmt.Errorf("%s is not a rule; for the kind, write '%s'", text, entry)
		}
		return fmt.Errorf("%s, column %d: %w", text, utf8.RuneCountInString(text[:mistake.Offset])+1, mistake)
	}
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
