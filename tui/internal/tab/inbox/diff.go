package inbox

import (
	"fmt"
	"strconv"
	"strings"

	"permtui/model/denial"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
)

// diffLine is one line of a diff. A sign of '@' starts a hunk.
type diffLine struct {
	sign byte
	// number is the line's in the old file if it is removed, and otherwise in the new one. It is 0 if that is not known.
	number int
	text   string
}

func parseDiff(diff denial.Diff) []diffLine {
	_, hunks, _ := strings.Cut(diff.Unified, "\n@")
	if hunks == "" {
		return nil
	}
	var lines []diffLine
	var old, current int
	numbered := false
	for raw := range strings.SplitSeq("@"+hunks, "\n") {
		if raw == "" || raw[0] == '\\' { // "\ No newline at end of file"
			continue
		}
		line := diffLine{sign: raw[0], text: strings.TrimSuffix(raw[1:], "\r")}
		switch line.sign {
		case '@':
			_, added, _ := strings.Cut(raw, "+")
			_, errOld := fmt.Sscanf(raw, "@@ -%d", &old)
			_, errNew := fmt.Sscanf(added, "%d", &current)
			numbered = diff.OfFile && errOld == nil && errNew == nil
		case '-':
			line.number, old = old, old+1
		case '+':
			line.number, current = current, current+1
		default:
			line.number, old, current = current, old+1, current+1
		}
		if !numbered {
			line.number = 0
		}
		lines = append(lines, line)
	}
	return lines
}

// writeDiff writes every changed line in full, and the lines around it cut to fit.
func writeDiff(d *text.Doc, diff denial.Diff) {
	lines, highest := parseDiff(diff), 0
	for _, line := range lines {
		highest = max(highest, line.number)
	}
	digits := len(strconv.Itoa(highest))
	for i, line := range lines {
		margin := ""
		if line.number > 0 {
			margin = fmt.Sprintf("%*d ", digits, line.number)
		}
		number := text.In(theme.Faint, margin)
		code := strings.TrimLeft(line.text, "\t")
		code = text.Repeat("  ", len(line.text)-len(code)) + code
		switch line.sign {
		case '@':
			if i > 0 {
				d.Say(theme.Faint, text.Repeat(" ", digits-1)+"⋮")
			}
		case '+':
			d.Hang([]text.Span{number, text.In(theme.Good, "+ ")}, text.In(theme.Good, code))
		case '-':
			d.Hang([]text.Span{number, text.In(theme.Bad, "- ")}, text.In(theme.Bad, code))
		default:
			d.Row(number, text.In(theme.Faint, "  "+code))
		}
	}
}
