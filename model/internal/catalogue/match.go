package catalogue

import (
	"slices"
	"strings"

	"permtui/model/internal/pattern"
	"permtui/model/kind"
)

// Match is a form that fits a command's arguments.
type Match struct {
	Form *Form
	// Subcommand holds the arguments that matched the form's words.
	Subcommand []string
	// Values holds the options' values and then the operands. Of a role that takes the rest, it has the first word.
	Values []Value
	// Unlisted is the first option that the form does not allow, or "".
	Unlisted string
	// Help reports --help or --version, and DryRun --dry-run, among the program's own options.
	Help, DryRun bool
}

// Value is an argument, or its end, in a role.
type Value struct {
	Role Role
	// Index is the argument's place, and Offset is where the value starts in it.
	Index, Offset int
	// IsOption reports the value of an option, which cannot be taken for an option itself.
	IsOption bool
}

// Match returns the forms that decide what a command does: the first harmless form that fits, if any, after the
// harmful forms that fit above it.
func (p *Program) Match(args []string) []Match {
	var matches []Match
	for _, f := range p.Forms {
		m, ok := p.fit(f, args)
		if !ok {
			continue
		}
		matches = append(matches, m)
		if f.Harm == "" {
			break
		}
	}
	return matches
}

// fitting is the state of one form's pass over the arguments.
type fitting struct {
	program *Program
	form    *Form
	args    []string
	match   Match
	// words counts the form's words that were found, and operands holds the places of the arguments after them.
	words    int
	operands []int
	// given holds the options that were found, with their values in lower case.
	given []need
	// afterUnlisted reports that the argument before was an unlisted option, and so may have taken this one as its value.
	afterUnlisted bool
}

func (p *Program) fit(f *Form, args []string) (Match, bool) {
	if first := slices.IndexFunc(f.words, func(w []string) bool { return w != nil }); first >= 0 &&
		!slices.ContainsFunc(args, func(arg string) bool { return p.matchesWord(f.words[first], arg) }) {
		return Match{}, false
	}
	t := fitting{program: p, form: f, args: args, match: Match{Form: f}}
	fits := t.read() && t.words == len(f.words) && t.hasNeeds() && t.assignRoles()
	return t.match, fits
}

// read goes through the arguments, and reports whether they agree with the form as far as they go.
func (t *fitting) read() bool {
	p, f, args, ended := t.program, t.form, t.args, false
	for i := 0; i < len(args) && !t.atRest(); i++ {
		switch arg := args[i]; {
		case arg == "--" && !ended:
			// A build tool hands what follows to another, whose options must be understood too.
			ended, t.afterUnlisted = !slices.Contains(f.Kinds, kind.Build), false
			t.given = append(t.given, need{name: "--"})
		case len(arg) > 1 && arg[0] == '-' && !ended && !t.startsRest(arg):
			i = t.option(i)
		case !t.operand(i):
			return false
		default:
			ended = ended || p.optionsFirst
		}
	}
	return true
}

// nextRole returns the role of the next operand, as long as no place before it takes several.
func (t *fitting) nextRole() Role {
	if n := len(t.operands); t.words == len(t.form.words) && n < len(t.form.operands) {
		return t.form.operands[n].role
	}
	return ""
}

// atRest reports that an operand has been found whose role takes the remaining words.
func (t *fitting) atRest() bool {
	n := len(t.operands)
	return n > 0 && n <= len(t.form.operands) && t.form.operands[n-1].role.TakesRest()
}

// startsRest reports an option that belongs to find's expression, and not before it.
func (t *fitting) startsRest(arg string) bool {
	_, listed := t.lookUp(arg)
	return t.nextRole() == FindExpression && !listed && arg != "--help" && arg != "--version"
}

func (t *fitting) operand(i int) bool {
	afterUnlisted := t.afterUnlisted
	t.afterUnlisted = false
	if t.words == len(t.form.words) {
		t.operands = append(t.operands, i)
		return true
	}
	at := t.words
	skips := t.form.words[at] == nil
	if skips {
		at++
	}
	if t.program.matchesWord(t.form.words[at], t.args[i]) {
		t.words, t.match.Subcommand = at+1, append(t.match.Subcommand, t.args[i])
		return true
	}
	if skips {
		t.match.Values = append(t.match.Values, Value{Role: Text, Index: i})
	}
	return skips || afterUnlisted && !t.form.IsEveryday()
}

func (p *Program) matchesWord(alternatives []string, arg string) bool {
	if p.ignoresCase {
		arg = strings.ToLower(arg)
	}
	return slices.ContainsFunc(alternatives, func(want string) bool { return matchesPattern(want, arg) })
}

func matchesPattern(want, text string) bool {
	if want != "" && text != "" && want[0] != '*' && want[0] != text[0] {
		return false // This settles most comparisons.
	}
	if start, _, isPattern := strings.Cut(want, "*"); !isPattern || !strings.HasPrefix(text, start) {
		return want == text
	}
	return pattern.NewGlob(want).Match(text)
}

// isGlobal reports an option of the program that stands before the subcommand, which may have one of the same name.
func (t *fitting) isGlobal(name string) bool {
	_, listed := t.program.options.find(name)
	return listed && t.words == 0 && len(t.form.words) > 0
}

// note records that an option was given.
func (t *fitting) note(name, value string) {
	if !t.isGlobal(name) {
		t.given = append(t.given, need{name, value})
	}
}

