package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"permtui/cmd/permtui/internal/output"
	"permtui/model"
)

func newUndoCmd(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "undo",
		Short: "Take back the latest change",
		Long: `Take back the latest change that permtui made, from the screen or a command, to
a file that this project reads: its own files or your user settings. A change to
many projects counts for the folder that you made it from, too. Run it again to
go further back. Edits that other programs have made since are kept. A deleted
secret does not come back.`,
		Example: `  permtui undo --dry-run
  permtui undo --all`,
		Args: takes(),
	}
	dryRun, all := dryRunFlag(cmd), allFlag(cmd, "take back the latest change in any project")
	cmd.RunE = a.withSettings(func(*cobra.Command, []string, *model.Settings) error {
		plan, err := a.store.PlanUndo()
		if *all {
			plan, err = a.store.PlanUndoAll()
		}
		lead := output.Warn("Dry run, nothing undone:")
		switch {
		case err != nil:
		case !*dryRun:
			plan, err = a.store.Undo(plan.ID)
			lead = output.Good("Undone:")
		case plan.Stuck:
			err = errors.New(strings.Join(plan.Notes, " "))
		}
		if err != nil {
			return err
		}
		a.printDiffs(plan.Files)
		a.out.Line("%s %s", lead, plan.Summary)
		a.printNotes(plan.Notes)
		return nil
	})
	return cmd
}
