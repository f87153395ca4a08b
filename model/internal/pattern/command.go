// Package pattern compiles the specifiers of permission rules: commands, paths, domains, tool names and parameters.
// Matching never backtracks exponentially, and uses no regular expressions.
// See https://code.claude.com/docs/en/permissions#permission-rule-syntax.
package pattern

import "strings"

// Kind says how a command pattern matches.
type Kind int

// The kinds of command pattern.
const (
	// Exact matches the same text, space for space.
	Exact Kind = iota
	// Prefix, written "text:*", matches the text alone or followed by a space and anything.
	Prefix
	// Wildcard matches the whole command, each * standing for any run of characters.
	Wildcard
)

// Command is the specifier of a Bash or PowerShell rule.
type Command struct {
	Kind Kind
	// Literals is the text around the wildcards, with escapes removed. Exact and Prefix patterns have one.
	Literals Glob
}

// NewCommand compiles a specifier as it is written between a rule's parentheses.
func NewCommand(specifier string) Command {
	text := Unescape(specifier)
	if prefix, ok := strings.CutSuffix(text, ":*"); ok {
		return Command{Kind: Prefix, Literals: Glob{Squeeze(prefix)}}
	}
	if strings.Contains(text, "*") {
		if literals := splitAtStars(Squeeze(strings.TrimSpace(text))); len(literals) > 1 {
			return Command{Kind: Wildcard, Literals: literals}
		}
	}
	return Command{Kind: Exact, Literals: Glob{text}}
}

func splitAtStars(text string) Glob {
	if !strings.Contains(text, `\`) {
		return NewGlob(text)
	}
	var literals Glob
	var b strings.Builder
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && i+1 < len(text) && (text[i+1] == '*' || text[i+1] == '\\'):
			i++
			b.WriteByte(text[i])
		case c == '*':
			literals = append(literals, b.String())
			b.Reset()
		default:
			b.WriteByte(c)
		}
	}
	return append(literals, b.String())
}

// Stem returns the command that a "text:*" or "text *" pattern matches alone and with any arguments.
func (c Command) Stem() (stem string, ok bool) {
	switch {
	case c.Kind == Prefix:
		return c.Literals[0], true
	case len(c.Literals) == 2 && c.Literals[1] == "":
		return strings.CutSuffix(c.Literals[0], " ")
	}
	return "", false
}

// Program returns the first word of every command that the pattern matches, if that is fixed.
func (c Command) Program() (word string, ok bool) {
	word = FirstWord(c.Literals[0])
	return word, c.Kind != Wildcard || len(word) < len(c.Literals[0])
}

// Match reports whether the pattern matches the text of one command.
func (c Command) Match(text string) bool {
	if c.Kind == Exact {
		return text == c.Literals[0]
	}
	return c.MatchSqueezed(Squeeze(text))
}

// MatchSqueezed is Match for text that Squeeze has returned.
func (c Command) MatchSqueezed(text string) bool {
	stem, ok := c.Stem()
	if !ok {
		return c.Literals.Match(text)
	}
	rest, ok := strings.CutPrefix(text, stem)
	return ok && stem != "" && (rest == "" || rest[0] == ' ')
}

// FirstWord returns the text before the first space or tab.
func FirstWord(text string) string {
	if i := strings.IndexAny(text, " \t"); i >= 0 {
		return text[:i]
	}
	return text
}

// Squeeze turns each run of spaces and tabs into one space.
func Squeeze(text string) string {
	if !strings.Contains(text, "  ") && !strings.Contains(text, "\t") {
		return text
	}
	out := make([]byte, 0, len(text))
	for _, c := range []byte(text) {
		if c != ' ' && c != '\t' {
			out = append(out, c)
		} else if len(out) == 0 || out[len(out)-1] != ' ' {
			out = append(out, ' ')
		}
	}
	return string(out)
}

// Unescape removes the backslashes that protect parentheses and backslashes in any specifier.
func Unescape(specifier string) string {
	if !strings.Contains(specifier, `\`) {
		return specifier
	}
	specifier = strings.ReplaceAll(specifier, `\(`, "(")
	specifier = strings.ReplaceAll(specifier, `\)`, ")")
	return strings.ReplaceAll(specifier, `\\`, `\`)
}

// Escape writes text as a specifier. It is the inverse of Unescape, and leaves stars alone.
func Escape(text string) string {
	text = strings.ReplaceAll(text, `\`, `\\`)
	text = strings.ReplaceAll(text, "(", `\(`)
	return strings.ReplaceAll(text, ")", `\)`)
}
