package text

import (
	"slices"
	"strings"

	"permtui/tui/internal/theme"
)

// Diff appends a unified diff without its headers. What changes is shown whole. Of the lines around it only the
// nearest are shown, and cut to fit.
func (d *Doc) Diff(unified string) {
	_, hunks, found := strings.Cut("\n"+strings.TrimSuffix(unified, "\n"), "\n@@")
	if !found {
		return
	}
	lines := slices.DeleteFunc(strings.Split(hunks, "\n")[1:], func(line string) bool {
		return strings.HasPrefix(line, `\`) // "No newline at end of file"
	})
	for i := 1; i < len(lines); i++ {
		if strings.HasPrefix(lines[i-1], "-") && len(lines[i-1]) > 2*d.Width && strings.HasPrefix(lines[i], "+") {
			lines[i-1], lines[i] = elide(lines[i-1], lines[i])
		}
	}
	if d.Tight {
		lines = essentials(lines)
	}
	changed := func(i int) bool {
		return i >= 0 && i < len(lines) && (strings.HasPrefix(lines[i], "+") || strings.HasPrefix(lines[i], "-"))
	}
	shown := -1
	for i, line := range lines {
		near := strings.HasPrefix(line, " ") && (changed(i-1) || changed(i+1))
		if !changed(i) && !near {
			continue
		}
		if shown >= 0 && shown < i-1 {
			d.Say(theme.Faint, "  ⋮")
		}
		shown = i
		d.diffLine(line[0], strings.TrimSuffix(line[1:], "\r"))
	}
}

// essentials drops the unchanged lines, and those that only gain or lose a comma, unless that is all there is.
func essentials(lines []string) []string {
	present := map[string]bool{}
	for _, line := range lines {
		present[line] = true
	}
	kept := slices.DeleteFunc(slices.Clone(lines), func(line string) bool {
		opposite := map[byte]string{'+': "-", '-': "+"}[(line + " ")[0]]
		if opposite == "" {
			return true
		}
		bare, hasComma := strings.CutSuffix(line[1:], ",")
		return hasComma && present[opposite+bare] || present[opposite+line[1:]+","]
	})
	if len(kept) == 0 {
		return lines
	}
	return kept
}

// elide shortens what a long removed line and its replacement have in common, as when a file is all on one line.
func elide(removed, added string) (string, string) {
	const context = 24
	a, b := []rune(removed[1:]), []rune(added[1:])
	head, tail := 0, 0
	for head < min(len(a), len(b)) && a[head] == b[head] {
		head++
	}
	for head+tail < min(len(a), len(b)) && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	head, tail = max(head-context, 0), max(tail-context, 0)
	middle := func(line []rune) string {
		return Repeat("…", min(head, 1)) + string(line[head:len(line)-tail]) + Repeat("…", min(tail, 1))
	}
	return "-" + middle(a), "+" + middle(b)
}

func (d *Doc) diffLine(sign byte, body string) {
	tabs := len(body) - len(strings.TrimLeft(body, "\t"))
	body = Repeat("  ", tabs) + body[tabs:]
	if body == "" {
		body = " "
	}
	switch sign {
	case '+':
		d.Item(theme.Good, "+ ", theme.Good, body)
	case '-':
		d.Item(theme.Bad, "- ", theme.Bad, body)
	default:
		d.Add(d.Theme.Paint(theme.Faint, Cut("  "+body, d.Width)))
	}
}
