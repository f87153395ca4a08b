package shell

import (
	"cmp"
	"slices"
	"strings"
)

func (w *walker) blockAutoAllow(what string) {
	w.line.AutoAllowObstacle = cmp.Or(w.line.AutoAllowObstacle, what)
}

// autoAllowObstacle names what keeps the sandbox from auto-allowing a command, whatever else its line holds.
func (p Part) autoAllowObstacle() string {
	words := p.Command()
	switch {
	case len(words) == 0:
	case words[0].Unknown:
		return "a computed program"
	case words[0].Value == "alias":
		return "an alias"
	case names(`rm rmdir`).has(words[0].Value) && slices.ContainsFunc(words, func(w Word) bool { return w.Unknown }):
		return "a removal of a computed path"
	}
	return ""
}

// Assignment returns a word of the command that sets a variable which could change what it does, or that looks as if it
// might, as in "make MODE=fast". It is empty if there is none.
func (p Part) Assignment() string {
	if len(p.Words) == 0 || p.Program() == "dd" {
		return ""
	}
	for _, w := range slices.Concat(p.Assigns, p.Words[1:]) {
		if strings.Contains(w.Value, "=") && !isOption(w) && changesBehaviour(w) {
			return w.Raw
		}
	}
	return ""
}

// ExclusionForms returns the texts that an entry of sandbox.excludedCommands may match.
func (p Part) ExclusionForms() []string {
	return []string{p.Text, joined(nil, slices.Clone(p.Command())).Text}
}

// HidesReads names what keeps Claude Code from telling which files a command reads, as a noun phrase. It is empty if
// nothing does.
func (p Part) HidesReads() string {
	const interpreters names = `python node nodejs deno bun ruby perl php lua bash sh zsh dash ksh fish osascript`
	words := p.Command()
	switch {
	case len(words) == 0:
		return ""
	case slices.ContainsFunc(p.Assigns, changesBehaviour):
		return "an assignment"
	case words[0].Value == "xargs":
		return "xargs"
	case !interpreters.has(strings.TrimRight(words[0].Value, digits+".")):
		return ""
	case len(words) == 1 && p.pipedInto:
		return "code from a pipe"
	}
	for _, w := range words[1:] {
		if names(`- --eval --print`).has(w.Value) || hasShort(w, "cepr") {
			return "inline code"
		} else if !isOption(w) || w.Value == "-m" {
			break
		}
	}
	return ""
}
