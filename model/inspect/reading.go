package inspect

import (
	"path"
	"slices"
	"strings"

	"permtui/model/kind"
)

// look judges a path of which the command sees no more than names and sizes.
func (c *command) look(w word) {
	for _, p := range c.places(w) {
		c.lookAt(p)
	}
}

func (c *command) lookAt(p place) {
	m := c.shell.machine
	switch {
	case isDevice(p.path):
		return
	case !p.isKnown():
		c.part.doubt("names a path that is not known until it runs")
		return
	case m.isInside(p), has(machineState, p.path):
	default:
		c.part.doubtPath("reaches outside the working directories, to " + m.short(p))
	}
	if !p.pattern && !m.isRemote {
		c.part.Reads = appendName(c.part.Reads, m.toNative(p.path))
	}
}

// load judges a file that the command opens and does not show.
func (c *command) load(w word) {
	for _, p := range c.places(w) {
		c.lookAt(p)
		if c.shell.machine.isSecret(p) {
			c.part.doubt("names the credential file " + c.shell.machine.short(p))
		}
		// A tool may run what it loads, and a line can fill these without changing a file of the project.
		isSupplied := w.text == "-" || isDevice(p.path) && p.path != "/dev/null" || strings.Contains(p.target, "/.git/")
		if isSupplied && !has("git grep", c.program) {
			c.part.doubt("loads text that the line supplies")
		}
	}
}

// contents returns what reading a file gives.
func (c *command) contents(w word) stream {
	if w.text == "-" || w.text == "/dev/stdin" {
		return c.in
	}
	m := c.shell.machine
	var out stream
	for _, p := range c.places(w) {
		c.lookAt(p)
		if written, ok := c.shell.files[p.path]; ok {
			from := out.origin
			out, out.inexact = written, true
			out.origin = out.and(from)
		}
		if p.listed && p.pattern && !has(codeEndings, path.Ext(p.path)) {
			c.part.doubt("reads files that are not known until it runs")
		}
		if m.isSecret(p) {
			c.part.doubt("names the credential file " + m.short(p))
			out.origin = out.and(origin{secrets: []credential{{c.part, kind.ReadSecretFile, m.short(p), wholeFile}}})
		}
	}
	return out
}

// show judges a file whose contents go to the command's output.
func (c *command) show(w word) {
	contents := c.contents(w)
	c.out.origin = c.out.and(contents.origin)
	if contents.hasText && c.program == "cat" {
		c.setOutput(contents.text, true)
	}
}

// search judges a file or folder whose matching lines are shown. A wide wildcard is not aimed at a credential.
func (c *command) search(w word) {
	if w.glob && !c.shell.machine.isSecret(c.places(w)[0]) {
		c.load(w)
		if w.listed && !has(codeEndings, path.Ext(w.text)) {
			c.part.doubt("reads files that are not known until it runs")
		}
		return
	}
	c.show(w)
	if hasStem("~ /", w.text) && !c.shell.machine.isInside(c.places(w)[0]) {
		c.out.origin = c.out.and(c.secretsWithin(w))
	}
}

// include judges a pattern that chooses the files of a search, as grep's --include does.
func (c *command) include(w word) {
	name := w.text[strings.LastIndex(w.text, "/")+1:]
	p := place{path: c.shell.machine.start + "/" + name, pattern: strings.ContainsAny(name, "*?[")}
	p.target = p.path
	if !strings.HasPrefix(w.text, "!") && c.shell.machine.isSecret(p) {
		c.emit(kind.ReadSecretFile, name, wholeFile)
	}
}

// archive judges a file or folder that is packed or encoded into another file.
func (c *command) archive(w word) {
	for _, p := range c.places(w) {
		c.lookAt(p)
		if c.shell.machine.isSecret(p) {
			c.harm(kind.ReadSecretFile, c.shell.machine.short(p))
		}
	}
	c.out.origin = c.out.and(c.secretsWithin(w))
}

// secretsWithin returns a credential that lies directly in a folder, unless the command leaves files out.
func (c *command) secretsWithin(folder word) origin {
	m := c.shell.machine
	excludes := func(w word) bool { return hasStem("--exclude --filter --include --files-from", w.text) }
	if slices.ContainsFunc(c.args[:min(len(c.args), mostFields)], excludes) {
		return origin{}
	}
	for _, p := range c.places(folder) {
		rel, isInHome := m.inHome(p.target)
		names := []string{".ssh"}
		if !isInHome || rel != "" {
			names = nil
			if m.isDir(p.target) {
				names = m.disk.List(m.toNative(p.target))
			}
		}
		for _, name := range names[:min(len(names), mostFields)] { // Names that start with a dot come first.
			if file := (place{path: p.target + "/" + name, target: p.target + "/" + name}); m.isSecret(file) {
				return origin{secrets: []credential{{c.part, kind.ReadSecretFile, m.short(file), amongOthers}}}
			}
		}
	}
	return origin{}
}
