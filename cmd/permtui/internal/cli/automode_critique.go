package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"permtui/model"
	"permtui/model/lint"
	"permtui/model/secret"
)

type claudeCritiqueReport struct {
	Critique string `json:"critique"`
}

func newAutoCritiqueCmd(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "critique",
		Short: "Find what is wrong with your auto mode rules",
		Long: `Check the custom rules, offline: a missing label, a soft deny that promises
"never", a rule about a call that the classifier never sees, a tool pattern
where a sentence belongs, duplicates and dropped defaults. The exit status is as
for lint.

--claude runs Claude Code's own critique instead. That asks a model, on your
account.`,
		Example: `  permtui auto-mode critique
  permtui auto-mode critique --claude`,
		Args: takes(),
	}
	asJSON, ignored := jsonFlag(cmd), ignoreFlag(cmd)
	askClaude := cmd.Flags().Bool("claude", false, "run 'claude auto-mode critique', which uses your account")
	cmd.RunE = a.withSettings(func(cmd *cobra.Command, _ []string, settings *model.Settings) error {
		a.warnOfAutoModeInvalidFiles(settings)
		if *askClaude {
			return a.printClaudeCritique(cmd.Context(), *asJSON)
		}
		defaults, err := a.store.Claude().Defaults(cmd.Context())
		if err != nil {
			a.warn("your rules are not compared with the built-in ones: %s", err)
		}
		findings, silenced := a.applySilences(lint.Critique(settings, defaults), *ignored)
		return a.conclude(
			findingsReport{findings: findings, present: reportFinding, Silenced: silenced},
			format{json: *asJSON},
		)
	})
	return cmd
}

func (a *app) printClaudeCritique(ctx context.Context, asJSON bool) error {
	if a.errOut.IsTerminal() {
		a.errOut.Line("Asking Claude Code…")
	}
	critique, err := a.store.Claude().Critique(ctx)
	if err != nil {
		return err
	}
	critique = secret.Mask(critique)
	if asJSON {
		return a.out.JSON(claudeCritiqueReport{critique})
	}
	for line := range strings.Lines(critique) {
		a.out.Line("%s", strings.TrimRight(line, "\r\n"))
	}
	return nil
}
