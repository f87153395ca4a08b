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
		Short: "Mend a settings file that is not valid JSON",
		Long: `Claude Code ignores a settings file with a comment or a stray comma, deny rules
included. Where the mistake has only one reading, mend it and print the diff.
Every rule in the file then takes effect, so read the diff first, with
--dry-run.`,
		Example: `  permtui repair --dry-run
  permtui repair --scope project`,
		Args: takes(),
	}
	chosen := scopeFlag(cmd, "scope", "user, project or local (default: the one whose file is void)")
	dryRun := dryRunFlag(cmd)
	cmd.RunE = a.withSettings(func(_ *cobra.Command, _ []string, settings *model.Settings) error {
		var voids []model.File
		for _, f := range settings.Voids() {
			if !f.Scope.ReadOnly() && f.Scope == settings.File(cmp.Or(*chosen, f.Scope)).Scope {
				voids = append(voids, f)
			}
		}
		switch {
		case len(voids) == 0:
			a.warnOfVoids(settings)
			a.out.Line("Nothing to change: no %s settings file is void.", cmp.Or(*chosen, "writable"))
			return nil
		case voids[0].Scope != voids[len(voids)-1].Scope:
			return fmt.Errorf("the %s and %s files are both void; choose one with --scope",
				voids[0].Scope, voids[len(voids)-1].Scope)
		case !voids[0].Repairable:
			return fmt.Errorf("%s: %w; permtui cannot mend that for certain, so mend it in an editor", voids[0].Path, voids[0].Void)
		}
		return a.applyWithDiff(voids[0].Repair(), *dryRun, "the file is valid already")
	})
	return cmd
}
