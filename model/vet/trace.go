package vet

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"permtui/model/internal/document"
	"permtui/model/internal/wordlist"
)

const (
	scriptExtensions = `.sh .bash .zsh .fish .py .js .mjs .cjs .jsx .ts .mts .cts .tsx .rb .pl .php .lua .ps1 .psm1 .cmd
		.bat .go .awk .jq .sed .exs .nu .swift .kts .java .jar .cs .dart .wasm .exe .mk`
	// folderOptions are followed by the folder in which a command runs.
	folderOptions = "cd pushd -C --prefix --cwd --dir --directory --project -w --workspace --filter"
	// folderRunners run a whole folder as a program, as in "go run ./tools/check".
	folderRunners = "run node python python3 -m run-parts"
	// importWords start or mark a line that loads a module by a name without its extension.
	importWords = "import from require require_relative source . use -m"
)

// taskRunners lists the programs that run what a file of the project defines.
var taskRunners = []struct {
	programs, files string
	// scripts is the key of a JSON file's named commands. Without it, any change to the file counts.
	scripts string
}{
	{"npm pnpm yarn bun run-s run-p npm-run-all --run", "package.json", "scripts"},
	// These can name the shell that runs a package script, or code to load before it.
	{programs: "npm npx pnpm yarn", files: ".npmrc .pnpmfile.cjs .yarnrc .yarnrc.yml"},
	{programs: "bun bunx", files: "bunfig.toml"},
	{"composer", "composer.json", "scripts"},
	{"deno", "deno.json", "tasks"},
	{programs: "make gmake", files: "Makefile makefile GNUmakefile"},
	{programs: "just", files: "justfile Justfile .justfile"},
	{programs: "task", files: "Taskfile.yml Taskfile.yaml taskfile.yml taskfile.yaml"},
	{programs: "mise", files: "mise.toml .mise.toml"},
	{programs: "rake", files: "Rakefile"},
	{programs: "pre-commit", files: ".pre-commit-config.yaml"},
	{programs: "lefthook", files: "lefthook.yml lefthook.yaml"},
}

// tracer follows a command to the files that it may run, and on through the files that they name, to find those that
// differ between two checkouts. It goes by words and parses no language, so it errs towards reporting a file. Each file
// is compared once, however many commands lead to it.
type tracer struct {
	base, head Tree
	// seen holds the files, and the named commands of JSON files, that have been compared.
	seen    map[change]bool
	changes []change
}

func newTracer(base, head Tree) *tracer {
	return &tracer{base: base, head: head, seen: map[change]bool{}}
}

// changesBehind returns the changes that a command leads to, given the folders that its relative paths may start at.
// With dataToo, every file that the command itself names counts, since a guard's list of patterns is part of the guard.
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
	// extension is that of the script, and so of the modules that it imports.
	extension string
}

func (t *tracer) followText(text string, in textContext) {
	for line := range strings.Lines(strings.ReplaceAll(text, `\`, "/")) {
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "#") || strings.HasPrefix(line, "//") {
			continue
		}
		words := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t\"'`;|&()<>=,[]", r) })
		in.dirs = withFoldersOf(words, in.dirs)
		t.followWords(words, in)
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
			for _, dir := range paths(word, dirs) {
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
	imports := slices.ContainsFunc(words, func(word string) bool { return wordlist.Has(importWords, word) })
	for i, word := range words {
		t.followRunner(path.Base(word), words[i+1:], in.dirs)
		extension := path.Ext(word)
		isPath := in.isCommand || imports || strings.Contains(word, "/")
		for _, file := range paths(word, in.dirs) {
			switch {
			case strings.Contains(path.Base(file), "*"):
				t.followGlob(file)
			case wordlist.Has(scriptExtensions, extension), extension == "" && isPath, in.dataToo:
				t.followFile(file, in.dirs)
			}
			if in.isCommand && i > 0 && wordlist.Has(folderRunners, words[i-1]) {
				t.compareFolder(file)
			}
		}
		if imports {
			for _, module := range moduleFiles(word, in.extension) {
				for _, file := range paths(module, in.dirs) {
					t.followFile(file, in.dirs)
				}
			}
		}
	}
}

// followGlob follows the scripts that a pattern such as "hooks.d/*.sh" picks from one folder.
func (t *tracer) followGlob(pattern string) {
	dir := path.Dir(pattern)
	if !strings.HasSuffix(pattern, "sh") || dir == "." {
		return
	}
	for _, file := range t.filesBelow(dir) {
		if matches, _ := path.Match(pattern, file); matches { // A malformed pattern matches nothing.
			t.followFile(file, nil)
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

// followRunner follows a task runner to what it runs. It does nothing for any other program.
func (t *tracer) followRunner(program string, args, dirs []string) {
	for _, runner := range taskRunners {
		if !wordlist.Has(runner.programs, program) {
			continue
		}
		for name := range strings.FieldsSeq(runner.files) {
			for _, file := range paths(name, dirs) {
				if runner.scripts != "" {
					t.followScripts(file, runner.scripts, args)
				} else if text, same := t.compareFile(file); same {
					t.followText(string(text), textContext{dirs: []string{path.Dir(file)}})
				}
			}
		}
	}
}

// followScripts compares the named commands of a JSON file that any of the arguments may run.
func (t *tracer) followScripts(file, key string, args []string) {
	was, is := namedCommands(t.base.File(file), key), namedCommands(t.head.File(file), key)
	for _, arg := range args {
		for _, name := range []string{"pre" + arg, arg, "post" + arg} {
			script := change{file: file, part: "the script " + quote(name)}
			if t.seen[script] {
				continue
			}
			t.seen[script] = true
			if script.how = difference(was[name], is[name]); script.how != "" {
				t.changes = append(t.changes, script)
			} else {
				t.followText(string(is[name].Data), textContext{dirs: []string{path.Dir(file)}, isCommand: true})
			}
		}
	}
}

// namedCommands returns each member of one object of a JSON file as if it were a file.
func namedCommands(file File, key string) map[string]File {
	root, _ := document.JSON(file.Data) // A broken file has no commands.
	commands := map[string]File{}
	for _, member := range root.Find(key).All() {
		commands[member.Name()] = File{Exists: true, Data: []byte(member.String())}
	}
	return commands
}

// followFile compares a file, and if it is an unchanged script, the files that it names.
func (t *tracer) followFile(file string, dirs []string) {
	text, same := t.compareFile(file)
	extension := path.Ext(file)
	if same && (wordlist.Has(scriptExtensions, extension) || strings.HasPrefix(string(text), "#!")) {
		t.followText(string(text), textContext{dirs: append([]string{path.Dir(file)}, dirs...), extension: extension})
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
