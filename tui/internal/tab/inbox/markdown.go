package inbox

import (
	"regexp"
	"strings"
	"sync"

	"permtui/tui/internal/look"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
)

var (
	headingPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^#{1,6} +(.*)`) })
	// listPattern matches a list item's indentation, its marker and its text.
	listPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^( {0,12})([-*+]|\d{1,3}[.)]) +(.*)`)
	})
)

// planTitle returns the first line of a plan, without its markup.
func planTitle(plan string) string {
	const longest = 200
	plan = strings.TrimSpace(plan)
	title, _, _ := strings.Cut(plan[:min(len(plan), longest)], "\n")
	return strings.TrimPrefix(strings.TrimSpace(strings.TrimLeft(title, "# ")), "Plan: ")
}

// writeMarkdown formats headings, lists, code and bold text. It drops only markup: whatever it does not know, such as
// a link or a comment, stays as written, so that a plan can hide nothing from its reader.
func writeMarkdown(d *text.Doc, markdown string) {
	inCode := false
	for line := range strings.SplitSeq(markdown, "\n") {
		line = strings.ReplaceAll(strings.TrimRight(line, " \r"), "\t", "  ")
		info, isFence := strings.CutPrefix(strings.TrimSpace(line), "```")
		heading, item := headingPattern().FindStringSubmatch(line), listPattern().FindStringSubmatch(line)
		switch {
		case isFence:
			inCode = !inCode
			d.Item(theme.Line, "│ ", theme.Faint, info)
		case inCode:
			d.Hang([]text.Span{text.In(theme.Line, "│ ")}, text.In(theme.Tool, line))
		case line == "":
			d.Gap()
		case heading != nil:
			d.Gap()
			d.Spans(look.Markdown(theme.Accent, heading[1])...)
		case item != nil:
			marker := item[2]
			if len(marker) == 1 {
				marker = "•"
			}
			d.Hang([]text.Span{text.In(theme.Faint, item[1]+marker+" ")}, look.Markdown(theme.Plain, item[3])...)
		default:
			d.Spans(look.Markdown(theme.Plain, line)...)
		}
	}
}
