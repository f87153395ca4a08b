package inspect

import (
	"strings"

	"permtui/model/kind"
)

// sedScript doubts a script that may do more than edit the text that passes through it.
func (c *command) sedScript(w word) {
	if !isPlainSed(w.text) {
		c.part.runsCode("has a sed script that may read or write other files, or run a command")
	}
}

// isPlainSed reports a script without the commands e, r, R, w and W, and without the flags e and w of s.
func isPlainSed(script string) bool {
	for ok := true; ok; {
		if script = strings.TrimLeft(script, " \t\n;{}!,$~+0123456789"); script == "" {
			return true
		}
		command := script[0]
		switch script = script[1:]; {
		case command == '/':
			script, ok = skipPattern(script, '/', true)
			script = strings.TrimLeft(script, "IM")
		case (command == 's' || command == 'y') && script != "":
			delimiter := script[0]
			if script, ok = skipPattern(script[1:], delimiter, command == 's'); ok {
				script, ok = skipPattern(script, delimiter, false)
			}
			script = strings.TrimLeft(script, "gpiImM0123456789")
		case strings.IndexByte("aic#", command) >= 0:
			script = skipText(script, command != '#')
		case strings.IndexByte(":btT", command) >= 0:
			script = strings.TrimLeft(strings.TrimLeft(script, " "), "abcdfghijklmnopqstuvxyz")
		default:
			ok = strings.IndexByte("pPdDnNgGhHxlqQz=", command) >= 0
		}
	}
	return false
}

// skipPattern returns what follows the next delimiter. Versions of sed differ on a delimiter inside brackets.
func skipPattern(text string, delimiter byte, hasBrackets bool) (rest string, ok bool) {
	inBrackets := false
	for i := 0; i < len(text); i++ {
		switch char := text[i]; {
		case char == delimiter:
			return text[i+1:], !inBrackets
		case char == '\\':
			i++
		case char == '[' && hasBrackets && !inBrackets:
			inBrackets = true
			i += len(text[i+1:]) - len(strings.TrimPrefix(strings.TrimPrefix(text[i+1:], "^"), "]"))
		case char == ']':
			inBrackets = inBrackets && text[i-1] == ':'
		}
	}
	return "", false
}

// skipText returns what follows the line. A backslash continues it.
func skipText(text string, continues bool) string {
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && continues {
			i++
		} else if text[i] == '\n' {
			return text[i:]
		}
	}
	return ""
}

// awkProgram doubts a program that may do more than print.
func (c *command) awkProgram(w word) {
	for name := range strings.FieldsSeq("system getline ENVIRON ARGV SYMTAB @") {
		if strings.Contains(w.text, name) {
			c.part.runsCode("has an awk program that may read other files, or run a command")
			c.scanCode(w.text)
			return
		}
	}
	printing, previous := false, byte('{')
	for text := w.text; text != ""; {
		char := text[0]
		printing = printing && char != ';' && char != '}' || strings.HasPrefix(text, "print")
		switch text = text[1:]; {
		case char == '"', char == '/' && strings.IndexByte("{(,~!;&|}", previous) >= 0:
			var ok bool
			if text, ok = skipPattern(text, char, char == '/'); !ok {
				c.part.doubt("has an awk program that permtui cannot read")
			}
		case char == '/' || char == '#':
			// This may start a pattern or a comment, so the quotes after it prove nothing.
			printing = true
			text = strings.NewReplacer(`"`, "", "/", "", "#", "", ";", "", "}", "").Replace(text)
		case printing && (char == '>' || char == '|'):
			c.part.doubt("has an awk program that may write a file, or run a command")
			return
		}
		if char != ' ' && char != '\n' && char != '\t' {
			previous = char
		}
	}
}

// jqFilter doubts a filter that reads the environment or other files.
func (c *command) jqFilter(w word) {
	if has("env $ENV", strings.TrimSpace(w.text)) {
		c.emit(kind.PrintSecret, "", wholeEnvironment)
	}
	isName := func(r rune) bool { return r == '.' || r == '_' || 'a' <= r|0x20 && r|0x20 <= 'z' }
	for name := range strings.FieldsFuncSeq(w.text, func(r rune) bool { return !isName(r) }) {
		name, _, _ = strings.Cut(name, ".")
		if has("env ENV strenv envsubst import include load load_str load_xml load_props load_base eval system", name) {
			c.part.doubt("has a filter that may read the environment or other files")
		}
	}
}
