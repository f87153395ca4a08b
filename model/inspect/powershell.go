package inspect

import (
	"strings"

	"permtui/model/internal/pattern"
)

// translation rewrites a PowerShell line as a Bash line with the same commands, so that one walk serves both. It keeps
// words, strings, variables, pipes and redirections. A group or a block becomes a substitution. Anything beyond plain
// words makes the line inexact, so that it is not everyday work. Package powershell cannot serve here: it lists the
// commands as Claude Code sees them, without what flows from one into another.
type translation struct {
	text    string
	b       strings.Builder
	inexact bool
	// atStart reports that the next word starts a command.
	atStart bool
}

// asBash translates a PowerShell line.
func asBash(line word) word {
	t := translation{text: line.text, atStart: true}
	open := 0
	for t.text != "" {
		open = t.step(open)
	}
	t.b.WriteString(strings.Repeat(" )", open))
	line.inexact = line.inexact || t.inexact
	return line.with(t.b.String())
}

func (t *translation) take(n int) string {
	taken := t.text[:n]
	t.text = t.text[n:]
	return taken
}

// step translates one token, and returns the number of groups that are then open.
func (t *translation) step(open int) int {
	switch char := t.text[0]; {
	case char == ' ' || char == '\t' || char == '\r' || char == ',':
		t.take(1)
		t.b.WriteByte(' ')
	case char == '#':
		t.text = skipText(t.text, false)
	case hasStem("( { $( @( @{", t.text):
		t.take(strings.IndexAny(t.text, "({") + 1)
		if t.atStart {
			t.b.WriteString("write-output")
		}
		t.b.WriteString(" $( ")
		t.inexact, t.atStart = true, true
		return open + 1
	case char == ')' || char == '}':
		t.take(1)
		t.b.WriteString(strings.Repeat(" ) ", min(open, 1)))
		t.inexact, t.atStart = true, false
		return max(open-1, 0)
	case char == '&' && t.atStart:
		t.take(1) // The call operator.
		t.inexact = true
	case hasStem("2>&1 *>&1", t.text):
		t.take(len("2>&1"))
	case hasStem("> 2> *>", t.text):
		operator := t.take(len(t.text) - len(strings.TrimLeft(t.text[1:], ">")))
		t.b.WriteString(" " + strings.TrimPrefix(operator, "*") + " ")
	case strings.IndexByte(";\n|&", char) >= 0:
		separator := t.take(len(t.text) - len(strings.TrimLeft(t.text, string(char))))
		if !t.atStart {
			t.b.WriteString(" " + strings.ReplaceAll(separator, ";", "\n") + " ")
		}
		t.atStart = true
	default:
		t.word()
	}
	return open
}

func (t *translation) word() {
	atStart, isString := t.atStart, t.text[0] == '"' || t.text[0] == '\''
	var b strings.Builder
	for t.text != "" && strings.IndexByte(" \t\r\n,;|&(){}>", t.text[0]) < 0 {
		t.piece(&b)
	}
	text := b.String()
	t.atStart = false
	switch lower := strings.ToLower(text); {
	case strings.Contains(lower, "downloadstring"):
		t.b.WriteString(" $(invoke-restmethod $_)")
	case lower == "[scriptblock]::create":
		t.b.WriteString("invoke-expression")
	case atStart && strings.HasPrefix(text, "${") && strings.HasPrefix(strings.TrimSpace(t.text), "="):
		t.text = strings.TrimSpace(t.text)[1:]
		t.assignment(strings.Trim(text, "${}"))
	case atStart && (isString || strings.HasPrefix(text, "${")):
		t.b.WriteString("write-output " + text)
	case atStart:
		t.b.WriteString(cmdlet(text))
	case has("/s /S", text):
		t.b.WriteString("-recurse") // As cmd's rd and del write it.
	case has("/q /f /Q /F", text):
		t.b.WriteString("-force")
	default:
		t.b.WriteString(strings.ReplaceAll(text, "${NULL}", "/dev/null"))
	}
}

// assignment translates what follows "$name =". Only a string is kept as the variable's value.
func (t *translation) assignment(name string) {
	t.text, t.inexact = strings.TrimLeft(t.text, " "), true
	t.b.WriteString(name + "=")
	if t.text == "" || t.text[0] != '"' && t.text[0] != '\'' {
		t.b.WriteString("$_\n")
		t.atStart = true
	}
}

// piece translates a string, a variable or one character of a word.
func (t *translation) piece(b *strings.Builder) {
	switch char := t.text[0]; char {
	case '\'':
		text, rest, closed := strings.Cut(t.text[1:], "'")
		t.text, t.inexact = rest, t.inexact || !closed
		b.WriteString("'" + strings.ReplaceAll(text, `\`, "/") + "'")
	case '"':
		t.take(1)
		b.WriteByte('"')
		for t.text != "" && t.text[0] != '"' {
			t.character(b)
		}
		t.take(min(len(t.text), 1))
		b.WriteByte('"')
	default:
		t.inexact = t.inexact || strings.IndexByte("@[<", char) >= 0
		if char == '<' {
			b.WriteByte('\\')
		}
		t.character(b)
	}
}

func (t *translation) character(b *strings.Builder) {
	switch char := t.take(1)[0]; {
	case char == '\\':
		b.WriteByte('/')
	case char == '`' || char >= 0x80: // PowerShell takes typographic quotes and dashes for plain ones.
		t.inexact = true
	case char == '$' || char == '%' && strings.Contains(t.text[:min(len(t.text), 20)], "%"):
		if len(t.text) > len("env:") && strings.EqualFold(t.text[:len("env:")], "env:") {
			t.take(len("env:"))
		}
		n := 0
		for n < len(t.text) && isNameByte(t.text[n]) {
			n++
		}
		name := strings.ToUpper(t.take(n))
		if char == '%' {
			t.text = strings.TrimPrefix(t.text, "%")
		}
		if name == "" || name[0] <= '9' {
			name = "_"
		}
		t.inexact = t.inexact || name != "NULL"
		b.WriteString("${" + name + "}")
	default:
		b.WriteByte(char)
	}
}

// cmdlet returns the name by which the catalogue knows a command.
func cmdlet(name string) string {
	if strings.Contains(name, "/") {
		return name
	}
	if strings.EqualFold(name, "mkdir") || strings.EqualFold(name, "md") {
		return "mkdir" // Rules take these for New-Item, but they make only folders.
	}
	switch name = pattern.PowerShell(name); name {
	case "set-location", "push-location":
		return "cd"
	case "get-location":
		return "pwd"
	case "write-host":
		return "write-output"
	}
	return name
}
