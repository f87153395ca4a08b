package cli

import (
	"github.com/spf13/cobra"

	"permtui/tui"
)

func newRootCmd(a *app) *cobra.Command {
	root := &cobra.Command{
		Use:   "permtui",
		Short: "See, explain and change Claude Code's permissions",
		Long: `permtui shows Claude Code's permission rules from every settings file, explains
why a call prompts, and changes rules safely. It answers the prompts of all your
sessions, and lets a blocked call through, with one key.

With no command it opens the screen. The commands do the same jobs for scripts.
permtui is independent of Anthropic.`,
		Example: `  permtui                             # open the screen for this project
  permtui --demo                      # look around, on sample data
  permtui why 'npm test'              # see what Claude Code would do, and why
  permtui add allow 'Bash(npm test)'  # stop it asking`,
		Version:           buildVersion(),
		Args:              takesSubcommand,
		SilenceErrors:     true,
		SilenceUsage:      true,
		DisableAutoGenTag: true,
	}
	root.CompletionOptions.SetDefaultShellCompDirective(cobra.ShellCompDirectiveNoFileComp)
	root.SetFlagErrorFunc(flagError)
	a.addGlobalFlags(root)
	a.opensScreen(root)
	addGroup(root, "rules", "Rules and settings:",
		newListCmd(a), newAddCmd(a), newRemoveCmd(a), newMoveCmd(a), newSetCmd(a), newUnsetCmd(a), newAutoModeCmd(a),
		newTidyCmd(a), newRepairCmd(a), newUndoCmd(a), newLogCmd(a))
	addGroup(root, "understand", "Understanding them:", newWhyCmd(a), newLintCmd(a), newSuggestCmd(a), newReplayCmd(a),
		newProjectsCmd(a))
	addGroup(root, "protect", "Protecting and checking:", newProtectCmd(a), newTestCmd(a), newVetCmd(a))
	addGroup(root, "denials", "Sessions:",
		newSessionsCmd(a), newDenialsCmd(a), newActivityCmd(a), newHooksCmd(a), newHookCmd())
	root.AddCommand(newManCmd(a))
	return root
}

func addGroup(root *cobra.Command, id, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: id, Title: title})
	for _, cmd := range commands {
		cmd.GroupID = id
		root.AddCommand(cmd)
	}
}

func (a *app) addGlobalFlags(root *cobra.Command) {
	flags := root.PersistentFlags()
	flags.StringVar(&a.options.Project, "project", "",
		"the `DIR` that Claude Code starts in (default: the current folder)")
	flags.StringVar(&a.options.Settings, "settings", "",
		"a `FILE_OR_JSON` to read as Claude Code reads its own --settings")
	flags.StringVar(&a.options.ManagedDir, "managed-dir", "", "read the managed policy from `DIR`, and from nowhere else")
	flags.BoolVar(&a.demo, "demo", false, "use a throwaway copy of sample settings and denials")
	// The configuration reads these by name.
	flags.String("theme", "", "the `THEME`: auto, light, dark, or none for no colour")
	flags.String("claude-path", "", "the `FILE` to run as claude (default: the one on PATH)")
	must(root.RegisterFlagCompletionFunc("theme", cobra.FixedCompletions(tui.Themes(), inOrder)))
	must(root.MarkPersistentFlagFilename("claude-path"))
	must(root.MarkPersistentFlagDirname("project"))
	must(root.MarkPersistentFlagFilename("settings", "json"))
	must(root.MarkPersistentFlagDirname("managed-dir"))
}

// newParentCmd makes a command that only holds others.
func newParentCmd(name, short, long string, commands ...*cobra.Command) *cobra.Command {
	parent := &cobra.Command{
		Use: name, Short: short, Long: long, Args: takesSubcommand, RunE: showHelp,
	}
	parent.AddCommand(commands...)
	return parent
}

func showHelp(cmd *cobra.Command, _ []string) error { return cmd.Help() }

// addHelpCmd adds cobra's help command, made to fail for a command that does not exist.
func addHelpCmd(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	help, _, err := root.Find([]string{"help"})
	must(err)
	help.Args = func(_ *cobra.Command, args []string) error {
		topic, rest, err := root.Find(args)
		if err != nil || !topic.HasSubCommands() {
			return err
		}
		return takesSubcommand(topic, rest)
	}
}
