package powershell

import (
	"slices"
	"strings"

	"permtui/model/internal/shell"
	"permtui/model/internal/wordlist"
)

// statusPrograms are the programs of Windows that show the state of the machine.
const statusPrograms = `ipconfig systeminfo tasklist ver getmac netstat arp route`

// isReadOnlyProgram is ReadOnly for a command that is no cmdlet.
func (c Command) isReadOnlyProgram() bool {
	if c.hasList() {
		return false
	}
	args := c.Words[1:]
	switch c.Name() {
	case "git", "docker":
		return c.asBash().ReadOnly()
	case "whoami", "findstr", "where.exe", "tree":
		return true
	case "hostname":
		return len(args) == 0
	case "dotnet":
		return len(args) > 0 && !slices.ContainsFunc(args, func(w Word) bool {
			return !wordlist.Has("--list-sdks --list-runtimes", strings.ToLower(w.Value))
		})
	case "ipconfig":
		return !slices.ContainsFunc(args, func(w Word) bool { return !strings.HasPrefix(w.Value, "/") })
	case "route":
		return len(args) > 0 && strings.EqualFold(args[0].Value, "print") && onlyOptions(args, "-4 -6")
	case "netstat":
		return onlyOptions(args, "-a -b -e -f -n -o -p -r -s")
	case "arp":
		return onlyOptions(args, "-a -v")
	}
	return wordlist.Has(statusPrograms, c.Name()) && onlyOptions(args, "")
}

// onlyOptions reports whether each argument that starts with a dash is one of the options.
func onlyOptions(args []Word, options string) bool {
	return !slices.ContainsFunc(args, func(w Word) bool {
		return strings.HasPrefix(w.Value, "-") && !wordlist.Has(options, strings.ToLower(w.Value))
	})
}

// HasWindowsSwitch reports a status program with an argument such as /all. On Linux, where the verdicts were recorded,
// Claude Code accepts any, even ipconfig's /release.
func (c Command) HasWindowsSwitch() bool {
	return wordlist.Has(statusPrograms, c.Name()) &&
		slices.ContainsFunc(c.Words, func(w Word) bool { return strings.HasPrefix(w.Value, "/") })
}

func (c Command) asBash() shell.Part {
	p := shell.Part{Words: []shell.Word{{Raw: c.Name(), Value: c.Name()}}}
	for _, w := range c.Words[1:] {
		p.Words = append(p.Words, shell.Word{Raw: w.Raw, Value: w.Value})
	}
	return p
}
