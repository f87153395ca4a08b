package shell

import "strings"

// names is a list of words separated by white space. Searching the text needs no table to be built at start-up.
type names string

func (n names) has(word string) bool {
	if word == "" || strings.ContainsAny(word, " \t\n") {
		return false
	}
	for list, from := string(n), 0; ; {
		i := strings.Index(list[from:], word)
		if i < 0 {
			return false
		}
		start, end := from+i, from+i+len(word)
		if (start == 0 || list[start-1] <= ' ') && (end == len(list) || list[end] <= ' ') {
			return true
		}
		from = start + 1
	}
}

const (
	// knownVariables may stand inside quoted text without making a line opaque.
	knownVariables names = `USER PWD PATH ? OLDPWD SHELL LOGNAME HOSTNAME UID EUID PPID RANDOM SECONDS LINENO TMPDIR
		BASH_VERSION BASHPID SHLVL HISTFILE $ ! # 0 -`

	// evaluators run other commands in a way that makes a line opaque.
	evaluators names = `eval source . exec trap nocorrect watch setsid ionice flock`

	// findActions make find run commands or change files.
	findActions names = `-exec -execdir -ok -okdir -delete -fprint -fprint0 -fprintf -fls`
)

func launches(p Part) string {
	if evaluators.has(p.Program()) {
		return p.Program()
	}
	for _, w := range p.Words {
		if p.Program() == "find" && findActions.has(w.Value) {
			return "find " + w.Value
		}
	}
	return ""
}
