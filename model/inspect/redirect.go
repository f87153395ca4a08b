package inspect

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"permtui/model/kind"
)

// redirected runs a command between its redirections, and returns what is left of its output.
func (c *command) redirected(redirects []*syntax.Redirect, run func()) stream {
	// The shell opens the files before the command can change its folder.
	opener := c.shell.newCommand(c.part, stream{})
	var outputs []output
	for _, r := range redirects {
		if o, ok := c.redirect(r); ok {
			outputs = append(outputs, o)
		}
	}
	c.out.origin = c.in.origin
	run()
	out := c.out
	for _, o := range outputs {
		opener.store(o.file, o.how, out)
		if c.program == "git" && o.how == overwrites && strings.HasSuffix(joinWords(c.args).text, ":"+o.file.text) {
			c.harm(kind.DiscardChanges, o.file.text) // git show HEAD:file > file
		}
		if o.isStdout && !has("/dev/stdout /dev/stderr /dev/tty /dev/fd/1 /dev/fd/2", o.file.text) {
			out = stream{}
		}
	}
	return out
}

// output is a file that a command's output is sent to.
type output struct {
	file     word
	how      change
	isStdout bool
}

// redirect judges a redirection of the input at once, and returns one of the output.
func (c *command) redirect(r *syntax.Redirect) (o output, isOutput bool) {
	if r.N != nil && strings.HasPrefix(r.N.Value, "{") {
		c.part.doubt("uses shell syntax that permtui does not follow")
	}
	if r.Op == syntax.Hdoc || r.Op == syntax.DashHdoc {
		c.in = c.hereDocument(r)
		return o, false
	}
	target := c.expandWhole(r.Word)
	if strings.Contains(target.text, "{") {
		target.inexact = true
	}
	if host, ok := socketHost(target.text); ok {
		c.reach(host)
		c.in.network, c.toSocket = true, true
	}
	isDescriptor := target.text != "" && strings.Trim(target.text, "0123456789-") == ""
	switch r.Op {
	case syntax.WordHdoc:
		c.in = stream{text: target.text + "\n", hasText: true, inexact: target.inexact, origin: target.origin}
	case syntax.RdrIn:
		c.in = c.contents(target)
	case syntax.DplIn, syntax.DplOut:
		return output{file: target, how: overwrites, isStdout: true}, !isDescriptor
	case syntax.AppOut, syntax.AppAll:
		return output{file: target, how: appends, isStdout: r.N == nil || r.N.Value == "1"}, true
	default:
		return output{file: target, how: overwrites, isStdout: r.N == nil || r.N.Value == "1"}, true
	}
	return o, false
}

// socketHost reads Bash's /dev/tcp/HOST/PORT.
func socketHost(file string) (string, bool) {
	if !strings.HasPrefix(file, "/dev/tcp/") && !strings.HasPrefix(file, "/dev/udp/") {
		return "", false
	}
	host, _, _ := strings.Cut(file[len("/dev/tcp/"):], "/")
	return host, true
}

func (c *command) hereDocument(r *syntax.Redirect) stream {
	if r.Hdoc == nil {
		return textStream("")
	}
	if delimiter := r.Word.Lit(); delimiter == "" || strings.Contains(delimiter, `\`) {
		return textStream(r.Hdoc.Lit())
	}
	body := c.build(r.Hdoc.Parts, true)
	return stream{text: body.text, hasText: true, inexact: body.inexact, origin: body.origin}
}

// store judges the writing of a stream to a file, and remembers it for a later command that runs the file.
func (c *command) store(file word, how change, content stream) {
	if _, ok := socketHost(file.text); ok {
		c.send(content.origin)
		return
	}
	if how == overwrites && content.hasText && content.text == "" && !content.inexact {
		how = empties
	}
	for _, p := range c.places(file) {
		c.changePlace(p, how)
		if isDevice(p.path) {
			continue
		}
		c.shell.remember(p.path, content)
		// A copy in a file that nothing marks as a credential can be read by any later call.
		if !c.shell.machine.isSecret(p) {
			content.without(oneValue).show()
		}
	}
}

func (in *inspection) remember(path string, content stream) {
	if in.files == nil {
		in.files = map[string]stream{}
	}
	in.files[path] = content
}

// emit notes a credential in the command's output.
func (c *command) emit(h kind.Harm, subject string, e extent) {
	c.part.doubt("handles a credential")
	c.out.origin = c.out.and(origin{secrets: []credential{{c.part, h, subject, e}}})
}
