// Package shell splits a command line into the simple commands that Claude Code judges, and knows its lists of
// wrappers, harmless variables and read-only commands.
package shell

import (
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"
)

// MaxLine is the length of the longest line that Claude Code analyses.
const MaxLine = 10000

// Home stands for the home folder in the value of a word that uses $HOME.
const Home = "\x00home"

// Line is a parsed command line.
type Line struct {
	// Parts holds every simple command, those in substitutions, groups and functions too.
	Parts []Part
	// Opaque names the first thing that Claude Code cannot check before the line runs, as a noun phrase. No prefix
	// or wildcard rule allows an opaque line.
	Opaque string
	// Complex names the first thing that keeps the line's read-only commands from being free.
	Complex string
	// Invalid reports a syntax error. Parts is then a guess.
	Invalid bool
	// Unusual reports syntax on which Claude Code's behaviour has not been observed.
	Unusual bool
	// Dynamic reports an unknown variable or a substitution, with which Claude Code skips its path checks.
	Dynamic bool
	// Piped, Grouped and Background report a pipe, a subshell and an "&".
	Piped, Grouped, Background bool
	// Bare is the line without redirections and comments, and with one space around each operator.
	Bare string
}

// Part is a simple command.
type Part struct {
	// Text is the command as written, without redirections.
	Text      string
	Assigns   []Word
	Words     []Word
	Redirects []Redirect
	// Nested reports that the command is inside a substitution.
	Nested bool
}

// Word is a word of a command, or an assignment before it.
type Word struct {
	// Raw is the word as written, and Value is the word without its quoting. In Value, an expansion that cannot be
	// worked out is kept as written.
	Raw, Value string
	// Glob reports an unquoted wildcard, and Unknown an expansion that cannot be worked out.
	Glob, Unknown bool

	// offset is where the word starts in its part's Text.
	offset int
}

// Redirect is a file that a command reads with "<" or writes with ">".
type Redirect struct {
	Target Word
	Writes bool
}

// Program returns the unquoted first word, or "" for a part that only assigns or redirects.
func (p Part) Program() string {
	if len(p.Words) == 0 {
		return ""
	}
	return p.Words[0].Value
}

var parsers = sync.Pool{New: func() any { return syntax.NewParser() }}

// Parse splits a Bash command line. It takes time in proportion to the text, whatever that holds.
func Parse(text string) Line {
	if len(text) > MaxLine {
		line := guess(text)
		line.Opaque = "more than 10,000 characters"
		return line
	}
	parser := parsers.Get().(*syntax.Parser)
	file, err := parser.Parse(strings.NewReader(text), "")
	parsers.Put(parser)
	if err != nil {
		line := guess(text)
		line.Invalid, line.Opaque = true, "a syntax error"
		return line
	}
	w := walker{src: text}
	w.line.Bare = w.stmts(file.Stmts)
	w.checkText()
	return w.line
}

// guess finds the first command of a line that cannot be parsed.
func guess(text string) Line {
	line := Line{Bare: strings.TrimSpace(text)}
	first := line.Bare[:min(len(line.Bare), MaxLine)]
	if end := strings.IndexAny(first, ";&|\n"); end >= 0 {
		first = first[:end]
	}
	var words []Word
	for field := range strings.FieldsSeq(first) {
		words = append(words, Word{Raw: field, Value: strings.Trim(field, `"'`)})
	}
	if len(words) > 0 {
		line.Parts = []Part{joined(nil, words)}
	}
	return line
}

// joined makes a part whose text is its words with one space between them.
func joined(assigns, words []Word) Part {
	var b strings.Builder
	for _, list := range [][]Word{assigns, words} {
		for i := range list {
			if b.Len() > 0 {
				b.WriteByte(' ')
			}
			list[i].offset = b.Len()
			b.WriteString(list[i].Raw)
		}
	}
	return Part{Text: b.String(), Assigns: assigns, Words: words}
}
