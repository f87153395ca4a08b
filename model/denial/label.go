package denial

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"permtui/model"
)

// Label returns the rule's label that a classifier's reason starts with, in square brackets, or "".
func Label(reason string) string {
	rest, opened := strings.CutPrefix(strings.TrimLeft(reason, "* \t\n"), "[")
	label, _, closed := strings.Cut(rest, "]")
	if !opened || !closed || words(label) == "" {
		return ""
	}
	return strings.TrimSpace(label)
}

// words reduces text to its words in lower case, one space apart. A model writes the reason, and may spell a label
// with other case, punctuation or spacing than its rule does.
func words(text string) string {
	separates := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) && !unicode.IsMark(r) }
	return strings.Join(strings.FieldsFunc(strings.ToLower(norm.NFKC.String(text)), separates), " ")
}

// sameLabel reports whether two labels differ in nothing but case, punctuation and spacing.
func sameLabel(a, b string) bool {
	a, b = strings.ReplaceAll(words(a), " ", ""), strings.ReplaceAll(words(b), " ", "")
	return a != "" && a == b
}

// mentions reports whether the phrase's words appear in order somewhere in the text.
func mentions(text, phrase string) bool {
	phrase = words(phrase)
	return phrase != "" && strings.Contains(" "+words(text)+" ", " "+phrase+" ")
}

var (
	bracketed     = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\[([^\[\]]+)`) })
	listSeparator = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[,;:+|/&()]| and | [-–—] `) })
)

// cited returns everything in a reason that may be a rule's label: the text in brackets, each item of a list in
// brackets, and the text before a colon at the start.
func cited(reason string) []string {
	labels := []string{model.Label(reason)}
	for _, match := range bracketed().FindAllStringSubmatch(norm.NFKC.String(reason), -1) {
		labels = append(append(labels, match[1]), listSeparator().Split(match[1], -1)...)
	}
	return labels
}

// ruleName returns what a classifier would call a rule: its label, or else its whole text.
func ruleName(rule string) string {
	if label := model.Label(rule); label != "" {
		return label
	}
	if label := Label(rule); label != "" {
		return label
	}
	return rule
}

// named reports whether one of the labels is the rule's.
func named(rule string, labels ...string) bool {
	name := ruleName(rule)
	return slices.ContainsFunc(labels, func(label string) bool { return sameLabel(label, name) })
}
