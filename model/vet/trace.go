package vet

import (
	"bytes"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"permtui/model/internal/wordlist"
)

const (
	scriptExtensions = `.sh .bash .zsh .fish .py .js .mjs .cjs .jsx .ts .mts .cts .tsx .rb .pl .php .lua .ps1 .psm1 .cmd
		.bat .go .awk .jq .sed .exs .nu .swift .kts .java .jar .cs .dart .wasm .exe .mk`
	// folderOptions are followed by the folder in which a command runs.
	folderOptions = "cd pushd -C --prefix --cwd --dir --directory --project -w --workspace --filter --manifest-path"
	// folderRunners run a whole folder as a program, as in "go run ./tools/check".
	folderRunners = "run node python python3 -m run-parts"
	// scriptRunners add an extension to the name of a script, as in "node tools/check".
	scriptRunners = "node tsx ts-node bun"
	// importWords start or mark a line that loads a module by a name without its extension.
	importWords = "import from require require_relative source . use -m"
)

// tracer follows a command to the files that it may run, and on through the files that they name, to find those that
// differ between two checkouts. It goes by words and parses no language, so it errs towards reporting a file. Each file
// is compared once, however many commands lead to it.
type tracer struct {
	base, head Tree
	// seen holds the files, and the named commands in them, that have been compared.
	seen    map[change]bool
	changes []change
	// manifests caches the package.json files of each folder's workspaces, and commands what each task file defines.
	manifests map[string][]string
	commands  map[taskTable]taskCommands
}

func newTracer(base, head Tree) *tracer {
	return &tracer{
		base: base, head: head, seen: map[change]bool{},
		manifests: map[string][]string{}, commands: map[taskTable]taskCommands{},
	}
}

// changesBehind returns the changes that a command leads to, given the folders that its relative paths may start at.
// With dataToo, every file that the command names counts, and every one that a script names in its own folder, since a
// guard's list of patterns is part of the guard.
func (t *tracer) changesBehind(command string, dirs []string, dataToo bool) []change {
	t.changes = nil
	t.followText(command, textContext{dirs: dirs, isCommand: true, dataToo: dataToo})
	return t.changes
}

// changesBelow returns the changes to a file, or to the files below a folder.
func (t *tracer) changesBelow(dir string) []change {
	t.changes = nil
	t.compareFile(dir)
	t.compareFolder(dir)
	return t.changes
}

// textContext says how the words of a text are read.
type textContext struct {
	// dirs holds the folders that a relative path may start at.
	dirs []string
	// isCommand is set for a command line, in which any word may name a file. In a script, a path or an import does.
	isCommand, dataToo bool
	// script is the file that holds the text, if any. The modules that it imports have its extension.
	script string
}

