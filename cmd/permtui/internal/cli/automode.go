package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"permtui/cmd/permtui/internal/output"
	"permtui/model"
	"permtui/model/automode"
	"permtui/model/display"
	"permtui/model/secret"
)

func newAutoModeCmd(a *app) *cobra.Command {
	return newParentCmd("auto-mode", "Read, check or reset the rules of auto mode",
		`In auto mode a classifier decides in your place, by rules written as sentences.
To change those, use add and remove with the lists soft-allow, soft-deny,
hard-deny and environment.`,
		newAutoDefaultsCmd(a), newAutoConfigCmd(a), newAutoCritiqueCmd(a), newAutoResetCmd(a))
}

func newAutoDefaultsCmd(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "defaults",
		Short: "Print the built-in rules",
		Long:  "Print the built-in rules of your own Claude Code. permtui asks it once, and\nagain when it is upgraded.",
		Example: `  permtui auto-mode defaults --label git
  permtui auto-mode defaults --json`,
		Args: takes(),
	}
	asJSON := jsonFlag(cmd)
	label := cmd.Flags().String("label", "", "print only the rules whose label starts with `PREFIX`, in any case")
	cmd.RunE = a.withSettings(func(cmd *cobra.Command, _ []string, _ *model.Settings) error {
		defaults, err := a.store.Claude().Defaults(cmd.Context())
		if err != nil {
			return err
		}
		rules := automode.Labelled(defaults, *label)
		if *asJSON {
			return a.out.JSON(rules)
		}
		for _, list := range model.AutoLists() {
			a.printSection(list, display.Count(len(rules.Of(list)), "rule"), rules.Of(list))
		}
		return nil
	})
	return cmd
}

func newAutoConfigCmd(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "config",
		Short: "Print the rules that the classifier is given",
		Long: `Print the rules in effect: those of the user, --settings and managed files, and
the built-in ones where they apply. With --json, the output is Claude Code's
own.

--own prints only the entries of your user settings, as a settings fragment for
an administrator to deploy. It keeps "$defaults" where the built-in rules apply
for you, and leaves out an entry that holds a secret.`,
		Example: `  permtui auto-mode config
  permtui auto-mode config --json | jq .hard_deny
  permtui auto-mode config --own > 50-auto-mode.json`,
		Args: takes(),
	}
	asJSON := jsonFlag(cmd)
	own := cmd.Flags().Bool("own", false, "print your own entries, as a fragment for managed settings")
	cmd.RunE = a.withSettings(func(cmd *cobra.Command, _ []string, settings *model.Settings) error {
		if *own {
			return a.printOwnAutoMode(settings)
		}
		a.warnOfAutoModeInvalidFiles(settings)
		defaults, err := a.store.Claude().Defaults(cmd.Context())
		builtIn := func(l model.List) bool { return settings.Section(l).BuiltIn() }
		if err != nil && slices.ContainsFunc(model.AutoLists(), builtIn) {
			if *asJSON {
				return err
			}
			a.warn("the built-in rules are left out: %s", err)
		}
		if *asJSON {
			return a.out.JSON(settings.AutoConfig(defaults))
		}
		a.printAutoConfig(settings, defaults)
		return nil
	})
	return cmd
}

func (a *app) printOwnAutoMode(settings *model.Settings) error {
	if f := settings.File(model.User); f.Invalid != nil {
		return fmt.Errorf("%s is invalid: %w", settings.Places.Tilde(f.Path), f.Invalid)
	}
	isUsers := func(e model.Entry) bool { return e.Scope == model.User }
	fragment, withheld := automode.Own(settings)
	for _, e := range withheld {
		a.warn("the %s at %s holds a secret, and is left out", e.List.Noun(), settings.Places.Where(e.Origin))
	}
	for _, l := range model.AutoLists() {
		if section := settings.Section(l); !section.BuiltIn() && slices.ContainsFunc(section.Custom, isUsers) {
			a.warn("without %q, this replaces the built-in %s rules for everyone who gets it",
				model.DefaultsMarker, strings.ToLower(l.Title()))
		}
	}
	return a.out.JSON(fragment)
}

func (a *app) printAutoConfig(settings *model.Settings, defaults *model.AutoRules) {
	rules := settings.AutoConfig(defaults)
	for _, list := range model.AutoLists() {
		section := settings.Section(list)
		builtIn := display.Number(len(defaults.Of(list))) + " built-in"
		if !section.BuiltIn() {
			builtIn = "built-in rules off"
		} else if defaults == nil {
			builtIn = "built-in rules on, but not shown"
		}
		a.printSection(list, display.Number(len(section.Custom))+" custom, "+builtIn, rules.Of(list))
	}
	value, source := model.ClassifyAllShell.Unset(), "the default"
	if v := settings.Value(model.ClassifyAllShell); v != nil {
		value, source = v.Text, settings.Places.Where(v.Origin)
	}
	a.out.Line("%s %s %s", output.Strong(string(model.ClassifyAllShell)+":"), value, output.Faint("("+source+")"))
	a.out.Line("  %s", model.ClassifyAllShell.Meaning(value))
}

func (a *app) printSection(list model.List, count string, rules []string) {
	a.out.Line("%s %s", output.Strong(list.Title()), output.Faint("("+count+")"))
	for _, rule := range rules {
		lead := "-"
		// A secret may span lines, so it is masked before they part.
		for line := range strings.SplitSeq(secret.Mask(rule), "\n") {
			a.out.Line("  %s %s", lead, line)
			lead = " "
		}
	}
	a.out.Line("")
}

func newAutoResetCmd(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "reset",
		Short: "Remove all your auto mode settings",
		Long: `Remove the autoMode key from your user settings, after showing the diff and
asking. Rules from managed settings or --settings stay. undo brings yours back.`,
		Example: `  permtui auto-mode reset
  permtui auto-mode reset --yes`,
		Args: takes(),
	}
	dryRun, yes := dryRunFlag(cmd), cmd.Flags().BoolP("yes", "y", false, "do not ask")
	cmd.RunE = a.withSettings(func(_ *cobra.Command, _ []string, settings *model.Settings) error {
		change, err := settings.ResetAutoMode()
		if err == nil && len(change.Edits) > 0 && !*dryRun && !*yes {
			err = a.confirmReset(change)
		}
		if err != nil {
			return err
		}
		return a.apply(change, *dryRun, "auto mode is at its defaults in user settings")
	})
	return cmd
}

func (a *app) confirmReset(change model.Change) error {
	const longestAnswer = 1 << 10
	plan, err := a.store.Plan(change)
	if err != nil {
		return err
	}
	a.printDiffs(plan.Files)
	a.errOut.Prompt("Reset auto mode configuration to defaults? [y/N] ")
	answers := bufio.NewScanner(io.LimitReader(a.stdin, longestAnswer))
	if !answers.Scan() || !output.IsTerminal(a.stdin) {
		a.errOut.Line("")
	}
	if answer := strings.ToLower(strings.TrimSpace(answers.Text())); answer != "y" && answer != "yes" {
		return errors.New("nothing was changed; to reset, answer y or give --yes")
	}
	return nil
}
