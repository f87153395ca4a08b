package programs

import (
	"path"
	"slices"
	"strings"

	"permtui/model/internal/shell"
	"permtui/model/internal/wordlist"
)

// Of returns everything that a Bash command line does.
func Of(command string) Effects {
	e, side := ofLine(command)
	return e | side
}

// ofLine returns the effects of a line, with those that it has by a side door apart.
func ofLine(command string) (e, side Effects) {
	line := shell.Parse(command)
	if line.Dynamic || len(line.Parts) == 0 {
		e = Unknown
	}
	for _, p := range line.Parts {
		own, ownSide := ofPart(p)
		e, side = e|own, side|ownSide
	}
	return e, side
}

// OfPart returns what one command of a line does, with its assignments and redirections.
func OfPart(p shell.Part) Effects {
	e, side := ofPart(p)
	return e | side
}

func ofPart(p shell.Part) (e, side Effects) {
	words := Words(p)
	r := read(words)
	e, side = r.effects, r.side
	var paths Effects
	for i, word := range words {
		if i != len(p.Assigns) { // To run a script is not to change it.
			paths |= OfPath(word)
		}
		if strings.HasPrefix(word, "\x00") && !strings.HasPrefix(word, shell.Home) {
			e |= Unknown // The expansion could be any option.
		}
	}
	for _, r := range p.Redirects {
		switch target := r.Target.Value; {
		case strings.HasPrefix(target, "/dev/tcp/"), strings.HasPrefix(target, "/dev/udp/"):
			e |= Sends
		case r.Target.Unknown:
			e |= Unknown
		case r.Writes && target != "/dev/null":
			e |= Writes | OfPath(target)
		default:
			paths |= OfPath(target)
		}
	}
	if !(e | side).Has(Writes | Destroys | Unknown | System) { // To look at the settings changes nothing.
		paths &^= Permissions
	}
	return e | paths, side
}

// Words returns a command's assignments and words, without their quoting.
func Words(p shell.Part) []string {
	words := make([]string, 0, len(p.Assigns)+len(p.Words))
	for _, w := range p.Assigns {
		words = append(words, w.Raw)
	}
	for _, w := range p.Words {
		words = append(words, w.Value)
	}
	return words
}

// reading is what the catalogue makes of a command's words.
type reading struct {
	// effects leaves out those that come by a side door.
	effects, side Effects
	// stem counts the words that say what the command does, whatever follows them. It is 0 if no such words do.
	stem int
	// last is the innermost program, which is nil if it is unknown or missing, and args is the index of its arguments.
	last *program
	args int
	// wanting reports that the words end where a program's name would come.
	wanting bool
	// tasks reports that the innermost program runs the project's own tasks.
	tasks bool
}

// read follows a command through the programs that wrap it.
func read(words []string) (r reading) {
	const mostWrappers = 16
	at := 0
	for range mostWrappers {
		for ; at < len(words) && isAssignment(words[at]); at++ {
			r.effects |= ofAssignment(words[at])
		}
		if r.wanting = at >= len(words); r.wanting {
			r.last = nil
			return r
		}
		p, sure := find(words[at])
		if r.last, r.args = p, at+1; p == nil {
			r.effects |= unknown(words[at:])
			return r
		} else if !sure {
			r.effects |= Unknown
		}
		s := p.step(words[at], words[at+1:])
		if r.effects, r.side = r.effects|s.effects, r.side|s.side; !s.wraps {
			if r.tasks = s.tasks; s.closed {
				r.stem = r.args + s.end
			}
			return r
		} else if at += 1 + s.end; at > len(words) { // An option still lacks its value.
			return r
		}
	}
	r.effects |= Unknown
	return r
}

// step is what one program does with its arguments.
type step struct {
	effects, side Effects
	// end is the index of the command that it wraps, or else the index after its subcommand.
	end int
	// closed reports that no further subcommand or task can follow.
	wraps, closed, tasks bool
}

