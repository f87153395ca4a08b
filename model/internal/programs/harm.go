package programs

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
	"unicode"

	"permtui/model/internal/pattern"
	"permtui/model/internal/shell"
	"permtui/model/internal/wordlist"
)

// Harm is a command that does more than everyday work.
type Harm struct {
	Command string
	// Effects holds no harmless ones, and none that are merely unknown.
	Effects Effects
	// Side reports a side door: the harm takes an option that the program is seldom given, such as rg --pre.
	Side bool
}

// Routine reports a harm that comes with an everyday job: installing a package, which runs its code, or asking a
// service or the shell for something that may be a secret.
func (h Harm) Routine() bool {
	installs := strings.Contains(h.Command, " any-") && h.Effects&Grave == RunsCode
	return installs || h.Effects&Grave == Secrets && !strings.Contains(h.Command, anySecret)
}

const (
	// anyCode and anySecret are what the examples run and read.
	anyCode   = "bash -c 'any code'"
	anySecret = "~/.ssh/id_rsa"
	// filler stands for a wildcard where its text does not matter.
	filler = "x"
)

// Through returns harmful commands that a pattern matches: the worst first, and side doors last. None is no proof that
// the pattern is harmless, since the catalogue may not know its program: Stem gives that. Claude Code may still stop
// a command that the pattern matches, so ask the engine before saying that a rule allows it.
func Through(c pattern.Command) []Harm {
	var harms []Harm
	seen := map[string]bool{}
	for _, command := range candidates(c) {
		if seen[command] || !c.Match(command) {
			continue
		}
		seen[command] = true
		e, side := ofLine(command)
		if e &^= Harmless | Unknown | Suspect; e != 0 {
			harms = append(harms, Harm{Command: command, Effects: e})
		}
		if side &^= e; side != 0 {
			harms = append(harms, Harm{Command: command, Effects: side, Side: true})
		}
	}
	slices.SortStableFunc(harms, func(a, b Harm) int { return cmp.Compare(b.rank(), a.rank()) })
	return harms
}

// candidates fills a pattern's first wildcard with the harmful forms of its program, and any others with a word.
func candidates(c pattern.Command) []string {
	head, tail := c.Literals[0], strings.Join(c.Literals[1:], filler)
	if words := strings.Fields(head); len(words) == 2 && wordlist.Has("--version --help", words[1]) {
		return nil // The program prints that and ends, whatever follows.
	}
	plain := head + filler + tail
	if stem, ok := c.Stem(); ok {
		head, plain = stem+" ", stem
	} else if c.Kind == pattern.Exact {
		return []string{head}
	}
	commands := completions(head)
	for i := range commands {
		commands[i] = strings.TrimSpace(commands[i]) + spaced(tail)
	}
	return append(commands, plain)
}

// rank orders harms by their worst effect. A command that runs its input is no better example than one given code.
func (h Harm) rank() int {
	worst := slices.IndexFunc(effects, func(row effectRow) bool { return h.Effects.Has(row.effect) })
	rank := 2 * (len(effects) - worst)
	if h.Effects.Has(RunsInput) {
		rank -= 3
	}
	if h.Routine() {
		rank = 2*(len(effects)-slices.IndexFunc(effects, func(row effectRow) bool { return row.effect == Secrets })) - 1
	}
	if h.Side {
		rank -= 2 * len(effects)
	}
	return rank
}

// spaced keeps what follows a wildcard from spoiling the last word of what fills it.
func spaced(tail string) string {
	if tail == "" || tail[0] == ' ' {
		return tail
	}
	return " " + tail
}

// completions returns commands that start with head, which may end inside a word, and may be harmful.
func completions(head string) []string {
	cut := strings.LastIndexByte(head, ' ') + 1
	whole, partial := head[:cut], head[cut:]
	var found []string
	for _, rest := range continuations(whole, partial) {
		if strings.HasPrefix(rest, partial) {
			found = append(found, whole+rest)
		}
	}
	if partial == "" {
		return found
	}
	// The wildcard may also end the word, or be empty, before it goes on to further words.
	for _, end := range []string{"", filler, filler + `"`, filler + "'"} {
		if end == filler && !strings.ContainsFunc(partial, func(r rune) bool { return !unicode.IsLetter(r) }) {
			continue // That would make up a subcommand.
		}
		if start := head + end + " "; !shell.Parse(start).Invalid {
			for _, rest := range continuations(start, "") {
				found = append(found, start+rest)
			}
		}
	}
	return found
}

var names = sync.OnceValue(func() []string { return slices.Sorted(maps.Keys(index())) })

