package reach

import (
	"slices"
	"strings"

	"permtui/model/inspect"
	"permtui/model/internal/catalogue"
	"permtui/model/internal/wordlist"
)

const (
	// finalWords end a subcommand, so that a later word is an operand and not a further subcommand.
	finalWords = `list ls show describe status logs log get info view login create start stop deploy test build install
		clean load dashboard tunnel`
	// ownCodeWords are subcommands that run the project's own code, whatever their arguments are.
	ownCodeWords = "start restart dev build serve"
	// ownCodeRunners do the same with "run".
	ownCodeRunners = "cargo dotnet swift flutter"
	// pluginRunners have harmful tasks only if the project uses some plugin.
	pluginRunners = "gradle gradlew mvn mvnw"
)

// growth says how a candidate goes on from the words that a pattern fixes.
type growth struct {
	// fixed holds the innermost command's words, as the pattern fixes them.
	fixed []string
	next  catalogue.Continuation
}

// isUnlikely reports a command that a pattern does allow, but that has little to do with what the pattern names, such
// as "date -s" for "date *". A warning for each of those would bury the ones that matter.
func (g growth) isUnlikely(d Danger) bool {
	if len(g.fixed) == 0 {
		return false
	}
	program, args, added := inspect.ProgramName(g.fixed[0]), g.fixed[1:], g.next.Words
	isOption := func(word string) bool { return strings.HasPrefix(word, "-") }
	isFinal := func(word string) bool { return wordlist.Has(finalWords, word) }
	isEveryday := func() bool {
		line := strings.Join(g.fixed, " ")
		return inspectLine(line).IsEveryday() || inspectLine(line+" "+filler).IsEveryday()
	}
	switch {
	case slices.Contains(g.next.Values, catalogue.Revision):
		return d == ReadsSecrets
	case len(added) == 0:
		return d == RunsCode && len(g.next.Values) == 0 && runsOwnCode(program, args)
	case !isOption(added[0]):
		namesService := len(args) == 1 && wordlist.Has("aws az gcloud", program) && args[0] != "login" // As in "aws logs".
		return slices.ContainsFunc(args, isFinal) && !namesService ||
			wordlist.Has(pluginRunners, program) && (d != Publishes || len(args) > 0)
	case d == ReadsSecrets:
		return len(g.next.Values) > 0
	case d == Publishes || d == ChangesSystem:
		return isEveryday()
	}
	return d != RunsCode && slices.ContainsFunc(args, isOption) && isEveryday()
}

func runsOwnCode(program string, args []string) bool {
	if len(args) == 0 {
		return false
	}
	last := args[len(args)-1]
	return wordlist.Has(ownCodeWords, last) || last == "run" && wordlist.Has(ownCodeRunners, program)
}
