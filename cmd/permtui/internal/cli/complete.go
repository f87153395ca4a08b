package cli

import (
	"embed"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"permtui/cmd/permtui/internal/output"
	"permtui/model"
	"permtui/model/display"
	"permtui/model/secret"
)

const inOrder = cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder

// additions holds, as complete.SHELL, what cobra's script for a shell needs before it can handle a rule.
//
//go:embed complete.bash complete.fish complete.zsh
var additions embed.FS

// addCompletionCmd adds cobra's completion command, whose scripts end in their additions.
func addCompletionCmd(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	completion, _, err := root.Find([]string{"completion"})
	must(err)
	completion.Args, completion.RunE = takesSubcommand, showHelp
	for _, shell := range completion.Commands() {
		if addition, err := additions.ReadFile("complete." + shell.Name()); err == nil {
			shell.PostRunE = func(cmd *cobra.Command, _ []string) error {
				_, err := cmd.OutOrStdout().Write(addition)
				return err
			}
		}
	}
}

func described[T ~string](names []T, describe func(T) string) []cobra.Completion {
	return output.Map(names, func(name T) cobra.Completion {
		return cobra.CompletionWithDesc(string(name), describe(name))
	})
}

// byPosition completes each argument with the function at its position.
func byPosition(completers ...cobra.CompletionFunc) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if len(args) >= len(completers) {
			return nil, inOrder
		}
		return completers[len(args)](cmd, args, typed)
	}
}

func completeLists(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return described(model.Lists(), model.List.Meaning), inOrder
}

func completeKeys(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return described(model.Keys(), func(k model.Key) string { return strings.Join(k.Choices(), ", ") }), inOrder
}

func completeValues(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
	key, err := model.ParseKey(args[0])
	if err != nil {
		return nil, inOrder
	}
	return described(key.Choices(), key.Meaning), inOrder
}

// completeNewEntry offers the start of an entry of the list in args[0].
func completeNewEntry(_ *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	switch list := model.List(args[0]); {
	case list == model.Directory:
		return nil, cobra.ShellCompDirectiveFilterDirs
	case model.IsKindText(list, typed):
		return described(model.KindNames(list), model.KindDoes), inOrder
	case list.IsRule():
		return model.Tools(), cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
	}
	return nil, inOrder
}

// completeEntries offers the writable entries of the list in args[0], in the scope of --scope if that is given.
func (a *app) completeEntries(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	scope := model.Scope(cmd.Flag("scope").Value.String())
	var completions []cobra.Completion
	for _, e := range a.completable(model.List(args[0])) {
		if !e.Scope.ReadOnly() && (scope == "" || scope == e.Scope) && strings.HasPrefix(e.Text, typed) {
			completions = append(completions, e.Text)
		}
	}
	return completions, inOrder
}

// completeRules offers the entries of every list.
func (a *app) completeRules(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return output.Map(a.completable(model.Lists()...), func(e model.Entry) string { return e.Text }), inOrder
}

// completable returns the entries that are safe to offer as completions: those that hold nothing to escape and nothing
// to mask.
func (a *app) completable(lists ...model.List) []model.Entry {
	var entries []model.Entry
	collect := func(_ *cobra.Command, _ []string, settings *model.Settings) error {
		for _, list := range lists {
			for _, e := range settings.Kinds(list) {
				entries = append(append(entries, e), settings.Harms(e)...)
			}
			entries = append(entries, settings.Entries(list)...)
		}
		return nil
	}
	_ = a.unconfigured(collect)(nil, nil) // The command itself reports a project that cannot be opened.
	return slices.DeleteFunc(entries, func(e model.Entry) bool { return display.Line(secret.Mask(e.Text)) != e.Text })
}
