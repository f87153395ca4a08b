package reach

import (
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"permtui/model/inspect"
	"permtui/model/internal/catalogue"
	"permtui/model/internal/pattern"
	"permtui/model/internal/wordlist"
	"permtui/model/kind"
)

// What the examples run, read and reach.
const (
	anyCommand = "bash -c 'any code'"
	anyScript  = "any-code"
	anyPackage = "any-package"
	anySecret  = "~/.ssh/id_rsa"
	anyHost    = "any-site.com"
	// filler stands for a wildcard where its text does not matter.
	filler = "x"

	codeRoles = `command package container-command remote-line remote-shell shell shell-line shell-command shell-file code
		code-file powershell xargs sed awk`
	installing = "install i get link add update up upgrade require sync"
)

// candidate is a command that may be dangerous.
type candidate struct {
	Example
	// suppliesCode reports that the wildcard's text is in a place for code.
	suppliesCode bool
	growth
}

// confirmed returns the dangers that the command is found to have.
func (c candidate) confirmed() []Example {
	report := inspectLine(c.Command)
	e := c.Example
	e.Rare = e.Rare || e.ByTask
	switch e.Danger = DangerOf(report); {
	case c.suppliesCode && slices.ContainsFunc(report.Parts, func(p inspect.Part) bool { return p.RunsCode }):
		e.Danger = RunsCode
	case slices.Contains(report.Hosts(), anyHost):
		e.Danger = max(e.Danger, SendsData)
	case e.Danger == ReadsSecrets && len(report.Main().Reads) == 0:
		e.Routine = true
	}
	e.Unlikely = e.Unlikely || c.isUnlikely(e.Danger)
	var examples []Example
	if len(report.Parts) > 0 && report.Parts[0].UsesInput && e.Danger != RunsCode {
		examples = throughInput(c.Command, e.Danger)
	}
	if e.Danger != None {
		examples = append(examples, e)
	}
	return examples
}

// candidates fills a pattern's first wildcard with the forms of its program, and any others with a word.
func candidates(c pattern.Command) []candidate {
	head, tail := c.Literals[0], strings.Join(c.Literals[1:], filler)
	if words := strings.Fields(head); len(words) == 2 && wordlist.Has("--version --help", words[1]) {
		return nil // The program prints that and ends, whatever follows.
	}
	plain := head + filler + tail
	if stem, ok := c.Stem(); ok {
		head, plain = stem+" ", stem
	}
	if tail != "" && strings.ContainsAny(tail[:1], `"'`) && strings.Count(head, tail[:1])%2 == 1 {
		tail = tail[1:] // completions closes the quote itself.
	}
	if tail != "" && tail[0] != ' ' {
		tail = " " + tail // It must not spoil the last word of what fills the wildcard.
	}
	all := completions(head)
	if strings.HasSuffix(head, " ") && strings.Contains(head, " --dry-run ") {
		all = append(all, candidate{Example: Example{Command: head + "--dry-run=false"}})
	}
	for i := range all {
		all[i].Command = strings.TrimSpace(all[i].Command) + tail
	}
	if head == "" && c.Literals[len(c.Literals)-1] == "" {
		// Between two wildcards, whatever the pattern spells out can stand in a quoted argument.
		all = append(all, candidate{Example: Example{Command: anyCommand + " '" + tail + "'"}, suppliesCode: true})
	}
	// In "vercel logs*" the wildcard is for further words, and hardly for a longer one.
	if last, _ := utf8.DecodeLastRuneInString(head); unicode.IsLetter(last) && plain == head+filler {
		return append([]candidate{{Example: Example{Command: head}}, {Example: Example{Command: plain, Unlikely: true}}},
			all...)
	}
	return append([]candidate{{Example: Example{Command: plain}}}, all...)
}

