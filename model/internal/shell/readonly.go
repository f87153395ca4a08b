package shell

import (
	"slices"
	"strings"
)

// ReadOnly reports whether the part is one of the commands that Claude Code runs in every mode without a rule. Its
// paths and the rest of its line may still need approval.
func (p Part) ReadOnly() bool {
	words := unwrap(p.Words, readOnlyWrappers)
	if len(words) == 0 || slices.ContainsFunc(p.Assigns, changesBehaviour) || !p.rewritten() && expandsSpecial(p.Text) {
		return false
	}
	program, args := words[0].Value, words[1:]
	switch {
	case anyFlags.has(program):
		return true
	case len(words) <= 2 && exactlyReadOnly(values(words)):
		return true
	case program == "[" && slices.ContainsFunc(args, func(a Word) bool { return namesVariable(a.Raw) }):
		return false
	case program == "find":
		return findObstacle(args) == ""
	case program == "jq":
		return jqReads(args)
	case program == "cd":
		return len(args) < 2
	case program == "uniq":
		return len(operands(args, `-f -s -w`)) == 0 && !hasWord(args, `-`)
	case program == "ls" && !slices.ContainsFunc(args, func(a Word) bool { return strings.ContainsAny(a.Value, "$`") }):
		return true
	case program == "history":
		return len(args) == 0 || len(args) == 1 && isNumber(args[0].Value)
	case program != "[" && slices.ContainsFunc(args, looksExpanded), anyGlob(args) && !takesGlobs.has(program):
		return false
	}
	return checkedReadOnly(program, args)
}

// looksExpanded reports whether a word holds a command's output, or text that would be an expansion if it were not
// quoted. Only ls and echo stay read-only when given a command's output.
func looksExpanded(w Word) bool {
	return strings.ContainsAny(w.Value, "$`") || strings.Contains(w.Value, output) ||
		strings.Contains(w.Value, "{") && hasSeparator(w.Value)
}

func checkedReadOnly(program string, args []Word) bool {
	switch program {
	case "sed":
		return parseSed(args).reads()
	case "printf":
		return printfReads(args)
	case "test", "[", "[[":
		return testReads(args)
	case "ps":
		// The BSD option e shows environments.
		if slices.ContainsFunc(args, func(a Word) bool { return !isOption(a) && strings.ContainsAny(a.Value, "e/") }) {
			return false
		}
	case "lsof":
		args = slices.DeleteFunc(slices.Clone(args), func(a Word) bool { return a.Value == "-iTCP" || a.Value == "-iUDP" })
	case "xargs":
		if len(args) > 1 && args[0].Value == "-I" && args[1].Value == "{}" {
			args = args[2:]
		}
		rest, ok := leadingFlags(args, flagsOf("xargs"))
		return ok && (len(rest) == 0 || xargsTargets.has(rest[0].Value))
	case "git", "docker":
		return subcommandReads(program, args)
	}
	rest, ok := checkFlags(program, args)
	return ok && operandsRead(program, rest)
}

func isLong(w Word) bool { return len(w.Value) > 2 && strings.HasPrefix(w.Value, "--") }

func testReads(args []Word) bool {
	for i, a := range args {
		// The shell evaluates the operands of a numeric comparison as arithmetic.
		if names(`-eq -ne -lt -le -gt -ge`).has(a.Value) &&
			(i == 0 || i+1 == len(args) || !isNumber(args[i-1].Value) || !isNumber(args[i+1].Value)) {
			return false
		}
	}
	return !hasWord(args, `-a -o -v -R`) && !slices.ContainsFunc(args, isLong)
}

func printfReads(args []Word) bool {
	if len(args) == 0 || slices.ContainsFunc(args, func(a Word) bool { return a.Unknown }) ||
		isOption(args[0]) && args[0].Value != "--" {
		return false
	}
	numeric := strings.Contains(args[0].Value, "%d") && !strings.Contains(args[0].Value, "%s")
	return !numeric || !slices.ContainsFunc(args[1:], func(a Word) bool { return !isNumber(a.Value) })
}

func jqReads(args []Word) bool {
	secret := func(a Word) bool { return mentions(a.Value, `env ENV`) }
	rest, ok := checkFlags("jq", args)
	return ok && len(rest) > 0 && !anyGlob(args) && jqObstacle(args) == "" && !slices.ContainsFunc(args, secret)
}

