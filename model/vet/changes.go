package vet

import (
	"bytes"
	"fmt"
	"path"
	"slices"

	"permtui/model"
	"permtui/model/lint"
)

// changedCode reports the files that differ between the two sides and that may run without asking: those that an
// unchanged command leads to, the rest of .claude/hooks, and the files of the repository's own plugins.
func (c *comparison) changedCode() []lint.Finding {
	if c.noBase {
		return nil
	}
	var findings []lint.Finding
	report := func(at model.Origin, message string) {
		findings = append(findings, lint.Finding{
			Code: lint.RunsCode, Severity: lint.Warning, Cause: causeScript, Origin: at, Short: "code has changed",
			Message: message,
		})
	}
	tracer := newTracer(c.base.Tree, c.head.Tree)
	reportFolder := func(dir, why string) {
		for _, change := range tracer.changesBelow(dir) {
			at := model.Origin{Scope: model.Project, File: c.places.System.Join(c.places.Root, change.file)}
			report(at, fmt.Sprintf("%s, and %s.", why, change))
		}
	}

	inBase, runsCommands := c.base.factsByID(), false
	for _, x := range c.head.facts {
		if x.command == "" || inBase[x.id] == nil {
			continue
		}
		runsCommands = true
		// A variable in front of a path names the project's folder, or that of the plugin or skill.
		dirs := []string{c.head.dir, ".", path.Dir(x.source), path.Dir(path.Dir(x.source))}
		for _, change := range tracer.changesBehind(x.command, dirs, x.commandGuards) {
			report(x.Origin, fmt.Sprintf("%s The command is as before, but %s.", x.message, change))
		}
	}
	if runsCommands {
		reportFolder(path.Join(c.head.dir, ".claude", "hooks"), "A hook may run any file in .claude/hooks")
	}
	// A new plugin is reported as a whole, and one that is gone matters only for the hooks that go with it.
	for _, dir := range c.head.pluginPaths {
		if slices.Contains(c.base.pluginPaths, dir) {
			reportFolder(dir, "The repository loads a plugin of its own")
		}
	}
	return findings
}

// change is a difference in one file.
type change struct {
	file string
	// part names the piece of the file that differs, if only that piece matters.
	part string
	// how follows the file's name in a sentence.
	how string
}

func (c change) String() string {
	if c.part != "" {
		return c.part + " in " + c.file + " " + c.how
	}
	return c.file + " " + c.how
}

// difference says how a file has changed, or returns "". Line ends count only where they keep a script from starting.
func difference(was, is File) string {
	switch {
	case !was.Exists && !is.Exists:
		return ""
	case !was.Exists:
		return "is new"
	case !is.Exists:
		return "is gone"
	case !bytes.Equal(withUnixLines(was.Data), withUnixLines(is.Data)):
		return "has changed"
	case was.Executable && !is.Executable:
		return "is no longer executable"
	case was.Executable && !hasBrokenShebang(was.Data) && hasBrokenShebang(is.Data):
		return "now has Windows line ends, with which it cannot start"
	}
	return ""
}

func withUnixLines(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")) }

func hasBrokenShebang(text []byte) bool {
	line, _, _ := bytes.Cut(text, []byte("\n"))
	return bytes.HasPrefix(line, []byte("#!")) && bytes.HasSuffix(line, []byte("\r"))
}
