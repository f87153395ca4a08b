package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"permtui/cmd/permtui/internal/output"
	"permtui/tui"
)

// opensScreen makes the root command open the screen.
func (a *app) opensScreen(root *cobra.Command) {
	flags := root.Flags()
	tab := flags.String("tab", "", "open on the tab `NAME`: "+strings.Join(tui.Tabs(), ", "))
	must(root.RegisterFlagCompletionFunc("tab", cobra.FixedCompletions(tui.Tabs(), inOrder)))
	// The configuration reads these by name.
	flags.String("default-scope", "", "the `SCOPE` that the screen offers for a new rule (default: user)")
	flags.String("grant-lifetime", "", "the `TIME` that an approval stands for (default: 1h)")
	flags.Bool("bell", false, "ring the terminal's bell when a prompt or a denial arrives")

	root.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := tui.CheckTab(*tab); err != nil {
			return usageError{err}
		}
		if err := a.configure(cmd); err != nil {
			return err
		}
		if !a.out.IsTerminal() || !output.IsTerminal(a.stdin) {
			return errors.New("the screen needs a terminal; to print the rules, run 'permtui list'")
		}
		// The screen answers signals itself, and restores the terminal first.
		if err := a.open(); err != nil {
			return err
		}
		return tui.Run(tui.Options{
			Store: a.store, Tab: *tab, Demo: a.demo, Version: buildVersion(),
			Theme: a.config.Theme, Keys: a.config.Keys, DefaultScope: a.config.DefaultScope,
			GrantLifetime: a.config.GrantLifetime, Bell: a.config.Bell, Notify: a.config.Notify,
		})
	}
}
