package reach

import (
	"slices"
	"strings"
	"sync"

	"permtui/model/inspect"
	"permtui/model/internal/catalogue"
	"permtui/model/internal/pattern"
	"permtui/model/internal/wordlist"
	"permtui/model/kind"
)

// Stem returns how many of a command's words may stand before a wildcard in an allow rule, or 0. They name everyday
// work, and no further words reach a harm or run new code. The project's own tests and build are the one exception:
// they run code anyway, so an option that does too does not count against them.
func Stem(words []string) int {
	const longest = 6
	if len(words) == 0 || catalogue.Find(inspect.ProgramName(words[0])) == nil {
		return 0
	}
	for n := 1; n <= min(len(words), longest); n++ {
		if strings.ContainsAny(words[n-1], " \t\n\x00*?\"'\\$`;|&<>(){}[]#=") {
			break
		}
		if isStem(strings.Join(words[:n], " ")) {
			return n
		}
	}
	return 0
}

// stems remembers the answers of isStem, since a history repeats a few stems many times.
var stems sync.Map

func isStem(text string) bool {
	if known, ok := stems.Load(text); ok {
		return known.(bool)
	}
	is := namesEverydayWork(text)
	if is {
		builds := inspectLine(text).Has(kind.Build)
		is = !slices.ContainsFunc(Through(pattern.NewCommand(text+" *")), func(e Example) bool {
			return !e.Rare || e.ByTask || !builds
		})
	}
	stems.Store(text, is)
	return is
}

// namesEverydayWork reports words that end with the subcommand or the task of an everyday command.
func namesEverydayWork(text string) bool {
	report := inspectLine(text)
	if !report.IsEveryday() {
		report = inspectLine(text + " " + filler) // It may need an operand.
	}
	if !report.IsEveryday() || len(report.Parts) != 1 || len(report.Parts[0].Commands) == 0 {
		return false
	}
	part := report.Parts[0]
	names := strings.Fields(part.Program)
	program := catalogue.Find(names[0])
	// An installer's options choose where its packages come from.
	installs := program != nil && report.Has(kind.Fetch) && wordlist.Has("javascript python languages", program.File)
	lastWord := inspect.ProgramName(text[strings.LastIndexByte(text, ' ')+1:])
	return program != nil && !installs && lastWord == inspect.ProgramName(names[len(names)-1]) &&
		(len(names) > 1 || !program.HasSubcommands())
}

// Confined reports whether a pattern's wildcards come only after a stem, or in the end of a task's name.
func Confined(c pattern.Command) bool {
	head := c.Literals[0]
	words := strings.Fields(head)
	if c.Kind == pattern.Prefix || strings.HasSuffix(head, " ") {
		return Stem(words) > 0
	}
	if len(words) < 2 {
		return false
	}
	task := strings.Fields(strings.TrimRight(head, ":-_"))
	return Stem(words[:len(words)-1]) > 0 || Stem(task) > 0 && inspectLine(strings.Join(task, " ")).Has(kind.Build)
}
