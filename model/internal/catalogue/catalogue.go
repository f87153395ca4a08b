// Package catalogue holds what permtui knows about programs: the forms in which each is called, and what each form
// does. The knowledge is in the text files of the folder data, whose README gives their format. This package reads
// them and matches a command's arguments; package inspect judges the paths, scripts and commands among those.
package catalogue

import (
	"embed"
	"fmt"
	"slices"
	"strings"
	"sync"

	"permtui/model/internal/wordlist"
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
	file, names, rows string
	once              sync.Once
	program           *Program
	err               error
}

// entries returns the entries of all data files. A line that is neither indented, empty nor a comment starts one.
var entries = sync.OnceValue(func() []*entry {
	var all []*entry
	listed, _ := files.ReadDir("data") // The files are embedded.
	for _, file := range listed {
		data, _ := files.ReadFile("data/" + file.Name())
		text, at, rowsAt := string(data), 0, 0
		var last *entry
		for line := range strings.Lines(text) {
			at += len(line)
			if !strings.ContainsRune("\t#\r\n", rune(line[0])) {
				last, rowsAt = &entry{file: strings.TrimSuffix(file.Name(), ".txt"), names: line}, at
				all = append(all, last)
			} else if last != nil {
				last.rows = text[rowsAt:at]
			}
		}
	}
	return all
})

// searched holds the *entry of each name that has been looked up. It is nil for a name that has none.
var searched sync.Map

// entryNamed returns the entry of a program or of a shared list of options, or nil. It searches the entries, since a
// hook needs a few names, and an index of them all would take longer to make than the rest of its work.
func entryNamed(name string) *entry {
	known, ok := searched.Load(name)
	if !ok {
		var found *entry
		if i := slices.IndexFunc(entries(), func(e *entry) bool { return wordlist.Has(e.names, name) }); i >= 0 {
			found = entries()[i]
		}
		known, _ = searched.LoadOrStore(strings.Clone(name), found)
	}
	return known.(*entry)
}

func (e *entry) parsed() (*Program, error) {
	e.once.Do(func() { e.program, e.err = parseProgram(e.file, e.rows) })
	return e.program, e.err
}

// Find returns the entry for a program's name in lower case, or nil.
func Find(name string) *Program {
	e := entryNamed(name)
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
	program, _ := entryNamed(taskArguments).parsed()
	return program
}

const taskArguments = "%task-arguments"

// Names returns the names of all programs, in order. The caller must not change the result.
func Names() []string { return allNames() }

var allNames = sync.OnceValue(func() []string {
	var all []string
	for _, e := range entries() {
		all = append(all, strings.Fields(e.names)...)
	}
	slices.Sort(all)
	return slices.DeleteFunc(all, func(name string) bool { return name[0] == '%' })
})

// Check returns the mistakes in the data files.
func Check() []error {
	var mistakes []error
	seen := map[string]bool{}
	for _, e := range entries() {
		for name := range strings.FieldsSeq(e.names) {
			if seen[name] {
				mistakes = append(mistakes, fmt.Errorf("%s.txt: %s has a second entry", e.file, name))
			}
			seen[name] = true
		}
		if name := strings.Fields(e.names)[0]; name[0] == '%' && name != taskArguments {
			if _, err := (&optionSet{text: withoutComments(e.rows)}).parse(); err != nil {
				mistakes = append(mistakes, fmt.Errorf("%s.txt: %s: %w", e.file, name, err))
			}
			continue
		}
		program, err := e.parsed()
		if err == nil {
			err = program.checkOptions()
		}
		if err != nil {
			mistakes = append(mistakes, fmt.Errorf("%s.txt: %s: %w", e.file, strings.Fields(e.names)[0], err))
		}
	}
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
