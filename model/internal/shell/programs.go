package shell

import (
	"slices"
	"strings"
)

// uncheckable names what lets a command run other commands that Claude Code cannot see, which makes its line opaque. It
// returns "" if nothing does.
func uncheckable(p Part) string {
	words := p.Command()
	if len(words) == 0 {
		return ""
	}
	program, args := words[0].Value, words[1:]
	switch {
	case evaluators.has(program):
		return "the command " + program
	case program == "find":
		return findObstacle(args)
	case program == "jq":
		return jqObstacle(args)
	case program == "awk" || program == "gawk":
		return awkObstacle(args)
	case program == "xargs" && len(args) > 0 && !isOption(args[0]):
		if first := args[0].Value; first == "find" || first == "jq" || first == "awk" && len(args) == 1 {
			return "xargs before " + first
		}
	case program == "timeout" && len(args) > 0:
		return "timeout with arguments that it does not understand"
	case program == "set" && slices.ContainsFunc(args, func(a Word) bool { return hasShort(a, "ak") }):
		return "a shell option that changes assignments"
	case program == "test" && len(args) == 3 && args[1].Value == "=":
		return "test with ="
	case program == "[" && (hasWord(args, `-a`) || hasWord(args, `-o`)):
		return "a test with -a or -o"
	}
	if p.Program() == "env" && len(p.Words) > 1 && hasShort(p.Words[1], "SC") {
		return "env " + p.Words[1].Value
	}
	return ""
}

func hasWord(args []Word, list names) bool {
	return slices.ContainsFunc(args, func(a Word) bool { return list.has(a.Value) })
}

// hasShort reports whether a word is a group of short options with one of the letters.
func hasShort(w Word, letters string) bool {
	return isOption(w) && w.Value[1] != '-' && strings.ContainsAny(w.Value, letters)
}

func anyGlob(args []Word) bool { return slices.ContainsFunc(args, func(a Word) bool { return a.Glob }) }

func findObstacle(args []Word) string {
	for i, a := range args {
		if findActions.has(a.Value) && (i == 0 || !strings.HasSuffix(args[i-1].Value, "name")) {
			return "find " + a.Value
		}
	}
	if anyGlob(args) || slices.ContainsFunc(args, func(a Word) bool { return strings.Contains(a.Value, output) }) {
		return "an unquoted wildcard or a computed word given to find"
	}
	return ""
}

func jqObstacle(args []Word) string {
	for _, a := range args {
		name, _, _ := strings.Cut(a.Value, "=")
		if hasShort(a, "fL") || names(`--from-file --rawfile --slurpfile --library-path`).has(name) {
			return "jq " + name
		}
		if strings.Contains(a.Value, "system(") || mentions(a.Value, `include import`) {
			return "a jq program that may load or run code"
		}
	}
	return ""
}

// mentions reports whether text holds one of the names as a whole word.
func mentions(text string, list names) bool {
	apart := func(r rune) bool { return r > 'z' || !isLetter(byte(r)) && !strings.ContainsRune(digits+"_", r) }
	for word := range strings.FieldsFuncSeq(text, apart) {
		if list.has(word) {
			return true
		}
	}
	return false
}

func awkObstacle(args []Word) string {
	for _, a := range args {
		if isOption(a) && !strings.ContainsRune("Fv", rune(a.Value[1])) {
			return "awk " + a.Value
		}
		text := strings.NewReplacer(" ", "", "||", "").Replace(a.Value)
		if strings.Contains(text, "system(") || strings.Contains(text, `|"`) || strings.Contains(text, "|getline") {
			return "an awk program that may run a command"
		}
	}
	if anyGlob(args) {
		return "an unquoted wildcard given to awk"
	}
	return ""
}

// sedCall is the arguments of sed, parsed into options, script and files.
type sedCall struct {
	options, files []Word
	script         string
}

func parseSed(args []Word) sedCall {
	var s sedCall
	given := hasWord(args, `-e -f --expression --file`)
	for i := 0; i < len(args); i++ {
		switch a := args[i]; {
		case isOption(a):
			s.options = append(s.options, a)
			if a.Value == "-e" || a.Value == "--expression" {
				i++
			}
		case a.Value == "":
		case !given:
			s.script, given = a.Value, true
		default:
			s.files = append(s.files, a)
		}
	}
	return s
}

func (s sedCall) onlyOptions(letters string, long names) bool {
	return !slices.ContainsFunc(s.options, func(o Word) bool {
		return !long.has(o.Value) && strings.Trim(o.Value[1:], letters) != ""
	})
}

// prints reports whether the call has the form sed -n 1,5p.
func (s sedCall) prints() bool {
	quiet := slices.ContainsFunc(s.options, func(o Word) bool { return hasShort(o, "n") }) ||
		hasWord(s.options, `--quiet --silent`)
	for command := range strings.SplitSeq(s.script, ";") {
		lines, ok := strings.CutSuffix(strings.TrimSpace(command), "p")
		from, to, ranged := strings.Cut(lines, ",")
		if !ok || lines != "" && (!isNumber(from) || ranged && !isNumber(to)) {
			return false
		}
	}
	return quiet && s.onlyOptions("nErz", `--quiet --silent --regexp-extended --posix`)
}

// substitutes reports whether the call has the form sed s/a/b/. It accepts -i only if inPlace is set.
func (s sedCall) substitutes(inPlace bool) bool {
	fields := strings.Split(s.script, "/")
	odd := func(r rune) bool { return r > '~' || strings.ContainsRune(";{}#\n", r) }
	if len(fields) != 4 || fields[0] != "s" || strings.Trim(fields[3], "gpiImM"+digits) != "" ||
		strings.ContainsFunc(s.script, odd) || strings.Contains(s.script, `\/`) || strings.Contains(s.script, " w ") {
		return false
	}
	if inPlace {
		return s.onlyOptions("Eri", `--regexp-extended --posix --in-place`)
	}
	return s.onlyOptions("Er", `--regexp-extended --posix`)
}

func (s sedCall) reads() bool { return s.prints() || len(s.files) == 0 && s.substitutes(false) }
