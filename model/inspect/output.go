package inspect

import (
	"encoding/base64"
	"path"
	"slices"
	"strings"
)

// describeOutput notes what a few common commands print, for a later command that takes it as code or as a path.
func (c *command) describeOutput() {
	switch c.program {
	case "echo", "printf":
		c.printed()
	case "write-output":
		c.out = c.in
		if len(c.args) > 0 {
			c.printed()
		}
	case "true", ":":
		c.setOutput("", false)
	case "cat", "tee":
		if c.program == "tee" || len(c.args) == 0 {
			c.out = c.in
		}
	case "pwd":
		c.setOutput(c.cwds[0], len(c.cwds) > 1)
	case "mktemp":
		c.setOutput("/tmp/tmp."+gap, true)
	case "which", "command", "realpath", "readlink", "dirname":
		c.namedFile()
	case "nproc", "whoami", "seq":
		c.out.plain = !strings.Contains(joinWords(c.args).text, "-")
	case "base64", "base32", "openssl", "xxd":
		c.decoded()
	case "ls", "get-childitem":
		c.listed()
	case "fd", "fdfind":
		c.fd()
	case "docker", "podman":
		c.out.listsAll = c.hasArgument("ps images ls") && !c.hasArgument("-f") &&
			!strings.Contains(joinWords(c.args).text, "--filter")
	case "redis-cli", "valkey-cli":
		c.out.listsAll = c.hasArgument("--scan keys KEYS")
	case "grep":
		c.out.listsAll = false
	case "git":
		c.gitOutput(joinWords(c.args).text)
	case "sort", "uniq", "head", "tail":
		if len(c.part.Reads) == 0 && !c.hasShortOption('c') {
			c.out.paths = c.in.paths
		}
	}
	c.filterSecrets()
}

func (c *command) setOutput(text string, inexact bool) {
	c.out.text, c.out.hasText, c.out.inexact = text, true, inexact
}

func (c *command) printed() {
	args := c.args
	for len(args) > 0 && has("-n -e -ne -en -E --", args[0].text) {
		args = args[1:]
	}
	all := joinWords(args)
	if c.program == "printf" && len(args) > 1 {
		all.text = strings.Replace(strings.Replace(args[0].text, "%b", "%s", 1), "%s", joinWords(args[1:]).text, 1)
	}
	// Shells differ in the escapes that they read.
	inexact := all.inexact || strings.ContainsAny(all.text, `\%`) || c.program == "printf" && len(args) > 1
	if c.program != "printf" {
		all.text += "\n"
	}
	c.setOutput(unescape(all.text), inexact)
	c.out.origin = all.origin
}

// namedFile guesses the path that a command prints for its last operand.
func (c *command) namedFile() {
	if len(c.args) == 0 {
		return
	}
	name := c.args[len(c.args)-1].text
	switch c.program {
	case "dirname":
		name = path.Dir(name)
	case "which", "command":
		name = path.Join("/usr/local/bin", name)
	}
	c.setOutput(name, true)
}

// decoded notes the output of a command that decodes its input.
func (c *command) decoded() {
	if !c.hasShortOption('d') && !c.hasArgument("-D --decode") && (c.program != "xxd" || !c.hasShortOption('r')) {
		return
	}
	text, err := base64.StdEncoding.DecodeString(strings.TrimSpace(c.in.text))
	if err == nil && c.in.hasText && c.program == "base64" {
		c.setOutput(string(text), true)
	} else {
		c.out.decoded = true
	}
}

// listed notes the files that ls names.
func (c *command) listed() {
	for _, arg := range c.args {
		if arg.glob {
			c.out.paths = append(c.out.paths, word{text: arg.text, glob: true, inexact: true})
		} else if !strings.HasPrefix(arg.text, "-") {
			c.out.paths = append(c.out.paths, word{text: arg.text + "/*", glob: true, inexact: true})
		}
	}
	if len(c.out.paths) == 0 {
		c.out.paths = []word{{text: "*", glob: true, inexact: true}}
	}
}

func (c *command) gitOutput(args string) {
	subcommand, rest, _ := strings.Cut(args, " ")
	switch {
	case args == "rev-parse --show-toplevel":
		c.setOutput(c.shell.machine.root, !slices.Equal(c.cwds, []string{c.shell.machine.start}))
	case subcommand == "diff" && c.hasArgument("--name-only"):
		c.out.paths = []word{{text: "*", glob: true, listed: true, inexact: true}}
	case subcommand == "ls-files":
		rest = strings.TrimSpace(strings.TrimPrefix(rest, "-z"))
		last := rest[strings.LastIndex(rest, " ")+1:]
		files := word{text: "*", glob: true, listed: true, inexact: rest != last || strings.HasPrefix(rest, "-")}
		if strings.Contains(last, "*") {
			files.text = last
		} else if last != "" && last[0] != '-' {
			files.text = last + "/*"
		}
		c.out.paths = []word{files}
	case subcommand == "merge-base", args == "branch --show-current", args == "rev-parse HEAD",
		args == "rev-parse --short HEAD", args == "rev-parse --abbrev-ref HEAD":
		c.out.plain = true
	}
}

// filterSecrets drops the credentials that a filter does not let through: it keeps only the names of variables, or
// only the variables that a pattern names.
func (c *command) filterSecrets() {
	if len(c.out.secrets) == 0 {
		return
	}
	args := joinWords(c.args).text
	squeezed := strings.ReplaceAll(args, " ", "")
	namesOnly := false
	switch c.program {
	case "cut":
		namesOnly = strings.Contains(squeezed, "-d=") && c.hasArgument("-f1 1")
	case "sed":
		namesOnly = strings.Contains(args, "s/=.*/") && !strings.ContainsAny(args, `&\`)
	case "awk":
		namesOnly = strings.Contains(squeezed, "-F=") && strings.Contains(squeezed, "{print$1}")
	case "jq", "yq":
		namesOnly = c.hasArgument("keys length")
	case "grep", "egrep", "rg", "select-string":
		namesOnly = c.hasArgument("-o -oE -Eo -oP") && strings.Contains(args, "^[") && !strings.Contains(args, ".*") &&
			!strings.Contains(args, ".+")
		if !c.hasArgument("-v -vi -iv . = ^") && !mentionsSecret(args) {
			c.out.origin = c.out.without(wholeEnvironment)
		}
	}
	if namesOnly {
		c.out.secrets = nil
	}
}

// mentionsSecret reports a search pattern that would match the usual names of credentials.
func mentionsSecret(text string) bool {
	const stems = `key token secret pass cred auth aws api database db_ dsn private github gh_ openai anthropic stripe
		azure slack`
	return mentions(strings.ToLower(text), stems)
}
