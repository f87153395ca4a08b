package look

import (
	"regexp"
	"sync"

	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
)

// inlinePattern matches `code` and **bold** text.
var inlinePattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("`([^`]+)`|\\*\\*([^*]+)\\*\\*") })

// Markdown sets a line's code and bold text apart, and drops only their marks.
func Markdown(tone theme.Tone, line string) []text.Span {
	var spans []text.Span
	at := 0
	for _, m := range inlinePattern().FindAllStringSubmatchIndex(line, -1) {
		spans = append(spans, text.In(tone, line[at:m[0]]))
		if isCode := m[2] >= 0; isCode {
			spans = append(spans, text.In(theme.Tool, line[m[2]:m[3]]))
		} else {
			spans = append(spans, Markdown(theme.Strong, line[m[4]:m[5]])...)
		}
		at = m[1]
	}
	return append(spans, text.In(tone, line[at:]))
}
