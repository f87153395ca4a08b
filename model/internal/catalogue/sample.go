package catalogue

import (
	"maps"
	"slices"
	"strings"
)

// Continuation is one way to go on from a command's first arguments to one of its program's forms.
type Continuation struct {
	Form *Form
	// Words holds the further subcommand and options, and Values the operands or the option's value after them.
	Words  []string
	Values []Role
	// Optional reports that the last of Words is an option that the form allows, and does not require.
	Optional bool
	// HasOperands reports that the first arguments have gone past the subcommand.
	HasOperands bool
}

// Continuations returns how arguments can go on to each form. With every, it gives each alternative of a word or a
// required option, and otherwise the first. A "*" in a word becomes "x".
func (p *Program) Continuations(args []string, every bool) []Continuation {
	var all []Continuation
	for _, f := range p.Forms {
		t := fitting{program: p, form: f, args: args}
		if !t.read() {
			continue
		}
		base := Continuation{Form: f, HasOperands: len(t.operands) > 0}
		if t.atRest() {
			if t.hasNeeds() {
				return append(all, base) // The remaining words are not this program's.
			}
			continue
		}
		choices, values := t.missing()
		base.Values = values
		for _, words := range combinations(choices, every) {
			base.Words = words
			all = append(all, base)
		}
		if len(choices) == 0 || t.words < len(f.words) {
			all = append(all, t.withOptions(all[len(all)-1])...)
		}
	}
	return all
}

// missing returns the alternatives for each word and option that the form still lacks, and the roles that follow them.
func (t *fitting) missing() (choices [][]string, values []Role) {
	for _, alternatives := range t.form.words[t.words:] {
		if alternatives != nil {
			choices = append(choices, alternatives)
		}
	}
	for _, alternatives := range t.form.needs {
		if t.has(alternatives) {
			continue
		}
		var options []string
		role, _ := t.form.options.find(alternatives[0].name)
		for _, n := range alternatives {
			if other, _ := t.form.options.find(n.name); other == role {
				options = append(options, strings.TrimSpace(n.name+" "+n.value))
			}
		}
		choices = append(choices, options)
		if role != "" && alternatives[0].value == "" {
			values = append(values, role)
		}
	}
	for i, o := range t.form.operands {
		if i >= len(t.operands) || o.many || o.role == Target {
			values = append(values, o.role)
		}
	}
	return choices, values
}

// combinations takes the first of each list of alternatives and, with every, each other one in turn.
func combinations(choices [][]string, every bool) [][]string {
	first := make([]string, len(choices))
	for i, alternatives := range choices {
		first[i] = strings.ReplaceAll(alternatives[0], "*", "x")
	}
	all := [][]string{first}
	for i := 0; every && i < len(choices); i++ {
		for _, other := range choices[i][1:] {
			words := slices.Clone(first)
			words[i] = strings.ReplaceAll(other, "*", "x")
			all = append(all, words)
		}
	}
	return all
}

// withOptions adds to a continuation one of the form's options for each role that is more than text.
func (t *fitting) withOptions(base Continuation) []Continuation {
	roles := t.form.options.table().roles
	var all []Continuation
	seen := []Role{"", Text}
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(roles))) {
		if role := roles[name]; !slices.Contains(seen, role) {
			seen = append(seen, role)
			c := base
			c.Words, c.Values, c.Optional = slices.Concat(base.Words, []string{name}), []Role{role}, true
			all = append(all, c)
		}
	}
	return all
}

// HasSubcommands reports a program whose first operand chooses what it does, as git's does.
func (p *Program) HasSubcommands() bool {
	return slices.ContainsFunc(p.Forms, func(f *Form) bool { return len(f.words) > 0 })
}