func (p *program) step(name string, args []string) step {
	if len(args) == 1 && slices.Contains([]string{"--version", "--help"}, args[0]) ||
		len(args) > 0 && slices.Contains(p.unless, args[len(args)-1]) {
		return step{}
	}
	f, m, ok := p.best(args)
	next, guessed := p.operand(args, m.end)
	own := args
	if f.role == wraps || f.role == script {
		own = args[:min(next, len(args))]
	}
	plain, side := p.marked(own)
	s := step{effects: f.effects | plain, side: side, end: m.end}
	if f.side {
		s.effects, s.side = plain, side|f.effects
	}
	if !ok || m.guessed {
		s.effects |= unknown(args)
		if f.role != wraps {
			return s
		}
	}
	rest := args[min(next, len(args)):]
	if plain != 0 && !plain.Has(RunsInput) { // It was given its code in another way.
		s.effects &^= RunsInput
	}
	switch f.role {
	case wraps:
		s.wraps, s.end = true, next
		s.effects |= wrapper(name, f.effects, rest, guessed)
	case script:
		// A few scripts have a row of their own.
		s.end, s.wraps = next, plain == 0 && len(rest) > 0 && wordlist.Has("manage.py ./manage.py artisan bin/rails", rest[0])
		if plain == 0 && !s.wraps {
			s.effects |= ofScript(rest)
		}
	case task, tasks:
		s.effects |= p.ofTasks(f.role, rest, guessed)
		s.end, s.closed, s.tasks = next+1, f.role == task && len(rest) > 0, !guessed
	default:
		s.closed = !p.branches(&f)
		if !s.closed && len(rest) > 0 && plain == 0 && !f.effects.Has(Grave) {
			s.effects |= unknown(rest)
		}
	}
	return s
}

// wrapper returns what a wrapper does beside running the command that follows it.
func wrapper(name string, own Effects, command []string, guessed bool) Effects {
	switch {
	case guessed:
		return Unknown
	case len(command) == 0 && path.Base(name) == "env": // It prints the environment.
		return Secrets
	case len(command) == 0 && own.Has(Sends): // A shell on the other host takes over.
		return RunsInput
	case len(command) == 0:
		return Unknown
	}
	return 0
}

// ofScript returns what an interpreter does with its operands.
func ofScript(rest []string) Effects {
	if len(rest) == 0 || rest[0] == "-" || rest[0] == "/dev/stdin" {
		return RunsInput
	}
	return unknown(rest)
}

// ofTasks judges the project's own tasks by their names.
func (p *program) ofTasks(r role, rest []string, guessed bool) Effects {
	names := rest[:min(1, len(rest))]
	if r == tasks {
		names = nil
		for at := 0; at < len(rest); {
			names = append(names, rest[at])
			var odd bool
			at, odd = p.operand(rest, at+1)
			guessed = guessed || odd
		}
	}
	if guessed || slices.ContainsFunc(names, func(name string) bool { return !isRoutine(name) }) {
		return Builds | unknown(names)
	}
	return Builds
}

// Hidden returns the command that a rule's author would see in a call, where a runner such as "direnv exec ." or an
// option such as "git -C dir" stands in its way, and the words that do. It takes one such step.
func Hidden(words []string) (by string, command []string, ok bool) {
	if len(words) == 0 {
		return "", nil, false
	}
	p, _ := find(words[0])
	if p == nil {
		return "", nil, false
	}
	args := words[1:]
	if s := p.step(words[0], args); s.wraps && s.end < len(args) {
		return strings.Join(words[:1+s.end], " "), args[s.end:], true
	}
	if first, _ := p.operand(args, 0); first > 0 && first < len(args) && p.branches(&form{}) {
		return strings.Join(words[:1+first], " "), slices.Concat(words[:1], args[first:]), true
	}
	return "", nil, false
}

// HasSubcommands reports a program whose first operand chooses what it does, as git's does.
func HasSubcommands(name string) bool {
	p, _ := find(name)
	return p != nil && p.branches(&form{})
}
