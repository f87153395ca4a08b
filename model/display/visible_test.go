package display_test

import (
	"strings"
	"testing"
	"unicode"

	"permtui/model/display"
)

func TestLine(t *testing.T) {
	for text, want := range map[string]string{
		"plain é 日本語 \ufffd \\n": "plain é 日本語 \ufffd \\n",
		"\x1b]0;title\a":         `\x1b]0;title\a`,
		"a\r\nb\tc\x00\x7f":      `a\r\nb\tc\x00\x7f`,
		"\u009b31m":              `\u009b31m`,
		"\u202egnp.exe\u2066":    `\u202egnp.exe\u2066`,
		"a\u200bb\u2028\ufeff":   `a\u200bb\u2028\ufeff`,
		"\U000e0041":             `\U000e0041`,
		"caf\xe9\x9b":            `caf\xe9\x9b`,
	} {
		if got := display.Line(text); got != want {
			t.Errorf("Line(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestBlockKeepsOnlyLineFeeds(t *testing.T) {
	if got, want := display.Block("a\r\n\x1b[2J\nb"), "a\\r\n\\x1b[2J\nb"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNoControlOrBidirectionalCharacterGetsThrough(t *testing.T) {
	var all strings.Builder
	for r := range rune(0x10000) {
		all.WriteRune(r)
	}
	for _, r := range display.Line(all.String()) {
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			t.Errorf("%U gets through", r)
		}
	}
}
