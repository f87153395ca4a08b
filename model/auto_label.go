package model

import (
	"cmp"
	"strings"
)

// Labelled returns the rules that start with a prefix, as "claude auto-mode defaults --label" chooses them: case and
// Markdown's asterisks do not count, and a prefix of asterisks alone matches nothing.
func (r *AutoRules) Labelled(prefix string) AutoRules {
	plain := func(text string) string { return strings.ToLower(strings.ReplaceAll(text, "*", "")) }
	wanted := plain(prefix)
	choose := func(l List) []string {
		rules := []string{}
		for _, rule := range r.Of(l) {
			if prefix == "" || wanted != "" && strings.HasPrefix(plain(rule), wanted) {
				rules = append(rules, rule)
			}
		}
		return rules
	}
	return AutoRules{choose(SoftAllow), choose(SoftDeny), choose(HardDeny), choose(Environment)}
}

// Override drafts the custom rule that overrides one built-in rule of a list, while the others stay in effect. It returns
// the list that the draft belongs in, and a sentence on how to finish it.
// See https://code.claude.com/docs/en/auto-mode-config#override-the-block-and-allow-rules.
func Override(l List, builtIn string) (in List, draft, how string) {
	label := cmp.Or(Label(builtIn), "Built-in rule")
	switch l {
	case SoftDeny:
		return SoftAllow, label + ` exception: Despite the "` + label + `" rule, this is allowed: `,
			"Finish the sentence with what is fine, and where."
	case SoftAllow:
		// A soft allow rule wins over a soft deny rule, so only a hard one takes it back.
		return HardDeny, "No " + label + `: Block what the "` + label + `" exception would allow.`,
			"Only a hard deny rule outranks an exception. Narrow the sentence if you mean a part of it."
	case HardDeny:
		return Environment, "Trusted destination: ",
			"No exception lifts a hard deny rule. Naming a destination as yours keeps the rule from applying to it."
	}
	return Environment, label + ": ", "Say what holds for you. It stands beside the built-in entry."
}
