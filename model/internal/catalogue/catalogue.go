// Package catalogue holds what permtui knows about programs: the forms in which each is called, and what each form
// does. The knowledge is in the text files of the folder data, whose README gives their format. This package reads
// them and matches a command's arguments; package inspect judges the paths, scripts and commands among those.
package catalogue

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
)

//go:embed data/*.txt
var files embed.FS

// Program is one entry of the catalogue.
type Program struct {
	// File is the name of the data file without its ending, such as "javascript".
	File string
	// Forms is in the order of the entry's rows.
	Forms []*Form

	// options is allowed in every form.
	options optionSet
	// abbreviates reports that a long option may be cut short, and ignoresCase that its letter case does not matter.
	abbreviates, ignoresCase bool
	// neverBundles reports that -ab is one option, and not -a and -b.
	neverBundles bool
	// optionsFirst reports that the first operand ends the options.
	optionsFirst bool
	// script reports a tool that is a file in the project, which an interpreter runs.
	script bool
}

// entry is the text of a program's rows, which is parsed when it is first needed, so that a hook starts quickly.
type entry struct {
	file, rows string
	once       sync.Once
	program    *Program
	err        error
}

// entries maps the name of each program, and of each shared list of options, to its entry.
var entries = sync.OnceValue(func() map[string]*entry {
	const aboutAsManyNames = 1500
	byName := make(map[string]*entry, aboutAsManyNames)
	eachEntry(func(names string, e *entry) {
		for name := range strings.FieldsSeq(names) {
			byName[name] = e
		}
	})
	return byName
})

// eachEntry cuts the data files at every line that is neither indented, empty nor a comment.
func eachEntry(visit func(names string, e *entry)) {
	paths, _ := fs.Glob(files, "data/*.txt") // The pattern is valid, and the files are embedded.
	for _, file := range paths {
		data, _ := files.ReadFile(file)
		text, at, start := string(data), 0, 0
		var current *entry
		for line := range strings.Lines(text) {
			at += len(line)
			if !strings.ContainsRune("\t#\r\n", rune(line[0])) {
				current, start = &entry{file: strings.TrimSuffix(path.Base(file), ".txt")}, at
				visit(line, current)
			} else if current != nil {
				current.rows = text[start:at]
			}
		}
	}
}

func (e *entry) parsed() (*Program, error) {
	e.once.Do(func() { e.program, e.err = parseProgram(e.file, e.rows) })
	return e.program, e.err
}

// Find returns the entry for a program's name in lower case, or nil.
func Find(name string) *Program {
	e := entries()[name]
	if e == nil || name[0] == '%' {
		return nil
	}
	program, _ := e.parsed() // Check, which a test runs, reports every error.
	return program
}

// IsScript reports a tool such as manage.py, which is a file in the project that an interpreter runs.
func (p *Program) IsScript() bool { return p.script }

// TaskArguments returns the entry that says which arguments one of the project's tasks may be given.
func TaskArguments() *Program {
	program, _ := entries()[taskArguments].parsed()
	return program
}

const taskArguments = "%task-arguments"

// Names returns the names of all programs, in order.
func Names() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(entries())), func(name string) bool { return name[0] == '%' })
}

// Check returns the mistakes in the data files.
func Check() []error {
	var mistakes []error
	seen := map[string]bool{}
	eachEntry(func(names string, e *entry) {
		for name := range strings.FieldsSeq(names) {
			if seen[name] {
				mistakes = append(mistakes, fmt.Errorf("%s.txt: %s has a second entry", e.file, name))
			}
			seen[name] = true
		}
		if name := strings.Fields(names)[0]; name[0] == '%' && name != taskArguments {
			if _, err := (&optionSet{text: withoutComments(e.rows)}).parse(); err != nil {
				mistakes = append(mistakes, fmt.Errorf("%s.txt: %s: %w", e.file, name, err))
			}
			return
		}
		program, err := e.parsed()
		if err == nil {
			err = program.checkOptions()
		}
		if err != nil {
			mistakes = append(mistakes, fmt.Errorf("%s.txt: %s: %w", e.file, strings.Fields(names)[0], err))
		}
	})
	return mistakes
}

func (p *Program) checkOptions() error {
	if _, err := p.options.parse(); err != nil {
		return err
	}
	for _, f := range p.Forms {
		if _, err := f.options.parse(); err != nil {
			return err
		}
	}
	return nil
}
