package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"permtui/cmd/permtui/internal/output"
	"permtui/model"
	"permtui/model/lint"
	"permtui/store/ops"
)

type silencedReport struct {
	Silences []lint.Silence `json:"silences"`
}

func newSilenceCmd(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "silence CODE [RULE]",
		Short: "Stop reporting a code, for one rule or for all",
		Long: `Stop reporting the findings with a code, in lint and on the screen, in every
project. RULE is a rule's exact text, or for a finding about a whole file, the
file's path.`,
		Example: `  permtui lint silence suspended
  permtui lint silence broad 'Bash(python3 *)'`,
		Args:              takes("CODE", "[RULE]"),
		ValidArgsFunction: byPosition(completeCodes, a.completeRules),
	}
	dryRun := dryRunFlag(cmd)
	cmd.RunE = a.withSettings(func(cmd *cobra.Command, args []string, settings *model.Settings) error {
		silence, err := parseSilence(args)
		if err != nil {
			return err
		}
		found, err := a.ops.Findings(cmd.Context(), settings, ops.FindingsQuery{})
		if err != nil {
			return err
		}
		findings := slices.Concat(found.Shown, found.Silenced, lint.Critique(settings, nil))
		if silence.Rule != "" && !slices.ContainsFunc(findings, silence.Hides) {
			a.warn("no finding here has that code and that exact rule")
		}
		if err := a.changeSilence("Silence", a.store.Silence, silence, *dryRun); err != nil || *dryRun {
			return err
		}
		a.out.Line("Undo leaves silences alone; to take this one back, use 'permtui lint unsilence'.")
		return nil
	})
	return cmd
}

func newUnsilenceCmd(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:               "unsilence CODE [RULE]",
		Short:             "Report a silenced code again",
		Example:           "  permtui lint unsilence broad 'Bash(python3 *)'",
		Args:              takes("CODE", "[RULE]"),
		ValidArgsFunction: byPosition(completeCodes, a.completeRules),
	}
	dryRun := dryRunFlag(cmd)
	cmd.RunE = a.withSettings(func(_ *cobra.Command, args []string, _ *model.Settings) error {
		silence, err := parseSilence(args)
		if err != nil {
			return err
		}
		silences, err := a.store.Silences()
		if err != nil {
			return err
		}
		if !slices.Contains(silences, silence) {
			return fmt.Errorf("%s is not silenced; to see what is, run 'permtui lint silenced'", describeSilence(silence))
		}
		return a.changeSilence("Unsilence", a.store.Unsilence, silence, *dryRun)
	})
	return cmd
}

func newSilencedCmd(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "silenced",
		Short:   "Print what is silenced",
		Example: "  permtui lint silenced",
		Args:    takes(),
	}
	asJSON := jsonFlag(cmd)
	cmd.RunE = a.withSettings(func(*cobra.Command, []string, *model.Settings) error {
		silences, err := a.store.Silences()
		switch {
		case err != nil:
			return err
		case *asJSON:
			return a.out.JSON(silencedReport{append([]lint.Silence{}, silences...)})
		case len(silences) == 0:
			a.errOut.Line("Nothing is silenced.")
		}
		a.out.Table("", output.Map(silences, func(x lint.Silence) []output.Text {
			return []output.Text{output.Info(string(x.Code)), output.Plain(x.Rule)}
		}))
		return nil
	})
	return cmd
}

func parseSilence(args []string) (lint.Silence, error) {
	code, err := lint.ParseCode(args[0])
	if err != nil {
		return lint.Silence{}, usageError{err}
	}
	return lint.Silence{Code: code, Rule: strings.Join(args[1:], "")}.Masked(), nil
}

func describeSilence(x lint.Silence) string {
	if x.Rule == "" {
		return string(x.Code) + " for every rule"
	}
	return string(x.Code) + " for " + x.Rule
}

func (a *app) changeSilence(verb string, save func(lint.Silence) error, x lint.Silence, dryRun bool) error {
	lead := dryRunLead()
	if !dryRun {
		if err := save(x); err != nil {
			return err
		}
		lead = savedLead()
	}
	a.out.Line("%s %s %s", lead, verb, describeSilence(x))
	return nil
}
