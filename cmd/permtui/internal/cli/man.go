package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func newManCmd(a *app) *cobra.Command {
	return &cobra.Command{
		Use:               "man DIR",
		Short:             "Write the man pages into a folder",
		Example:           "  permtui man ~/.local/share/man/man1",
		Args:              takes("DIR"),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := os.MkdirAll(args[0], 0o755); err != nil {
				return err
			}
			if err := writeManPages(cmd.Root(), args[0]); err != nil {
				return err
			}
			a.out.Line("Wrote the man pages to %s.", args[0])
			return nil
		},
	}
}

// writeManPages writes a page for a command and for each below it. Package cobra/doc would do this, but its Markdown
// parser is slow to initialise, and the hook that runs before every tool call would pay for that.
func writeManPages(cmd *cobra.Command, dir string) error {
	var related []string
	if cmd.HasParent() {
		related = append(related, manName(cmd.Parent())+"(1)")
	}
	for _, sub := range cmd.Commands() {
		if !sub.IsAvailableCommand() {
			continue
		}
		related = append(related, manName(sub)+"(1)")
		if err := writeManPages(sub, dir); err != nil {
			return err
		}
	}
	var page strings.Builder
	section := func(title, layout, text string) {
		if text != "" {
			fmt.Fprintf(&page, ".SH %s\n%s\n%s\n.fi\n", title, layout, roff(text))
		}
	}
	const flowing, asWritten = ".fi", ".nf"
	fmt.Fprintf(&page, ".nh\n.TH %q 1 \"\" %q \"permtui manual\"\n.SH NAME\n%s - %s\n",
		strings.ToUpper(manName(cmd)), "permtui "+buildVersion(), manName(cmd), roff(cmd.Short))
	cmd.InitDefaultHelpFlag()
	section("SYNOPSIS", flowing, cmd.UseLine())
	section("DESCRIPTION", asWritten, cmd.Long)
	writeManFlags(&page, "OPTIONS", cmd.NonInheritedFlags())
	writeManFlags(&page, "GLOBAL OPTIONS", cmd.InheritedFlags())
	section("EXAMPLES", asWritten, cmd.Example)
	section("SEE ALSO", flowing, strings.Join(related, ", "))
	return os.WriteFile(filepath.Join(dir, manName(cmd)+".1"), []byte(page.String()), 0o644)
}

func manName(cmd *cobra.Command) string { return strings.ReplaceAll(cmd.CommandPath(), " ", "-") }

func writeManFlags(page *strings.Builder, title string, flags *pflag.FlagSet) {
	if !flags.HasAvailableFlags() {
		return
	}
	fmt.Fprintf(page, ".SH %s\n", title)
	flags.VisitAll(func(f *pflag.Flag) {
		if f.Hidden {
			return
		}
		names := "--" + f.Name
		if f.Shorthand != "" {
			names = "-" + f.Shorthand + ", " + names
		}
		value, usage := pflag.UnquoteUsage(f)
		fmt.Fprintf(page, ".TP\n\\fB%s\\fP %s\n%s\n", roff(names), roff(value), roff(usage))
	})
}

// roff escapes text, so that it is printed as it is and an example can be copied from the page.
func roff(text string) string {
	text = strings.NewReplacer(`\`, `\e`, "'", `\(aq`, "-", `\-`, "\n.", "\n\\&.").Replace("\n" + text)
	return text[1:]
}
