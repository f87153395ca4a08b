package model

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// folded is a name without its letter case, separators and quotes: soft_deny, softDeny and 'Soft deny' are one.
func folded(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// parseName finds the choice that a typed name stands for. A choice's own name comes before another's alias.
func parseName[T ~string](what, name string, choices []T, aliases func(T) []string) (T, error) {
	typed := folded(name)
	alike := func(other string) bool { return typed != "" && folded(other) == typed }
	names := make([]string, len(choices))
	for i, c := range choices {
		if names[i] = string(c); alike(names[i]) {
			return c, nil
		}
	}
	for _, c := range choices {
		if slices.ContainsFunc(aliases(c), alike) {
			return c, nil
		}
	}
	return "", fmt.Errorf("unknown %s %q; use one of %s", what, name, strings.Join(names, ", "))
}
