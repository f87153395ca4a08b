package vet

import (
	"path"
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
	{programs: "go", subcommand: "run", files: "main.go"}, // The words of "go run ." name no file.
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

// firstOperand skips options, and a toolchain such as cargo's +nightly.
func firstOperand(args []string) string {
	for _, arg := range args {
		if arg[0] != '-' && arg[0] != '+' {
			return arg
		}
	}
	return ""
}
