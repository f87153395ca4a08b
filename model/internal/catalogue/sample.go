package catalogue

import (
	"maps"
	"slices"
	"strings"
)

// Samples returns arguments that have the form, for each alternative of its words and required options in turn. A "*"
// in a word becomes "x", and sample gives the text for an operand or a value of a role.
func (f *Form) Samples(sample func(Role) string) [][]string {
	var choices [][]string
	for _, alternatives := range f.words {
		if alternatives != nil {
			choices = append(choices, alternatives)
		}
	}
	for _, alternatives := range f.needs {
		var options []string
		for _, n := range alternatives {
			options = append(options, f.sampleOption(n, sample))
		}
		choices = append(choices, options)
	}
	for _, o := range f.operands {
		choices = append(choices, []string{sample(o.role)})
	}
	first := make([]string, len(choices))
	for i, alternatives := range choices {
		first[i] = fill(alternatives[0])
	}
	all := [][]string{first}
	for i, alternatives := range choices {
		for _, other := range alternatives[1:] {
			args := slices.Clone(first)
			args[i] = fill(other)
			all = append(all, args)
		}
	}
	return all
}

func fill(word string) string { return strings.ReplaceAll(word, "*", "x") }

func (f *Form) sampleOption(n need, sample func(Role) string) string {
	switch role, _ := f.options.find(n.name); {
	case n.value != "":
		return n.name + " " + n.value
	case role != "":
		return n.name + " " + sample(role)
	}
	return n.name
}

// WordCount returns the number of words in the form's subcommand. A sample starts with them.
func (f *Form) WordCount() int {
	return len(slices.DeleteFunc(slices.Clone(f.words), func(alternatives []string) bool { return alternatives == nil }))
}

// Roles returns the roles of the form's operands.
func (f *Form) Roles() []Role {
	roles := make([]Role, len(f.operands))
	for i, o := range f.operands {
		roles[i] = o.role
	}
	return roles
}

// ValueOptions returns the form's own options whose value is more than text, each followed by a sample of its value.
func (f *Form) ValueOptions(sample func(Role) string) []string {
	roles := f.options.table().roles
	var options []string
	for _, name := range slices.Sorted(maps.Keys(roles)) {
		if roles[name] != "" && roles[name] != Text {
			options = append(options, name+" "+sample(roles[name]))
		}
	}
	return options
}

// HasSubcommands reports a program whose first operand chooses what it does, as git's does.
func (p *Program) HasSubcommands() bool {
	return slices.ContainsFunc(p.Forms, func(f *Form) bool { return f.IsEveryday() && len(f.words) > 0 })
}
