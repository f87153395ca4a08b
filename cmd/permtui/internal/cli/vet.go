package cli

import (
	"github.com/spf13/cobra"

	"permtui/model/lint"
)

func newVetCmd(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:        "vet",
		SuggestFor: []string{"audit", "scan"},
		Short:      "Say what a repository runs or allows, before you trust it",
		Long: `List what the repository runs or allows once it is trusted: allow rules and
directories, hooks, helper commands, environment variables, MCP servers,
plugins, and what its skills, commands and subagents bring. vet runs nothing,
writes nothing, and follows no link out of the repository. What runs code or
leaves the project comes first, and findings of one cause are reported as one.

With --base it reports only what is looser than in another checkout, by meaning:
also a hook or permission test that is removed or weakened, and a change to a
file that a hook or plugin may run. Tightening, reordering and respelling pass.

The exit status is 1 if there is an error or a warning; notes do not count.`,
		Example: `  permtui --project ~/Downloads/some-repo vet
  permtui vet --base ../main --sarif    # in CI, for a pull request`,
		Args: takes(),
	}
	base := cmd.Flags().String("base", "", "report only what is looser than in the checkout in `DIR`")
	must(cmd.MarkFlagDirname("base"))
	ignored, as := ignoreFlag(cmd), formatFlags(cmd)
	cmd.RunE = a.withStore(func(cmd *cobra.Command, _ []string) (err error) {
		var findings []lint.Finding
		if !cmd.Flags().Changed("base") {
			findings = a.ops.Vet()
		} else if *base == "" { // An unset variable in a workflow must not compare the repository with itself.
			return usagef("--base is empty; give the folder of the other checkout")
		} else if findings, err = a.ops.VetAgainst(*base); err != nil {
			return err
		}
		findings, silenced := a.applySilences(findings, *ignored)
		if *base == "" { // Against a base, each change keeps its own line and example for the review.
			findings = lint.Fold(findings)
		}
		present := func(f lint.Finding) reportedFinding { return reportFolded(f, a.store.Places()) }
		return a.conclude(findingsReport{findings: findings, present: present, Silenced: silenced}, *as)
	})
	return cmd
}
