// Package wordlist searches lists of words that are kept as text, and so need no table built at start-up.
package wordlist

import "strings"

// Has reports whether word is one of the words of list, which white space separates.
func Has(list, word string) bool {
	if strings.Contains(list, word) {
		for other := range strings.FieldsSeq(list) {
			if other == word {
				return true
			}
		}
	}
	return false
}
