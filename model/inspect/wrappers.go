package inspect

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"permtui/model/internal/catalogue"
	"permtui/model/kind"
)

// rest judges the words that a role takes to the end of the command.
func (o *operands) rest(role catalogue.Role, words []word) {
	o.hasInput = true
	switch role {
	case catalogue.Command:
		o.wrap(words, o.shell.machine)
	case catalogue.Package:
		o.runPackage(words)
	case catalogue.ContainerCommand:
		defer o.name(o.part.Program)
		o.wrap(words, remoteMachine())
	case catalogue.RemoteLine:
		defer o.name(o.part.Program)
		o.send(o.in.origin)
		o.wrapQuoted(words, remoteMachine())
		o.out = o.evaluate(o.inner(remoteMachine()), joinWords(words), o.in)
	case catalogue.ShellLine:
		o.wrapQuoted(words, o.shell.machine)
		o.out = o.runShell(joinWords(words), o.in)
	case catalogue.ShellCommand:
		o.shellCommand(words)
	case catalogue.ShellFile:
		o.runScript(words, o.runShell)
	case catalogue.CodeFile:
		o.runScript(words, o.runCode)
	case catalogue.PowerShell:
		o.part.runsCode("runs a PowerShell command")
		o.out = o.evaluate(o.inner(o.shell.machine), asBash(joinWords(words)), o.in)
	case catalogue.FindExpression:
		o.find(words)
	case catalogue.Xargs:
		o.xargs(words)
	case catalogue.Script:
		o.packageScript(words, o.match.Help || o.match.DryRun)
	case catalogue.Rest:
		o.part.doubt("passes arguments that permtui does not judge")
	}
}

// inner returns the scope for the commands that this one runs on a machine.
func (c *command) inner(m *machine) *scope {
	s := c.shell.subshell()
	s.owner, s.cwds, s.conditional = c.part, c.cwds, false
	if m != s.machine {
		s.machine, s.cwds, s.variables = m, []string{m.start}, nil
	}
	return s
}

// wrap judges the command that a wrapper runs. Variables may stand before it, as they do after env and sudo.
func (c *command) wrap(words []word, m *machine) {
	s := c.inner(m)
	s.depth++
	if s.depth > deepest || !s.spend(len(words)) {
		c.stopFollowing()
		return
	}
	wrapped := s.newCommand(c.part, c.in)
	wrapped.out.origin, wrapped.toSocket = c.in.origin, c.toSocket
	for len(words) > 0 {
		name, value, isSetting := strings.Cut(words[0].text, "=")
		if !isSetting && !has("-- -", name) || strings.ContainsAny(name, "/ "+gap) {
			break
		}
		if isSetting {
			wrapped.setFor(name, words[0].with(value))
		}
		words = words[1:]
	}
	if len(words) == 1 && strings.Contains(words[0].text, " ") {
		wrapped.out = wrapped.runShell(words[0], c.in) // Many wrappers take a whole line as one word.
	} else {
		wrapped.run(words)
	}
	c.out = wrapped.out
}

// stopFollowing notes code that is nested too deeply, or that the budget does not cover. Any harm may lie there.
func (c *command) stopFollowing() {
	c.part.runsCode("nests more code than permtui follows")
	c.harm(kind.HiddenCode, "more than permtui follows")
}

// wrapQuoted judges the words sh -c 'a b' as a command, with their quotes. ssh and watch join their words into a line,
// which loses the quotes, but watch -x keeps them, and the author means them to count either way.
func (c *command) wrapQuoted(words []word, m *machine) {
	if len(words) > 2 && has("sh bash zsh dash", ProgramName(words[0].text)) {
		c.wrap(words, m)
	}
}

