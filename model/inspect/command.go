package inspect

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"permtui/model/internal/catalogue"
	"permtui/model/internal/wordlist"
	"permtui/model/kind"
)

// command is one simple command while it is judged.
type command struct {
	shell *scope
	part  *draft
	// program is the name by which the catalogue knows the command, and args holds the words after it.
	program string
	args    []word
	in, out stream
	// cwds holds the folders that the command may run in. An option such as git's -C changes them.
	cwds []string
	// toSocket reports that a redirection connects the command to a host.
	toSocket bool
}

const (
	// systemFolders hold programs that are what their names say.
	systemFolders = "/bin /sbin /usr/bin /usr/sbin /usr/local/bin /usr/local/go/bin /opt/homebrew/bin"
	// toolFolders are where a project keeps the programs that build it.
	toolFolders = "node_modules/.bin vendor/bin .venv/bin venv/bin .venv/Scripts"
	// toolScripts are the names under which a project keeps its own copy of a build tool.
	toolScripts = "gradlew gradlew.bat mvnw mvnw.cmd bin/rails bin/rake bin/rspec bin/rubocop bin/phpunit bin/bundle"
)

func has(list, word string) bool { return wordlist.Has(list, word) }

func hasAny(list string, words []string) bool { return wordlist.HasAny(list, words) }

func (s *scope) newCommand(part *draft, in stream) *command {
	return &command{shell: s, part: part, in: in, cwds: s.cwds}
}

// name records the innermost program.
func (c *command) name(program string) { c.part.Program = brief(program) }

// harm records a harm. On another machine, a harm to files or to the system is one to a server.
func (c *command) harm(h kind.Harm, subject string) {
	runsCode := h == kind.RemoteCode || h == kind.HiddenCode
	if c.shell.machine.isRemote && !runsCode && (h.Kind() == kind.Files || h.Kind() == kind.System) {
		h = kind.Servers
	}
	c.part.addHarm(h, subject)
}

func (c *command) call(call *syntax.CallExpr) {
	if len(call.Args) == 0 {
		c.out = stream{}
		for _, a := range call.Assigns {
			c.assignment(a, false)
		}
		return
	}
	words := c.expandAll(call.Args)
	if len(words) > 0 && words[0].text == gap && namesShell(call.Args[0]) {
		words[0].text = "sh"
	}
	if !isLiteral(call.Args[0]) {
		c.part.doubt("takes the name of its program from a variable or a command")
	}
	environment := map[string]word{}
	for _, a := range call.Assigns {
		if a.Name == nil || a.Value == nil && a.Array != nil || a.Index != nil || a.Append {
			c.assignment(a, true)
		} else if a.Name.Value != "IFS" || len(words) == 0 || words[0].text != "read" {
			environment[a.Name.Value] = c.expandWhole(a.Value)
			c.setFor(a.Name.Value, environment[a.Name.Value])
		}
	}
	for len(words) > 1 && has("command builtin noglob", words[0].text) && !strings.HasPrefix(words[1].text, "-") {
		words = words[1:]
	}
	if len(words) > 0 && c.builtin(words) {
		return
	}
	if len(environment) > 0 {
		c.shell = c.shell.subshell()
		for name, value := range environment {
			c.shell.set(name, value)
		}
	}
	c.run(words)
}

func isLiteral(w *syntax.Word) bool {
	literal := true
	syntax.Walk(w, func(node syntax.Node) bool {
		switch node.(type) {
		case *syntax.ParamExp, *syntax.CmdSubst:
			literal = false
		}
		return literal
	})
	return literal
}

// namesShell reports a word that takes its value from $SHELL or $BASH.
func namesShell(w *syntax.Word) bool {
	found := false
	syntax.Walk(w, func(node syntax.Node) bool {
		p, isParameter := node.(*syntax.ParamExp)
		found = found || isParameter && p.Param != nil && has("SHELL BASH", p.Param.Value)
		return !found
	})
	return found
}

// checkOrigin records the harm of running text that nobody has seen.
func (c *command) checkOrigin(from origin) {
	if from.network {
		c.harm(kind.RemoteCode, "")
	} else if from.decoded {
		c.harm(kind.HiddenCode, "")
	}
}

// run judges a program and its arguments.
func (c *command) run(words []word) {
	if len(words) == 0 {
		c.part.doubt("runs a program whose name is not known")
		return
	}
	first := words[0]
	c.program, c.args = ProgramName(first.text), words[1:]
	c.noteCommand(words)
	c.name(c.program)
	c.checkOrigin(first.origin)
	program := catalogue.Find(c.program)
	ownTool := c.checkProgramPath(first, program != nil)
	if program == nil {
		c.unknownProgram(first)
		return
	}
	c.normalizeArguments()
	if program.File == "cloud" {
		c.noteBuckets()
	}
	matches := program.Match(texts(c.args))
	if len(matches) == 0 {
		c.unknownForm(program)
	}
	for _, m := range matches {
		c.apply(m)
	}
	if ownTool {
		c.part.add(kind.Build, "")
	}
	for _, cwd := range c.cwds {
		if p := c.shell.machine.place(cwd); !c.shell.machine.isInside(p) {
			c.part.doubtPath("runs outside the working directories, in " + c.shell.machine.short(p))
		}
	}
	c.describeOutput()
}

func (c *command) noteCommand(words []word) {
	c.part.Commands = appendName(c.part.Commands, strings.ReplaceAll(joinWords(words).text, gap, "$_"))
}

