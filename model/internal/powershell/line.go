// Package powershell reads a PowerShell line as far as Claude Code's verdict depends on it, and holds Claude Code's
// lists of cmdlets. Both follow recorded verdicts. It is to the PowerShell tool what package shell is to Bash.
package powershell

import (
	"cmp"
	"regexp"
	"strings"
	"sync"

	"permtui/model/internal/pattern"
	"permtui/model/internal/wordlist"
)

// Line is a parsed line.
type Line struct {
	// Commands holds every command, those inside groups and script blocks too.
	Commands []Command
	// Opaque names the first thing that keeps Claude Code from checking the line, such as "a variable". No rule with a
	// wildcard allows such a line.
	Opaque string
	// Compound reports that the line is opaque for a reason other than a variable or a call operator. Not even an exact
	// rule for the whole line allows it then.
	Compound bool
	// Outputs holds the files that an expression, as opposed to a command, is redirected to.
	Outputs []Word
	// Invalid reports a syntax error.
	Invalid bool
}

// Command is one command of a pipeline.
type Command struct {
	// Text is the command as written, with its redirections.
	Text string
	// Words holds the name and the arguments. It is never empty.
	Words []Word
	// Outputs holds the files that output is redirected to.
	Outputs []Word
	// Piped reports that a pipe leads into the command. Source is then the command before it, if any.
	Piped  bool
	Source *Command
}

// Word is a name or an argument.
type Word struct {
	// Raw is the word as written, and Value is its text without quotes.
	Raw, Value string
	// Continues reports that a comma joins the word to the one before it, in one list.
	Continues bool
}

// Name returns the command's name in lower case, with an alias replaced by its cmdlet.
func (c Command) Name() string { return pattern.PowerShell(c.Words[0].Value) }

// keywords start a statement that is not a command.
const keywords = `if elseif else foreach for while do until switch try catch finally trap function filter class enum
	param begin process end return throw exit break continue using`

// maxDepth limits the nesting of groups. What lies deeper is read as part of the group that holds it.
const maxDepth = 100

type parser struct {
	Line
	text      string
	at, depth int
}

// Parse reads a line. It reads on past a syntax error, since deny rules still see the commands.
func Parse(text string) Line {
	p := parser{text: text}
	p.statements(0)
	return p.Line
}

func (p *parser) rest() string { return p.text[p.at:] }

func (p *parser) skip(prefix string) bool {
	found := strings.HasPrefix(p.rest(), prefix)
	if found {
		p.at += len(prefix)
	}
	return found
}

// skipTo moves past the next occurrence of end, and returns the text before it.
func (p *parser) skipTo(end string) string {
	text, _, found := strings.Cut(p.rest(), end)
	p.at += len(text)
	if !found || !p.skip(end) {
		p.fail()
	}
	return text
}

// computed notes a value that is known only when the line runs.
func (p *parser) computed(what string) { p.Opaque = cmp.Or(p.Opaque, what) }

// opaque notes syntax beyond plain commands.
func (p *parser) opaque(what string) { p.Opaque, p.Compound = cmp.Or(p.Opaque, what), true }

func (p *parser) fail() {
	p.Invalid = true
	p.opaque("a syntax error")
}

// skipSpace moves past white space within a line, line continuations and comments.
func (p *parser) skipSpace() {
	for {
		switch {
		case p.skip(" "), p.skip("\t"), p.skip("\r"), p.skip("`\n"), p.skip("`\r\n"):
		case p.skip("<#"):
			p.skipTo("#>")
		case strings.HasPrefix(p.rest(), "#"):
			comment, _, _ := strings.Cut(p.rest(), "\n")
			p.at += len(comment)
		default:
			return
		}
	}
}

// statements reads up to and past a closing bracket, or to the end of the text if closer is 0.
func (p *parser) statements(closer byte) {
	for piped := false; ; {
		switch p.skipSpace(); {
		case p.rest() == "":
			if closer != 0 || piped {
				p.fail()
			}
			return
		case closer != 0 && p.skip(string(closer)):
			return
		case p.skip(")"), p.skip("}"):
			p.fail()
		case p.skip("\n"), p.skip(";"):
		case p.skip("&&"), p.skip("||"):
			p.opaque("&& or ||")
		case p.skip("|"):
			piped = true
		default:
			p.command(piped)
			piped = false
		}
	}
}

