package cli

import (
	"github.com/spf13/cobra"

	"permtui/cmd/permtui/internal/output"
	"permtui/model"
	"permtui/store/hooks"
)

type hooksReport struct {
	State   hooks.State  `json:"state"`
	Working bool         `json:"working"`
	Command string       `json:"command"`
	Message string       `json:"message"`
	Hooks   []listedHook `json:"hooks"`
}

type listedHook struct {
	Name      string `json:"name"`
	Event     string `json:"event"`
	Purpose   string `json:"purpose"`
	Installed bool   `json:"installed"`
}

func newHooksCmd(a *app) *cobra.Command {
	return newParentCmd("hooks", "Install, check or remove permtui's hooks",
		`permtui has three hooks in your user settings. One waits at a prompt for your
answer, and one waits after a denial and wakes the session. The third enforces
the kinds in your lists, and lets an approved call through once. Everything else
in permtui works without them.`,
		newHooksInstallCmd(a), newHooksStatusCmd(a), newHooksUninstallCmd(a))
}

func newHooksInstallCmd(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "install",
		Short: "Add the hooks to your user settings",
		Long: `Add the hooks beside your own, or point them at this permtui. The kinds in your
lists stay. A session that is running picks them up.`,
		Example: `  permtui hooks install --dry-run
  permtui hooks install`,
		Args: takes(),
	}
	dryRun := dryRunFlag(cmd)
	cmd.RunE = a.unconfigured(func(_ *cobra.Command, _ []string, settings *model.Settings) error {
		change, err := a.ops.InstallHooks(settings)
		if err != nil {
			return err
		}
		return a.applyWithDiff(change, *dryRun, "the hooks are installed already")
	})
	return cmd
}

func newHooksStatusCmd(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "status",
		Short: "Say whether the hooks work",
		Long: `Say whether the hooks are installed, whether their executable still exists, and
whether a setting switches them off. The exit status is 0 whatever their state.`,
		Example: `  permtui hooks status
  permtui hooks status --json | jq -e .working`,
		Args: takes(),
	}
	asJSON := jsonFlag(cmd)
	cmd.RunE = a.unconfigured(func(_ *cobra.Command, _ []string, settings *model.Settings) error {
		status := a.store.Hooks(settings)
		if *asJSON {
			return a.out.JSON(hooksReport{status.State, status.Working(), status.Command, status.Advice,
				output.Map(status.Each, func(h hooks.Hook) listedHook { return listedHook(h) })})
		}
		style := output.Warn
		if status.Working() {
			style = output.Good
		}
		a.out.Line("Hooks: %s\n%s", style(status.Label), status.Advice)
		a.out.Table("  ", output.Map(status.Each, func(h hooks.Hook) []output.Text {
			state := output.Warn("missing")
			if h.Installed {
				state = output.Good("installed")
			}
			return []output.Text{output.Plain("hook " + h.Name), state, output.Faint(h.Purpose)}
		}))
		return nil
	})
	return cmd
}

func newHooksUninstallCmd(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:        "uninstall",
		SuggestFor: []string{"remove"},
		Short:      "Take the hooks out of your user settings",
		Long: `Take permtui's hooks out of your user settings. The kinds in your lists, such as
'@git', go with them. Your own hooks stay as they are.`,
		Example: "  permtui hooks uninstall",
		Args:    takes(),
	}
	dryRun := dryRunFlag(cmd)
	cmd.RunE = a.unconfigured(func(_ *cobra.Command, _ []string, settings *model.Settings) error {
		change, err := a.ops.RemoveHooks(settings)
		if err != nil {
			return err
		}
		return a.apply(change, *dryRun, "the hooks are not installed")
	})
	return cmd
}