// runPackage judges what npx and its like run. They download a package that the project lacks, so only a well-known
// build tool under its bare name is everyday work, and not even that if the installed packages lack it.
func (c *command) runPackage(words []word) {
	name := words[0].text
	if at := strings.LastIndex(name, "@"); at > 0 {
		name = name[:at]
	}
	name, _, _ = strings.Cut(name, "==")
	if scope, base, isScoped := strings.Cut(name, "/"); isScoped && strings.HasPrefix(scope, "@") {
		name = base
		if has("cli core test", base) {
			name = scope[1:]
		}
	}
	if catalogue.Find(name) == nil {
		name = strings.TrimSuffix(strings.TrimSuffix(strings.TrimPrefix(name, "aws-"), "-cli"), "-tools")
	}
	program := catalogue.Find(name)
	if program == nil || program.File != "javascript" || name != words[0].text || c.isNotInstalled(name) {
		c.part.runsCode("may download and run the package " + brief(words[0].text))
	}
	c.wrap(slices.Concat([]word{words[0].with(name)}, words[1:]), c.shell.machine)
}

// isNotInstalled reports that the project's packages are installed, and that none of them has a program.
func (c *command) isNotInstalled(program string) bool {
	m, hasPackages := c.shell.machine, false
	for dir := c.cwds[0]; isOnDisk(dir) && dir != "/"; dir = path.Dir(dir) {
		if m.exists(dir + "/node_modules/.bin/" + program) {
			return false
		}
		hasPackages = hasPackages || m.isDir(dir+"/node_modules/.bin")
	}
	return hasPackages
}

// runShell judges text that another shell runs.
func (c *command) runShell(text word, in stream) stream {
	c.part.runsCode("runs text as a shell command")
	return c.evaluate(c.inner(c.shell.machine), text, in)
}

// evaluate walks text as a shell line. Its commands belong to this command's part.
func (c *command) evaluate(s *scope, text word, in stream) stream {
	c.checkOrigin(text.origin)
	if slices.Contains(s.running, text.text) {
		c.part.runsCode("runs a script that starts itself")
		return stream{}
	}
	if s.depth >= deepest || !s.spend(len(text.text)) {
		c.stopFollowing()
		return stream{}
	}
	owner := s.owner
	s.owner = c.part
	s.depth++
	s.running = append(s.running, text.text)
	c.out = s.line(strings.ReplaceAll(text.text, gap, "${_}"), nil, in)
	s.running = s.running[:len(s.running)-1]
	s.owner = owner
	s.depth--
	return c.out
}

// shellCommand judges sh -c LINE NAME ARGUMENT….
func (c *command) shellCommand(words []word) {
	c.part.runsCode("runs text as a shell command")
	s := c.inner(c.shell.machine)
	for i, arg := range words[1:min(len(words), 10)] {
		s.set(strconv.Itoa(i), arg)
	}
	if len(words) > 2 {
		s.set("@", words[2])
	}
	c.evaluate(s, words[0], c.in)
}

// runScript judges a script and its arguments. What it holds is known only if the line itself wrote it.
func (c *command) runScript(words []word, run func(word, stream) stream) {
	script := words[0]
	if strings.HasPrefix(script.text, "-") || script.text == "/dev/stdin" { // As in php -- --option.
		c.part.UsesInput = true
		run(c.in.asWord(), stream{})
		return
	}
	if strings.Contains(script.text, "://") {
		c.harm(kind.RemoteCode, "")
	}
	// Some tools are scripts in the project: manage.py, artisan, setup.py.
	if program := catalogue.Find(ProgramName(script.text)); program != nil && program.IsScript() {
		c.look(script)
		c.part.add(kind.Build, "")
		c.runWritten(script, run)
		c.wrap(slices.Concat([]word{script.with(ProgramName(script.text))}, words[1:]), c.shell.machine)
		return
	}
	c.part.runsCode("runs the script " + brief(script.text))
	c.runWritten(script, run)
	c.scriptByName(script.text, words[1:])
}

// runWritten judges what an earlier command of the line put into a file that now runs.
func (c *command) runWritten(file word, run func(word, stream) stream) {
	for _, p := range c.places(file) {
		if content, ok := c.shell.files[p.path]; ok {
			run(content.asWord(), stream{})
		}
	}
}
