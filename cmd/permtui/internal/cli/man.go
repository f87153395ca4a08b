package cli

import (
	"os"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"
)

func newManCmd(a *app) *cobra.Command {
	return &cobra.Command{
		Use:               "man DIR",
		Short:             "Write the man pages into a folder",
		Example:           "  permtui man ~/.local/share/man/man1",
		Args:              takes("DIR"),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := os.MkdirAll(args[0], 0o755); err != nil {
				return err
			}
			header := &doc.GenManHeader{Section: "1", Source: "permtui " + buildVersion(), Manual: "permtui manual"}
			if err := doc.GenManTree(cmd.Root(), header, args[0]); err != nil {
				return err
			}
			a.out.Line("Wrote the man pages to %s.", args[0])
			return nil
		},
	}
}