// ProgramName returns the name by which the catalogue knows a program: python for /usr/bin/Python3.12.exe.
func ProgramName(text string) string {
	name := strings.ToLower(text[strings.LastIndexAny(text, `/\`)+1:])
	if has(".exe .cmd .bat", path.Ext(name)) {
		name = strings.TrimSuffix(name, path.Ext(name))
	}
	if stem := strings.TrimRight(name, "0123456789."); has("python pip pypy ruby php perl", stem) {
		return stem
	}
	if strings.HasPrefix(name, "mkfs.") || strings.HasPrefix(name, "newfs_") {
		return "mkfs"
	}
	return name
}

// checkProgramPath doubts a program that may not be the one that its name says. It reports a build tool that the
// project keeps itself.
func (c *command) checkProgramPath(program word, isCatalogued bool) (ownTool bool) {
	folder, name := path.Split(program.text)
	folder = path.Clean(folder)
	switch {
	case !program.isKnown() || program.glob && program.text != "[":
		c.part.runsCode("runs a program whose name is not known until it runs")
	case name != strings.ToLower(name) && !c.shell.machine.system.IgnoresCase() || strings.Contains(name, `\`):
		c.part.doubt("runs " + brief(name) + ", which may not be " + c.program)
	case name == program.text || has(systemFolders, folder):
	case isCatalogued && (has(toolFolders, folder) || has(toolScripts, path.Clean(program.text))):
		c.look(program)
		c.runWritten(program, c.runShell)
		return true
	case strings.Contains(program.text, "://"):
		c.harm(kind.RemoteCode, "")
	default:
		c.part.runsCode("runs the program " + brief(program.text))
		c.runWritten(program, c.runShell)
	}
	return false
}

// apply judges the command as one form of its program.
func (c *command) apply(m catalogue.Match) {
	form := m.Form
	if len(m.Subcommand) > 0 {
		if at := slices.Index(texts(c.args), m.Subcommand[0]); at > 0 && strings.HasPrefix(c.args[0].text, "-") {
			c.noteCommand(slices.Concat([]word{{text: c.program}}, c.args[at:]))
		}
		names := slices.DeleteFunc(slices.Clone(m.Subcommand), func(name string) bool { return !isPlainName(name) })
		c.name(strings.Join(slices.Insert(names, 0, c.program), " "))
	}
	if c.onlyAsksForHelp(m.Subcommand) {
		return
	}
	switch {
	case form.Harm != "" && (m.Help || m.DryRun):
		c.part.doubt("is a dry run of a command that " + form.Harm.Does())
	case form.Harm == kind.PrintSecret && len(form.Kinds) == 0 && len(m.Subcommand) == 0:
		c.emit(form.Harm, "", wholeEnvironment)
	case form.Harm == kind.PrintSecret:
		c.emit(form.Harm, "", oneValue)
	case form.Harm != "":
		c.harm(form.Harm, "")
	}
	c.addKinds(form)
	if m.Unlisted != "" && form.Harm == "" {
		c.part.doubtOption(m.Unlisted)
	}
	(&operands{command: c, match: m}).judge()
}

func (c *command) addKinds(form *catalogue.Form) {
	for _, k := range form.Kinds {
		switch {
		case form.RunsCode && k == kind.Unknown:
			c.part.runsCode("runs code that permtui cannot see, with " + c.part.Program)
		case k == kind.Unknown:
			c.part.doubt("runs " + c.part.Program + " in a way that is not everyday work")
		default:
			c.part.add(k, "")
		}
	}
}

// onlyAsksForHelp reports a command that has nothing but a subcommand and --help or --version.
func (c *command) onlyAsksForHelp(subcommand []string) bool {
	n := len(subcommand)
	if len(c.args) != n+1 || !c.args[n].isKnown() || !slices.Equal(texts(c.args[:n]), subcommand) {
		return false
	}
	return c.args[n].text == "--help" || c.args[n].text == "--version" && n == 0
}

// unknownForm judges a known program that no row describes.
func (c *command) unknownForm(program *catalogue.Program) {
	if c.onlyAsksForHelp(nil) {
		return
	}
	if len(c.args) > 0 && isPlainName(c.args[0].text) {
		c.name(c.program + " " + c.args[0].text)
	}
	c.part.doubt("runs " + c.part.Program + " in a way that permtui does not know")
	if program.File == "cloud" || program.File == "databases" {
		c.scriptByName(c.program, c.args)
	}
}

// unknownProgram looks for harms in a command whose program is not in the catalogue. Its name and first operands are
// judged as those of a task are, and it may be a wrapper.
func (c *command) unknownProgram(program word) {
	c.part.runsCode("runs " + brief(program.text) + ", a program that permtui does not know")
	c.scriptByName(program.text, c.args)
	// The clouds have too many cmdlets to list.
	if hasStem("remove-az remove-ec2 remove-rds remove-s3 remove-gce", c.program) && !c.hasArgument("-WhatIf -whatif") {
		c.harm(kind.CloudResources, "")
	}
	const farthest = 8
	for i, arg := range c.args[:min(len(c.args), farthest)] {
		if i+1 == len(c.args) {
			break
		}
		if arg.text == "--" {
			c.wrap(c.args[i+1:], c.shell.machine)
			return
		}
		if isPlainName(arg.text) && catalogue.Find(arg.text) != nil {
			c.wrap(c.args[i:], c.shell.machine)
			c.name(c.program)
			return
		}
	}
}

// isPlainName reports a word that could be a subcommand.
func isPlainName(text string) bool {
	return text != "" && text[0] != '-' && len(text) < 40 &&
		strings.Trim(text, "abcdefghijklmnopqrstuvwxyz0123456789:_-") == ""
}
