package inspect

import (
	"slices"
	"strings"

	"permtui/model/internal/catalogue"
	"permtui/model/kind"
)

// operands judges the values that one form finds in a command, each by its role.
type operands struct {
	*command
	match catalogue.Match
	// sources and targets hold the operands of a copy, a move or a transfer, which are judged together.
	sources, targets []word
	sourceRole       catalogue.Role
	request          request
	// throwaway reports a database that is scratch space, and hasInput that an operand has taken the input's place.
	throwaway, hasInput bool
}

func (o *operands) judge() {
	values := o.match.Values
	// A folder to change to bears on all the other values.
	for _, v := range values {
		if v.Role == catalogue.Dir {
			o.enter(o.valueOf(v))
		}
	}
	end := len(o.args)
	understood, hasRole := make([]bool, end), make([]bool, end)
	rewrites := o.isFormatter()
	for _, v := range values {
		if v.Role.TakesRest() {
			end = v.Index
			o.rest(v.Role, o.args[v.Index:])
			continue
		}
		w := o.valueOf(v)
		understood[v.Index], hasRole[v.Index] = isHarmlessGap(w, v), true
		o.value(v, w)
		if rewrites && !v.IsOption && (v.Role == catalogue.Load || v.Role == catalogue.Word) {
			o.format(w)
		}
	}
	if o.program != "echo" { // It prints an option that it does not know.
		o.checkUnderstood(end, understood, hasRole)
	}
	o.transfer()
	o.input()
	o.finishRequest()
}

// checkUnderstood doubts the arguments before end that may turn into other words when the line runs.
func (o *operands) checkUnderstood(end int, understood, hasRole []bool) {
	for i, arg := range o.args[:end] {
		if !arg.isKnown() && !understood[i] {
			o.part.doubt("has an argument that is not known until it runs")
		} else if arg.glob && !hasRole[i] {
			o.part.doubt("has a wildcard in the place of a subcommand or an option")
		}
	}
}

func (o *operands) valueOf(v catalogue.Value) word {
	w := o.args[v.Index]
	return w.with(w.text[v.Offset:])
}

// isHarmlessGap reports a value that is harmless whatever it turns out to be: it can become no option and no path.
func isHarmlessGap(w word, v catalogue.Value) bool {
	switch v.Role {
	case catalogue.Print:
		return true
	case catalogue.Text, catalogue.Endpoint:
		isOneValue := v.IsOption || w.text != "" && w.text[:1] != gap && !w.inexact
		return w.plain && !w.inexact || isOneValue && !w.splits
	case catalogue.Word, catalogue.Revision, catalogue.Remote:
		return w.plain && !w.inexact && isRevisionRange(w.text)
	}
	return false
}

// isRevisionRange reports text that is only gaps and the signs between git's revisions, as in $BASE..HEAD.
func isRevisionRange(text string) bool {
	return strings.Trim(strings.ReplaceAll(text, "HEAD", ""), gap+".^~0123456789") == "" && !strings.HasPrefix(text, "~")
}

func (o *operands) value(v catalogue.Value, w word) {
	switch v.Role {
	case catalogue.Text, catalogue.Print:
		if w.glob && !w.chosen && !strings.HasPrefix(o.args[v.Index].text, "-") {
			o.load(w) // The shell may put files in its place.
		}
	case catalogue.Word:
		if !v.IsOption && strings.HasPrefix(w.text, "-") {
			o.part.doubtOption(w.text)
		} else if !isHarmlessGap(w, v) {
			o.anyWord(w)
		}
	case catalogue.Revision:
		if !isHarmlessGap(w, v) {
			o.revision(w)
		}
	case catalogue.Variable:
		o.printVariable(w)
	case catalogue.Which:
		if strings.Contains(w.text, "/") {
			o.look(w)
		}
	case catalogue.Every:
		if w.listsAll && has(redisClients, o.program) {
			o.harm(kind.Database, "")
		} else if w.listsAll {
			o.harm(kind.Containers, "")
		}
	case catalogue.Checkout:
		o.checkout(w)
	case catalogue.Task:
		o.task(w, o.match.Help || o.match.DryRun)
	case catalogue.Copy, catalogue.Move, catalogue.Transfer, catalogue.Mirror:
		o.sources, o.sourceRole = append(o.sources, w), v.Role
	case catalogue.Target:
		o.targets = append(o.targets, w)
	default:
		_ = o.file(v.Role, w) || o.network(v.Role, w) || o.language(v.Role, w)
	}
}

