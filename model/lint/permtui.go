package lint

import (
	"slices"
	"strings"

	"permtui/model/internal/rule"
	"permtui/model/internal/wordlist"
)

// writers are the commands of permtui that change settings, or what it reports of them.
var writers = []string{"add", "remove", "rm", "move", "mv", "set", "unset", "undo", "repair", "auto-mode reset",
	"hooks install", "hooks uninstall", "lint --fix", "lint silence", "lint unsilence"}

// runsPermtui reports whether an allow rule matches a use of permtui that changes settings.
func runsPermtui(r *checkedRule) bool {
	return r.Kind == rule.Command && slices.ContainsFunc(programs(r), func(program string) bool {
		return bareName(program) == "permtui" && slices.ContainsFunc(probes(r, program), func(command string) bool {
			arguments, ok := strings.CutPrefix(command, program+" ")
			return ok && r.Command.Match(command) && writes(strings.Fields(arguments))
		})
	})
}

// probes returns commands that a rule may match: its own words, with a writer or its last word at the first wildcard.
func probes(r *checkedRule, program string) []string {
	start, rest := r.Command.Literals[0], strings.Join(r.Command.Literals[1:], rule.Anything)
	commands := []string{start, strings.Join(r.Command.Literals, rule.Anything)}
	for _, head := range []string{program + " ", start[:strings.LastIndexByte(start, ' ')+1], start + rule.Anything + " "} {
		for _, writer := range writers {
			commands = append(commands, head+writer+rest, head+writer[strings.IndexByte(writer, ' ')+1:]+rest)
		}
	}
	return commands
}

// writes reports whether permtui runs one of the writers when it is given these arguments.
func writes(arguments []string) bool {
	const takeValues = "--project --settings --managed-dir --theme --claude-path --scope --ignore"
	var words []string
	for i, word := range arguments {
		switch {
		case i == len(arguments)-1 && wordlist.Has("--dry-run --help -h", word):
			return false
		case strings.HasPrefix(word, "--fix"):
			words = append(words, "--fix")
		case word[0] != '-' && (i == 0 || !wordlist.Has(takeValues, arguments[i-1])):
			words = append(words, word)
		}
	}
	command := strings.Join(words, " ") + " "
	return slices.ContainsFunc(writers, func(writer string) bool { return strings.HasPrefix(command, writer+" ") })
}
