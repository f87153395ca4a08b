package main

import (
	"errors"

	"github.com/spf13/cobra"
)

func newRootCmd(a *app) *cobra.Command {
	root := &cobra.Command{
		Use:   "permtui",
		Short: "See, explain and change Claude Code's permissions",
		Long: `permtui shows Claude Code's permission rules from every settings file, explains why a
call prompts, changes rules safely, and lets a blocked call through with one key.

With no command it opens the screen. The commands do the same jobs for scripts.
permtui is independent of Anthropic.`,
		Example: `  permtui                             open the screen for this project
  permtui --demo                      look around, on sample data
  permtui why 'npm run build'         see what Claude Code would do, and why
  permtui add allow 'Bash(npm run *)' stop it asking`,
		Version:           buildVersion(),
		Args:              takesSubcommand,
		SilenceErrors:     true,
		SilenceUsage:      true,
		DisableAutoGenTag: true,
		RunE: func(*cobra.Command, []string) error {
			return errors.New("the screen needs a terminal; to print the rules, run 'permtui list'")
		},
	}
	root.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return usageError{err} })
	a.addGlobalFlags(root)
	addGroup(root, "rules", "Rules and settings:")
	addGroup(root, "understand", "Understanding them:")
	addGroup(root, "denials", "Denials:", newHookCmd())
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
	flags.StringVar(&a.project, "project", "", "the `DIR` that Claude Code starts in (default: the current folder)")
	flags.StringVar(&a.settings, "settings", "", "a `FILE_OR_JSON` to read as Claude Code reads its own --settings")
	flags.StringVar(&a.managedDir, "managed-dir", "", "read the managed policy from `DIR`, and from nowhere else")
	flags.BoolVar(&a.demo, "demo", false, "use a throwaway copy of sample settings and denials")
}