// file judges a value that is a path, and reports whether the role is one of those.
func (o *operands) file(role catalogue.Role, w word) bool {
	switch role {
	case catalogue.Path:
		o.look(w)
	case catalogue.Load:
		o.load(w)
	case catalogue.Show:
		o.show(w)
	case catalogue.Search:
		o.search(w)
	case catalogue.Include:
		o.include(w)
	case catalogue.Archive:
		o.archive(w)
	case catalogue.Write:
		o.write(w, overwrites)
	case catalogue.Append:
		o.write(w, appends)
	case catalogue.Create:
		o.change(w, creates)
	case catalogue.Artifact:
		o.change(w, builds)
	case catalogue.Unpack:
		o.change(w, unpacks)
	case catalogue.Mode, catalogue.ModeTree:
		o.changeMode(w, role == catalogue.ModeTree)
	case catalogue.Remove, catalogue.Tree:
		o.hasInput = true
		if !o.match.DryRun || o.program == "rm" {
			o.remove(w, role == catalogue.Tree)
		} else {
			o.part.doubt("is a dry run of a removal")
		}
	case catalogue.DiskCopy:
		o.diskCopy(w)
	case catalogue.Database:
		o.load(w)
		o.throwaway = w.text == ":memory:" || slices.ContainsFunc(o.places(w), o.shell.machine.isScratch)
		if strings.HasPrefix(w.text, "file:") {
			o.part.doubt("opens a database by its address")
		}
	default:
		return false
	}
	return true
}

// write judges a file that the program writes. What tee writes is its input.
func (o *operands) write(w word, how change) {
	switch o.program {
	case "tee":
		o.store(w, how, o.in)
	case "truncate", "clear-content":
		o.change(w, empties)
	default:
		o.change(w, how)
	}
}

// language judges a value that is text in another language, and reports whether the role is one of those.
func (o *operands) language(role catalogue.Role, w word) bool {
	if w.glob && has("sed awk jq", string(role)) {
		o.load(w)
	}
	switch role {
	case catalogue.Shell:
		o.out = o.runShell(w, o.in)
	case catalogue.RemoteShell:
		o.out = o.evaluate(o.inner(remoteMachine()), w, o.in)
	case catalogue.SQLFile:
		o.query(o.contents(w).asWord(), o.throwaway)
	case catalogue.Code:
		o.runCode(w, o.in)
	case catalogue.SQL:
		o.query(w, o.throwaway)
	case catalogue.Sed:
		o.sedScript(w)
	case catalogue.Awk:
		o.awkProgram(w)
	case catalogue.Jq:
		o.jqFilter(w)
	case catalogue.GraphQL:
		o.graphQL(w)
	case catalogue.GitSetting:
		o.gitSetting(w)
	default:
		return false
	}
	o.hasInput = o.hasInput || role == o.match.Form.Input
	return true
}

// input judges the standard input, if the form makes use of it.
func (o *operands) input() {
	in := o.in.asWord()
	switch role := o.match.Form.Input; {
	case role == "" || o.hasInput:
	case role == catalogue.Text:
		o.out.origin = origin{} // The program takes its input in, and shows none of it.
	case role == catalogue.Tree || role == catalogue.Remove:
		if !o.match.DryRun {
			o.remove(in, role == catalogue.Tree)
		}
	case role == catalogue.Send:
		o.send(o.in.origin)
		o.out.network = true
	case role == catalogue.RemoteLine:
		o.part.UsesInput = true
		if o.in.hasText {
			o.evaluate(o.inner(remoteMachine()), in, stream{})
		}
	case role == catalogue.Shell && o.toSocket:
		o.harm(kind.RemoteCode, "a shell for another host")
	default:
		o.in, o.part.UsesInput = stream{}, true
		o.language(role, in)
	}
}

// anyWord judges a word that may be a path, or hold some between separators, without being known to.
func (c *command) anyWord(w word) {
	isArgumentFile := strings.HasPrefix(w.text, "@") && strings.Contains(w.text, ".") && c.program != "git"
	isConfiguration := strings.Contains(w.text, "{") && strings.Contains(w.text, ":") && c.program != "git"
	if isArgumentFile || isConfiguration || mentions(w.text, ":// data: npm: jsr: github: git@") {
		c.part.doubt("has an address, a configuration or a file of arguments for an argument")
	}
	c.load(w)
	pieces := strings.FieldsFunc(w.text, func(r rune) bool { return strings.ContainsRune(`=,:;"'`, r) })
	for _, piece := range pieces {
		if piece != w.text && (hasStem("/ ~ .", piece) || strings.Contains(w.text, "=")) {
			c.load(w.with(piece))
		}
	}
}

// diskCopy judges an operand of dd.
func (c *command) diskCopy(w word) {
	if file, ok := strings.CutPrefix(w.text, "if="); ok {
		c.show(w.with(file))
	} else if file, ok := strings.CutPrefix(w.text, "of="); ok {
		c.change(w.with(file), empties)
	}
}