var redirection = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[1-6*]?>(&[12]|>)?`) })

// command reads one command. For an expression or a keyword statement, it stops before any command inside.
func (p *parser) command(piped bool) {
	start, c := p.at, Command{Piped: piped}
	if piped && len(p.Commands) > 0 {
		source := p.Commands[len(p.Commands)-1]
		c.Source = &source
	}
	called := p.skip("&") || p.skip(". ")
	if called {
		p.computed("a call operator")
	}
	expression, end := false, p.at
	for p.skipSpace(); p.rest() != "" && !strings.ContainsAny(p.rest()[:1], ";\n|&)}"); p.skipSpace() {
		continues := p.skip(",")
		if continues {
			p.skipSpace()
		}
		if operator := redirection().FindString(p.rest()[:min(len(p.rest()), len("2>&1"))]); operator != "" {
			p.redirect(&c, operator)
		} else if expression && p.skip("=") {
			return // What is assigned is a statement of its own.
		} else {
			w := p.word(expression || len(c.Words) == 0 && strings.HasPrefix(p.rest(), "$"))
			w.Continues = continues
			c.Words = append(c.Words, w)
			if len(c.Words) == 1 && !called {
				expression = p.startsExpression(w)
			}
			if expression && wordlist.Has("return throw in", strings.ToLower(w.Raw)) {
				return
			}
		}
		end = p.at
	}
	if !strings.HasPrefix(p.rest(), "&&") && p.skip("&") {
		p.opaque("a background &")
	}
	if expression || len(c.Words) == 0 {
		p.Outputs = append(p.Outputs, c.Outputs...)
		return
	}
	c.Text = p.text[start:end]
	p.Commands = append(p.Commands, c)
}

func (p *parser) startsExpression(w Word) bool {
	switch {
	case wordlist.Has(keywords, strings.ToLower(w.Raw)):
		p.opaque("the keyword " + w.Raw)
	case w.Raw == "" || strings.ContainsAny(w.Raw[:1], `$'"@([{+-!`) || strings.Trim(w.Raw, "0123456789.") == "":
		p.opaque("an expression")
	default:
		return false
	}
	return true
}

func (p *parser) redirect(c *Command, operator string) {
	p.at += len(operator)
	if strings.Contains(operator, "&") {
		return
	}
	p.skipSpace()
	const discard = "$null"
	if strings.EqualFold(p.rest()[:min(len(p.rest()), len(discard))], discard) {
		p.at += len(discard)
	} else {
		c.Outputs = append(c.Outputs, p.word(false))
	}
}

// word reads one word. In an expression, an equals sign ends it.
func (p *parser) word(inExpression bool) Word {
	start := p.at
	var value strings.Builder
	for p.rest() != "" && !strings.ContainsAny(p.rest()[:1], " \t\r\n;|&,)}") {
		next := p.rest()[0]
		startsGroup := next == '(' || next == '{'
		if p.at > start && (next == '=' && inExpression || startsGroup && !inExpression) {
			break
		}
		p.piece(&value, p.at == start)
	}
	return Word{Raw: p.text[start:p.at], Value: value.String()}
}

// piece reads a string, a group or one character of a word.
func (p *parser) piece(value *strings.Builder, first bool) {
	switch {
	case p.skip("@'\n"), p.skip("@'\r\n"):
		value.WriteString(p.skipTo("\n'@"))
	case p.skip("@\"\n"), p.skip("@\"\r\n"):
		p.expandable(value, "\n\"@")
	case p.skip("'"):
		value.WriteString(p.skipTo("'"))
	case p.skip(`"`):
		p.expandable(value, `"`)
	case p.skip("("), p.skip("@("):
		p.group(')', "a nested command or expression")
	case p.skip("{"), p.skip("@{"):
		p.group('}', "a script block")
	case first && p.skip("--%"):
		p.opaque("--%, which stops parsing")
	case first && p.skip("@"):
		p.opaque("a variable")
	default:
		p.character(value)
	}
}

// expandable reads the rest of a string in which variables and commands are expanded.
func (p *parser) expandable(value *strings.Builder, end string) {
	for !p.skip(end) {
		if p.rest() == "" {
			p.fail()
			return
		}
		p.character(value)
	}
}

func (p *parser) character(value *strings.Builder) {
	switch {
	case p.skip("$("):
		p.group(')', "a nested command or expression")
		return
	case p.skip("${"):
		p.computed("a variable")
		value.WriteString("$" + p.skipTo("}"))
		return
	case p.rest()[0] == '$':
		p.computed("a variable")
	case len(p.rest()) > 1:
		p.skip("`")
	}
	value.WriteByte(p.text[p.at])
	p.at++
}

func (p *parser) group(closer byte, what string) {
	p.opaque(what)
	if p.depth < maxDepth {
		p.depth++
		p.statements(closer)
		p.depth--
	}
}
