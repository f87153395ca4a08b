package inspect

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// gap stands in a word for text that is known only when the line runs. No argument can hold a NUL byte.
const gap = "\x00"

// While a word is expanded, these stand for its unquoted braces, commas and white space.
const (
	openMark  = "\x01"
	commaMark = "\x02"
	closeMark = "\x03"
	spaceMark = "\x04"
)

const (
	// longestValue limits the text of a variable, and mostFields the words that one word's braces give.
	longestValue = 4096
	mostFields   = 64
)

// word is one argument after the shell has expanded it.
type word struct {
	text string
	// glob reports an unquoted wildcard. listed reports a pattern for the files that find has listed, at any depth.
	glob, listed bool
	// chosen reports a pattern that stands for one of its files, as a loop's variable does.
	chosen bool
	// inexact reports that the text is a guess, which is good enough to find a harm and proves nothing.
	inexact bool
	// splits reports a gap or a guess that may be several words. plain reports that each gap is one word and no option.
	splits, plain bool
	origin
}

// isKnown reports that the word's text is certain.
func (w word) isKnown() bool { return !w.inexact && !strings.Contains(w.text, gap) }

// with returns the word with other text, such as a part of its own.
func (w word) with(text string) word {
	w.text = text
	return w
}

func texts(words []word) []string {
	all := make([]string, len(words))
	for i, w := range words {
		all[i] = w.text
	}
	return all
}

// joinWords makes one word of several, with a space between them.
func joinWords(words []word) word {
	joined := word{text: strings.Join(texts(words), " ")}
	for _, w := range words {
		joined.inexact, joined.origin = joined.inexact || w.inexact || w.glob, joined.and(w.origin)
	}
	return joined
}

// expansion builds one word.
type expansion struct {
	*command
	b      strings.Builder
	result word
	// wild reports a gap that is not plain, and expands a wildcard that the shell has yet to expand.
	wild, expands bool
}

func (c *command) expandAll(words []*syntax.Word) []word {
	all := make([]word, 0, len(words))
	for _, w := range words {
		all = append(all, c.expand(w)...)
	}
	return all
}

// expand returns the arguments that a word gives. It leaves wildcards, and a leading "~", to be resolved as paths.
func (c *command) expand(w *syntax.Word) []word {
	whole := c.build(w.Parts, false)
	if !strings.ContainsAny(whole.text, openMark+commaMark+closeMark+spaceMark) {
		return []word{whole}
	}
	alternatives, complete := expandBraces(whole.text)
	whole.inexact, whole.splits = whole.inexact || !complete, whole.splits || !complete
	var fields []word
	for _, text := range alternatives {
		for field := range strings.SplitSeq(text, spaceMark) {
			if field != "" {
				fields = append(fields, whole.with(unmark(field)))
			}
		}
	}
	return fields
}

// expandWhole expands a word that the shell does not split, such as a variable's value.
func (c *command) expandWhole(w *syntax.Word) word {
	if w == nil {
		return word{}
	}
	whole := c.build(w.Parts, false)
	whole.splits = false
	return whole.with(unmark(whole.text))
}

func unmark(text string) string {
	return strings.Map(func(r rune) rune {
		if i := strings.IndexRune(openMark+commaMark+closeMark+spaceMark, r); i >= 0 {
			return rune("{,} "[i])
		}
		return r
	}, text)
}

// expandBraces turns a{b,c} into ab and ac. A range of numbers gives its first.
func expandBraces(text string) (all []string, complete bool) {
	complete = true
	pending := []string{text}
	for steps := 0; len(pending) > 0; steps++ {
		text, pending = pending[0], pending[1:]
		end := strings.Index(text, closeMark)
		if end < 0 || len(text) > longestValue || steps > 4*mostFields || len(pending) > mostFields {
			all, complete = append(all, text), complete && end < 0
			continue
		}
		start := strings.LastIndex(text[:end], openMark)
		inside := text[start+1 : end]
		first, _, isRange := strings.Cut(inside, "..")
		switch {
		case start >= 0 && strings.Contains(inside, commaMark):
			for choice := range strings.SplitSeq(inside, commaMark) {
				pending = append(pending, text[:start]+choice+text[end+1:])
			}
		case start >= 0 && isRange:
			complete = complete && strings.Trim(inside, "0123456789.") == ""
			pending = append(pending, text[:start]+first+text[end+1:])
		default:
			start = max(start, 0)
			pending = append(pending, text[:start]+unmark(text[start:end+1])+text[end+1:])
		}
	}
	return all, complete
}

