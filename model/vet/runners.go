package vet

import (
	"maps"
	"path"
	"slices"
	"strings"

	"permtui/model/internal/document"
	"permtui/model/internal/wordlist"
	"permtui/model/jsontree"
)

const (
	composeFiles = "compose.yaml compose.yml docker-compose.yaml docker-compose.yml Dockerfile"
	thisFolder   = ". ./ $CLAUDE_PROJECT_DIR ${CLAUDE_PROJECT_DIR}"
)

// taskRunners lists the programs that run what a file of the project defines.
var taskRunners = []struct {
	// A name in files that ends in a slash is a folder.
	programs, files string
	// scripts is the key of a file's named commands. Without it, any change to the file counts.
	scripts string
	// subcommand, if set, is the only one that counts.
	subcommand string
}{
	{programs: "npm pnpm yarn bun run-s run-p npm-run-all --run", files: "package.json", scripts: "scripts"},
	// These can name the shell that runs a package script, or code to load before it.
	{programs: "npm npx pnpm yarn", files: ".npmrc .pnpmfile.cjs .yarnrc .yarnrc.yml"},
	{programs: "bun bunx", files: "bunfig.toml"},
	{programs: "composer", files: "composer.json", scripts: "scripts"},
	{programs: "deno", files: "deno.json", scripts: "tasks"},
	{programs: "deno", subcommand: "task", files: "deno.jsonc"},
	{programs: "uv poetry pdm hatch rye", files: "pyproject.toml", scripts: "scripts"},
	{programs: "poe", files: "pyproject.toml", scripts: "tasks"},
	{programs: "pipenv", files: "Pipfile", scripts: "scripts"},
	{programs: "tox", files: "tox.ini tox.toml"},
	{programs: "nox", files: "noxfile.py"},
	{programs: "cargo", subcommand: "run", files: "Cargo.toml build.rs src/"},
	{programs: "docker podman", subcommand: "compose", files: composeFiles},
	{programs: "docker-compose", files: composeFiles},
	{programs: "gradle gradlew", files: "build.gradle build.gradle.kts settings.gradle settings.gradle.kts"},
	{programs: "make gmake", files: "Makefile makefile GNUmakefile"},
	{programs: "just", files: "justfile Justfile .justfile"},
	{programs: "task", files: "Taskfile.yml Taskfile.yaml taskfile.yml taskfile.yaml"},
	{programs: "mise", files: "mise.toml .mise.toml mise-tasks/ .mise-tasks/ mise/tasks/ .mise/tasks/"},
	{programs: "rake", files: "Rakefile rakelib/ lib/tasks/"},
	{programs: "pre-commit", files: ".pre-commit-config.yaml"},
	{programs: "lefthook", files: "lefthook.yml lefthook.yaml"},
}

// followRunner follows a task runner to what it runs. It does nothing for any other program.
func (t *tracer) followRunner(program string, args, dirs []string) {
	t.followWorkspaces(program, args, dirs)
	if program == "go" && firstOperand(args) == "run" && wordlist.HasAny(thisFolder, args) {
		t.compareGoPackages(dirs)
	}
	for _, runner := range taskRunners {
		if !wordlist.Has(runner.programs, program) || runner.subcommand != "" && runner.subcommand != firstOperand(args) {
			continue
		}
		for name := range strings.FieldsSeq(runner.files) {
			for _, file := range paths(name, dirs) {
				if runner.scripts != "" {
					t.followScripts(file, runner.scripts, args)
				} else if strings.HasSuffix(name, "/") {
					t.compareFolder(file)
				} else if text, same := t.compareFile(file); same {
					t.followText(string(text), textContext{dirs: []string{path.Dir(file)}})
				}
			}
		}
	}
}

// compareGoPackages compares what "go run ." compiles from each folder. It does not follow imports.
func (t *tracer) compareGoPackages(dirs []string) {
	for _, dir := range dirs {
		for _, file := range t.matching(path.Join(dir, "*.go")) {
			if !strings.HasSuffix(file, "_test.go") {
				t.compareFile(file)
			}
		}
	}
}

// firstOperand skips options, and a toolchain such as cargo's +nightly.
func firstOperand(args []string) string {
	for _, arg := range args {
		if arg[0] != '-' && arg[0] != '+' {
			return arg
		}
	}
	return ""
}

// followScripts compares the named commands of a file that any of the arguments may run.
func (t *tracer) followScripts(file, key string, args []string) {
	was, baseErr := namedCommands(t.base, file, key)
	is, headErr := namedCommands(t.head, file, key)
	if baseErr != nil || headErr != nil {
		t.compareFile(file) // Its commands cannot be told apart, so any change counts.
		return
	}
	names := slices.AppendSeq(slices.Collect(maps.Keys(was)), maps.Keys(is))
	slices.Sort(names)
	for _, name := range names {
		script := change{file: file, part: "the script " + quote(name)}
		if t.seen[script] || !slices.ContainsFunc(args, func(arg string) bool { return runsScript(arg, name) }) {
			continue
		}
		t.seen[script] = true
		if script.how = difference(was[name], is[name]); script.how != "" {
			t.changes = append(t.changes, script)
			continue
		}
		command, dir := string(is[name].Data), path.Dir(file)
		in := textContext{dirs: []string{dir}, isCommand: true}
		t.followText(command, in)
		if module, _, isEntryPoint := strings.Cut(command, ":"); isEntryPoint { // As in "app.cli:main".
			in.dirs = append(in.dirs, path.Join(dir, "src"))
			t.followModules(moduleFiles(module, ".py"), in)
		}
	}
}

// runsScript reports whether a task runner's argument, which may be a pattern such as "lint:*", starts a named command.
func runsScript(arg, name string) bool {
	if arg == "t" { // Short for test, in npm and pnpm.
		arg = "test"
	}
	return slices.ContainsFunc([]string{arg, "pre" + arg, "post" + arg}, func(pattern string) bool {
		matches, _ := path.Match(pattern, name) // A malformed pattern matches nothing.
		return matches || pattern == name
	})
}

// namedCommands returns each member of one object of a JSON file as if it were a file. Any other file is TOML, where
// the commands are the members of every table whose name ends in the key, such as [tool.poetry.scripts].
func namedCommands(side Tree, file, key string) (map[string]File, error) {
	var members []*jsontree.Node
	if data := side.File(file).Data; path.Ext(file) == ".json" {
		root, err := document.JSON(data)
		if err != nil {
			return nil, err
		}
		members = root.Find(key).All()
	} else {
		root, err := document.TOML(data)
		if err != nil {
			return nil, err
		}
		members = membersOfTables(root, key)
	}
	commands := map[string]File{}
	for _, m := range members {
		commands[m.Name()] = File{Exists: true, Data: append(commands[m.Name()].Data, asLines(m)...)}
	}
	return commands, nil
}

// asLines writes a command, or each name and value of the table or the list that defines it, on a line of its own.
func asLines(n *jsontree.Node) string {
	var b strings.Builder
	for _, child := range n.All() {
		b.WriteString(child.Name() + "\n" + asLines(child))
	}
	return b.String() + n.Scalar() + "\n"
}

func membersOfTables(table *jsontree.Node, suffix string) []*jsontree.Node {
	if strings.HasSuffix(table.Name(), suffix) {
		return table.Members()
	}
	var members []*jsontree.Node
	for _, inner := range table.Members() {
		members = append(members, membersOfTables(inner, suffix)...)
	}
	return members
}
