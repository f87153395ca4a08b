package denial

import (
	"slices"

	"permtui/model"
)

// CitedRule returns the first of the rules that a classifier's reason names by its label, or nil.
func CitedRule(reason string, rules []model.Entry) *model.Entry {
	labels := slices.DeleteFunc(cited(reason), func(label string) bool { return label == "" })
	if i := slices.IndexFunc(rules, func(rule model.Entry) bool { return named(rule.Text, labels...) }); i >= 0 {
		return &rules[i]
	}
	return nil
}
