package model

import "strings"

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
