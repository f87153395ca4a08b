package inspect

import (
	"path"
	"slices"
	"strings"
)

const (
	findFlags = `( ) ! -not -a -and -o -or , -print -print0 -ls -quit -prune -depth -xdev -mount -empty -true -false
		-readable -writable -executable -nouser -nogroup -daystart`
	findTests = `-name -iname -path -ipath -wholename -regex -iregex -regextype -type -maxdepth -mindepth -size -perm
		-mtime -mmin -atime -amin -ctime -cmin -newermt -user -group -uid -gid -links -lname -printf`
)

// findSearch is the state of a pass over find's arguments.
type findSearch struct {
	*command
	roots []word
	// names holds the patterns that the files' names match, and is empty if they may be any.
	names []string
	// negated reports that the next test is turned round, and onlyEmpty that the files hold nothing.
	negated, onlyEmpty, acts bool
	// alternatives counts each -o.
	alternatives int
}

// find judges the operands of find: its folders, and then its expression.
func (c *command) find(words []word) {
	for _, w := range words {
		if !w.isKnown() {
			c.part.doubt("has an argument that is not known until it runs")
		}
	}
	f := findSearch{command: c}
	for len(words) > 0 && !strings.HasPrefix(words[0].text, "-") && !has("( !", words[0].text) {
		f.roots, words = append(f.roots, words[0]), words[1:]
	}
	if len(f.roots) == 0 {
		f.roots = []word{{text: "."}}
	}
	for _, root := range f.roots {
		c.look(root)
	}
	for len(words) > 0 {
		words = words[f.step(words):]
	}
	if !f.acts && !c.hasArgument("-printf -ls") {
		c.out.paths = f.found()
	}
}

// step judges the first element of the expression, and returns the number of its words.
func (f *findSearch) step(words []word) int {
	name, negated := words[0].text, f.negated
	f.negated = name == "!" || name == "-not" || negated && name == "("
	switch {
	case has("-exec -execdir -ok -okdir", name):
		end := slices.IndexFunc(words, func(w word) bool { return w.text == ";" || w.text == "+" })
		if end < 0 {
			end = len(words)
		}
		f.acts = true
		f.forEach(words[1:end], "{}", f.found())
		if strings.HasSuffix(name, "dir") {
			f.part.doubt("runs a command in folders that are not known until it runs")
		}
		return min(end+1, len(words))
	case name == "-delete":
		f.acts = true
		f.part.doubt("removes files that are not known until it runs")
		for _, file := range f.found() {
			f.remove(file, false)
		}
	case name == "-prune" && len(words) > 1 && has("-o -or", words[1].text):
		f.names = nil
		return 2
	case has(findFlags, name):
		if has("-o -or ,", name) {
			f.alternatives++
		}
		f.onlyEmpty = f.onlyEmpty || name == "-empty" && !negated
	case len(words) == 1:
		f.part.doubtOption(name)
	case has(findTests, name):
		f.test(name, words[1], negated)
		return 2
	case has("-newer -anewer -cnewer -samefile", name):
		f.look(words[1])
		return 2
	case has("-fprint -fprint0 -fprintf -fls", name):
		f.part.doubt("writes its list to a file")
		f.change(words[1], overwrites)
		return 2
	default:
		f.part.doubtOption(name)
	}
	return 1
}

func (f *findSearch) test(name string, value word, negated bool) {
	if value.glob {
		f.load(value)
	}
	switch {
	case negated || len(f.names) >= mostFields:
	case name == "-name" || name == "-iname":
		f.names = append(f.names, value.text)
	case has("-path -ipath -wholename", name):
		f.names = append(f.names, strings.TrimLeft(value.text, "*./"))
	}
}

// found returns patterns for the files that the expression has selected so far.
func (f *findSearch) found() []word {
	if f.onlyEmpty {
		return []word{{text: gap + "/empty.tmp"}}
	}
	names := f.names
	if len(names) == 0 {
		names = []string{"*"}
	}
	// An alternative that tests no name selects other files too.
	inexact := f.alternatives >= len(names)
	var files []word
	for _, root := range f.roots {
		for _, name := range names[:min(len(names), mostFields-len(files))] {
			file := root.with(path.Clean(root.text) + "/" + name)
			file.glob, file.listed = strings.ContainsAny(file.text, "*?["), true
			file.inexact = file.inexact || inexact
			files = append(files, file)
		}
	}
	return files
}

// fd notes the files that fd lists, or judges the command that it runs on them.
func (c *command) fd() {
	const takeValues = "-t --type -d --max-depth -E --exclude -S --size --changed-within --changed-before"
	f := findSearch{command: c}
	var operands, runs []word
	for i := 0; i < len(c.args) && runs == nil; i++ {
		switch arg := c.args[i].text; {
		case has("-x -X --exec --exec-batch", arg):
			runs = c.args[i+1:]
		case has("-e --extension", arg) && i+1 < len(c.args):
			i++
			f.test("-name", word{text: "*." + c.args[i].text}, false)
		case has(takeValues, arg):
			i++
		case !strings.HasPrefix(arg, "-"):
			operands = append(operands, c.args[i])
		}
	}
	f.roots = []word{{text: "."}}
	if len(operands) > 1 {
		f.roots = operands[1:]
	}
	if len(operands) > 0 && len(f.names) == 0 && strings.Trim(operands[0].text, ".*") != "" {
		f.names = []string{strings.NewReplacer("^", "", "$", "", `\.`, ".").Replace(operands[0].text)}
	}
	files := f.found()
	for i := range files {
		files[i].inexact = true // A pattern is a regular expression, which may match anywhere in a name.
	}
	switch {
	case len(runs) == 0:
		c.out.paths = files
	case strings.Contains(joinWords(runs).text, "{}"):
		c.forEach(runs, "{}", files)
	default:
		c.forEach(slices.Concat(runs, files), "", []word{{}})
	}
}
