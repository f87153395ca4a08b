package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"permtui/cmd/permtui/internal/output"
	"permtui/model"
	"permtui/model/display"
	"permtui/model/lint"
	"permtui/store"
)

func dryRunLead() output.Text { return output.Warn("Dry run, nothing saved:") }
func savedLead() output.Text  { return output.Good("Saved:") }

// apply saves a change, or in a dry run prints its diff. already is the reason to print if nothing changes.
func (a *app) apply(change model.Change, dryRun bool, already string) error {
	return a.applyShowing(change, dryRun, dryRun, already)
}

// applyWithDiff saves a change as apply does, and always prints the diff. It is for a change whose text the user did
// not type.
func (a *app) applyWithDiff(change model.Change, dryRun bool, already string) error {
	return a.applyShowing(change, dryRun, true, already)
}

func (a *app) applyShowing(change model.Change, dryRun, diff bool, already string) error {
	plan, err := a.saveOrPlan(change, dryRun)
	if err != nil {
		return err
	}
	if diff {
		a.printDiffs(plan.Files)
	}
	switch {
	case len(plan.Files) == 0:
		a.out.Line("Nothing to change: %s.", already)
	case dryRun:
		a.out.Line("%s %s", dryRunLead(), plan.Summary)
	default:
		a.printSaved(plan)
	}
	a.printNotes(plan.Notes)
	return nil
}

// saveOrPlan saves a change, or in a dry run only plans it. It warns first if the change cannot be undone.
func (a *app) saveOrPlan(change model.Change, dryRun bool) (store.Plan, error) {
	plan, err := a.store.Plan(change)
	if err != nil || dryRun {
		return plan, err
	}
	if plan.Final {
		a.warn("%s", store.FinalNote)
	}
	return a.store.Save(change)
}

func (a *app) printSaved(plan store.Plan) {
	paths := output.Map(plan.Files, func(f store.FileChange) string { return a.store.Places().Tilde(f.Path) })
	if len(paths) > 3 {
		paths = []string{display.Count(len(paths), "file")}
	}
	a.out.Line("%s %s %s", savedLead(), plan.Summary, output.Faint("("+strings.Join(paths, ", ")+")"))
}

func (a *app) printDiffs(files []store.FileChange) {
	for _, f := range files {
		a.out.Diff(f.Diff)
	}
}

func (a *app) printNotes(notes []string) {
	for _, note := range notes {
		a.out.Line("%s", note)
	}
}

// locate finds the entries that LIST TEXT names, which are several where a file repeats one. Without a chosen scope
// they are those of the default scope, or else of the one writable scope that has any.
func (a *app) locate(settings *model.Settings, args []string, chosen model.Scope) ([]model.Entry, error) {
	list, err := model.ParseList(args[0])
	if err != nil {
		return nil, usageError{err}
	}
	text := args[1]
	if len(settings.Find(list, text)) > 0 {
		return a.locateText(settings, list, text, chosen)
	}
	texts := model.SplitKinds(list, text)
	if texts == nil {
		if texts, _, err = lint.CleanInput(list, text); err != nil || len(texts) != 1 {
			texts = []string{text}
		}
	}
	var entries []model.Entry
	for _, text := range texts {
		found, err := a.locateText(settings, list, text, chosen)
		if err != nil {
			return nil, err
		}
		entries = append(entries, found...)
	}
	return entries, nil
}

// locateText is locate for the exact text of one entry.
func (a *app) locateText(
	settings *model.Settings, list model.List, text string, chosen model.Scope,
) ([]model.Entry, error) {
	held := map[model.Scope][]model.Entry{}
	for _, e := range settings.Find(list, text) {
		held[e.Scope] = append(held[e.Scope], e)
	}
	file := settings.File(cmp.Or(chosen, a.config.DefaultScope))
	holders := slices.DeleteFunc(model.WritableScopes(), func(s model.Scope) bool { return held[s] == nil })
	switch {
	case held[file.Scope] != nil:
		return held[file.Scope], nil
	case file.Invalid != nil:
		return nil, &model.InvalidFileError{File: *file}
	case chosen == "" && len(holders) == 1:
		return held[holders[0]], nil
	case chosen == "" && len(holders) > 1:
		return nil, fmt.Errorf("the %s %s is in %s and %s settings; choose one with --scope",
			list.Noun(), text, holders[0], holders[1])
	}
	a.warnOfInvalidFiles(settings)
	return nil, notFound(settings, list, text, chosen)
}

// notFound returns the error for an entry that is not in the expected list or scope. It says where the entry is, if
// anywhere.
func notFound(settings *model.Settings, list model.List, text string, chosen model.Scope) error {
	if found := settings.Find(list, text); len(found) > 0 {
		e := found[0]
		place := fmt.Sprintf("the %s %s is in %s settings (%s)", list.Noun(), text, e.Scope, settings.Places.Where(e.Origin))
		if e.Scope.ReadOnly() {
			return fmt.Errorf("%s, which are read-only. %s", place, e.Scope.WhyReadOnly())
		}
		return fmt.Errorf("%s, not in %s settings; use --scope %s", place, chosen, e.Scope)
	}
	for _, other := range model.Lists() {
		if found := settings.Find(other, text); len(found) > 0 {
			return fmt.Errorf("%s is in the %s list (%s), not the %s list",
				text, other, settings.Places.Where(found[0].Origin), list)
		}
	}
	return fmt.Errorf("there is no %s %s; for the exact texts, run 'permtui list %s --json'", list.Noun(), text, list)
}
