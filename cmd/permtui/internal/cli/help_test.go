package cli

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"mvdan.cc/sh/v3/shell"
)

func eachCommand(cmd *cobra.Command, visit func(*cobra.Command)) {
	visit(cmd)
	for _, child := range cmd.Commands() {
		eachCommand(child, visit)
	}
}

func TestHelpFitsATerminalAndItsExamplesParse(t *testing.T) {
	eachCommand(newRootCmd(&app{}), func(cmd *cobra.Command) {
		for line := range strings.SplitSeq(cmd.Long+"\n"+cmd.Example, "\n") {
			if utf8.RuneCountInString(line) > 80 {
				t.Errorf("%s: this line is too wide: %s", cmd.Name(), line)
			}
		}
		for line := range strings.Lines(cmd.Example) {
			if err := parseExample(line); err != nil {
				t.Errorf("%s: %v", strings.TrimSpace(line), err)
			}
		}
	})
}

// parseExample checks the flags and arguments of a command line that starts with permtui, without running it.
func parseExample(line string) error {
	line, _, _ = strings.Cut(line, " | ")
	line, _, _ = strings.Cut(line, " > ")
	words, err := shell.Fields(line, func(string) string { return "" })
	if err != nil || words[0] != "permtui" {
		return err
	}
	cmd, args, err := newRootCmd(&app{}).Find(words[1:])
	if err != nil {
		return err
	}
	if err := cmd.ParseFlags(args); err != nil {
		return err
	}
	return cmd.ValidateArgs(cmd.Flags().Args())
}
