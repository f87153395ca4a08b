// Package programs is the catalogue of what programs and their subcommands can do. What it does not hold is Unknown,
// which is never harmless. Claude Code's own lists, which decide verdicts, are in packages shell and decide.
//
// The catalogue is the text files in the folder of that name. A row starts with the names of some programs, in lower
// case and without a version, and goes on over indented lines. Semicolons and line breaks part its clauses:
//
//	git; options: -C= --no-pager
//		destroys: reset --hard, stash drop|clear, push +*main, clean [-fdx]
//		reads: status|diff
//
// A clause gives effects, and after a colon the forms that have them. An empty form, or none, is the program itself.
// In a form:
//
//	word      is a subcommand or an operand, in order. The longest form that matches a call counts.
//	-f, +x    is a mark: it may stand anywhere, and adds the effects to those of the subcommand.
//	a|b       is either word.
//	a*b       is any word that starts with a. Examples show it as ab. The same goes for a mark's =value.
//	**b       is any number of words, shown as b.
//	[words]   ends the form's example, and is not matched.
//
// Beside the names of the effects, a clause can say:
//
//	reads     no effect.
//	prints    it shows the files that it is given.
//	wraps     the words after the form are another command.
//	script    the word after the form is a script; without one, it runs its input.
//	task      the word after the form names one of the project's tasks. With "tasks", every operand does.
//	leading   the marks count only before the subcommand.
//	?         after an effect: the form is a side door, not what the program is for.
//	options:  the options that may come before a subcommand. Those that end in = take a value.
//	unless:   the last words with which the program only reads.
package programs

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
)

//go:embed catalogue
var files embed.FS

// role says what the words after a form are.
type role int

const (
	arguments role = iota
	prints
	wraps
	script
	task
	tasks
)

var roles = map[string]role{"reads": arguments, "prints": prints, "wraps": wraps, "script": script, "task": task, "tasks": tasks}

// program is a row of the catalogue.
type program struct {
	forms []form
	// byWord finds the forms that start with a plain word, and others holds the rest.
	byWord          map[string][]*form
	others          []*form
	options, unless []string
}

// form is one way to call a program.
type form struct {
	words         []string
	mark, example string
	effects       Effects
	role          role
	leading, side bool
}

// index finds a program's row by its name. A row is parsed when it is first needed.
var index = sync.OnceValue(func() map[string]func() *program {
	byName := map[string]func() *program{}
	for _, row := range rows() {
		names, clauses, _ := strings.Cut(row, ";")
		parse := sync.OnceValue(func() *program { return parseProgram(clauses) })
		for name := range strings.FieldsSeq(names) {
			byName[name] = parse
		}
	}
	return byName
})

// rows returns the rows of every file, each on one line.
func rows() []string {
	var all []string
	names, _ := fs.Glob(files, "catalogue/*") // The pattern is sound, and the files are embedded.
	for _, name := range names {
		data, _ := files.ReadFile(name)
		text := strings.ReplaceAll(string(data), "\r", "")
		for row := range strings.SplitSeq(strings.ReplaceAll(text, "\n\t", ";"), "\n") {
			if row != "" && row[0] != '#' {
				all = append(all, row)
			}
		}
	}
	return all
}

func parseProgram(clauses string) *program {
	p := &program{byWord: map[string][]*form{}}
	for clause := range strings.SplitSeq(clauses, ";") {
		head, list, _ := strings.Cut(strings.TrimSpace(clause), ":")
		switch head {
		case "options":
			p.options = strings.Fields(list)
		case "unless":
			p.unless = strings.Fields(list)
		default:
			kind := parseHead(head)
			for text := range strings.SplitSeq(list, ",") {
				p.forms = append(p.forms, expand(kind, text)...)
			}
		}
	}
	for i := range p.forms {
		if f := &p.forms[i]; len(f.words) > 0 && !strings.Contains(f.words[0], "*") {
			p.byWord[f.words[0]] = append(p.byWord[f.words[0]], f)
		} else {
			p.others = append(p.others, f)
		}
	}
	return p
}

// within returns the forms that may match some arguments.
func (p *program) within(args []string) []*form {
	forms := slices.Clip(p.others)
	for i, arg := range args {
		if some := p.byWord[arg]; some != nil && !slices.Contains(args[:i], arg) {
			forms = append(forms, some...)
		}
	}
	return forms
}

// parseHead reads what a clause says of its forms. It panics on a word that it does not know, which a test rules out.
func parseHead(head string) (f form) {
	for word := range strings.FieldsSeq(head) {
		word, side := strings.CutSuffix(word, "?")
		f.side = f.side || side
		known := word == "leading"
		f.leading = f.leading || known
		if r, ok := roles[word]; ok {
			f.role, known = r, true
		}
		for _, row := range effects {
			if row.name == word {
				f.effects, known = f.effects|row.effect, true
			}
		}
		if !known {
			panic(fmt.Sprintf("the catalogue of programs has no effect named %q", word))
		}
	}
	return f
}

// expand returns a form for each choice among the alternatives in text.
func expand(kind form, text string) []form {
	text, example, _ := strings.Cut(text, " [")
	kind.example = strings.TrimSuffix(example, "]")
	forms := []form{kind}
	for field := range strings.FieldsSeq(text) {
		var longer []form
		for _, f := range forms {
			for word := range strings.SplitSeq(field, "|") {
				next := f
				if f.role != wraps && word != "--" && strings.ContainsAny(word[:1], "-+:") {
					next.mark = word
				} else {
					next.words = append(slices.Clip(f.words), word)
				}
				longer = append(longer, next)
			}
		}
		forms = longer
	}
	return forms
}

// find returns the row for the first word of a command, or nil. A program that is named by a path outside the folders
// where programs are installed may be any file of that name, so that sure is false.
func find(word string) (p *program, sure bool) {
	word = strings.ToLower(strings.ReplaceAll(word, `\`, "/"))
	dir, name := path.Split(word)
	name = strings.TrimSuffix(strings.TrimSuffix(name, ".exe"), ".cmd")
	name, _, pinned := strings.Cut(name, "@")
	for i, key := range []string{word, name, strings.TrimRight(name, "0123456789.")} {
		if parse := index()[key]; parse != nil {
			return parse(), i == 0 || !pinned && (dir == "" || isBin(dir))
		}
	}
	return nil, false
}

// isBin reports whether programs are installed in a folder, which ends in a slash.
func isBin(dir string) bool {
	return slices.Contains([]string{"bin", "sbin", ".bin"}, path.Base(dir)) && !strings.Contains(dir, "tmp/")
}