func subcommandReads(program string, args []Word) bool {
	for n := min(2, len(args)); n > 0; n-- {
		command := program + " " + values(args[:n])
		if command == "docker ps" || command == "docker images" {
			return !hasWord(args, `-H --host -c --context --config`)
		}
		if flagsOf(command) != "" {
			rest, ok := checkFlags(command, args[n:])
			return ok && gitOperandsRead(command, args[n:], rest)
		}
	}
	return false
}

// gitOperandsRead reports whether a subcommand that can also change things only lists them.
func gitOperandsRead(command string, args, rest []Word) bool {
	switch command {
	case "git branch", "git tag":
		filtered := hasWord(args, `--merged --no-merged`)
		return len(rest) == 0 || filtered || hasWord(args, `-l --list`)
	case "git remote", "git ls-remote":
		return len(rest) == 0
	case "git remote show":
		return len(rest) == 1 && hasWord(args, `-n`)
	case "git reflog":
		return len(rest) == 0 || rest[0].Value == "show" || rest[0].Value == "list"
	}
	return true
}

func operandsRead(program string, rest []Word) bool {
	switch program {
	case "date":
		return !slices.ContainsFunc(rest, func(a Word) bool { return !strings.HasPrefix(a.Value, "+") })
	case "hostname":
		return len(rest) == 0
	case "man":
		return !slices.ContainsFunc(rest, func(a Word) bool { return strings.Contains(a.Value, "/") })
	case "grep", "egrep", "fgrep", "rg":
		return !slices.ContainsFunc(rest, func(a Word) bool { return strings.Contains(a.Value, "\n") })
	}
	return true
}

// checkFlags returns a command's operands, if each of its flags is known to be harmless.
func checkFlags(command string, args []Word) (rest []Word, ok bool) {
	known := flagsOf(command)
	for len(args) > 0 {
		switch a := args[0]; {
		case a.Value == "--":
			return append(rest, args[1:]...), known != ""
		case !isOption(a):
			rest, args = append(rest, a), args[1:]
		case strings.HasPrefix(command, "git ") && isNumber(a.Value[1:]), joinedCount(command, known, a.Value):
			args = args[1:]
		default:
			n := flagLength(known, args)
			if n == 0 {
				return nil, false
			}
			args = args[n:]
		}
	}
	return rest, known != ""
}

func leadingFlags(args []Word, known names) (rest []Word, ok bool) {
	for len(args) > 0 && isOption(args[0]) {
		n := flagLength(known, args)
		if n == 0 {
			return nil, false
		}
		args = args[n:]
	}
	return args, true
}

// joinedCount reports a flag such as -A3, which only the search programs may have.
func joinedCount(command string, known names, flag string) bool {
	return names(`grep egrep fgrep rg`).has(command) && isNumber(flag[2:]) && known.has(flag[:2]+"#")
}

// flagLength returns how many words the leading flag takes, or 0 if it is not known to be harmless.
func flagLength(known names, args []Word) int {
	name, value, joined := strings.Cut(args[0].Value, "=")
	length := 1
	switch {
	case !joined && known.has(name):
		return 1
	case !joined && name[1] != '-' && len(name) > 2:
		for _, letter := range name[1:] {
			if !known.has("-" + string(letter)) {
				return 0
			}
		}
		return 1
	case !joined && len(args) == 1:
		return 0
	case !joined:
		value, length = args[1].Value, 2
	}
	// Only git takes a value with a leading dash, in --sort=-key.
	plain := !strings.HasPrefix(value, "-") || joined && name == "--sort" && known.has("--contains=")
	format := value == "" || strings.Contains(value, "%") || strings.Contains(value, "format:") || gitFormats.has(value)
	if known.has(name+"#") && isNumber(value) || plain && (known.has(name+"=") || known.has(name+"%") && format) {
		return length
	}
	return 0
}

// TakesOutput reports a word that holds what another command prints.
func (p Part) TakesOutput() bool {
	return slices.ContainsFunc(p.Words, func(w Word) bool { return strings.Contains(w.Value, output) })
}