func (t *fitting) lookUp(name string) (Role, bool) {
	if role, ok := t.form.options.find(name); ok && !t.isGlobal(name) {
		return role, true
	}
	return t.program.options.find(name)
}

// option reads the option at i, and returns the place of the last argument that it takes.
func (t *fitting) option(i int) int {
	t.afterUnlisted = false
	arg := t.args[i]
	name, value, attached := strings.Cut(arg, "=")
	valueAt := len(name) + 1
	if t.program.ignoresCase {
		name, _, _ = strings.Cut(strings.ToLower(name), ":")
	}
	t.noteGeneral(name, value)
	role, listed := t.lookUp(name)
	if !listed {
		if full := t.unabbreviated(name); full != "" {
			name = full
			role, listed = t.lookUp(name)
		}
	}
	switch {
	case listed && attached:
		t.addValue(name, role, i, valueAt)
	case listed && role != "" && i+1 < len(t.args):
		t.addValue(name, role, i+1, 0)
		return i + 1
	case listed:
		t.note(name, "")
	case arg[1] != '-' && !t.program.ignoresCase && !t.program.neverBundles:
		return t.bundle(i)
	default:
		t.unlisted(name)
		t.afterUnlisted = !attached
		if attached {
			t.addValue(name, "", i, valueAt)
		}
	}
	return i
}

// noteGeneral notes the options that mean the same to every program.
func (t *fitting) noteGeneral(name, value string) {
	switch name {
	case "--help", "-help", "-?":
		_, listed := t.lookUp(name)
		t.match.Help = t.match.Help || !listed
	case "-h", "--version": // With a value, these name a host or a version.
		_, listed := t.lookUp(name)
		t.match.Help = t.match.Help || !listed && t.args[len(t.args)-1] == name
	case "--dry-run", "--dryrun", "-dry-run", "-whatif":
		t.match.DryRun = value != "false" && value != "none" && value != "0"
	case "--no-dry-run":
		t.match.DryRun = false
	}
}

// unabbreviated returns the option that the program would take an unlisted one for, or "". Only a form that is not
// everyday work relies on that.
func (t *fitting) unabbreviated(name string) string {
	const shortest = len("--x")
	isLong := t.program.ignoresCase || len(name) >= shortest && name[1] == '-'
	if !t.program.abbreviates || !isLong || t.form.IsEveryday() && len(t.form.needs) == 0 {
		return ""
	}
	full := t.form.options.complete(name)
	if full != "" {
		t.unlisted(name)
	}
	return full
}

// bundle reads one-letter options that share a dash. One that takes a value takes the rest of the word, or the next.
func (t *fitting) bundle(i int) int {
	arg := t.args[i]
	if _, ok := t.lookUp("-NUM"); ok && strings.Trim(arg[1:], "0123456789") == "" {
		return i
	}
	for at := 1; at < len(arg); at++ {
		if arg[at] == '=' {
			t.addValue(arg[:at], "", i, at+1)
			break
		}
		name := "-" + arg[at:at+1]
		role, listed := t.lookUp(name)
		switch {
		case !listed:
			t.unlisted(name)
			t.afterUnlisted = true
		case role != "" && at+1 < len(arg):
			t.afterUnlisted = false
			t.addValue(name, role, i, at+1)
			return i
		case role != "" && i+1 < len(t.args):
			t.afterUnlisted = false
			t.addValue(name, role, i+1, 0)
			return i + 1
		default:
			t.note(name, "")
		}
	}
	return i
}

func (t *fitting) unlisted(option string) {
	if t.match.Unlisted == "" && !t.form.TakesAnyOption() && !t.program.options.table().any {
		t.match.Unlisted = option
	}
}

// addValue notes an option's value. That of an option which is not known to take one may be anything, a path too.
func (t *fitting) addValue(name string, role Role, index, offset int) {
	if role == "" {
		role = Word
	}
	t.note(name, strings.ToLower(t.args[index][offset:]))
	t.match.Values = append(t.match.Values, Value{Role: role, Index: index, Offset: offset, IsOption: true})
}

func (t *fitting) hasNeeds() bool {
	return !slices.ContainsFunc(t.form.needs, func(alternatives []need) bool { return !t.has(alternatives) })
}

// has reports whether one of some required options was given.
func (t *fitting) has(alternatives []need) bool {
	for _, given := range t.given {
		for _, n := range alternatives {
			if n.name == given.name && (n.value == "" && given.value != "false" ||
				n.value != "" && matchesPattern(n.value, given.value)) {
				return true
			}
		}
	}
	return false
}

// assignRoles gives each operand its role. An everyday form fits only if it has a place for every one.
func (t *fitting) assignRoles() bool {
	spare := len(t.operands)
	for _, o := range t.form.operands {
		if !o.optional && !o.many {
			spare--
		}
	}
	if spare < 0 {
		return false
	}
	rest := t.operands
	for _, o := range t.form.operands {
		n := 1
		if o.many {
			n, spare = spare, 0
		} else if o.optional {
			n = min(spare, 1)
			spare -= n
		}
		for _, index := range rest[:n] {
			t.match.Values = append(t.match.Values, Value{Role: o.role, Index: index})
		}
		rest = rest[n:]
	}
	return len(rest) == 0 || !t.form.IsEveryday()
}