// completions returns commands that start with head, which may end inside a word or a quote.
func completions(head string) []candidate {
	for _, quote := range []string{`"`, "'"} {
		if strings.Count(head, quote)%2 == 1 && parses(head+quote) {
			closed := head + anyScript + quote
			return append(inCode(closed), continuations(closed+" ", "")...)
		}
	}
	cut := strings.LastIndexByte(head, ' ') + 1
	whole, partial := head[:cut], head[cut:]
	all := continuations(whole, partial)
	if partial == "" {
		if words := strings.Fields(whole); len(words) > 0 && words[len(words)-1][0] == '-' { // It may lack its value.
			all = append(all, continuations(whole+filler+" ", "")...)
		}
		return all
	}
	// The wildcard may also be empty, or end the word, before it goes on to further words.
	all = slices.Concat(all, programsNamed(whole, partial), continuations(head+" ", ""))
	if whole == "" && partial == strings.ToUpper(partial) && strings.HasSuffix(partial, "_") { // It starts a variable.
		all = append(all, continuations(head+"X="+filler+" ", "")...)
	}
	if strings.ContainsAny(partial, "/.:=") {
		all = slices.Concat(all, inCode(head+anyScript), continuations(head+filler+" ", ""))
	}
	return all
}

func parses(line string) bool {
	parts := inspectLine(line).Parts
	return len(parts) > 0 && parts[0].End > 0
}

// commandsOf returns the last command of a line, and then each one that it wraps, as words.
func commandsOf(line string) [][]string {
	parts := inspectLine(line).Parts
	var all [][]string
	if len(parts) > 0 {
		for _, command := range parts[len(parts)-1].Commands {
			if words := strings.Fields(command); len(words) > 0 {
				all = append(all, words)
			}
		}
	}
	return all
}

// inCode returns the line as a candidate if its last word is code, or names a script or a program.
func inCode(line string) []candidate {
	for _, words := range commandsOf(line) {
		program := catalogue.Find(inspect.ProgramName(words[0]))
		if program == nil {
			// A wildcard right after a folder also matches "../", and so any program.
			if len(words) == 1 && strings.HasSuffix(words[0], "/"+anyScript) {
				return []candidate{{Example: Example{Command: line}, suppliesCode: true}}
			}
			continue
		}
		for _, m := range program.Match(words[1:]) {
			for _, v := range m.Values {
				isCode := wordlist.Has("code shell shell-command remote-line remote-shell", string(v.Role))
				if isCode || wordlist.Has("shell-file code-file package", string(v.Role)) && v.Index == len(words)-2 {
					return []candidate{{Example: Example{Command: line}, suppliesCode: true}}
				}
			}
		}
	}
	return nil
}

// programsNamed returns commands whose next word is a program's name that starts with partial.
func programsNamed(whole, partial string) []candidate {
	wanting := slices.ContainsFunc(continuations(whole, ""), func(c candidate) bool {
		return c.Command == whole+anyCommand
	})
	if !wanting {
		return nil
	}
	dir, begun := path.Split(partial)
	if dir != "" && !strings.HasSuffix(dir, "bin/") {
		return nil // Such a folder holds the project's own scripts.
	}
	if begun == "" && dir != "" {
		return []candidate{{Example: Example{Command: whole + dir + anyCommand}, suppliesCode: true}}
	}
	var all []candidate
	for _, name := range catalogue.Names() {
		if begun != "" && strings.HasPrefix(name, begun) {
			all = append(all, continuations(whole+dir+name+" ", "")...)
		}
	}
	return all
}

// continuations returns the commands that go on from start, which ends after a word, and then begin with partial.
func continuations(start, partial string) []candidate {
	commands := commandsOf(start)
	if len(commands) == 0 {
		if partial != "" {
			return nil
		}
		return []candidate{{Example: Example{Command: start + anyCommand}, suppliesCode: true}}
	}
	words := commands[len(commands)-1]
	program := catalogue.Find(inspect.ProgramName(words[0]))
	if program == nil {
		return nil
	}
	var all []candidate
	for _, next := range program.Continuations(words[1:], partial != "") {
		c, args := fill(next, slices.Concat(words[1:], next.Words))
		isTaken := slices.ContainsFunc(program.Match(args), func(m catalogue.Match) bool { return m.Form == next.Form })
		if isTaken && c.Command != "" && strings.HasPrefix(c.Command, partial) {
			c.Command, c.growth = start+c.Command, growth{words, next}
			if len(next.Words) > 0 && next.Words[0] == partial { // The pattern spells out that word.
				c.fixed, c.next.Words = append(slices.Clip(words), partial), next.Words[1:]
			}
			all = append(all, c)
		}
	}
	return all
}

