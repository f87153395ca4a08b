// Package shell splits a command line into the simple commands that Claude Code judges, and knows its lists of
// wrappers, harmless variables and read-only commands.
package shell

import (
	"strings"
	"sync"
	"unicode/utf8"

	"mvdan.cc/sh/v3/syntax"
)

// MaxLine is the length of the longest line that Claude Code analyses.
const MaxLine = 10000

// Placeholders in the value of a word. No command can hold a NUL byte.
const (
	// Home stands for the home folder, in a word that uses $HOME.
	Home = "\x00home\x00"
	// unknown stands for an expansion that is known only when the line runs.
	unknown = "\x00\x00"
	// output is like unknown, for text that comes from a command's output.
	output = unknown + unknown
)

// Line is a parsed command line.
type Line struct {
	// File is the syntax tree, which must not be modified. It is nil for a line that is invalid or longer than MaxLine.
	File *syntax.File
	// Parts holds every simple command, those in substitutions, groups and functions too.
	Parts []Part
	// Opaque names the first thing that Claude Code cannot check before the line runs, as a noun phrase. No prefix
	// or wildcard rule allows an opaque line.
	Opaque string
	// Invalid reports a syntax error. Parts is then a guess.
	Invalid bool
	// Unusual names syntax on which Claude Code's answer varies, or has not been observed.
	Unusual string
	// Dynamic reports an opaque line whose analysis Claude Code abandons, so that it skips the path checks too.
	Dynamic bool
	// Chained reports that only && joins the commands.
	Chained bool
	// Compound reports a loop, a condition, a group or a function.
	Compound bool
	// AutoAllowObstacle names the first thing that keeps the sandbox from auto-allowing the line, as a noun phrase.
	AutoAllowObstacle string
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
	// Start and End are the command's byte offsets in the line, its own redirections included. In a line that cannot be
	// parsed they are 0.
	Start, End int
	// Nested reports that the command is inside a substitution.
	Nested bool
	// Stage is the command with its redirections, if it is a stage of a pipe.
	Stage string

	// pipedInto reports that a pipe leads into the command.
	pipedInto bool
}

// Word is a word of a command, or an assignment before it.
type Word struct {
	// Raw is the word as written, and Value is the word without its quoting and with its expansions replaced.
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

// PipeText returns a piped line as deny and ask rules see it: its commands, with no operator between them but "|".
func (l Line) PipeText() string {
	var b strings.Builder
	for _, p := range l.Parts {
		switch {
		case p.Nested:
			continue
		case p.pipedInto:
			b.WriteString(" | ")
		case b.Len() > 0:
			b.WriteString("\n")
		}
		b.WriteString(p.Text)
	}
	return b.String()
}

// IsPipedInto reports that a pipe leads into the command.
func (p Part) IsPipedInto() bool { return p.pipedInto }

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
	if len(text) > MaxLine && utf8.RuneCountInString(text) > MaxLine {
		return guess(text, "more than 10,000 characters")
	}
	parser := parsers.Get().(*syntax.Parser)
	file, err := parser.Parse(strings.NewReader(text), "")
	parsers.Put(parser)
	if err != nil {
		line := guess(text, "a syntax error")
		line.Invalid = true
		return line
	}
	w := walker{src: text, line: Line{File: file, Chained: len(file.Stmts) == 1}}
	w.line.Bare = w.stmts(file.Stmts)
	if what := textObstacle(text); what != "" {
		w.stopAnalysis(what)
		w.blockAutoAllow(what)
	}
	return w.line
}

// guess splits a line that cannot be parsed at its operators and spaces, as an approximation.
func guess(text, why string) Line {
	const mostParts = 1000
	line := Line{Bare: strings.TrimSpace(text), Opaque: why, Dynamic: true, Unusual: why}
	for command := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(";&|\n", r) }) {
		var words []Word
		for field := range strings.FieldsSeq(command[:min(len(command), MaxLine)]) {
			words = append(words, Word{Raw: field, Value: strings.Trim(field, `"'`)})
		}
		if len(words) > 0 {
			line.Parts = append(line.Parts, joined(nil, words))
		}
		// What follows may be the body of a here-document, which holds no commands.
		if len(line.Parts) == mostParts || strings.Contains(command, "<<") {
			break
		}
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
