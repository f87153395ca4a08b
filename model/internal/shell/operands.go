package shell

import (
	"slices"
	"strings"
)

// Files is what a command does to files, as far as Claude Code checks it.
type Files struct {
	// Program is the command that has the operands, without its wrappers.
	Program string
	Paths   []Word
	// Writes reports a command that may create, change or delete files.
	Writes bool
	// Read counts the leading paths that Read deny rules cover.
	Read int
	// Options reports an option given to cp or mv, whose effect Claude Code then cannot check.
	Options bool
}

// Files returns the operands that Claude Code checks as paths. It knows those of a few programs only.
func (p Part) Files() Files {
	words := p.Command()
	if len(words) == 0 {
		return Files{}
	}
	f, args := Files{Program: words[0].Value}, words[1:]
	switch {
	case f.Program == "sed":
		sed := parseSed(args)
		f.Paths, f.Read, f.Writes = sed.files, len(sed.files), !sed.reads() || anyGlob(args)
	case writers.has(f.Program):
		f.Paths, f.Writes = operands(args, ``), true
		if f.Program == "cp" || f.Program == "mv" {
			f.Read, f.Options = len(f.Paths)-1, slices.ContainsFunc(args, isOption)
		}
	case readers.has(f.Program) || f.Program == "git" || f.Program == "pushd":
		f.Paths = readOperands(f.Program, args)
		if len(f.Paths) == 0 && searchesHere(f.Program, args) {
			f.Paths = []Word{literal(".")}
		}
		f.Read = len(f.Paths)
	}
	return f
}

// searchesHere reports a command that reads the current folder when it is given no path.
func searchesHere(program string, args []Word) bool {
	recursive := func(a Word) bool { return hasShort(a, "rR") || a.Value == "--recursive" }
	return names(`ls find rg fd fdfind`).has(program) ||
		strings.HasSuffix(program, "grep") && slices.ContainsFunc(args, recursive)
}

// ReadsPiped reports whether xargs hands the part's input, as paths, to a command that reads them.
func (p Part) ReadsPiped() bool {
	words := p.Command()
	if len(words) == 0 || words[0].Value != "xargs" {
		return false
	}
	words = inner(words)
	return len(words) > 0 && readers.has(words[0].Value) ||
		len(words) > 1 && words[0].Value == "git" && names(`diff grep`).has(words[1].Value)
}

func readOperands(program string, args []Word) []Word {
	switch program {
	case "grep", "egrep", "fgrep":
		return afterPattern(args, `-A -B -C -m -d -D --include --exclude --exclude-dir --max-count --context
			--after-context --before-context`)
	case "rg":
		if hasWord(args, `--files`) {
			return operands(args, `-g --glob -t --type`)
		}
		return afterPattern(args, `-A -B -C -m -g -t -T -r -d -M --glob --iglob --type --type-not --max-count
			--max-depth --replace --context --after-context --before-context`)
	case "fd", "fdfind":
		return dropFirst(operands(args, `-e -t -d -E -S --extension --type --max-depth --exclude --size`))
	case "jq":
		return dropFirst(operands(args, `--arg --argjson --indent`))
	case "awk", "gawk":
		return afterPattern(args, `-F -v`)
	case "find":
		return findOperands(args)
	case "git":
		return gitOperands(skipOptions(args, `-C -c --git-dir --work-tree`))
	case "cut", "paste", "column":
		return operands(args, `-d -f -c -b -s -o --delimiter --delimiters --fields --separator`)
	case "cd":
		if len(args) == 0 {
			return []Word{literal("~")}
		}
	}
	return operands(args, ``)
}

func dropFirst(words []Word) []Word { return words[min(1, len(words)):] }

// operands returns the arguments that are neither options nor the values of the given options.
func operands(args []Word, valueOptions names) []Word {
	var found []Word
	for i := 0; i < len(args); i++ {
		switch a := args[i]; {
		case a.Value == "--":
			return append(found, args[i+1:]...)
		case valueOptions.has(a.Value):
			i++
		case !strings.HasPrefix(a.Value, "-"):
			found = append(found, a)
		}
	}
	return found
}

// afterPattern returns the files of a command whose first operand is a pattern. After the pattern, Claude Code treats
// the value of an option as a path too.
func afterPattern(args []Word, valueOptions names) []Word {
	var found []Word
	given := false
	for i := 0; i < len(args); i++ {
		switch a := args[i]; {
		case a.Value == "--" && !given:
			return dropFirst(args[i+1:])
		case a.Value == "-e" || a.Value == "--regexp":
			given = true
			i++
		case a.Value == "-f" || a.Value == "--file":
			given = true
		case valueOptions.has(a.Value):
			if !given || len(found) == 0 && hasWord(args[:i], `-e --regexp`) {
				i++
			}
		case isOption(a):
		case given:
			found = append(found, a)
		default:
			given = true
		}
	}
	return found
}

func findOperands(args []Word) []Word {
	var found []Word
	starts := true
	for i, a := range args {
		switch {
		case names(`-H -L -P`).has(a.Value):
		case isOption(a) || a.Value == "(" || a.Value == "!":
			starts = false
		case starts || findPaths.has(args[i-1].Value):
			found = append(found, a)
		}
	}
	return found
}

func gitOperands(args []Word) []Word {
	switch {
	case len(args) == 0:
	case args[0].Value == "diff":
		return operands(args[1:], `-S -G`)
	case args[0].Value == "grep":
		return afterPattern(args[1:], `-A -B -C -m`)
	}
	return nil
}

// FileCommand reports whether the part is one of the file commands that acceptEdits and auto mode run without a rule.
func (p Part) FileCommand() bool {
	if len(p.Assigns) > 0 {
		return false
	} else if p.Program() == "sed" {
		return parseSed(p.Words[1:]).substitutes(true) && !slices.ContainsFunc(p.Words, func(w Word) bool {
			return w.Value == ""
		})
	}
	return fileCommands.has(p.Program()) && (p.Program() != "touch" || !hasWord(p.Words, `-d --date`))
}
