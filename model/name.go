package model

import (
	"fmt"
	"slices"
	"strings"

	"permtui/model/internal/wordlist"
)

// parseName finds the choice that a typed name stands for. A choice's own name comes before another's alias.
func parseName[T ~string](what, name string, choices []T, aliases func(T) []string) (T, error) {
	typed := wordlist.Fold(name)
	alike := func(other string) bool { return typed != "" && wordlist.Fold(other) == typed }
	names := make([]string, len(choices))
	for i, c := range choices {
		names[i] = string(c)
		if alike(names[i]) {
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
