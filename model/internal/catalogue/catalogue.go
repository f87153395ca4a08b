// Package catalogue holds what permtui knows about programs: the forms in which each is called, and what each form
// does. The knowledge is in the text files of the folder data, whose README gives their format. This package reads
// them and matches a command's arguments; package inspect judges the paths, scripts and commands among those.
package catalogue

import (
	"bytes"
	"embed"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"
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

// dataFile is one of the embedded files. Its name has no ending.
type dataFile struct {
	name string
	text []byte
}

var dataFiles = sync.OnceValue(func() []dataFile {
	listed, _ := files.ReadDir("data") // The files are embedded.
	all := make([]dataFile, len(listed))
	for i, file := range listed {
		all[i].name = strings.TrimSuffix(file.Name(), ".txt")
		all[i].text, _ = files.ReadFile("data/" + file.Name())
	}
	return all
})

// startsEntry reports a line that is neither indented, empty nor a comment. It holds the names of an entry.
func startsEntry(line []byte) bool { return !strings.ContainsRune("\t#\r\n", rune(line[0])) }

// entryAt returns the names and the entry that start at an offset.
func (f dataFile) entryAt(start int) (names string, e *entry) {
	header, rest, _ := bytes.Cut(f.text[start:], []byte("\n"))
	end := 0
	for line := range bytes.Lines(rest) {
		if startsEntry(line) {
			break
		}
		end += len(line)
	}
	return string(header), &entry{file: f.name, rows: string(rest[:end])}
}

// eachEntry visits every entry of the data files.
func eachEntry(visit func(names string, e *entry)) {
	for _, f := range dataFiles() {
		at := 0
		for line := range bytes.Lines(f.text) {
			if startsEntry(line) {
				visit(f.entryAt(at))
			}
			at += len(line)
		}
	}
}

// searched holds the *entry of each name that has been looked up. It is nil for a name that has none.
var searched sync.Map

// entryNamed returns the entry of a program or of a shared list of options, or nil. It searches the text, since a hook
// needs a few names, and an index of them all would take longer to make than the rest of its work.
func entryNamed(name string) *entry {
	known, ok := searched.Load(name)
	if !ok {
		known, _ = searched.LoadOrStore(strings.Clone(name), search(name))
	}
	return known.(*entry)
}

func search(name string) *entry {
	if name == "" || strings.ContainsFunc(name, unicode.IsSpace) {
		return nil
	}
	for _, f := range dataFiles() {
		for at := 0; ; at += len(name) {
			found := bytes.Index(f.text[at:], []byte(name))
			if found < 0 {
				break
			}
			at += found
			end := at + len(name)
			if at > 0 && f.text[at-1] > ' ' || end < len(f.text) && f.text[end] > ' ' {
				continue // It is part of a longer word.
			}
			if start := bytes.LastIndexByte(f.text[:at], '\n') + 1; startsEntry(f.text[start:]) {
				_, e := f.entryAt(start)
				return e
			}
		}
	}
	return nil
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
	eachEntry(func(names string, _ *entry) { all = append(all, strings.Fields(names)...) })
	slices.Sort(all)
	return slices.DeleteFunc(all, func(name string) bool { return name[0] == '%' })
})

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
