package inspect

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"permtui/model/internal/catalogue"
	"permtui/model/kind"
)

// A task is judged by the words of its name.
const (
	buildWords = `test tests spec specs e2e unit integration check checks lint linter fmt format prettier eslint typecheck
		types tsc vet verify validate build compile assemble bundle package coverage cover bench benchmark clean dev
		analyze analyse clippy mypy pytest jest vitest rspec rubocop all ci py py310 py311 py312 py313 py314`
	// unsafeWords keep a task from being everyday work, whatever else its name says.
	unsafeWords = `deploy publish release push upload install uninstall sync migrate migration migrations seed db database
		remote live prod production staging stage reset drop destroy delete remove purge nuke wipe kill apply infra
		secret secrets login ssh docker send notify bump tag commit up down setup provision rollback restore backup`
	// rehearsalWords say that a task only prepares or checks what its name speaks of.
	rehearsalWords = `dry dryrun check test tests lint notes preview plan status local diff validate verify help list
		changelog log logs info prepare show get view describe`
	databaseTasks  = "db database schema migrate migration migrations ecto prisma data tables"
	destroyedWords = "drop reset wipe purge truncate nuke destroy flush fresh refresh clean delete recreate"
)

// NameWords cuts a name such as db:drop, build-docs or publishToMavenLocal into its words, in lower case.
func NameWords(name string) []string {
	var b strings.Builder
	for i, r := range name {
		if i > 0 && unicode.IsUpper(r) && unicode.IsLower(rune(name[i-1])) {
			b.WriteByte(' ')
		}
		b.WriteRune(unicode.ToLower(r))
	}
	return splitName(strings.ReplaceAll(b.String(), ",", " "))
}

// taskHarm returns the harm that the words of a task's name speak of, or "".
func taskHarm(words []string) kind.Harm {
	onlyPrepares := hasAny("build assemble bundle compile package badge parse print", words) && !hasAny("and", words)
	switch {
	case hasAny(rehearsalWords, words) && !hasAny("and", words):
		return ""
	case hasAny(databaseTasks, words) && hasAny(destroyedWords, words), hasAny("dropdb resetdb", words),
		hasAny("schema", words) && hasAny("load", words):
		return kind.Database
	case hasAny("destroy", words), hasAny("apply teardown", words) && hasAny("tf terraform infra stack prod", words):
		return kind.Provision
	case hasAny("deploy redeploy", words):
		return kind.Deploy
	case hasAny("publish unpublish", words):
		return kind.Package
	case hasAny("release", words) && !onlyPrepares:
		return kind.Release
	case hasAny("push", words) && hasAny("docker image images", words):
		return kind.Image
	}
	return ""
}

// removalHarm returns the harm of a name that says to remove something which a service holds, or "".
func removalHarm(words []string) kind.Harm {
	const (
		data = `database db table tables collection schema index indices records many queue topic stream exchange consumer
			kv`
		resources = `bucket cluster instance instances volume stack service worker function server droplet zone domain
			environment resource pipeline context runner vm snapshot`
	)
	switch {
	case !hasAny(removers, words) || hasAny(rehearsalWords, words):
		return ""
	case hasAny("secret secrets", words):
		return "secrets/change-stored"
	case hasAny(data, words):
		return kind.Database
	case hasAny("repo repository", words):
		return "infrastructure/repository"
	case hasAny("pod pods namespace deployment resources helm kubectl k8s", words):
		return kind.Cluster
	case hasAny(resources, words):
		return kind.CloudResources
	}
	return ""
}

func isBuildTask(words []string) bool {
	// What is built may be named for where it goes: assembleRelease, build:prod.
	for i := 1; i < len(words); i++ {
		if has("build assemble bundle compile", words[i-1]) && has("release prod production staging", words[i]) {
			words = slices.Delete(slices.Clone(words), i, i+1)
			break
		}
	}
	// "all" and "ci" say nothing beside another word.
	isNamed := slices.ContainsFunc(words, func(w string) bool {
		return has(buildWords, w) && (len(words) == 1 || !has("all ci dev package", w))
	})
	return (isNamed || len(words) > 0 && words[0] == "dev") && !hasAny(unsafeWords, words)
}

// task judges the name of one of the project's tasks, or a variable that is given in the place of one.
func (c *command) task(w word, rehearsal bool) {
	if name, value, isSetting := strings.Cut(w.text, "="); isSetting {
		c.setFor(name, w.with(value))
		return
	}
	words := NameWords(w.text)
	c.name(c.part.Program + " " + w.text)
	switch h := taskHarm(words); {
	case h != "" && !rehearsal && !isSourceFile(w.text):
		c.harm(h, "the task "+w.text)
	case isBuildTask(words) && w.isKnown() && !w.glob && !strings.ContainsAny(w.text, "/ ~"):
		c.part.add(kind.Build, "")
	default:
		c.part.add(kind.Unknown, "runs the task "+brief(w.text)+", whose name does not say that it only builds or tests")
	}
}

// packageScript judges a task with its arguments. In its place, a package manager also runs an installed program.
func (c *command) packageScript(words []word, rehearsal bool) {
	name := words[0].text
	if p := catalogue.Find(name); p != nil && !has("test format clean dev env install", name) &&
		has("javascript cloud databases", p.File) && !has("npm deno", c.program) {
		c.runPackage(words)
		return
	}
	if has(".js .mjs .cjs .ts .tsx", path.Ext(name)) {
		c.runScript(words, c.runCode)
		return
	}
	args := c.shell.newCommand(c.part, c.in)
	args.program, args.cwds = c.program, c.cwds
	args.args = slices.DeleteFunc(slices.Clone(words[1:]), func(w word) bool { return w.text == "--" })
	for _, m := range catalogue.TaskArguments().Match(texts(args.args)) {
		rehearsal = rehearsal || m.Help || m.DryRun
		if m.Unlisted != "" {
			c.part.doubtOption(m.Unlisted)
		}
		(&operands{command: args, match: m}).judge()
	}
	c.task(words[0], rehearsal)
	for _, arg := range args.args {
		// These runners may take a further word for another task.
		if isPlainName(arg.text) && (c.program == "just" || c.program == "mise" && args.hasArgument(":::")) {
			c.task(arg, rehearsal)
		}
	}
}

// scriptByName looks for a harm in the name of an unknown script or program, and in its first operands.
func (c *command) scriptByName(script string, args []word) {
	name := path.Base(script)
	words := NameWords(strings.TrimSuffix(name, path.Ext(name)))
	inSubcommand := true
	for i, arg := range args {
		if has("--help -h --dry-run --dryrun --version", arg.text) {
			return
		}
		if inSubcommand = inSubcommand && i < 2 && isPlainName(arg.text); inSubcommand {
			words = append(words, NameWords(arg.text)...)
		}
	}
	if h := cmp.Or(taskHarm(words), removalHarm(words)); h != "" && !isBuildTask(words[:min(len(words), 1)]) {
		c.harm(h, "by the name of "+name)
	}
}
