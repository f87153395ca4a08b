package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"permtui/model"
)

func aboutKeys() string {
	var b strings.Builder
	b.WriteString("The keys, and their values:\n")
	for _, key := range model.Keys() {
		fmt.Fprintf(&b, "\n    %s: %s", key, strings.Join(key.Choices(), ", "))
	}
	return b.String()
}

func newSetCmd(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "set KEY VALUE",
		Short: "Set the default mode or a switch",
		Long: "Set the default mode or a switch. A value that Claude Code ignores in the scope\nis refused.\n\n" +
			aboutKeys(),
		Example: `  permtui set defaultMode acceptEdits --scope local
  permtui set disableBypassPermissionsMode disable`,
		Args:              takes("KEY", "VALUE"),
		ValidArgsFunction: byPosition(completeKeys, completeValues),
	}
	chosen, dryRun := scopeFlag(cmd, "scope", aboutTargetScope), dryRunFlag(cmd)
	cmd.RunE = a.withSettings(func(_ *cobra.Command, args []string, settings *model.Settings) error {
		key, err := model.ParseKey(args[0])
		if err != nil {
			return usageError{err}
		}
		value := args[1]
		scope := a.targetScope(*chosen, key.Scopes(value))
		change, err := settings.Set(key, value, scope)
		if err != nil {
			return err
		}
		change.Notes = append([]string{key.Meaning(value)}, change.Notes...)
		a.warnOfInvalidFiles(settings)
		return a.apply(change, *dryRun, fmt.Sprintf("%s is already %s in %s settings", key, value, scope))
	})
	return cmd
}

func newUnsetCmd(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:               "unset KEY",
		Short:             "Remove the default mode or a switch",
		Long:              "Remove the default mode or a switch from one scope, and say what applies then.\n\n" + aboutKeys(),
		Example:           "  permtui unset defaultMode --scope local",
		Args:              takes("KEY"),
		ValidArgsFunction: byPosition(completeKeys),
	}
	chosen, dryRun := scopeFlag(cmd, "scope", aboutSourceScope), dryRunFlag(cmd)
	cmd.RunE = a.withSettings(func(_ *cobra.Command, args []string, settings *model.Settings) error {
		key, err := model.ParseKey(args[0])
		if err != nil {
			return usageError{err}
		}
		scope, err := a.locateKey(settings, key, *chosen)
		if err != nil {
			return err
		}
		change, err := settings.Unset(key, scope)
		if err != nil {
			return err
		}
		if settings.With(change).Value(key) == nil {
			change.Notes = append(change.Notes, key.Meaning(""))
		}
		a.warnOfInvalidFiles(settings)
		return a.apply(change, *dryRun, fmt.Sprintf("%s settings do not set %s", scope, key))
	})
	return cmd
}

// locateKey returns the scope to unset a key in: the chosen one, or else the default scope if that holds the key, or
// else the one writable scope that does.
func (a *app) locateKey(settings *model.Settings, key model.Key, chosen model.Scope) (model.Scope, error) {
	var holders []model.Scope
	for _, f := range settings.Files {
		holds := slices.ContainsFunc(f.Values, func(v model.Value) bool { return v.Key == key })
		if holds && !f.Scope.ReadOnly() && !slices.Contains(holders, f.Scope) {
			holders = append(holders, f.Scope)
		}
	}
	scope := a.targetScope(chosen, key.Scopes(""))
	switch file := settings.File(scope); {
	case chosen != "" || len(holders) == 0 || file.Invalid != nil || slices.Contains(holders, file.Scope):
		return scope, nil
	case len(holders) > 1:
		return "", fmt.Errorf("%s is in %s and %s settings; choose one with --scope", key, holders[0], holders[1])
	}
	return holders[0], nil
}