func (t *tracer) followText(text string, in textContext) {
	for line := range strings.Lines(strings.ReplaceAll(text, `\`, "/")) {
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "#") || strings.HasPrefix(line, "//") {
			continue
		}
		words := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t\"'`;|&()<>=,[]", r) })
		in.dirs = withFoldersOf(words, in.dirs)
		t.followWords(words, in)
		t.compareSearchPath(line, in.dirs)
		// A path in quotes may hold spaces.
		for quoted := range strings.FieldsFuncSeq(line, func(r rune) bool { return r == '"' || r == '\'' }) {
			if strings.Contains(quoted, " ") && strings.Contains(quoted, "/") {
				t.followWords([]string{quoted}, in)
			}
		}
	}
}

// withFoldersOf adds to some folders those that a line changes into.
func withFoldersOf(words, dirs []string) []string {
	const mostFolders = 32
	for i := 1; i < len(words); i++ {
		if !wordlist.Has(folderOptions, words[i-1]) {
			continue
		}
		// The quotes of "$DIR"/tools split it into two words.
		for _, word := range words[i:min(i+2, len(words))] {
			for _, dir := range paths(strings.TrimSuffix(word, "Cargo.toml"), dirs) {
				if !slices.Contains(dirs, dir) && len(dirs) < mostFolders {
					dirs = append(slices.Clip(dirs), dir)
				}
			}
			if !strings.HasPrefix(word, "$") {
				break
			}
		}
	}
	return dirs
}

// paths returns the places in the checkout that a word may name.
func paths(word string, dirs []string) []string {
	if strings.HasPrefix(word, "$") || strings.HasPrefix(word, "%") {
		_, word, _ = strings.Cut(word, "/")
	}
	var found []string
	for _, dir := range dirs {
		if p := path.Join(dir, word); word != "" && p != "." && fs.ValidPath(p) && !slices.Contains(found, p) {
			found = append(found, p)
		}
	}
	return found
}

func (t *tracer) followWords(words []string, in textContext) {
	imports := wordlist.HasAny(importWords, words)
	for i, word := range words {
		t.followRunner(path.Base(word), words[i+1:], in)
		extension := path.Ext(word)
		isPath := in.isCommand || imports || strings.Contains(word, "/")
		for _, file := range paths(word, in.dirs) {
			switch {
			case strings.Contains(path.Base(file), "*"):
				t.followGlob(file)
			case wordlist.Has(scriptExtensions, extension), extension == "" && isPath, in.countsAsData(file):
				t.followFile(file, in)
			}
			if in.isCommand && i > 0 && wordlist.Has(folderRunners, words[i-1]) {
				t.compareFolder(file)
			}
		}
		var modules []string
		if imports {
			modules = moduleFiles(word, path.Ext(in.script))
		} else if i > 0 && wordlist.Has(scriptRunners, words[i-1]) {
			modules = moduleFiles(word, ".ts")
		}
		if i > 2 && words[0] == "from" { // In "from package import name", the name may be a module.
			modules = append(modules, moduleFiles(words[1]+"."+word, ".py")...)
		}
		t.followModules(modules, in)
	}
}

// countsAsData reports whether a file that is no script is part of a guard. A guard's script often names the files that
// it protects, such as package-lock.json, so only those that lie beside it count.
func (in textContext) countsAsData(file string) bool {
	dir := path.Dir(in.script)
	return in.dataToo && (in.isCommand || dir != "." && strings.HasPrefix(file, dir+"/"))
}

func (t *tracer) followModules(modules []string, in textContext) {
	for _, module := range modules {
		for _, file := range paths(module, in.dirs) {
			t.followFile(file, in)
		}
	}
}

// moduleFiles returns the files that an imported name may stand for, in a script with the given extension.
func moduleFiles(name, extension string) []string {
	if extension == ".py" || extension == "" {
		name = strings.ReplaceAll(strings.TrimLeft(name, "."), ".", "/")
		files := []string{name + ".py", name + "/__main__.py"}
		for ; name != "." && name != "/"; name = path.Dir(name) { // Python runs each package on the way to a module.
			files = append(files, name+"/__init__.py")
		}
		return files
	}
	name = strings.TrimSuffix(name, ".js") // TypeScript imports a .ts file by that name.
	return []string{name + extension, name + ".js", name + "/index" + extension}
}

// followFile compares a file, and if it is an unchanged script, the files that it names.
func (t *tracer) followFile(file string, from textContext) {
	text, same := t.compareFile(file)
	extension := path.Ext(file)
	isScript := wordlist.Has(scriptExtensions, extension) || bytes.HasPrefix(text, []byte("#!")) ||
		extension == "" && utf8.Valid(text) && from.isCommand
	if same && isScript {
		dirs := append([]string{path.Dir(file)}, from.dirs...)
		t.followText(string(text), textContext{dirs: dirs, script: file, dataToo: from.dataToo})
	}
}

// compareFile records a change to a file. It returns the file's text the first time that it finds it unchanged.
func (t *tracer) compareFile(file string) (text []byte, same bool) {
	if t.seen[change{file: file}] {
		return nil, false
	}
	t.seen[change{file: file}] = true
	is := t.head.File(file)
	if how := difference(t.base.File(file), is); how != "" {
		t.changes = append(t.changes, change{file: file, how: how})
		return nil, false
	}
	return is.Data, is.Exists
}

func (t *tracer) compareFolder(dir string) {
	for _, file := range t.filesBelow(dir) {
		t.compareFile(file)
	}
}

// filesBelow returns the files that either side has below a folder. A folder that cannot be listed counts as changed.
func (t *tracer) filesBelow(dir string) []string {
	var files []string
	for _, side := range []Tree{t.base, t.head} {
		listed, err := side.List(dir)
		if err != nil {
			t.changes = append(t.changes, change{file: dir, how: "could not be compared: " + err.Error()})
			return nil
		}
		files = append(files, listed...)
	}
	slices.Sort(files)
	return slices.Compact(files)
}
