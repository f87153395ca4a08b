package wordlist

import (
	"strings"
	"unicode"
)

// Fold returns a name without its letter case, separators and quotes: soft_deny, softDeny and 'Soft deny' are one.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// Nearest returns the known name that a misspelt one most likely stands for, or "" if none is close.
func Nearest(name string, known []string) string {
	name = Fold(name)
	nearest, least := "", min(len(name)/4, 2)+1
	for _, other := range known {
		folded := Fold(other)
		if gap := len(folded) - len(name); gap < least && -gap < least {
			if d := distance(name, folded); d < least {
				nearest, least = other, d
			}
		}
	}
	return nearest
}

// distance counts the insertions, deletions, replacements and swaps of neighbours that turn a into b.
func distance(a, b string) int {
	d := make([][]int, len(a)+1)
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			switch {
			case i == 0 || j == 0:
				d[i][j] = i + j
			case a[i-1] == b[j-1]:
				d[i][j] = d[i-1][j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				d[i][j] = 1 + min(d[i-1][j], d[i][j-1], d[i-2][j-2])
			default:
				d[i][j] = 1 + min(d[i-1][j], d[i][j-1], d[i-1][j-1])
			}
		}
	}
	return d[len(a)][len(b)]
}
