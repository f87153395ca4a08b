package display

import (
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// Number writes a count with thousands separators.
func Number(n int) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Count writes a number with its noun, as in "1 rule", "1,042 rules" and "2 entries".
func Count(n int, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "ry"):
		noun = noun[:len(noun)-1] + "ies"
	case strings.HasSuffix(noun, "x") || strings.HasSuffix(noun, "ch"):
		noun += "es"
	default:
		noun += "s"
	}
	return Number(n) + " " + noun
}

// Ago says roughly how long before now something happened.
func Ago(then, now time.Time) string {
	const day = 24 * time.Hour
	switch age := now.Sub(then); {
	case age < time.Minute:
		return "just now"
	case age < time.Hour:
		return Count(int(age/time.Minute), "minute") + " ago"
	case age < 2*day:
		return Count(int(age/time.Hour), "hour") + " ago"
	default:
		return Count(int(age/day), "day") + " ago"
	}
}

// Sentence turns a phrase, such as an error's text, into a sentence.
func Sentence(phrase string) string {
	first, size := utf8.DecodeRuneInString(phrase)
	if size == 0 {
		return ""
	}
	// A name such as defaultMode or permtui keeps its case.
	word, _, _ := strings.Cut(phrase, " ")
	if word != "permtui" && !strings.ContainsFunc(word, func(r rune) bool { return unicode.IsUpper(r) || r == '.' }) {
		phrase = string(unicode.ToUpper(first)) + phrase[size:]
	}
	if strings.HasSuffix(phrase, ".") || strings.HasSuffix(phrase, "?") {
		return phrase
	}
	return phrase + "."
}
