package inspect

import (
	"path"
	"strings"

	"permtui/model/kind"
)

// builtin judges the commands that change the shell's own state, and reports whether the words are one.
func (c *command) builtin(words []word) bool {
	if !words[0].isKnown() || !has("cd pushd popd read eval source . set alias", words[0].text) {
		return false
	}
	c.program, c.args = words[0].text, words[1:]
	c.name(c.program)
	switch c.program {
	case "cd", "pushd", "popd":
		c.changeFolder()
	case "read":
		c.readLine()
	case "eval":
		c.part.runsCode("runs text as a command")
		c.evaluate(c.shell, joinWords(c.args), c.in)
	case "source", ".":
		if len(c.args) == 1 && isActivateScript(c.args[0]) {
			c.part.add(kind.Build, "activates the project's Python environment")
			c.load(c.args[0])
			c.runWritten(c.args[0], c.runShell)
			break
		}
		c.part.runsCode("runs a script in the shell")
		if len(c.args) > 0 {
			c.runScript(c.args, c.runShell)
		}
	case "alias":
		c.part.runsCode("defines an alias")
		for _, arg := range c.args {
			if _, line, ok := strings.Cut(arg.text, "="); ok {
				c.runShell(arg.with(line), stream{})
			}
		}
	case "set":
		if len(c.args) == 0 {
			c.emit(kind.PrintSecret, "", wholeEnvironment)
		}
		for _, arg := range c.args {
			isHarmless := strings.Trim(arg.text, "-+euxo") == "" && strings.Trim(arg.text, "-") != ""
			if !isHarmless && !has("pipefail errexit nounset xtrace", arg.text) {
				c.part.doubt("changes the shell's options")
			}
		}
	}
	return true
}

// isActivateScript reports the script that puts the project's Python environment on the PATH. It is the project's own
// code, as the programs in that folder are.
func isActivateScript(w word) bool {
	folder, name := path.Split(path.Clean(w.text))
	return w.isKnown() && name == "activate" && has(".venv/bin/ venv/bin/ .venv/Scripts/ venv/Scripts/", folder)
}

func (c *command) changeFolder() {
	s, args := c.shell, c.args
	if len(args) > 1 && has("-- -L -P", args[0].text) {
		args = args[1:]
		c.part.doubt("changes its folder with an option")
	}
	target := word{text: "~"}
	if len(args) > 0 {
		target = args[0]
	}
	if len(args) > 1 || c.program != "cd" && len(args) == 0 || strings.IndexAny(target.text, "-+") == 0 {
		target = word{text: gap}
	}
	c.enter(target)
	for _, folder := range c.cwds {
		if s.conditional || !s.folders[folder] && !s.machine.isDir(folder) {
			s.fallback = union(s.fallback, s.cwds)
		}
	}
	s.cwds = c.cwds
}

// enter makes a folder the command's own.
func (c *command) enter(folder word) {
	c.look(folder)
	if folder.glob {
		c.part.doubt("changes to a folder that a wildcard names")
	}
	var cwds []string
	for _, cwd := range c.cwds {
		// As cd does, this takes ".." by the text.
		next := path.Clean(c.shell.machine.absolute(cwd, folder.text))
		if len(next) > longestFolder || strings.Contains(folder.text, gap) && strings.Contains(folder.text, "..") {
			next = gap
		}
		cwds = union(cwds, []string{next})
	}
	c.cwds = cwds
	for _, cwd := range cwds {
		c.lookAt(c.shell.machine.place(cwd))
	}
}

// readLine judges read, whose variables take their values from the input.
func (c *command) readLine() {
	value := word{text: gap, origin: c.in.origin}
	if len(c.in.paths) == 1 {
		value = c.in.paths[0]
	} else if text := strings.TrimSpace(c.in.text); text != "" && !strings.Contains(text, "\n") {
		value.text, value.inexact = text, true
	}
	for _, arg := range c.args {
		if arg.text == "-r" {
			continue
		}
		if !isPlainName(strings.ToLower(arg.text)) {
			c.part.doubt("reads a line with options")
		}
		c.checkName(arg.text, false)
		c.shell.set(arg.text, value)
	}
	c.out = stream{}
}
