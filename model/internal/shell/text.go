package shell

import (
	"strings"
	"unicode"
)

// textObstacle names the first thing in a line's text that stops Claude Code's analysis wherever it stands: in quotes,
// a comment or a here-document too.
func textObstacle(text string) string {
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

// expandsSpecial reports a parameter such as $? or $1 outside single quotes.
func expandsSpecial(text string) bool {
	var quote byte
	for i := 0; i+1 < len(text); i++ {
		switch c := text[i]; {
		case c == quote:
			quote = 0
		case quote == '\'':
		case c == '\\':
			i++
		case quote == 0 && (c == '\'' || c == '"'):
			quote = c
		case c == '$' && strings.IndexByte("?$!#@*-"+digits, text[i+1]) >= 0:
			return true
		}
	}
	return false
}

// namesVariable reports a $ before a name, wherever it stands.
func namesVariable(text string) bool {
	for more := true; more; {
		if _, text, more = strings.Cut(text, "$"); startsName(text) {
			return true
		}
	}
	return false
}
