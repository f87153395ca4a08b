package shell

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// hazard names the first thing in a line's text that stops Claude Code's analysis wherever it stands: in quotes, a
// comment or a here-document too.
func hazard(text string) string {
	for i, r := range text {
		rest := text[i+1:]
		switch {
		case r == '\\' && escapesSpace(text[:i], rest):
			return "a backslash before a space or a line break"
		case r == '=' && (i == 0 || strings.IndexByte(" \t\n;&|", text[i-1]) >= 0) && startsName(rest):
			return "a word that starts with =, which zsh expands"
		case r == '~' && strings.HasPrefix(rest, "["), r == '<' && isNumberRange(rest):
			return "text that zsh expands"
		case r < ' ' && r != '\t' && r != '\n', r == 0x7f, r == 0x200b, r == 0xfeff, r > 0x85 && unicode.IsSpace(r):
			return "a control character or an unusual space"
		}
	}
	if quoteInBraces(text) {
		return "a quote after an opening brace"
	}
	return ""
}

func escapesSpace(before, after string) bool {
	if strings.HasPrefix(after, "\n") {
		return before != "" && strings.IndexByte(" \t\n\\", before[len(before)-1]) < 0
	}
	return strings.HasPrefix(after, " ") || strings.HasPrefix(after, "\t")
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func startsName(text string) bool { return text != "" && (isLetter(text[0]) || text[0] == '_') }

const digits = "0123456789"

func isNumber(text string) bool { return text != "" && strings.Trim(text, digits) == "" }

func isNumberRange(text string) bool {
	rest, ok := strings.CutPrefix(strings.TrimLeft(text, digits), "-")
	return ok && strings.HasPrefix(strings.TrimLeft(rest, digits), ">")
}

// quoteInBraces reports a quote between an unquoted "{" and the next "}". Like Claude Code, it follows quotes through
// here-documents, where they mean nothing.
func quoteInBraces(text string) bool {
	var quote byte
	open, comment := false, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\'' && open, c == '"' && open:
			return true
		case c == '}':
			open = false
		case c == '{':
			open = open || quote == 0
		case comment:
			comment = c != '\n'
		case c == '\\' && quote != '\'' && i+1 < len(text) && strings.IndexByte("\\'\"`", text[i+1]) >= 0 && !open:
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '\'' || c == '"' || c == '`':
			quote = c
		case c == '#':
			comment = i == 0 || text[i-1] <= ' '
		}
	}
	return false
}

// complexity names the first thing in a line's text that keeps its read-only commands from being free.
func complexity(text string) string {
	for i := 0; i < len(text); i++ {
		switch c := text[i]; c {
		case '\'':
			i += 1 + max(strings.IndexByte(text[i+1:], c), 0)
		case '"':
			length, plain := plainQuoted(text[i+1:])
			if !plain {
				return "an expansion in quotes"
			}
			i += 1 + length
		case '\\':
			if i++; i < len(text) && text[i] == '\n' {
				return "a line break"
			}
		default:
			if what := unquotedComplexity(text, i); what != "" {
				return what
			}
		}
	}
	if strings.HasSuffix(strings.TrimRight(text, " "), ";") && !strings.HasSuffix(text, `\;`) {
		return "a final ;"
	}
	return ""
}

// plainQuoted measures the text up to the closing double quote, and reports whether it is free of expansions.
func plainQuoted(text string) (length int, plain bool) {
	for i := 0; i < len(text); i++ {
		switch c, rest := text[i], text[i+1:]; {
		case c == '"':
			return i, true
		case c == '`', c == '\\' && strings.HasPrefix(rest, "\n"):
			return 0, false
		case c == '\\':
			i++
		case c == '$' && (startsName(rest) || rest != "" && strings.IndexByte("({[?$!#@*-"+digits, rest[0]) >= 0):
			return 0, false
		}
	}
	return len(text), true
}

func unquotedComplexity(text string, i int) string {
	before := byte(' ')
	if i > 0 {
		before = text[i-1]
	}
	startsWord := strings.IndexByte(" \t;&|<>", before) >= 0
	switch c, rest := text[i], text[i:]; {
	case c == '\n':
		return "a line break"
	case c == '#' && startsWord:
		return "a comment"
	case strings.HasPrefix(rest, "<<"):
		return "a here-document"
	case strings.HasPrefix(rest, "|&"), strings.HasPrefix(rest, "&>"), strings.HasPrefix(rest, ">|"):
		return rest[:2]
	case strings.HasPrefix(rest, ">&") && (before > '2' && before <= '9' || !strings.HasPrefix(rest, ">&1") &&
		!strings.HasPrefix(rest, ">&2")):
		return "an unusual redirection"
	case c >= utf8.RuneSelf:
		return "an unquoted character outside ASCII"
	case strings.IndexByte("$`[]{}()!", c) >= 0, c == '=' && startsWord,
		c == '~' && (startsWord || before == '=' || before == ':'):
		return "an unquoted " + rest[:1]
	}
	return ""
}