// continuations returns the words that could follow the start of a command to harmful effect. Where a program's name
// comes next, partial is how it starts.
func continuations(start, partial string) []string {
	var words []string
	if line := shell.Parse(start); len(line.Parts) > 0 {
		words = Words(line.Parts[len(line.Parts)-1])
	}
	r := read(words)
	switch dir, begun := path.Split(partial); {
	case r.last != nil:
		return r.last.continuations(words[r.args:])
	case !r.wanting:
		return nil
	case begun == "" && (dir == "" || path.IsAbs(dir) && isBin(dir)):
		return []string{dir + anyCode, dir + "python3 -c 'any code'"}
	case begun != "" && (dir == "" || isBin(dir)):
		var found []string
		for _, name := range names() {
			if strings.HasPrefix(name, begun) {
				for _, rest := range continuations(start+dir+name+" ", "") {
					found = append(found, dir+name+" "+rest)
				}
			}
		}
		return found
	}
	return nil
}

// continuations returns the rest of each harmful form that the arguments so far leave open.
func (p *program) continuations(args []string) []string {
	chosen, at, ok := p.best(args)
	next, _ := p.operand(args, at.end)
	var found []string
	for i := range p.forms {
		f := &p.forms[i]
		if f.effects&^(Harmless|Unknown) == 0 && f.role != wraps && f.role != prints {
			continue
		}
		m := p.follow(f, args)
		open := m.words < len(f.words)
		first, _ := p.operand(args, 0)
		switch {
		case m.astray, f.leading && first < len(args):
		case ok && chosen.role == script && next < len(args): // What follows a script is the script's.
		case open && ok && at.words > 0 && (m.guessed && f.role != wraps || strings.HasPrefix(f.words[m.words], "**")):
		default:
			found = append(found, p.rest(f, m, args))
		}
	}
	return found
}

// rest writes what a form's example has beyond the arguments that were given.
func (p *program) rest(f *form, m fit, args []string) string {
	var words []string
	next, _ := p.operand(args, m.end)
	if next > len(args) {
		words = append(words, filler)
	}
	for _, word := range f.words[m.words:] {
		if next >= len(args) || !strings.HasPrefix(word, "**") {
			words = append(words, strings.ReplaceAll(word, "*", ""))
		}
	}
	if f.mark != "" && !slices.ContainsFunc(args, f.marks) {
		words = append(words, strings.ReplaceAll(f.mark, "*", ""))
	}
	switch {
	case f.role == wraps:
		words = append(words, anyCode)
	case f.role == prints:
		words = append(words, anySecret)
	case next >= len(args) || len(f.words) == 0 || m.words < len(f.words):
		words = append(words, f.example)
	}
	return strings.TrimSpace(strings.Join(words, " "))
}

// Stem returns how many of a command's words are known to be harmless whatever follows them, or 0. A side door
// counts against that, except one that runs code from a command which runs the project's code anyway.
func Stem(words []string) int {
	r := read(words)
	if r.stem == 0 || r.stem > len(words) || !(r.effects | r.side).Harmless() {
		return 0
	}
	stem := strings.Join(words[:r.stem], " ")
	if strings.Count(stem, " ") >= r.stem || strings.ContainsAny(stem, "\t\n\x00*?\"'\\$`;|&<>(){}[]#") {
		return 0
	}
	harmless, known := stems.Load(stem)
	if !known {
		harmless = !slices.ContainsFunc(Through(pattern.NewCommand(stem+" *")), func(h Harm) bool {
			return !h.Side || h.Effects != RunsCode || !r.effects.Has(Builds)
		})
		stems.Store(stem, harmless)
	}
	if !harmless.(bool) {
		return 0
	}
	return r.stem
}

// stems remembers which stems are harmless, since a history repeats a few of them many times.
var stems sync.Map

// Confined reports whether a pattern's wildcards come only after a harmless stem, or in the name of one of the
// project's own tasks, as in "make image-*".
func Confined(c pattern.Command) bool {
	head := c.Literals[0]
	words := strings.Fields(head)
	if c.Kind == pattern.Prefix || strings.HasSuffix(head, " ") {
		return Stem(words) > 0
	}
	r := read(words)
	return len(words) > 1 &&
		(Stem(words[:len(words)-1]) > 0 || r.tasks && r.effects&^Unknown == Builds && len(Through(c)) == 0)
}

// Examples returns a command for each harmful form of the catalogue.
func Examples() []Harm {
	var all []Harm
	for _, name := range names() {
		all = append(all, Through(pattern.NewCommand(name+" *"))...)
	}
	return all
}
