package vet

import (
	"path"
	"slices"
	"strings"

	"permtui/model/internal/wordlist"
)

const composeFiles = "compose.yaml compose.yml docker-compose.yaml docker-compose.yml Dockerfile"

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
	// This holds for any "go run". compareGoPackage adds the other files where it can tell that the package is ".".
	{programs: "go", subcommand: "run", files: "main.go"},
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
func (t *tracer) followRunner(program string, args []string, in textContext) {
	t.followWorkspaces(program, args, in.dirs)
	// A task file is read whole, and its "go run ." is likely to be in a task that no hook starts.
	if inTaskFile := !in.isCommand && in.script == ""; program == "go" && firstOperand(args) == "run" && !inTaskFile {
		t.compareGoPackage(args[1:], in.dirs)
	}
	for _, runner := range taskRunners {
		if !wordlist.Has(runner.programs, program) || runner.subcommand != "" && runner.subcommand != firstOperand(args) {
			continue
		}
		for name := range strings.FieldsSeq(runner.files) {
			for _, file := range paths(name, in.dirs) {
				if runner.scripts != "" {
					t.followTasks(file, runner.scripts, args)
				} else if strings.HasSuffix(name, "/") {
					t.compareFolder(file)
				} else if text, same := t.compareFile(file); same {
					t.followText(string(text), textContext{dirs: []string{path.Dir(file)}})
				}
			}
		}
	}
}

// compareGoPackage compares the files of the package that "go run" takes from the current folder, given the words after
// "run". followWords compares any other folder. Neither follows imports.
func (t *tracer) compareGoPackage(args, dirs []string) {
	i := slices.IndexFunc(args, func(arg string) bool { return strings.ContainsAny(arg, "./$") })
	if i < 0 {
		return
	}
	name := args[i]
	if i+1 < len(args) && (args[i+1][0] == '/' || name == "$") { // Quotes and brackets split a word.
		name += args[i+1]
	}
	if variable, rest, _ := strings.Cut(name, "/"); namesCheckout(variable) {
		name = "./" + rest
	}
	if !wordlist.Has(". ... *.go", path.Clean(name)) {
		return
	}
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
