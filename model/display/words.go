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

// List joins items as in "a, b and c".
func List(items []string) string {
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}

// Span formats a length of time in the largest unit that is precise enough. Anything shorter than a minute is shown as
// a minute.
func Span(d time.Duration) string {
	const day = 24 * time.Hour
	switch {
	case d < time.Hour:
		return Count(max(int(d/time.Minute), 1), "minute")
	case d < 2*day:
		return Count(int(d/time.Hour), "hour")
	}
	return Count(int(d/day), "day")
}

// Ago says roughly how long before now something happened.
func Ago(then, now time.Time) string {
	if now.Sub(then) < time.Minute {
		return "just now"
	}
	return Span(now.Sub(then)) + " ago"
}

// Capital starts a phrase with a capital letter, unless it starts with a name such as defaultMode or permtui.
func Capital(phrase string) string {
	word, _, _ := strings.Cut(phrase, " ")
	first, size := utf8.DecodeRuneInString(word)
	isName := word == "permtui" || strings.ContainsFunc(word, func(r rune) bool { return unicode.IsUpper(r) || r == '.' })
	if isName || first == utf8.RuneError {
		return phrase
	}
	return string(unicode.ToUpper(first)) + phrase[size:]
}

// Sentence turns a phrase, such as an error's text, into a sentence.
func Sentence(phrase string) string {
	if phrase == "" || strings.HasSuffix(phrase, ".") || strings.HasSuffix(phrase, "?") {
		return Capital(phrase)
	}
	return Capital(phrase) + "."
}

// Prose takes Markdown's emphasis and code marks out of a rule that was written for a model.
func Prose(markdown string) string {
	return strings.NewReplacer("**", "", "`", "").Replace(markdown)
}
