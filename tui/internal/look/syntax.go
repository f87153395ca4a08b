package look

import (
	"regexp"
	"strings"
	"sync"

	"permtui/model"
	"permtui/model/decide"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
)

// Rule splits a rule into coloured spans for its tool, pattern and wildcards. Like every function here, it keeps each
// byte of the text.
func Rule(raw string) []text.Span {
	return enclosed(raw, func(tone theme.Tone, part string) (spans []text.Span) {
		for part != "" {
			literal, _, _ := strings.Cut(part, "*")
			rest := strings.TrimLeft(part[len(literal):], "*")
			if rest == "" && len(literal) < len(part) {
				literal = strings.TrimSuffix(literal, ":")
			}
			spans = append(spans, text.In(tone, literal), text.In(theme.Wildcard, part[len(literal):len(part)-len(rest)]))
			part = rest
		}
		return spans
	})
}

// enclosed splits Tool(inside) into spans, and calls split on the tool and on the inside.
func enclosed(raw string, split func(theme.Tone, string) []text.Span) []text.Span {
	tool, inside, opened := strings.Cut(raw, "(")
	spans := split(theme.Tool, tool)
	if !opened {
		return spans
	}
	inside, closed := strings.CutSuffix(inside, ")")
	spans = append(append(spans, text.In(theme.Faint, "(")), split(theme.Plain, inside)...)
	if closed {
		spans = append(spans, text.In(theme.Faint, ")"))
	}
	return spans
}

// Call returns the style for the CallText of a call of a tool, which may be masked or shortened. With the steps of a
// decision, each part has the colour of its verdict, and is underlined if that stops the call.
func Call(tool string, steps ...decide.Step) func(raw string) []text.Span {
	return func(raw string) []text.Span {
		if tool != "Bash" {
			return enclosed(raw, func(tone theme.Tone, part string) []text.Span {
				if tone == theme.Plain && len(steps) > 0 {
					tone = judged(steps[len(steps)-1].Verdict)
				}
				return []text.Span{text.In(tone, part)}
			})
		}
		var spans []text.Span
		for _, s := range steps {
			if before, after, found := strings.Cut(raw, s.Part); found && s.Part != "" {
				spans, raw = append(append(spans, Command(before)...), text.In(judged(s.Verdict), s.Part)), after
			}
		}
		return append(spans, Command(raw)...)
	}
}

func judged(v model.Verdict) theme.Tone {
	if v == model.VerdictAsk || v == model.VerdictDeny {
		return VerdictTone(v).Underlined()
	}
	return VerdictTone(v)
}

// commandWord matches a run of operators, or else a word with its quotes.
var commandWord = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(&&|[|;\n]+)|(?:[^\s|;'"\\]|\\.|'[^']*'|"(?:[^"\\]|\\.)*")+`)
})

// Command splits a command line into coloured spans for programs and arguments. It is only a reading aid: no verdict
// depends on it.
func Command(raw string) []text.Span {
	const longestRead = 2000
	var spans []text.Span
	at, first := 0, true
	for _, m := range commandWord().FindAllStringSubmatchIndex(raw[:min(len(raw), longestRead)], -1) {
		tone := theme.Tool
		switch operator := m[2] >= 0; {
		case operator:
			tone, first = theme.Faint, true
		case !first || m[1] == longestRead || strings.Contains(raw[m[0]:m[1]], "="):
			continue
		default:
			first = false
		}
		spans, at = append(spans, text.In(theme.Plain, raw[at:m[0]]), text.In(tone, raw[m[0]:m[1]])), m[1]
	}
	return append(spans, text.In(theme.Plain, raw[at:]))
}
