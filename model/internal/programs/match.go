package programs

import (
	"cmp"
	"slices"
	"strings"
)

// fit is how far a call's arguments follow the words of a form.
type fit struct {
	// words counts the form's words that were found, and end is the index after the last of them.
	words, end int
	// guessed reports that an option was passed over of which the catalogue does not say whether it takes a value.
	guessed bool
	// astray reports an operand that is not the form's next word.
	astray bool
}

func isOption(word string) bool { return len(word) > 1 && word[0] == '-' }

// skip returns how many words the option at the start of args takes up, and whether the row declares it.
func (p *program) skip(args []string) (n int, declared bool) {
	name, _, attached := strings.Cut(args[0], "=")
	switch {
	case slices.Contains(p.options, name+"=") && !attached:
		return 2, true
	case slices.Contains(p.options, name+"="), slices.Contains(p.options, name), name == "--":
		return 1, true
	}
	// A value may follow a short option directly, as in -j4.
	return 1, len(name) > 2 && name[1] != '-' && slices.Contains(p.options, name[:2]+"=")
}

// operand returns the index of the first operand from an index on. It is past the end if an option lacks its value.
func (p *program) operand(args []string, from int) (at int, guessed bool) {
	for at = from; at < len(args) && isOption(args[at]); {
		n, declared := p.skip(args[at:])
		at, guessed = at+n, guessed || !declared
	}
	return at, guessed
}

// follow matches a form's words against the arguments, until either runs out.
func (p *program) follow(f *form, args []string) (m fit) {
	for at := 0; m.words < len(f.words) && at < len(args); {
		want, many := f.words[m.words], 0
		if strings.HasPrefix(want, "**") {
			want, many = f.words[m.words+1], 1
		}
		switch arg := args[at]; {
		case wordMatches(want, arg):
			at++
			m.words, m.end = m.words+1+many, at
		case isOption(arg):
			n, declared := p.skip(args[at:])
			at, m.guessed = at+n, m.guessed || !declared && many == 0
		case many > 0:
			at++
		default:
			m.astray = true
			return m
		}
	}
	return m
}

func wordMatches(want, arg string) bool {
	if start, _, open := strings.Cut(want, "*"); open {
		return strings.HasPrefix(arg, start) && !isOption(arg)
	}
	return want == arg
}

// best returns the form without a mark that says most about a call, with the effects of all that say as much.
func (p *program) best(args []string) (best form, at fit, ok bool) {
	rank := func(m fit) []int {
		sure := 0
		if !m.guessed && m.words > 0 {
			sure = 1
		}
		return []int{sure, m.words, -m.end}
	}
	for _, f := range p.within(args) {
		if f.mark != "" {
			continue
		}
		m := p.follow(f, args)
		// Options before an operand of any name say nothing about which subcommand this is.
		if last := len(f.words) - 1; m.guessed && last > 0 && f.words[last][0] == '*' && p.surely(f.words[:last], args) {
			m.guessed = false
		}
		switch order := cmp.Or(slices.Compare(rank(m), rank(at)), f.named()-best.named()); {
		case m.words < len(f.words):
		case !ok || order > 0:
			best, at, ok = *f, m, true
		case order == 0:
			best.effects, best.role, best.side = best.effects|f.effects, max(best.role, f.role), best.side && f.side
		}
	}
	return best, at, ok
}

// surely reports whether the arguments start with these words, past the options that the row declares.
func (p *program) surely(words, args []string) bool {
	m := p.follow(&form{words: words}, args)
	return m.words == len(words) && !m.guessed
}

// branches reports whether the row has subcommands below a form, other than side doors.
func (p *program) branches(f *form) bool {
	if len(f.words) == 0 && len(p.byWord) > 0 {
		return true
	}
	return slices.ContainsFunc(p.within(f.words), func(other *form) bool {
		return !other.side && len(other.words) > len(f.words) && slices.Equal(other.words[:len(f.words)], f.words)
	})
}

// marked returns the effects of the marks among a call's own arguments, with those of side doors apart.
func (p *program) marked(args []string) (plain, side Effects) {
	first, _ := p.operand(args, 0)
	for _, f := range p.within(args) {
		among := args
		if f.leading {
			among = args[:min(first, len(args))]
		}
		switch {
		case f.mark == "" || !slices.ContainsFunc(among, f.marks) || p.follow(f, args).words < len(f.words):
		case f.side:
			side |= f.effects
		default:
			plain |= f.effects
		}
	}
	return plain, side
}

// marks reports whether an argument is the form's mark: alone, with a value, cut short, or among other letters.
func (f *form) marks(arg string) bool {
	mark, _, _ := strings.Cut(f.mark, "=")
	name, _, _ := strings.Cut(arg, "=")
	switch {
	case mark[0] != '-':
		return wordMatches(mark, arg)
	case !isOption(arg):
		return false
	case len(mark) == len("-f"):
		return arg[1] != '-' && strings.Contains(name[1:], mark[1:])
	case mark[1] == '-':
		return len(name) > len("--x") && strings.HasPrefix(mark, name)
	}
	return strings.EqualFold(strings.TrimLeft(name, "-"), mark[1:])
}

// named is 0 for a form that ends in an operand of any name, which gives way to one that says more, and otherwise 1.
func (f *form) named() int {
	if len(f.words) > 0 && f.words[len(f.words)-1][0] == '*' && !strings.HasPrefix(f.words[len(f.words)-1], "**") {
		return 0
	}
	return 1
}
