package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"permtui/cmd/permtui/internal/hook"
)

// newHookCmd gives the hooks their help. They run before cobra does, in Main.
func newHookCmd() *cobra.Command {
	return &cobra.Command{
		Use:   "hook pre|denied|prompt",
		Short: "Answer one of the hooks; Claude Code runs this",
		Long: `Claude Code runs these once 'permtui hooks install' has added them to your
settings. Each reads the hook's JSON on standard input.

'hook pre' runs before every tool call. Its arguments hold the kinds in your
lists, as in --ask=@git, and it answers "deny", "ask" or "allow" by them. Unless
a kind stops the call, it also answers "allow" once if you approved that exact
call on the screen. In every other case, failures included, it prints nothing
and exits with 0.

'hook denied' runs when auto mode denies a call, and waits until its session
ends. If you retry the call on the screen, it exits with 2, which wakes the
session.

'hook prompt' runs while a session shows a permission prompt. If you answer on
the screen first, it prints that answer. It never hides or delays the prompt.`,
		Example:   `  permtui hooks install  # have Claude Code run them`,
		ValidArgs: []string{hook.Pre, hook.Denied, hook.Prompt},
		RunE: func(*cobra.Command, []string) error {
			return usageError{fmt.Errorf("name the hook: %s, %s or %s", hook.Pre, hook.Denied, hook.Prompt)}
		},
	}
}
