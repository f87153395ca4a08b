package denial

import "slices"

// CitedRule returns the first of the rules that a classifier's reason names by its label, or "".
func CitedRule(reason string, rules []string) string {
	labels := cited(reason)
	if i := slices.IndexFunc(rules, func(rule string) bool { return named(rule, labels...) }); i >= 0 {
		return rules[i]
	}
	return ""
}
