package shell

import (
	"slices"
	"strings"
)

// Form is one way of writing a command, which allow rules are matched against.
type Form struct {
	Text string
	// Inexact marks the command after xargs, which gets more arguments than are written.
	Inexact bool
}

// AllowForms returns the texts that an allow rule may match: the command, and the command without its harmless
// assignments and its wrappers. The plainest comes last.
func (p Part) AllowForms() []Form {
	if len(p.Words) == 0 {
		return nil
	}
	p = p.forMatching()
	forms := []Form{{Text: p.Text}}
	if i := slices.IndexFunc(p.Assigns, hidesCommand); i > 0 {
		return append(forms, Form{Text: p.Text[p.Assigns[i].offset:]})
	} else if i == 0 {
		return forms
	}
	words := unwrap(p.Words, wrappers)
	program := words[0].Value
	if strings.ContainsAny(program, " \t\n") {
		program = words[0].Raw // Without its quotes it would pass for a program and its arguments.
	}
	if text := program + p.Text[words[0].offset+len(words[0].Raw):]; text != p.Text {
		forms = append(forms, Form{Text: text})
	}
	if len(words) > 1 && words[0].Raw == "xargs" && !isOption(words[1]) && !writers.has(words[1].Value) &&
		!xargsHides.has(words[1].Value) {
		forms = append(forms, Form{Text: p.Text[words[1].offset:], Inexact: true})
	}
	return forms
}

// forMatching returns the part as rules see it. One with a line break or a variable is rebuilt from its values.
func (p Part) forMatching() Part {
	if !p.rewritten() {
		return p
	}
	words := slices.Clone(p.Words)
	for i := range words {
		if value := words[i].Value; value == "" || strings.ContainsAny(value, " \t\n\"'\\$`;|&<>(){}[]*?~#") {
			words[i].Raw = "'" + strings.ReplaceAll(value, "'", `'\''`) + "'"
		} else {
			words[i].Raw = value
		}
	}
	return joined(slices.Clone(p.Assigns), words)
}

func (p Part) rewritten() bool { return strings.Contains(p.Text, "\n") || namesVariable(p.Text) }

// hidesCommand reports an assignment that hides its command from allow rules.
func hidesCommand(assignment Word) bool {
	_, value, _ := strings.Cut(assignment.Raw, "=")
	odd := func(r rune) bool { return r > 'z' || !isLetter(byte(r)) && !strings.ContainsRune(digits+"_./:-", r) }
	if value == "" || strings.ContainsFunc(value, odd) {
		return true
	}
	return changesBehaviour(assignment)
}

// changesBehaviour reports an assignment that could make a command do something else.
func changesBehaviour(assignment Word) bool {
	name, value, _ := strings.Cut(assignment.Value, "=")
	if localeVariables.has(name) {
		_, charset, _ := strings.Cut(strings.ToLower(value), ".")
		return value != "C" && value != "POSIX" && charset != "utf-8" && charset != "utf8"
	}
	return !safeVariables.has(name)
}

// DenyForms returns the texts that a deny or ask rule may match: the command as written, and variants without its
// quotes, its program's folder, its assignments, and the programs that merely run it.
func (p Part) DenyForms() []string {
	const mostRunners = 16
	if len(p.Words) == 0 {
		return nil
	}
	forms := make([]string, 0, 4)
	add := func(text string) {
		if !slices.Contains(forms, text) {
			forms = append(forms, text)
		}
	}
	seen := p.forMatching()
	add(seen.Text)
	if seen.Text != p.Text && !strings.Contains(p.Text, "<<") {
		add(p.Text)
		add(strings.ReplaceAll(p.Text, `"`, ""))
	}
	words := seen.Words
	for range mostRunners {
		add(seen.Text[words[0].offset:])
		plain := values(words)
		add(plain)
		add(plain[len(words[0].Value)-len(base(words[0])):])
		words = inner(words)
		if len(words) == 0 {
			break
		}
	}
	return forms
}

// inner returns the command that a run of wrappers, or one runner, starts.
func inner(words []Word) []Word {
	first := words[0]
	first.Value = base(first)
	if wrappers.has(first.Value) {
		if rest := unwrap(append([]Word{first}, words[1:]...), wrappers); len(rest) < len(words) {
			return rest
		}
	}
	if words[0].Value == "time" {
		return skipOptions(words[1:], ``)
	}
	valueOptions, operands, ok := runner(first.Value)
	if !ok {
		return nil
	}
	words = skipOptions(words[1:], valueOptions)
	words = words[min(operands, len(words)):]
	for len(words) > 0 && startsName(words[0].Value) && strings.Contains(words[0].Value, "=") {
		words = words[1:]
	}
	return words
}

// Command returns the words of the command that a part runs, past its wrappers and env.
func (p Part) Command() []Word {
	words := unwrap(p.Words, wrappers)
	for len(words) > 0 && words[0].Value == "env" {
		rest := inner(words)
		if len(rest) == 0 {
			break
		}
		words = unwrap(rest, wrappers)
	}
	return words
}

// Runs reports whether the part runs the program, itself or through xargs.
func (p Part) Runs(program string) bool {
	words := p.Command()
	if len(words) > 0 && words[0].Value == "xargs" {
		words = inner(words)
	}
	return len(words) > 0 && words[0].Value == program
}

// Script returns the line that a part gives to a shell with -c.
func (p Part) Script() (line string, ok bool) {
	words := p.Command()
	if len(words) < 3 || !shells.has(words[0].Value) || !isOption(words[1]) || !strings.HasSuffix(words[1].Value, "c") {
		return "", false
	}
	return words[2].Value, true
}

// unwrap removes the leading wrappers of a list, unless their options are not understood.
func unwrap(words []Word, list names) []Word {
	for len(words) > 1 && list.has(words[0].Value) {
		rest := afterWrapper(words[0].Value, words[1:])
		if len(rest) == 0 || isOption(rest[0]) {
			break
		}
		words = rest
	}
	return words
}

func afterWrapper(wrapper string, args []Word) []Word {
	first := args[0].Value
	switch {
	case wrapper == "timeout":
		args = skipOptions(args, `-k -s --kill-after --signal`)
		if len(args) == 0 || !isNumber(strings.Replace(strings.TrimRight(args[0].Value, "smhd"), ".", "", 1)) {
			return nil
		}
		return args[1:]
	case wrapper == "nice" && first == "-n":
		return args[min(2, len(args)):]
	case wrapper == "nice" && isOption(args[0]) && isNumber(first[1:]), wrapper == "command" && first == "-p":
		return args[1:]
	case wrapper == "stdbuf":
		for len(args) > 0 && isOption(args[0]) && len(args[0].Value) > len("-o") {
			args = args[1:]
		}
	}
	return args
}

func skipOptions(args []Word, valueOptions names) []Word {
	for len(args) > 0 && isOption(args[0]) {
		if valueOptions.has(args[0].Value) && len(args) > 1 {
			args = args[1:]
		}
		args = args[1:]
	}
	return args
}

func isOption(w Word) bool { return len(w.Value) > 1 && w.Value[0] == '-' }

func base(w Word) string { return w.Value[strings.LastIndexByte(w.Value, '/')+1:] }

func values(words []Word) string {
	var b strings.Builder
	for i, w := range words {
		if i > 0 {
			b.WriteByte(' ')
		}
		b.WriteString(w.Value)
	}
	return b.String()
}