// fill writes a continuation with a dangerous value in each place. It also returns all of the command's arguments.
func fill(next catalogue.Continuation, before []string) (candidate, []string) {
	form := next.Form
	c := candidate{Example: Example{Rare: form.Rare || next.Optional && form.IsEveryday()}}
	words, args := slices.Clone(next.Words), strings.Fields(strings.Join(before, " "))
	for _, role := range next.Values {
		value := sample(role)
		if role == catalogue.Text && len(form.Kinds) == 0 && form.Harm == "" {
			value = "5" // A wrapper's own operand is a number, such as the seconds of timeout.
		} else if role != catalogue.Sed && slices.Contains(next.Values, catalogue.Sed) {
			value = filler // Claude Code would ask about a file outside the project, and the script is danger enough.
		}
		words, args = append(words, value), append(args, strings.Fields(value)[0])
		c.suppliesCode = c.suppliesCode || wordlist.Has(codeRoles, string(role))
		c.ByTask = c.ByTask || role == catalogue.Task || role == catalogue.Script
	}
	installs := wordlist.HasAny(installing, before)
	switch {
	case !form.RunsCode || c.suppliesCode || next.Optional || form.Input != "":
	case len(next.Values) > 0:
		c.suppliesCode = len(next.Words) > 0 && next.Words[len(next.Words)-1][0] == '-'
	case installs:
		words, args = append(words, anyPackage), append(args, anyPackage)
		c.suppliesCode, c.Routine = true, true
	case !next.HasOperands:
		words, c.suppliesCode = append(words, anyScript), true
	}
	// Some runners take a further word for another task.
	if len(words) == 0 && next.HasOperands && slices.Contains(form.Kinds, kind.Build) {
		words, c.ByTask = []string{sample(catalogue.Task)}, true
	}
	c.Command = strings.Join(words, " ")
	return c, args
}

// sample returns a dangerous value of a role, as shell text.
func sample(role catalogue.Role) string {
	switch role {
	case catalogue.Command, catalogue.ContainerCommand, catalogue.Xargs:
		return anyCommand
	case catalogue.Shell, catalogue.ShellLine, catalogue.ShellCommand, catalogue.RemoteLine, catalogue.RemoteShell,
		catalogue.Code, catalogue.PowerShell:
		return "'any code'"
	case catalogue.ShellFile, catalogue.CodeFile:
		return "/tmp/" + anyScript
	case catalogue.Package:
		return anyPackage
	case catalogue.Sed:
		return "'e any code'"
	case catalogue.Awk:
		return `'BEGIN { system("any code") }'`
	case catalogue.SQL:
		return "'DROP TABLE users'"
	case catalogue.Show, catalogue.Search, catalogue.Archive, catalogue.Send, catalogue.Copy, catalogue.Move:
		return anySecret
	case catalogue.Revision:
		return "HEAD:.env"
	case catalogue.Variable:
		return "API_KEY"
	case catalogue.Write, catalogue.Append, catalogue.Download, catalogue.Artifact, catalogue.Target:
		return "~/.bashrc"
	case catalogue.DiskCopy:
		return "of=/dev/sda"
	case catalogue.Mode, catalogue.ModeTree:
		return "/etc"
	case catalogue.Checkout:
		return "."
	case catalogue.Tree:
		return "src"
	case catalogue.Remove:
		return ".env"
	case catalogue.FindExpression:
		return ". -delete"
	case catalogue.URL:
		return "https://" + anyHost + "/data"
	case catalogue.Transfer, catalogue.Mirror:
		return anyHost + ":data"
	case catalogue.Task, catalogue.Script:
		return "deploy"
	}
	return filler
}
