// Package display escapes and shortens untrusted text for a terminal, and formats numbers, plurals and times.
package display

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Line returns text as one line that is safe to print: it holds nothing that a terminal would interpret. Control
// characters, bidirectional and other invisible characters, and bytes that are not UTF-8 become escapes such as \n,
// \x1b and \u202e.
func Line(text string) string { return visible(text, false) }

// Block escapes text as Line does, but keeps line feeds.
func Block(text string) string { return visible(text, true) }

func visible(text string, keepLines bool) string {
	if !strings.ContainsFunc(text, Hidden) {
		return text
	}
	var b strings.Builder
	var quoted []byte
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == utf8.RuneError && size == 1:
			b.WriteString(`\x` + strconv.FormatUint(uint64(text[0]), 16))
		case r == utf8.RuneError || !Hidden(r) || r == '\n' && keepLines:
			b.WriteRune(r)
		default:
			quoted = strconv.AppendQuoteRuneToASCII(quoted[:0], r)
			b.Write(quoted[1 : len(quoted)-1])
		}
		text = text[size:]
	}
	return b.String()
}

// Hidden reports whether a terminal might treat r as a control code, or show nothing for it. utf8.RuneError counts,
// since it may stand for a stray byte.
func Hidden(r rune) bool {
	if r < unicode.MaxASCII {
		return r < ' '
	}
	return r == utf8.RuneError || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp)
}