func (c *command) build(parts []syntax.WordPart, quoted bool) word {
	e := expansion{command: c}
	e.parts(parts, quoted)
	e.result.text = e.b.String()
	e.result.plain = !e.wild
	e.result.chosen = e.result.glob && !e.expands
	e.result.glob = e.result.glob || e.expands
	return e.result
}

func (e *expansion) parts(parts []syntax.WordPart, quoted bool) {
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			e.literal(part.Value, quoted)
		case *syntax.SglQuoted:
			if part.Dollar && strings.Contains(part.Value, `\`) {
				e.insert(word{text: unescape(part.Value), inexact: true}, true)
			} else {
				e.b.WriteString(part.Value)
			}
		case *syntax.DblQuoted:
			e.parts(part.Parts, true)
		case *syntax.ParamExp:
			e.insert(e.parameter(part), quoted)
		case *syntax.CmdSubst:
			e.insert(e.substitute(part.Stmts), quoted)
		case *syntax.ProcSubst:
			e.insert(e.processFile(part), true)
		default:
			e.part.doubt("uses shell syntax that permtui does not follow")
			e.insert(word{text: gap, origin: e.nested(part).origin}, quoted)
		}
	}
}

func (e *expansion) literal(text string, quoted bool) {
	for i := 0; i < len(text); i++ {
		char := text[i]
		switch mark := strings.IndexByte("{,}", char); {
		case char == '\\' && i+1 < len(text) && (!quoted || strings.IndexByte("$`\"\\\n", text[i+1]) >= 0):
			i++
			if text[i] != '\n' {
				e.b.WriteByte(text[i])
			}
		case mark >= 0 && !quoted:
			e.b.WriteByte((openMark + commaMark + closeMark)[mark])
		default:
			e.expands = e.expands || !quoted && strings.IndexByte("*?[", char) >= 0
			e.b.WriteByte(char)
		}
	}
}

// insert adds the value of a variable or a substitution.
func (e *expansion) insert(value word, quoted bool) {
	r := &e.result
	if !e.shell.spend(len(value.text) / 8) {
		value.text, value.plain = gap, false
	}
	wild := strings.Contains(value.text, gap) && !value.plain
	e.wild = e.wild || wild
	isOneWord := value.text != "" && !strings.ContainsAny(value.text, " \t\n")
	r.splits = r.splits || !quoted && (wild || value.inexact || !isOneWord)
	r.glob = r.glob || value.glob
	e.expands = e.expands || !quoted && !value.chosen && strings.ContainsAny(value.text, "*?[")
	r.listed, r.inexact, r.origin = r.listed || value.listed, r.inexact || value.inexact, r.and(value.origin)
	if quoted || isOneWord {
		e.b.WriteString(value.text)
		return
	}
	// Bash splits the value here, and zsh does not.
	r.inexact = r.inexact || value.text != ""
	e.b.WriteString(strings.NewReplacer(" ", spaceMark, "\t", spaceMark, "\n", spaceMark).Replace(value.text))
	if value.text == "" && e.b.Len() == 0 {
		e.b.WriteString(spaceMark) // An empty value by itself gives no word.
		r.inexact = true
	}
}

// substitute walks the commands of $(…), and returns their output as a word.
func (c *command) substitute(stmts []*syntax.Stmt) word {
	return c.shell.subshell().list(stmts, stream{}).asWord()
}

// asWord returns the stream's text without its last line breaks.
func (s stream) asWord() word {
	switch {
	case len(s.paths) == 1:
		w := s.paths[0]
		w.inexact = true
		return w
	case s.hasText:
		return word{text: strings.TrimRight(s.text, "\n"), inexact: s.inexact, origin: s.origin}
	}
	return word{text: gap, plain: s.plain, origin: s.origin}
}

// processFile walks the commands of <(…) or >(…), and returns the name of a file that stands for their output.
func (c *command) processFile(subst *syntax.ProcSubst) word {
	out := c.shell.subshell().list(subst.Stmts, c.in)
	if subst.Op != syntax.CmdIn {
		out.show()
	}
	name := "/dev/fd/" + strconv.Itoa(len(c.shell.files)+100)
	c.shell.remember(name, out)
	return word{text: name}
}

// unescape reads the backslashes of $'…', of printf and of echo -e.
func unescape(text string) string {
	var b strings.Builder
	for text != "" {
		char, _, rest, err := strconv.UnquoteChar(text, 0)
		if err != nil {
			char, rest = rune(text[0]), text[1:]
		}
		b.WriteRune(char)
		text = rest
	}
	return b.String()
}

// hasArgument reports whether any of the command's arguments is in a list.
func (c *command) hasArgument(list string) bool {
	return slices.ContainsFunc(c.args, func(w word) bool { return has(list, w.text) })
}
