// Package wordlist searches lists of words that are kept as text, and so need no table built at start-up. It also finds
// the word that a misspelling is nearest to.
package wordlist

import (
	"slices"
	"strings"
)

// Has reports whether word is one of the words of list, which white space separates.
func Has(list, word string) bool {
	for at := 0; word != ""; at++ {
		i := strings.Index(list[at:], word)
		if i < 0 {
			break
		}
		at += i
		if end := at + len(word); (at == 0 || list[at-1] <= ' ') && (end == len(list) || list[end] <= ' ') {
			return !strings.ContainsAny(word, " \t\n")
		}
	}
	return false
}

// HasAny reports whether any of words is in list.
func HasAny(list string, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return Has(list, word) })
}
