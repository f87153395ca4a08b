package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"permtui/model"
)

func newRepairCmd(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "repair",
		Short: "Repair a settings file that Claude Code ignores",
		Long: `Claude Code ignores a whole settings file, deny rules included, for a comment,
a stray comma or one value of the wrong shape. Where each mistake has only one
possible fix, such as "true" for true or one rule where a list belongs, correct
it and print the diff. Every rule in the file then takes effect, so read the
diff first, with --dry-run.`,
		Example: `  permtui repair --dry-run
  permtui repair --scope project`,
		Args: takes(),
	}
	chosen := scopeFlag(cmd, "scope", "user, project or local (default: the one whose file is invalid)")
	dryRun := dryRunFlag(cmd)
	cmd.RunE = a.withSettings(func(_ *cobra.Command, _ []string, settings *model.Settings) error {
		var invalidFiles []model.File
		for _, f := range settings.InvalidFiles() {
			if !f.Scope.ReadOnly() && f.Scope == settings.File(cmp.Or(*chosen, f.Scope)).Scope {
				invalidFiles = append(invalidFiles, f)
			}
		}
		switch {
		case len(invalidFiles) == 0:
			a.warnOfInvalidFiles(settings)
			a.out.Line("Nothing to change: no %s settings file is invalid.", cmp.Or(*chosen, "writable"))
			return nil
		case invalidFiles[0].Scope != invalidFiles[len(invalidFiles)-1].Scope:
			return fmt.Errorf("the %s and %s files are both invalid; choose one with --scope",
				invalidFiles[0].Scope, invalidFiles[len(invalidFiles)-1].Scope)
		case !invalidFiles[0].Repairable:
			return unrepairable(invalidFiles[0])
		}
		return a.applyWithDiff(invalidFiles[0].Repair(), *dryRun, "the file is valid already")
	})
	return cmd
}

func unrepairable(f model.File) error {
	if f.Unread {
		return &model.InvalidFileError{File: f}
	}
	what, others := "that", ""
	for _, fault := range f.AlsoInvalid {
		what, others = "all of that", others+"; "+fault.Error()
	}
	return fmt.Errorf("%s: %w%s; permtui cannot repair %s for certain, so fix it in an editor",
		f.Path, f.Invalid, others, what)
}
